/* The user's hand: it holds a body, drags it after the pointer and throws it. */
#ifndef KINETTY_SCENES_TOYS_HAND_H
#define KINETTY_SCENES_TOYS_HAND_H

#include "scenes/stage/stage.h"

typedef struct Hand {
    bool holding;
    BodyId body;
    Vec2 point;
    Vec2 grip; /* from the body's centre, as if that were not turned */
} Hand;

/* The body whose surface is nearest to a point, if within `range`; else NO_BODY. */
BodyId hand_find(const World *world, Vec2 point, float range, bool fixed_too);

/* Returns whether there was a movable body under the pointer. */
bool hand_grab(Hand *hand, const Stage *stage, Vec2 point);
/* Call this every step. Set `point` to move the hand, and clear `holding` to let go. */
void hand_step(Hand *hand, World *world);

#endif
