#include "scenes/toys/hand.h"

#include "core/shapes.h"

#define GRAB_RANGE 2.5F /* pixels */
/* The body closes in on the pointer at this rate, in 1/s. Its velocity is thus a smoothed copy
 * of the pointer's, and that is what it keeps when let go. */
#define FOLLOWING 12.0F
#define TOP_SPEED 4.0F /* world heights a second */

BodyId hand_find(const World *world, Vec2 point, float range, bool fixed_too)
{
    const Body probe = body_ball(point, 0);
    BodyId nearest = NO_BODY;
    for (BodyId id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        if (body->alive && (fixed_too || !body->fixed)) {
            const float distance = shapes_gap_now(&probe, body).distance;
            nearest = distance < range ? id : nearest;
            range = min_float(range, distance);
        }
    }
    return nearest;
}

bool hand_grab(Hand *hand, const Stage *stage, Vec2 point)
{
    const BodyId body = hand_find(&stage->world, point, GRAB_RANGE * stage_pixel(stage), false);
    *hand = (Hand){body != NO_BODY, body, point};
    return hand->holding;
}

void hand_step(Hand *hand, World *world)
{
    hand->holding = hand->holding && world_has(world, hand->body);
    if (hand->holding) {
        Body *body = world_edit(world, hand->body);
        const float rate = min_float(FOLLOWING, (float)world->def.rate);
        const Vec2 pull = vec_scale(vec_sub(hand->point, body->position), rate);
        body->velocity = vec_limit(pull, TOP_SPEED * world->def.height);
    }
}
