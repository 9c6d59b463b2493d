/* Which keys are being held down.
 *
 * Most terminals report only presses: one, a pause of about half a second, then quick repeats.
 * During that pause a tap and a hold look alike. So a first press steers fully for a moment and
 * then weakly until the repeats are due: a tap stays small, and a hold never stops dead. */
#ifndef KINETTY_SCENES_STAGE_STEERING_H
#define KINETTY_SCENES_STAGE_STEERING_H

#include "core/world.h"

typedef enum HoldState {
    HOLD_NONE,
    HOLD_FIRST_PRESS,
    HOLD_REPEATING,
    HOLD_CARRIED,
    HOLD_KNOWN
} HoldState;

typedef struct Hold {
    HoldState state;
    float age; /* s since the last press */
} Hold;

enum { STEERING_KEYS = 5 }; /* the arrows and Space */

typedef struct Steering {
    Hold holds[STEERING_KEYS];
    float first_delay; /* s: learnt from this keyboard */
    float last_pause;  /* s before the latest press: the first delay, if repeats follow */
} Steering;

Steering steering_defaults(void);
void steering_press(Steering *steering, int32_t key, bool will_release);
void steering_release(Steering *steering, int32_t key);
void steering_let_go(Steering *steering);
void steering_pass_time(Steering *steering, float seconds);

/* From 0 for a key that is up to 1 for one that is surely down. */
float steering_strength(const Steering *steering, int32_t key);
bool steering_is_down(const Steering *steering, int32_t key);
/* From -1 for left to 1 for right. */
float steering_sideways(const Steering *steering);
/* Sets the throttles of the motors that listen to keys; the arrows count for `share`. Returns
 * whether any has changed. */
bool steering_run_motors(const Steering *steering, World *world, float share);

#endif
