/* The user's hand: it holds a body, drags it after the pointer and throws it. */
#ifndef KINETTY_EDITOR_HAND_H
#define KINETTY_EDITOR_HAND_H

#include "core/world.h"

typedef struct Hand {
    bool holding;
    BodyId body;
    Vec2 point;
    Vec2 grip; /* from the body's centre, as if that were not turned */
} Hand;

/* The body whose surface is nearest to a point, if within `range`; else NO_BODY. */
BodyId hand_find(const World *world, Vec2 point, float range, bool fixed_too);

/* Returns whether there was a movable body under the pointer. A pixel is so many metres. */
bool hand_grab(Hand *hand, const World *world, Vec2 point, float pixel);
/* Call this every step. Set `point` to move the hand, and clear `holding` to let go. */
void hand_step(Hand *hand, World *world);

#endif
