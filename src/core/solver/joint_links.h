/* Which pairs of bodies a joint keeps from colliding, and what else joints change in the states. */
#ifndef KINETTY_CORE_SOLVER_JOINT_LINKS_H
#define KINETTY_CORE_SOLVER_JOINT_LINKS_H

#include "core/joints/joint.h"
#include "core/solver/states.h"

typedef struct JointLink {
    int32_t other, next;
    Vec2 arm; /* where `other` is NO_BODY: from the centre to the pin */
} JointLink;

/* A list for each body. Links are numbered from 1, so that zeroed memory holds empty lists. */
typedef struct JointLinks {
    ARRAY(JointLink);
    ARRAY(int32_t) first_of;
} JointLinks;

/* A body that has such a joint is no longer plain. Nor is one that is held by a lever too long for
 * its inertia, which is raised. */
void joint_links_build(JointLinks *links, const Joints *joints, const Bodies *bodies,
                       const States *states);
/* A pin that holds a to the world at a point of a fixed body b joins those two. */
bool joint_links_join(const JointLinks *links, const States *states, int32_t a, int32_t b);
void joint_links_free(JointLinks *links);

#endif
