#include "editor/hand.h"

#define GRAB_RANGE 2.5F  /* pixels */
#define TOP_SPEED 4.0F   /* world heights a second */
#define STRENGTH 1000.0F /* N for each kg of the body */
#define STEADYING 1.0F   /* 1/s at which a held body's swinging dies down */

BodyId hand_find(const World *world, Vec2 point, float range, bool fixed_too)
{
    BodyId nearest = NO_BODY;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (fixed_too || !body->fixed) {
            const float distance = shape_distance(&world->bodies.outlines, body, point);
            nearest = distance < range ? id : nearest;
            range = min_float(range, distance);
        }
    }
    return nearest;
}

bool hand_grab(Hand *hand, const World *world, Vec2 point, float pixel)
{
    const BodyId id = hand_find(world, point, GRAB_RANGE * pixel, false);
    *hand = (Hand){.holding = id != NO_BODY, .body = id, .point = point};
    const Body *body = joint_body(&world->bodies, id);
    if (body->shape != SHAPE_BALL && body->turns) {
        hand->grip = vec_unrotate(vec_sub(point, body->position), body_rotation(body));
    }
    return hand->holding;
}

/* Lets go of any other body on the way. */
static Joint *find_grab(const Hand *hand, World *world)
{
    Joint *found = NULL;
    for (int32_t i = 0; i < world->joints.count; i++) {
        Joint *joint = &world->joints.items[i];
        if (joint->kind == JOINT_GRAB) {
            joint->broken = !hand->holding || joint->a != hand->body;
            found = joint->broken ? found : joint;
        }
    }
    return found;
}

void hand_step(Hand *hand, World *world)
{
    hand->holding = hand->holding && world_has(world, hand->body);
    Joint *grab = find_grab(hand, world);
    if (!hand->holding) {
        return;
    }
    if (grab == NULL) {
        const Joint joint = joint_between(&world->bodies, JOINT_GRAB, hand->body, hand->point,
                                          NO_BODY, hand->point);
        grab = world_add_joint(world, &joint);
    }
    Body *body = world_edit(world, hand->body);
    grab->anchor_a = hand->grip;
    grab->anchor_b = hand->point;
    grab->motor.strength = STRENGTH * body->mass;
    grab->motor.speed = TOP_SPEED * world->def.height;
    body->spin /= body->driven ? 1 : 1 + STEADYING * world_dt(world);
    if (world->def.rules != RULES_EXACT) { /* the classic rules know no joints */
        body->velocity = grab_velocity(grab, vec_sub(body->position, hand->point), world_dt(world));
    }
}
