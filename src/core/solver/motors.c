#include "core/solver/motors.h"

#include "core/union_find.h"

#define WEIGHTS 10.0F /* how many times it can lift all that is joined to it */
/* The time in which it brings all that to its speed: in natural times, and at most in s. */
#define STARTING_TIME 0.2F
#define LONGEST_START 0.05F
/* It can give all that this many times the centripetal acceleration at its furthest point. A crank
 * needs that to throw a piston to and fro. */
#define SWINGS 2.0F
#define MARGIN 3.0F /* how many times it can overcome the springs and brakes in all that */
#define MOST_GEARING 1000.0F

/* Returns -1 unless the body is awake and can be pushed. */
static int32_t moved_index(const Bodies *bodies, const States *states, BodyId id)
{
    const int32_t index = id == NO_BODY ? -1 : bodies_index(bodies, id);
    return index >= 0 && states->motions[index].inverse_mass > 0 ? index : -1;
}

static void add_resistance(Linkage *linkage, const Joint *joint)
{
    if (joint->kind == JOINT_SPRING) {
        linkage->force += fabsf(joint->forces[0]);
    }
    if (joint_is_gearing(joint)) {
        linkage->gearing =
            min_float(linkage->gearing * max_float(joint->ratio, 1 / joint->ratio), MOST_GEARING);
    }
    if (joint->motor.strength < MOTOR_AMPLE) {
        *(joint->kind == JOINT_SLIDER ? &linkage->force : &linkage->torque) +=
            joint->motor.strength;
    }
}

static void find_linkages(Linkages *linkages, const Joints *joints, const Bodies *bodies,
                          const States *states)
{
    ARRAY_ZERO(*linkages, states->count);
    ARRAY_RESIZE(linkages->parents, states->count);
    int32_t *parents = linkages->parents.items;
    make_singletons(parents, states->count);
    FOR_EACH_JOINT (joint, joints) {
        for (int32_t place = 0, last = -1; place < joint_body_count(joint); place++) {
            const int32_t index =
                moved_index(bodies, states, joint_body_at(joints, bodies, joint, place));
            if (index >= 0) {
                unite(parents, last >= 0 ? last : index, index);
                last = index;
            }
        }
    }
    for (int32_t index = 0; index < states->count; index++) {
        if (states->motions[index].inverse_mass > 0) {
            Linkage *linkage = &linkages->items[root_of(parents, index)];
            const Bounds own = shape_bounds(&bodies->items[index]);
            linkage->bounds = linkage->mass > 0 ? bounds_union(linkage->bounds, own) : own;
            linkage->gearing = 1;
            linkage->mass += bodies->items[index].mass;
        }
    }
    FOR_EACH_JOINT (joint, joints) {
        const int32_t index =
            max_int(moved_index(bodies, states, joint->a), moved_index(bodies, states, joint->b));
        if (index >= 0 && joint->kind != JOINT_GRAB) {
            add_resistance(&linkages->items[root_of(parents, index)], joint);
        }
    }
}

float motor_ample_strength(Linkages *linkages, const Joint *joint, const Joints *joints,
                           const Bodies *bodies, const States *states, Scale scale)
{
    if (linkages->count == 0) {
        find_linkages(linkages, joints, bodies, states);
    }
    const int32_t index =
        max_int(moved_index(bodies, states, joint->a), moved_index(bodies, states, joint->b));
    const Linkage *linkage = &linkages->items[root_of(linkages->parents.items, index)];
    const float lifting = linkage->gearing * WEIGHTS * scale.speed / scale.time;
    const float speed = fabsf(joint->motor.speed);
    const float starting =
        square(linkage->gearing) * speed / min_float(STARTING_TIME * scale.time, LONGEST_START);
    if (joint->kind == JOINT_SLIDER) {
        return linkage->mass * (lifting + starting) +
               MARGIN * linkage->gearing * (linkage->force + linkage->torque / scale.size);
    }
    const Vec2 axle =
        vec_add(joint_body(bodies, joint->a)->position, joint_pose(bodies, joint).arm_a);
    const Vec2 low = vec_sub(axle, linkage->bounds.low);
    const Vec2 high = vec_sub(linkage->bounds.high, axle);
    const float reach = vec_length(vec(max_float(low.x, high.x), max_float(low.y, high.y)));
    return linkage->mass * reach * (lifting + reach * (starting + SWINGS * square(speed))) +
           MARGIN * linkage->gearing * (linkage->force * reach + linkage->torque);
}

void linkages_free(Linkages *linkages)
{
    ARRAY_FREE(*linkages);
    ARRAY_FREE(linkages->parents);
}
