#include "kinds/support/axles.h"

static bool holds(const World *world, const Joint *joint, BodyId id)
{
    return (joint->a == id || joint->b == id) && joint_holds(&world->bodies, joint);
}

/* A gear may also carry a crank pin. So a hinge to what is fixed counts most, and then the one that
 * is nearest to the centre. */
Vec2 axle_of(const World *world, BodyId id)
{
    const Bodies *bodies = &world->bodies;
    const Vec2 centre = body_centre(joint_body(bodies, id));
    Vec2 axle = centre;
    float best = INFINITY;
    FOR_EACH_JOINT (joint, &world->joints) {
        const bool is_axle =
            joint->kind == JOINT_HINGE || (joint->kind == JOINT_WHEEL && joint->a == id);
        if (is_axle && id != NO_BODY && holds(world, joint, id)) {
            const Vec2 anchor = joint->a == id ? joint->anchor_a : joint->anchor_b;
            const float rank = joint_body(bodies, joint->a == id ? joint->b : joint->a)->fixed
                                   ? -1
                                   : vec_length(anchor);
            if (rank < best) {
                best = rank;
                axle = vec_add(bodies_at(bodies, id)->position,
                               vec_rotate(anchor, body_rotation(bodies_at(bodies, id))));
            }
        }
    }
    return axle;
}

void axle_provide(World *world, BodyId id)
{
    const Body *body = world_body(world, id);
    bool is_loose = body_is_round(body) && !body->fixed;
    FOR_EACH_JOINT (joint, &world->joints) {
        is_loose &= joint_is_gearing(joint) || !holds(world, joint, id);
    }
    if (is_loose) {
        const Joint hinge =
            joint_between(&world->bodies, JOINT_HINGE, id, body->position, NO_BODY, body->position);
        world_add_joint(world, &hinge);
    }
}
