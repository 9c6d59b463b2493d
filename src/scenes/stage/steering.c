#include "scenes/stage/steering.h"

#include "base/input.h"
#include "base/scalar.h"

#include <string.h>

/* Times in seconds. */
#define TAP_TIME 0.11F
#define REPEAT_GAP 0.1F /* longer than the time between two repeats */
#define USUAL_FIRST_DELAY 0.5F
#define SHORTEST_FIRST_DELAY 0.15F
#define LONGEST_FIRST_DELAY 0.8F
#define CARRY_TIME 0.65F /* about one jump */
#define UNSURE_STRENGTH 0.25F

enum { LEFT, RIGHT, DOWN, UP, SPACE };

static int32_t index_of(int32_t key)
{
    if (key == ' ') {
        return SPACE;
    }
    return key >= INPUT_LEFT && key <= INPUT_UP ? key - INPUT_LEFT : -1;
}

Steering steering_defaults(void)
{
    return (Steering){.first_delay = USUAL_FIRST_DELAY};
}

static float strength_of(const Steering *steering, Hold hold)
{
    switch (hold.state) {
    case HOLD_KNOWN:
        return 1;
    case HOLD_REPEATING:
        return hold.age < REPEAT_GAP ? 1 : 0;
    case HOLD_CARRIED:
        return hold.age < CARRY_TIME ? 1 : 0;
    case HOLD_FIRST_PRESS:
        if (hold.age < TAP_TIME) {
            return 1;
        }
        return hold.age < steering->first_delay + 0.04F ? UNSURE_STRENGTH : 0;
    default:
        return 0;
    }
}

/* A second key silences the first one's repeats, though it is still held. So a jump or a burn
 * carries the sideways key on for a while; the opposite key, or Down, ends it. */
static void affect_others(Steering *steering, int32_t index, bool fresh)
{
    for (int32_t other = LEFT; other <= RIGHT; other++) {
        Hold *hold = &steering->holds[other];
        if (other == index || hold->state == HOLD_KNOWN || strength_of(steering, *hold) == 0) {
            continue;
        }
        if (index <= DOWN) {
            hold->state = HOLD_NONE;
        } else if (fresh) {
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
        *hold = (Hold){HOLD_KNOWN, 0};
        return;
    }
    const bool repeat = hold->state != HOLD_NONE && hold->age < REPEAT_GAP && hold->age > 0;
    if (repeat && hold->state == HOLD_FIRST_PRESS && steering->last_pause > SHORTEST_FIRST_DELAY &&
        steering->last_pause < LONGEST_FIRST_DELAY) {
        steering->first_delay = steering->last_pause;
    }
    steering->last_pause = hold->state == HOLD_FIRST_PRESS ? hold->age : 0;
    const bool repeating = repeat || (hold->state == HOLD_REPEATING && hold->age == 0);
    affect_others(steering, index, !repeating);
    *hold = (Hold){repeating ? HOLD_REPEATING : HOLD_FIRST_PRESS, 0};
}

void steering_release(Steering *steering, int32_t key)
{
    if (index_of(key) >= 0) {
        steering->holds[index_of(key)].state = HOLD_NONE;
    }
}

void steering_let_go(Steering *steering)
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
