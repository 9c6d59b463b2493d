#include "editor/hand.h"

#include "core/queries.h"

#define GRAB_RANGE 2.5F   /* pixels */
#define TOP_SPEED 4.0F    /* world heights a second */
#define STRENGTH 1000.0F  /* N for each kg of the body */
#define SPIN_DAMPING 1.0F /* 1/s at which a held body's swinging dies down */

static bool is_movable(BodyId id, const Body *body, const void *context)
{
    return !body->fixed;
}

/* Held by its centre, such a ball could not be turned. */
static bool is_on_an_axle(const World *world, BodyId id)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_HINGE && joint->a == id && joint_holds(&world->bodies, joint) &&
            joint_body(&world->bodies, joint->b)->fixed) {
            return true;
        }
    }
    return false;
}

bool hand_grab(Hand *hand, const World *world, Vec2 point, float pixel)
{
    const BodyId id = bodies_nearest(&world->bodies, (Disc){point, GRAB_RANGE * pixel},
                                     (BodyFilter){.accepts = is_movable});
    *hand = (Hand){.holding = id != NO_BODY, .body = id, .point = point};
    const Body *body = joint_body(&world->bodies, id);
    if (body->turns && (body->shape != SHAPE_BALL || is_on_an_axle(world, id))) {
        hand->grip = vec_unrotate(vec_sub(point, body->position), body_rotation(body));
    }
    return hand->holding;
}

/* Returns the grab joint on the body that is held, or NULL. It breaks any other grab joint. */
static Joint *find_grab(const Hand *hand, World *world)
{
    Joint *found = NULL;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_GRAB) {
            joint->broken = !hand->holding || joint->a != hand->body;
            if (!joint->broken) {
                found = joint;
            }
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
    if (!body->driven) {
        body->spin /= 1 + SPIN_DAMPING * world_dt(world);
    }
    if (world->def.rules != RULES_EXACT) { /* The classic rules ignore joints. */
        body->velocity = grab_velocity(grab, vec_sub(body->position, hand->point), world_dt(world));
    }
}
