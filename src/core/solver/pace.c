#include "core/solver/pace.h"

/* In radians of its vibration: the longest substep for a spring. Euler's method keeps the amplitude
 * of either, but makes the energy ripple by half as much, which shows if nothing damps it. */
#define UNDAMPED_PHASE 0.08F
#define DAMPED_PHASE 0.3F
#define LEAST_DAMPING_RATIO 0.02F /* of a spring that counts as damped */
/* In rad/s, for bodies of the usual size or larger. No one could see or plot a faster vibration. */
#define HIGHEST_FREQUENCY 1500.0F
/* The most by which the leverage of its anchors may raise that. */
#define MOST_LEVERAGE 3.0F
/* A world of a few bodies is likely an experiment whose energy is plotted. It can afford to have
 * that ripple cut to under 1%. */
enum { FEW_BODIES = 8, EXTRA_FINENESS = 5 };

static float spin_of(const States *states, int32_t index)
{
    return fabsf(states->motions[index].spin) * states_geometry(states, index).inverse_gyration;
}

static float spin_of_corners(const States *states, int32_t index, float least_radius)
{
    return states_arm(states, index) > least_radius ? spin_of(states, index) : 0;
}

float pace_of_pairs(const States *states, const PairList *pairs, float least_radius)
{
    float fastest = 0;
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        fastest = max_float(fastest, max_float(spin_of_corners(states, pair->a, least_radius),
                                               spin_of_corners(states, pair->b, least_radius)));
    }
    return fastest;
}

/* Returns -1 unless the body is awake. */
static int32_t awake_index(const Bodies *bodies, const States *states, BodyId id)
{
    const int32_t index = id == NO_BODY ? -1 : bodies_index(bodies, id);
    return index >= 0 && IS_AWAKE(states->starts[index].role) ? index : -1;
}

/* A wheel on its axle goes nowhere, however fast it turns. */
static float swing_about(const Bodies *bodies, const States *states, BodyId id, Vec2 anchor)
{
    const int32_t index = awake_index(bodies, states, id);
    return index >= 0 && vec_length(anchor) > states_geometry(states, index).size / 4
               ? spin_of(states, index)
               : 0;
}

/* The line between two anchors turns at their speed across it, divided by its length. */
static float swing_on_line(const Joint *joint, const Bodies *bodies)
{
    const Vec2 velocity =
        vec_sub(joint_body(bodies, joint->a)->velocity, joint_body(bodies, joint->b)->velocity);
    const Vec2 separation = joint_pose(bodies, joint).separation;
    const float length = max_float(joint->length, vec_length(separation));
    return joint->length > 0 ? fabsf(vec_cross(separation, velocity)) / square(length) : 0;
}

float pace_of_swings(const Joints *joints, const Bodies *bodies, const States *states)
{
    float fastest = 0;
    FOR_EACH_JOINT (joint, joints) {
        if (joint->is_in_net) {
            continue;
        }
        if (joint_type((JointKind)joint->kind)->has_length) {
            fastest = max_float(fastest, swing_on_line(joint, bodies));
        }
        fastest = max_float(fastest, swing_about(bodies, states, joint->a, joint->anchor_a));
        fastest = max_float(fastest, swing_about(bodies, states, joint->b, joint->anchor_b));
    }
    return fastest;
}

/* The largest inverse effective mass at the anchor, over all directions. */
static float inverse_mass_at(const Bodies *bodies, const States *states, BodyId id, Vec2 anchor)
{
    const int32_t index = awake_index(bodies, states, id);
    if (index < 0) {
        return 0;
    }
    const float lever = vec_length(anchor) * states_geometry(states, index).inverse_gyration;
    return states->motions[index].inverse_mass * (1 + square(lever));
}

float spring_frequency(const Joint *spring, const Bodies *bodies, const States *states)
{
    return sqrtf(spring->stiffness *
                 (inverse_mass_at(bodies, states, spring->a, spring->anchor_a) +
                  inverse_mass_at(bodies, states, spring->b, spring->anchor_b)));
}

static float size_of(const Bodies *bodies, const States *states, BodyId id)
{
    const int32_t index = awake_index(bodies, states, id);
    return index < 0 ? INFINITY : states_geometry(states, index).radius;
}

float pace_of_spring(const Joint *spring, const Bodies *bodies, const States *states)
{
    const float inverse_mass = inverse_mass_at(bodies, states, spring->a, vec(0, 0)) +
                               inverse_mass_at(bodies, states, spring->b, vec(0, 0));
    const float frequency = spring_frequency(spring, bodies, states);
    const float size =
        min_float(size_of(bodies, states, spring->a), size_of(bodies, states, spring->b));
    const float highest = HIGHEST_FREQUENCY * sqrtf(max_float(USUAL_SIZE / size, 1));
    if (spring->stiffness * inverse_mass > square(highest) || frequency > MOST_LEVERAGE * highest) {
        return 0;
    }
    const float damping_ratio = spring->damping * sqrtf(inverse_mass / spring->stiffness) / 2;
    return (damping_ratio >= LEAST_DAMPING_RATIO ? DAMPED_PHASE : UNDAMPED_PHASE) / frequency;
}

float pace_of_springs(const Joints *joints, const Bodies *bodies, const States *states)
{
    float longest = INFINITY;
    FOR_EACH_JOINT (joint, joints) {
        const float substep = joint->stiffness > 0 ? pace_of_spring(joint, bodies, states) : 0;
        if (substep > 0) {
            longest = min_float(longest, substep);
        }
    }
    return bodies->awake_count <= FEW_BODIES ? longest / EXTRA_FINENESS : longest;
}
