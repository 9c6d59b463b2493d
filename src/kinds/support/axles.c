#include "kinds/support/axles.h"

static bool holds(const World *world, const Joint *joint, BodyId id)
{
    return (joint->a == id || joint->b == id) && joint_holds(&world->bodies, joint);
}

const Joint *slider_under(const World *world, BodyId id)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_SLIDER && holds(world, joint, id) &&
            (joint->a == id || world_body(world, joint->a)->fixed)) {
            return joint;
        }
    }
    return NULL;
}

/* A gear may also carry a crank pin. So a hinge to what is fixed counts most, and then the one that
 * is nearest to the centre. With none, it returns 0 and the anchor is the centre. */
static JointId find_axle(const World *world, BodyId id, Vec2 *anchor)
{
    JointId axle = 0;
    float best = INFINITY;
    *anchor = vec(0, 0);
    FOR_EACH_JOINT (joint, &world->joints) {
        const bool is_axle =
            joint->kind == JOINT_HINGE || (joint->kind == JOINT_WHEEL && joint->a == id);
        if (is_axle && holds(world, joint, id)) {
            const Vec2 own = joint->a == id ? joint->anchor_a : joint->anchor_b;
            const Body *frame = joint_body(&world->bodies, joint->a == id ? joint->b : joint->a);
            const float rank = frame->fixed ? -1 : vec_length(own);
            if (rank < best) {
                best = rank;
                axle = joint->id;
                *anchor = own;
            }
        }
    }
    return axle;
}

static float radius_of(const World *world, BodyId id)
{
    return shape_measures(&world->bodies.outlines, world_body(world, id)).radius;
}

float gear_ratio_by_radii(const World *world, const Joint *gear)
{
    return gear->is_rack ? 1
                         : clamp_float(radius_of(world, gear->b) / radius_of(world, gear->a),
                                       (float)(1 / HIGHEST_RATIO), (float)HIGHEST_RATIO);
}

void gear_fit(const World *world, Joint *gear)
{
    if (slider_under(world, gear->b) == NULL && slider_under(world, gear->a) != NULL) {
        const BodyId rack = gear->a;
        gear->a = gear->b;
        gear->b = rack;
    }
    const Joint *rail = slider_under(world, gear->b);
    gear->is_rack = rail != NULL;
    gear->axles[0] = find_axle(world, gear->a, &gear->anchor_a);
    if (rail != NULL) {
        gear->axles[1] = rail->id;
        gear->anchor_b = vec(0, 0);
        joint_aim(&world->bodies, gear, joint_pose(&world->bodies, rail).axis);
    } else {
        gear->axles[1] = find_axle(world, gear->b, &gear->anchor_b);
    }
    if (gear->goes_by_radii) {
        gear->ratio = gear_ratio_by_radii(world, gear);
    }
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
