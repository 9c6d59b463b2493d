/* Which keys are being held down.
 *
 * Most terminals report only presses: one, a pause of about half a second, then quick repeats.
 * During that pause a tap and a hold look alike. So a first press steers fully for a moment and
 * then weakly until the repeats are due: a tap stays small, and a hold never stops dead. */
#ifndef KINETTY_SCENES_STAGE_STEERING_H
#define KINETTY_SCENES_STAGE_STEERING_H

#include "core/devices/controls.h"

typedef enum HoldState {
    HOLD_NONE,
    HOLD_FIRST_PRESS, /* it may be a tap or a hold */
    HOLD_REPEATING,
    HOLD_CARRIED,      /* another key has stopped its repeats, but it is probably still down */
    HOLD_UNTIL_RELEASE /* the terminal will report its release */
} HoldState;

typedef struct Hold {
    HoldState state;
    float age;          /* s since the last press */
    bool is_unseen;     /* it was pressed after the last step */
    bool is_second_tap; /* it was pressed again too soon for that to be a repeat */
} Hold;

enum { STEERING_KEYS = 5 }; /* the arrows and Space */
enum { BUTTON_KEYS = 128 };

typedef struct Steering {
    Hold holds[STEERING_KEYS];
    Hold buttons[BUTTON_KEYS]; /* by key, for those of a world; several may be down together */
    float first_delay; /* s from a press to its first repeat, as learnt from this keyboard */
    float last_pause;  /* s between the last two presses: the next first_delay, if repeats follow */
} Steering;

Steering steering_defaults(void);
void steering_press(Steering *steering, int32_t key, bool will_release);
void steering_press_button(Steering *steering, int32_t key, bool will_release);
void steering_release(Steering *steering, int32_t key);
void steering_release_all(Steering *steering);
void steering_pass_time(Steering *steering, float seconds);

/* Returns 0 for a key that is up, 1 for one that is surely down, and less than 1 if unsure. */
float steering_strength(const Steering *steering, int32_t key);
bool steering_is_down(const Steering *steering, int32_t key);
/* Returns from -1 for left to 1 for right. */
float steering_sideways(const Steering *steering);
/* Sets the throttles of the motors and thrusters that keys control. Those of the arrows are
 * multiplied by `share`. Returns whether any has changed. */
bool steering_run_motors(const Steering *steering, World *world, float share);

/* Whether a button's key was pressed after the last step. */
bool steering_has_new_press(const Steering *steering);

/* Holds or releases the world's buttons. Returns whether any has changed. */
bool steering_run_buttons(Steering *steering, World *world, bool autoplay);

bool steering_has_arrow_motors(const World *world);

#endif
