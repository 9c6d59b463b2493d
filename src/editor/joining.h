/* Which two bodies a gesture would join, and where. The same answer is shown before the joint is
 * made, and then used to make it. */
#ifndef KINETTY_EDITOR_JOINING_H
#define KINETTY_EDITOR_JOINING_H

#include "draw/view.h"
#include "kinds/support/placement.h"

typedef struct JoiningGesture {
    Gesture gesture;
    Vec2 from, to;
    float pixel;   /* m */
    int32_t again; /* how often a pin has been clicked again, each time to take the next partner */
} JoiningGesture;

typedef struct Joining {
    BodyId a, b; /* b is NO_BODY for the world */
    Vec2 on_a, on_b;
    int32_t partner_count; /* that a pin could have here, with the world */
    const char *lack;      /* what to tell the user if no joint can be made so; else NULL */
} Joining;

#define CENTRING_RANGE 1.6F /* pixels from a body's centre, at which a joint jumps to it */

/* A pin goes through two bodies at one point. */
bool gesture_pins(Gesture gesture);
bool gesture_joins(Gesture gesture);

Joining joining_find(const World *world, JoiningGesture gesture);
/* Returns words such as "ball to box". */
Message joining_words(const World *world, const Joining *joining);
void joining_draw(const View *view, const Joining *joining);

#endif
