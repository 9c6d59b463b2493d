#include "scenes/stage/steering.h"

#include "base/input.h"

#include <string.h>

/* Times in seconds. */
#define TAP_TIME 0.11F  /* for which a first press steers fully */
#define REPEAT_GAP 0.1F /* longer than the time between two repeats */
#define USUAL_FIRST_DELAY 0.5F
#define SHORTEST_FIRST_DELAY 0.15F
#define LONGEST_FIRST_DELAY 0.8F
#define DELAY_MARGIN 0.04F /* by which the first repeat may be late */
#define CARRY_TIME 0.65F   /* about one jump */

#define UNSURE_STRENGTH 0.25F /* of a key that may have been only tapped */

/* Returns the key's index in `holds`, or -1 if it does not steer. */
static int32_t index_of(int32_t key)
{
    static const char keys[STEERING_KEYS + 1] = KEYS_ARROWS " ";
    const char *found = key > 0 ? strchr(keys, key) : NULL;
    return found != NULL ? (int32_t)(found - keys) : -1;
}

Steering steering_defaults(void)
{
    return (Steering){.first_delay = USUAL_FIRST_DELAY};
}

static float strength_of(const Steering *steering, Hold hold)
{
    switch (hold.state) {
    case HOLD_UNTIL_RELEASE:
        return 1;
    case HOLD_REPEATING:
        return hold.age < REPEAT_GAP ? 1 : 0;
    case HOLD_CARRIED:
        return hold.age < CARRY_TIME ? 1 : 0;
    case HOLD_FIRST_PRESS:
        if (hold.age < TAP_TIME) {
            return 1;
        }
        return hold.age < steering->first_delay + DELAY_MARGIN ? UNSURE_STRENGTH : 0;
    default:
        return 0;
    }
}

/* Pressing a second key stops the first one's repeats, though that is still held. So Up or Space
 * keeps a sideways key down for a while. The opposite key, or Down, releases it. */
static void affect_others(Steering *steering, int32_t key, bool is_new_press)
{
    for (const char *other = KEYS_LEFT_RIGHT; *other != '\0'; other++) {
        Hold *hold = &steering->holds[index_of(*other)];
        if (*other == key || hold->state == HOLD_UNTIL_RELEASE ||
            strength_of(steering, *hold) == 0) {
            continue;
        }
        if (key != INPUT_UP && key != ' ') {
            hold->state = HOLD_NONE;
        } else if (is_new_press) {
            *hold = (Hold){HOLD_CARRIED, 0};
        }
    }
}

void steering_press(Steering *steering, int32_t key, bool will_release)
{
    const int32_t index = index_of(key);
    if (index < 0) {
        return;
    }
    Hold *hold = &steering->holds[index];
    if (will_release) {
        *hold = (Hold){HOLD_UNTIL_RELEASE, 0};
        return;
    }
    /* Presses that arrive together, with an age of 0, say nothing about repeating. */
    const bool repeat = hold->state != HOLD_NONE && hold->age < REPEAT_GAP && hold->age > 0;
    if (repeat && hold->state == HOLD_FIRST_PRESS && steering->last_pause > SHORTEST_FIRST_DELAY &&
        steering->last_pause < LONGEST_FIRST_DELAY) {
        steering->first_delay = steering->last_pause;
    }
    steering->last_pause = hold->state == HOLD_FIRST_PRESS ? hold->age : 0;
    const bool repeating = repeat || (hold->state == HOLD_REPEATING && hold->age == 0);
    affect_others(steering, key, !repeating);
    *hold = (Hold){repeating ? HOLD_REPEATING : HOLD_FIRST_PRESS, 0};
}

void steering_release(Steering *steering, int32_t key)
{
    if (index_of(key) >= 0) {
        steering->holds[index_of(key)].state = HOLD_NONE;
    }
}

void steering_release_all(Steering *steering)
{
    memset(steering->holds, 0, sizeof steering->holds);
}

void steering_pass_time(Steering *steering, float seconds)
{
    for (int32_t i = 0; i < STEERING_KEYS; i++) {
        steering->holds[i].age += seconds;
    }
}

float steering_strength(const Steering *steering, int32_t key)
{
    return index_of(key) < 0 ? 0 : strength_of(steering, steering->holds[index_of(key)]);
}

bool steering_is_down(const Steering *steering, int32_t key)
{
    return steering_strength(steering, key) == 1;
}

float steering_sideways(const Steering *steering)
{
    return steering_strength(steering, INPUT_RIGHT) - steering_strength(steering, INPUT_LEFT);
}

bool steering_run_motors(const Steering *steering, World *world, float share)
{
    const float upwards =
        steering_strength(steering, INPUT_UP) - steering_strength(steering, INPUT_DOWN);
    bool changed =
        world_set_control(world, CONTROL_LEFT_RIGHT, share * steering_sideways(steering));
    changed |= world_set_control(world, CONTROL_UP_DOWN, share * upwards);
    changed |= world_set_control(world, CONTROL_SPACE, steering_strength(steering, ' ') > 0);
    return changed;
}
