/* The sandbox: tools to play with a world and build in it, by mouse or by a keyboard cursor.
 * A scene that has it begins its state with a Sandbox, and uses these as its callbacks. */
#ifndef KINETTY_SCENES_SANDBOX_SANDBOX_H
#define KINETTY_SCENES_SANDBOX_SANDBOX_H

#include "scenes/sandbox/history.h"
#include "scenes/toys/hand.h"

typedef struct Sandbox {
    int32_t tool;
    int32_t dial;
    bool shows_dials;
    Body ball;                    /* what is poured */
    float hue;                    /* of the next ball, in turns */
    float rows_due;               /* of poured balls */
    int32_t pour_left, dry_steps; /* pouring gives up when the world is full */

    bool has_cursor; /* the arrows move it, rather than tilt the world */
    bool pressed, erasing;
    Vec2 anchor, point; /* where the press began, and where it is now */
    Hand hand;
    History history;
} Sandbox;

extern const KeyBinding sandbox_keys[];
#define SANDBOX_MOUSE "use the tool; right button erases"

void sandbox_start(Stage *stage, const Body *ball);
void sandbox_stop(Stage *stage);
void sandbox_step(Stage *stage);
void sandbox_mouse(Stage *stage, const Mouse *mouse);
void sandbox_draw(const Stage *stage, const View *view);
void sandbox_status(const Stage *stage, Pen *pen);

/* These are a KeyBinding's `act`. */
void sandbox_arrow(Stage *stage, int32_t choice);
void sandbox_pour(Stage *stage, int32_t choice);

/* Pours a step's worth of balls in a row across `width`, at most `most`. Returns how many. */
int32_t sandbox_pour_at(Stage *stage, Vec2 spout, float width, int32_t most);

#endif
