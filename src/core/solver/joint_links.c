#include "core/solver/joint_links.h"

#define PIN_DEPTH 0.1F /* of the size of the body that it holds */

static void link_to(JointLinks *links, const States *states, int32_t index, int32_t other, Vec2 arm)
{
    *ARRAY_ADD(*links) = (JointLink){other, links->first_of.items[index], arm};
    links->first_of.items[index] = links->count - 1;
    if (states->starts[index].role > ROLE_AWAKE) {
        states->forms[index] = states_form(states, index);
        states->starts[index].role = ROLE_AWAKE;
    }
}

void joint_links_build(JointLinks *links, const Joints *joints, const Bodies *bodies,
                       const States *states)
{
    ARRAY_RESIZE(*links, 1);
    ARRAY_ZERO(links->first_of, joints->count > 0 ? states->count : 0);
    for (int32_t i = 0; i < joints->count; i++) {
        const Joint *joint = &joints->items[i];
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
