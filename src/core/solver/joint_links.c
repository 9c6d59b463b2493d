#include "core/solver/joint_links.h"

#define PIN_DEPTH 0.1F /* of the size of the body that it holds */

/* Rounding an impulse twists a body by FLT_EPSILON of its lever, and the anchor feels that twist
 * (lever / gyration)^2 times over. Past about 3,000 gyrations the error outgrows the impulse. */
#define LONGEST_LEVER 1000.0F /* radii of gyration */

static void take_off_fast_paths(const States *states, int32_t index)
{
    if (states->starts[index].role > ROLE_AWAKE) {
        states->forms[index] = states_form(states, index);
        states->starts[index].role = ROLE_AWAKE;
    }
}

static void link_to(JointLinks *links, const States *states, int32_t index, int32_t other, Vec2 arm)
{
    *ARRAY_ADD(*links) = (JointLink){other, links->first_of.items[index], arm};
    links->first_of.items[index] = links->count - 1;
    take_off_fast_paths(states, index);
}

/* Raises the body's inertia for this step, until the lever is not too long for it. That adds a
 * millionth to its inertia about the anchor. */
static void raise_inertia_for_lever(const States *states, const Bodies *bodies, BodyId id,
                                    float lever)
{
    if (lever == 0 || id == NO_BODY) {
        return;
    }
    const int32_t index = bodies_index(bodies, id);
    if (states->starts[index].role < ROLE_AWAKE) {
        return;
    }
    const float excess = lever * states_form(states, index).per_gyration / LONGEST_LEVER;
    if (excess > 1) {
        take_off_fast_paths(states, index);
        states->forms[index].per_gyration /= excess;
        states->motions[index].spin *= excess;
    }
}

/* A rail pushes b at the place to which a has travelled. */
static void raise_inertias_for_joint(const States *states, const Bodies *bodies, const Joint *joint)
{
    const float lever_a = vec_length(joint->anchor_a);
    float lever_b = vec_length(joint->anchor_b);
    if (joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL) {
        const float apart = vec_distance(joint_body(bodies, joint->a)->position,
                                         joint_body(bodies, joint->b)->position);
        lever_b = max_float(lever_b, lever_a + apart);
    }
    raise_inertia_for_lever(states, bodies, joint->a, lever_a);
    raise_inertia_for_lever(states, bodies, joint->b, lever_b);
}

void joint_links_build(JointLinks *links, const Joints *joints, const Bodies *bodies,
                       const States *states)
{
    ARRAY_RESIZE(*links, 1);
    ARRAY_ZERO(links->first_of, joints->count > 0 ? states->count : 0);
    for (int32_t i = 0; i < joints->count; i++) {
        const Joint *joint = &joints->items[i];
        raise_inertias_for_joint(states, bodies, joint);
        if (!joint->collide && joint->b != NO_BODY) {
            const int32_t a = bodies_index(bodies, joint->a);
            const int32_t b = bodies_index(bodies, joint->b);
            link_to(links, states, a, b, vec(0, 0));
            link_to(links, states, b, a, vec(0, 0));
        } else if (!joint->collide && (joint->kind == JOINT_HINGE || joint->kind == JOINT_WELD)) {
            link_to(links, states, bodies_index(bodies, joint->a), NO_BODY,
                    joint_pose(bodies, joint).arm_a);
        }
    }
}

static float distance_to(const States *states, int32_t index, Vec2 arm)
{
    float nearest = INFINITY;
    for (int32_t part = 0; part < states_form(states, index).hull_count; part++) {
        Hull spare;
        nearest = min_float(nearest, hull_distance(states_hull(states, index, part, &spare), arm));
    }
    return nearest;
}

/* If it is in both, and deep in one, they could only fight it by colliding. */
static bool pins_together(const States *states, int32_t a, int32_t b, Vec2 arm)
{
    const float depth = PIN_DEPTH * states_form(states, a).size;
    const float from_a = distance_to(states, a, arm);
    const float from_b = distance_to(states, b, vec_sub(arm, states_offset(states, a, b)));
    return max_float(from_a, from_b) < depth && min_float(from_a, from_b) < -depth;
}

bool joint_links_join(const JointLinks *links, const States *states, int32_t a, int32_t b)
{
    for (int32_t number = links->count > 1 ? links->first_of.items[a] : 0; number != 0;
         number = links->items[number].next) {
        const JointLink *link = &links->items[number];
        if (link->other == b || (link->other == NO_BODY && states->starts[b].role == ROLE_FIXED &&
                                 pins_together(states, a, b, link->arm))) {
            return true;
        }
    }
    return false;
}

void joint_links_free(JointLinks *links)
{
    ARRAY_FREE(*links);
    ARRAY_FREE(links->first_of);
}
