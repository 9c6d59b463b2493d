#include "core/solver/joint_graph.h"

#define PIN_DEPTH 0.1F /* in sizes of the pinned body; see pins_together */

/* Rounding an impulse gives a torque error of FLT_EPSILON of its lever arm, which the anchor feels
 * (lever arm / radius of gyration)^2 times over. Past 1 / sqrt(FLT_EPSILON), or about 3,000 radii,
 * the error outgrows the impulse. */
#define LONGEST_LEVER 1000.0F /* radii of gyration */

static inline void take_off_fast_paths(const States *states, int32_t index)
{
    if (states->starts[index].role == ROLE_PLAIN_BALL) {
        /* This is states_geometry, written in place, as a copy of that stalls the processor. */
        Geometry *geometry = &states->geometries[index];
        *geometry = (Geometry){.first_hull = NO_HULL, .hull_count = 1};
        geometry->size = geometry->radius = states->starts[index].radius;
        geometry->inverse_gyration = ball_inverse_gyration(geometry->radius);
    }
    if (IS_AWAKE(states->starts[index].role)) {
        states->starts[index].role = ROLE_AWAKE;
    }
}

/* A plain polygon is taken to be a brick, which sleeps sooner; see store.c. */
static void mark_jointed(const States *states, const Bodies *bodies, BodyId id)
{
    if (id != NO_BODY && IS_PLAIN_POLYGON(states->starts[bodies_index(bodies, id)].role)) {
        take_off_fast_paths(states, bodies_index(bodies, id));
    }
}

static inline void add_edge(JointGraph *graph, const States *states, int32_t index, int32_t other,
                            Vec2 arm)
{
    *ARRAY_ADD(*graph) = (JointEdge){other, graph->first_of.items[index], arm};
    graph->first_of.items[index] = graph->count - 1;
    take_off_fast_paths(states, index);
}

/* Raises the body's inertia for this step, until the lever arm is LONGEST_LEVER radii of gyration.
 * That changes its inertia about the anchor by only a millionth. */
static inline void raise_inertia_for_lever(const States *states, const Bodies *bodies, BodyId id,
                                           float lever)
{
    if (lever == 0 || id == NO_BODY) {
        return;
    }
    const int32_t index = bodies_index(bodies, id);
    if (!IS_AWAKE(states->starts[index].role)) {
        return;
    }
    const float excess = lever * states_geometry(states, index).inverse_gyration / LONGEST_LEVER;
    if (excess > 1) {
        take_off_fast_paths(states, index);
        states->geometries[index].inverse_gyration /= excess;
        states->motions[index].spin *= excess;
    }
}

/* In a joint that slides, the impulse on b acts where a's anchor is now. */
static void raise_inertias_for_joint(const States *states, const Bodies *bodies, const Joint *joint)
{
    const float lever_a = vec_length(joint->anchor_a);
    float lever_b = vec_length(joint->anchor_b);
    if (joint_type((JointKind)joint->kind)->slides) {
        const float apart = vec_distance(joint_body(bodies, joint->a)->position,
                                         joint_body(bodies, joint->b)->position);
        lever_b = max_float(lever_b, lever_a + apart);
    }
    raise_inertia_for_lever(states, bodies, joint->a, lever_a);
    raise_inertia_for_lever(states, bodies, joint->b, lever_b);
}

void joint_graph_build(JointGraph *graph, const Joints *joints, const Bodies *bodies,
                       const States *states)
{
    ARRAY_RESIZE(*graph, 1);
    ARRAY_ZERO(graph->first_of, joints->count > 0 ? states->count : 0);
    for (int32_t i = 0; i < joints->count; i++) {
        const Joint *joint = &joints->items[i];
        raise_inertias_for_joint(states, bodies, joint);
        mark_jointed(states, bodies, joint->a);
        mark_jointed(states, bodies, joint->b);
        if (!joint->collide && joint->b != NO_BODY) {
            const int32_t a = bodies_index(bodies, joint->a);
            const int32_t b = bodies_index(bodies, joint->b);
            add_edge(graph, states, a, b, vec(0, 0));
            add_edge(graph, states, b, a, vec(0, 0));
        } else if (!joint->collide && joint_type((JointKind)joint->kind)->is_pinned) {
            add_edge(graph, states, bodies_index(bodies, joint->a), NO_BODY,
                     joint_pose(bodies, joint).arm_a);
        }
    }
}

static float distance_to(const States *states, int32_t index, Vec2 arm)
{
    float nearest = INFINITY;
    for (int32_t part = 0; part < states_geometry(states, index).hull_count; part++) {
        Hull spare;
        nearest = min_float(nearest, hull_distance(states_hull(states, index, part, &spare), arm));
    }
    return nearest;
}

/* Whether the anchor is in both bodies and deep in one, so that a contact would only fight it. */
static bool pins_together(const States *states, int32_t a, int32_t b, Vec2 arm)
{
    const float depth = PIN_DEPTH * states_geometry(states, a).size;
    const float from_a = distance_to(states, a, arm);
    const float from_b = distance_to(states, b, vec_sub(arm, states_offset(states, a, b)));
    return max_float(from_a, from_b) < depth && min_float(from_a, from_b) < -depth;
}

bool joint_graph_connects(const JointGraph *graph, const States *states, int32_t a, int32_t b)
{
    for (int32_t number = graph->count > 1 ? graph->first_of.items[a] : 0; number != 0;
         number = graph->items[number].next) {
        const JointEdge *edge = &graph->items[number];
        if (edge->other == b || (edge->other == NO_BODY && states->starts[b].role == ROLE_FIXED &&
                                 pins_together(states, a, b, edge->arm))) {
            return true;
        }
    }
    return false;
}

void joint_graph_free(JointGraph *graph)
{
    ARRAY_FREE(*graph);
    ARRAY_FREE(graph->first_of);
}
