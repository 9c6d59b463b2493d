#include "scenes/stage/steering.h"

#include "base/input.h"
#include "core/devices/button.h"

#include <string.h>

/* Times in seconds. */
#define TAP_TIME 0.11F  /* for which a first press steers fully */
#define REPEAT_GAP 0.1F /* longer than the time between two repeats */
#define USUAL_FIRST_DELAY 0.5F
#define SHORTEST_FIRST_DELAY 0.15F
#define LONGEST_FIRST_DELAY 0.8F
#define DELAY_MARGIN 0.04F /* by which the first repeat may be late */
#define CARRY_TIME 0.65F   /* about one jump */

#define TAP_GAP 0.06F /* for which a button is up before a second tap counts */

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
            *hold = (Hold){.state = HOLD_CARRIED};
        }
    }
}

/* Returns whether it is a new press, rather than a repeat. */
static bool press(Steering *steering, Hold *hold)
{
    /* Presses that arrive together, with an age of 0, say nothing about repeating. */
    const bool repeat = hold->state != HOLD_NONE && hold->age < REPEAT_GAP && hold->age > 0;
    if (repeat && hold->state == HOLD_FIRST_PRESS && steering->last_pause > SHORTEST_FIRST_DELAY &&
        steering->last_pause < LONGEST_FIRST_DELAY) {
        steering->first_delay = steering->last_pause;
    }
    steering->last_pause = hold->state == HOLD_FIRST_PRESS ? hold->age : 0;
    const bool repeating = repeat || (hold->state == HOLD_REPEATING && hold->age == 0);
    *hold = (Hold){.state = repeating ? HOLD_REPEATING : HOLD_FIRST_PRESS};
    return !repeating;
}

void steering_press(Steering *steering, int32_t key, bool will_release)
{
    const int32_t index = index_of(key);
    if (index >= 0 && will_release) {
        steering->holds[index] = (Hold){.state = HOLD_UNTIL_RELEASE};
    } else if (index >= 0) {
        affect_others(steering, key, press(steering, &steering->holds[index]));
    }
}

/* A new press stops the repeats of any other button, so that one is taken to stay down for a while.
 */
void steering_press_button(Steering *steering, int32_t key, bool will_release)
{
    Hold *hold = &steering->buttons[key];
    const bool is_early =
        hold->state == HOLD_CARRIED || hold->age < steering->first_delay - TAP_TIME;
    const bool was_down = strength_of(steering, *hold) > 0;
    if (will_release) {
        *hold = (Hold){.state = HOLD_UNTIL_RELEASE};
    } else if (press(steering, hold)) {
        hold->is_second_tap = was_down && is_early;
        for (Hold *other = steering->buttons; other < steering->buttons + BUTTON_KEYS; other++) {
            if (other->state == HOLD_REPEATING && strength_of(steering, *other) > 0) {
                *other = (Hold){.state = HOLD_CARRIED};
            }
        }
    }
    hold->is_unseen = !hold->is_second_tap;
}

void steering_release(Steering *steering, int32_t key)
{
    if (index_of(key) >= 0) {
        steering->holds[index_of(key)].state = HOLD_NONE;
    }
    if (key >= 0 && key < BUTTON_KEYS) {
        steering->buttons[key].state = HOLD_NONE;
    }
}

void steering_release_all(Steering *steering)
{
    memset(steering->holds, 0, sizeof steering->holds);
    memset(steering->buttons, 0, sizeof steering->buttons);
}

void steering_pass_time(Steering *steering, float seconds)
{
    for (int32_t i = 0; i < STEERING_KEYS; i++) {
        steering->holds[i].age += seconds;
    }
    for (int32_t key = 0; key < BUTTON_KEYS; key++) {
        steering->buttons[key].age += seconds;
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

/* Steering gently would let such a motor sink back while its key is held. */
static bool works_a_flipper(const World *world, Control control)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.control == (int32_t)control && !isnan(joint->motor.target)) {
            return true;
        }
    }
    return false;
}

bool steering_run_motors(const Steering *steering, World *world, float share)
{
    const float upwards =
        steering_strength(steering, INPUT_UP) - steering_strength(steering, INPUT_DOWN);
    bool changed =
        world_set_control(world, CONTROL_LEFT_RIGHT, share * steering_sideways(steering));
    changed |= world_set_control(world, CONTROL_UP_DOWN, share * upwards);
    changed |= world_set_control(world, CONTROL_SPACE, steering_strength(steering, ' ') > 0);
    static const Control singles[] = {CONTROL_LEFT, CONTROL_RIGHT, CONTROL_DOWN, CONTROL_UP};
    for (int32_t i = 0; i < COUNT_OF(singles); i++) {
        const float strength = steering_strength(steering, KEYS_ARROWS[i]);
        const bool is_full = strength > 0 && works_a_flipper(world, singles[i]);
        changed |= world_set_control(world, singles[i], share * (is_full ? 1 : strength));
    }
    return changed;
}

bool steering_has_new_press(const Steering *steering)
{
    bool has_any = false;
    for (int32_t key = 0; key < BUTTON_KEYS; key++) {
        has_any |= steering->buttons[key].is_unseen;
    }
    return has_any;
}

/* A button stays on for as long as its key may be held, so that holding it is one rise. A second
 * tap within that time lets it up for a moment, to make another. */
bool steering_run_buttons(Steering *steering, World *world, bool autoplay)
{
    bool changed = false;
    FOR_EACH_DEVICE (PushButton, button, &world->devices, &button_type) {
        const Hold hold = steering->buttons[button->key];
        const bool is_between_taps = hold.is_second_tap && hold.age < TAP_GAP;
        changed |= button_hold(
            button, hold.is_unseen || (strength_of(steering, hold) > 0 && !is_between_taps) ||
                        (autoplay && signal_is_on(&world->devices, button->signal.device.when)));
    }
    for (int32_t key = 0; key < BUTTON_KEYS; key++) {
        steering->buttons[key].is_unseen = false;
    }
    return changed;
}

bool steering_has_arrow_motors(const World *world)
{
    bool has_any = false;
    for (Control control = CONTROL_NONE + 1; control < CONTROL_COUNT; control++) {
        has_any |= control != CONTROL_SPACE && world_has_control(world, control);
    }
    return has_any;
}
