/* The graph of the joints that keep their bodies from colliding with each other. */
#ifndef KINETTY_CORE_SOLVER_JOINT_GRAPH_H
#define KINETTY_CORE_SOLVER_JOINT_GRAPH_H

#include "core/joints/joint.h"
#include "core/solver/states.h"

typedef struct JointEdge {
    int32_t other, next;
    Vec2 arm; /* if `other` is NO_BODY: from the body's centre to the anchor */
} JointEdge;

/* An adjacency list for each body. Edges are numbered from 1, so zero means an empty list. */
typedef struct JointGraph {
    ARRAY(JointEdge);
    ARRAY(int32_t) first_of;
} JointGraph;

/* This also changes the states. A body with such a joint loses its plain role, and so does a
 * polygon with any joint, and a body whose inertia is raised because its lever arm is too long. */
void joint_graph_build(JointGraph *graph, const Joints *joints, const Bodies *bodies,
                       const States *states);
/* Whether a joint keeps a and b from colliding. A hinge or weld that holds a to the world at a
 * point inside the fixed body b counts as joining the two. */
bool joint_graph_connects(const JointGraph *graph, const States *states, int32_t a, int32_t b);
void joint_graph_free(JointGraph *graph);

#endif
