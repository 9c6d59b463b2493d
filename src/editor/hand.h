/* The hand drags a body after the pointer, with a grab joint: what Box2D calls a mouse joint. */
#ifndef KINETTY_EDITOR_HAND_H
#define KINETTY_EDITOR_HAND_H

#include "core/world.h"

typedef struct Hand {
    bool holding;
    BodyId body;
    Vec2 point; /* where it pulls the body to */
    Vec2 grip;  /* in the body's local coordinates */
} Hand;

/* Returns whether there was a movable body under the pointer. `pixel` is in metres. */
bool hand_grab(Hand *hand, const World *world, Vec2 point, float pixel);
/* Call this every step. Set `point` to move the hand, and clear `holding` to let go. */
void hand_step(Hand *hand, World *world);

#endif
