#include "core/solver/joint_links.h"

static void link_to(JointLinks *links, const States *states, int32_t index, int32_t other)
{
    *ARRAY_ADD(*links) = (JointLink){other, links->first_of.items[index]};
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
            link_to(links, states, a, b);
            link_to(links, states, b, a);
        }
    }
}

bool joint_links_join(const JointLinks *links, int32_t a, int32_t b)
{
    int32_t number = links->count > 1 ? links->first_of.items[a] : 0;
    while (number != 0 && links->items[number].other != b) {
        number = links->items[number].next;
    }
    return number != 0;
}

void joint_links_free(JointLinks *links)
{
    ARRAY_FREE(*links);
    ARRAY_FREE(links->first_of);
}
