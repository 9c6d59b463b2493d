#include "core/solver/equations.h"

#include "core/solver/contact_solver.h"
#include "core/solver/couplings.h"

#include <float.h>

/* In natural speeds: the fastest that an overlap is pushed out. The bodies keep this speed. */
#define MOST_CONTACT_PUSH 0.2F
#define LIMIT_SLOP 0.005F     /* body sizes, or rad: a limit that is this near counts as reached */
#define NOTABLE_FRICTION 0.1F /* of its bound: a smaller change is not worth solving again */
/* In rad^2 a substep, for one joint. An explicit step is stable up to 4 for all of a body's
 * together. */
#define STABLE_PHASE_SQUARED 0.5F
/* In natural times: how long a bounce is taken to last, for the impulse that a motor can give. */
#define BOUNCE_TIME USUAL_STEP

/* One end of a joint, as it is now. */
typedef struct Anchor {
    int32_t index;
    Vec2 arm, place, velocity;
    Vec2 turned; /* the rotation since the batch was last solved */
    float inverse_gyration, angle, spin;
} Anchor;

static Anchor anchor_of(const States *states, const JointEnds *ends, int32_t lane)
{
    const int32_t index = ends->index[lane];
    const Motion *motion = &states->free_motions[index];
    const float inverse_gyration = ends->inverse_gyration[lane];
    const float angle = states->deltas[index].turn * inverse_gyration;
    const float turn = angle - ends->angle[lane];
    const Vec2 turned = turn == 0 ? vec(1, 0) : vec_polar(1, turn);
    const Vec2 arm = vec_rotate(vec(ends->arm_x[lane], ends->arm_y[lane]), turned);
    const float spin = motion->spin * inverse_gyration;
    return (Anchor){.index = index,
                    .arm = arm,
                    .place = vec_add(arm, states->deltas[index].offset),
                    .velocity = vec_along(motion->velocity, vec_left(arm), spin),
                    .turned = turned,
                    .inverse_gyration = inverse_gyration,
                    .angle = angle,
                    .spin = spin};
}

static Vec2 separation_of(const AnchorBatch *anchors, int32_t lane, const Anchor *a,
                          const Anchor *b)
{
    return vec_sub(vec_add(vec(anchors->offset_x[lane], anchors->offset_y[lane]), a->place),
                   b->place);
}

/* The separation of the anchors along a direction that does not turn. */
static Measured measure_along(const Anchor *a, const Anchor *b, Vec2 separation, Vec2 direction)
{
    return (Measured){.equation = equation_between(
                          a->index, vec_cross(a->arm, direction) * a->inverse_gyration, b->index,
                          vec_cross(b->arm, direction) * b->inverse_gyration, direction),
                      .error = vec_dot(separation, direction),
                      .curvature = square(b->spin) * vec_dot(b->arm, direction) -
                                   square(a->spin) * vec_dot(a->arm, direction)};
}

static Measured measure_row(const RowBatch *rows, int32_t lane, const Anchor *a, const Anchor *b,
                            Vec2 separation)
{
    const Vec2 velocity = vec_sub(a->velocity, b->velocity);
    Measured row;
    if (rows->of_angle[lane] > 0) {
        row = (Measured){.equation = equation_between(a->index, a->inverse_gyration, b->index,
                                                      b->inverse_gyration, vec(0, 0)),
                         .error = a->angle - b->angle};
        row.equation.is_angular = true;
    } else if (rows->of_distance[lane] > 0) {
        const Vec2 direction = vec_unit(separation);
        row = measure_along(a, b, separation, direction);
        row.curvature += row.error > 0 ? square(vec_cross(direction, velocity)) / row.error : 0;
    } else { /* The axis turns with body b. */
        const Vec2 axis = vec_rotate(vec(rows->axis_x[lane], rows->axis_y[lane]), b->turned);
        row = measure_along(a, b, separation, axis);
        row.equation.terms[1].jacobian[2] -= vec_cross(separation, axis) * b->inverse_gyration;
        row.curvature += 2 * b->spin * vec_cross(axis, velocity) - square(b->spin) * row.error;
    }
    row.error -= rows->rest[lane];
    return row;
}

/* Fills `measured`, and returns how many there are. */
static int32_t measure(const JointBatches *batches, Packed packed, const Situation *now,
                       Measured measured[2])
{
    const States *states = now->states;
    if (packed.has_snapped) {
        return 0;
    }
    if (packed.is_coupling) {
        measured[0] =
            couplings_measure(batches, packed.number, states, states->free_motions, now->h);
        return 1;
    }
    const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    const int32_t lane = packed.number % BATCH_SIZE;
    const Anchor a = anchor_of(states, &anchors->a, lane);
    const Anchor b = anchor_of(states, &anchors->b, lane);
    const Vec2 separation = separation_of(anchors, lane, &a, &b);
    if (packed.is_pin) {
        measured[0] = measure_along(&a, &b, separation, vec(1, 0));
        measured[1] = measure_along(&a, &b, separation, vec(0, 1));
        return 2;
    }
    measured[0] = measure_row(joint_batches_rows(batches, packed), lane, &a, &b, separation);
    return 1;
}

/* How far a row is from its limit; negative if it is beyond it, or is no limit. */
static float slack_of(const RowBatch *rows, int32_t lane, float error)
{
    if (rows->softness[lane] > 0 && rows->low[lane] == 0) {
        return error;
    }
    return rows->softness[lane] > 0 && rows->high[lane] == 0 ? -error : -1;
}

/* The soft constraint keeps the error that it would have at the strain limit, and only the rest is
 * pushed out. So a joint does not jerk when it passes from one solver to the other. */
static float push_beyond_limit(float push, float most, float unit)
{
    return clamp_float(move_towards(push, 0, STRAIN_LIMIT * unit), -most * unit, most * unit);
}

static Scale scale_of_joint(const JointBatches *batches, Packed packed)
{
    const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    const float size = anchors->size[packed.number % BATCH_SIZE];
    const float speed = anchors->natural_speed[packed.number % BATCH_SIZE];
    return (Scale){.size = size, .speed = speed, .time = size / speed};
}

void equations_add_joint(System *system, const JointBatches *batches, Packed packed,
                         const Situation *now)
{
    const Scale scale = scale_of_joint(batches, packed);
    Measured measured[2];
    const int32_t count = measure(batches, packed, now, measured);
    for (const Measured *one = measured; one < measured + count; one++) {
        Equation equation = one->equation;
        const float unit = equation.is_angular ? 1 / scale.time : scale.speed;
        float push = push_beyond_limit(JOINT_BIAS * one->error / now->h, JOINT_PUSH_LIMIT, unit);
        if (!packed.is_pin) {
            const RowBatch *rows = joint_batches_rows(batches, packed);
            const int32_t lane = packed.number % BATCH_SIZE;
            if (rows->softness[lane] == 0 || slack_of(rows, lane, one->error) > 0) {
                equation.goal =
                    rows->softness[lane] == 0 ? rows->speed[lane] : -one->error / now->h;
                push = 0;
            }
            equation.low = rows->low[lane] - rows->impulse[lane];
            equation.high = rows->high[lane] - rows->impulse[lane];
        }
        equation.correction = -push - one->curvature * now->h / 2;
        equation.goal += equation.correction;
        *ARRAY_ADD(system->equations) = equation;
    }
}

/* How fast a joint is moving away from its limit, with a sign; 0 if it is not, or has no limit. An
 * impact must use that up before the limit pushes, or the push would add energy. */
static float opening_rate(const RowBatch *rows, int32_t lane, const Equation *equation,
                          const States *states)
{
    const float rate = equation_rate(equation, states->motions);
    return slack_of(rows, lane, rate) > 0 ? rate : 0;
}

void equations_add_joint_at_impact(System *system, const JointBatches *batches, Packed packed,
                                   const Situation *now)
{
    const Scale scale = scale_of_joint(batches, packed);
    Measured measured[2];
    const int32_t count = measure(batches, packed, now, measured);
    for (const Measured *one = measured; one < measured + count; one++) {
        Equation equation = one->equation;
        if (!packed.is_pin) {
            const RowBatch *rows = joint_batches_rows(batches, packed);
            const int32_t lane = packed.number % BATCH_SIZE;
            if (slack_of(rows, lane, one->error) >
                LIMIT_SLOP * (equation.is_angular ? 1 : scale.size)) {
                return;
            }
            /* Only a motor has bounds that are neither zero nor infinite. */
            const float substeps = packed.is_ample ? FLT_MAX : BOUNCE_TIME * scale.time / now->h;
            equation.low = rows->low[lane] * substeps;
            equation.high = rows->high[lane] * substeps;
            equation.goal = -opening_rate(rows, lane, &equation, now->states);
        }
        *ARRAY_ADD(system->equations) = equation;
    }
}

/* Adds the equation, to hold its rate at zero, if `stiffness` is too high for the explicit step. */
static void damp_if_unstable(System *system, Equation equation, float stiffness,
                             const States *states)
{
    const float w = equation_inverse_mass(&equation, states->motions);
    if (stiffness * w > STABLE_PHASE_SQUARED) {
        equation.stiffness = (double)(stiffness - STABLE_PHASE_SQUARED / w);
        *ARRAY_ADD(system->equations) = equation;
    }
}

/* Tension turns a link back into line as a spring would, whose stiffness is the force times the
 * arm. In a light chain under a heavy load, that vibration can be too fast for the substep, and
 * would grow. So the excess of this geometric stiffness is integrated implicitly, which damps it.
 */
void equations_add_damping(System *system, const JointBatches *batches, Packed packed, Vec2 impulse,
                           const Situation *now)
{
    if (packed.is_coupling || packed.is_angular) {
        return;
    }
    const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    const int32_t lane = packed.number % BATCH_SIZE;
    const Anchor a = anchor_of(now->states, &anchors->a, lane);
    const Anchor b = anchor_of(now->states, &anchors->b, lane);
    const Vec2 on_a = vec_scale(
        vec_add(impulse, vec(anchors->impulse_x[lane], anchors->impulse_y[lane])), now->h);
    const int32_t ground = states_ground(now->states, 0);
    damp_if_unstable(system, equation_between(a.index, a.inverse_gyration, ground, 0, vec(0, 0)),
                     vec_dot(on_a, a.arm), now->states);
    damp_if_unstable(system, equation_between(b.index, b.inverse_gyration, ground, 0, vec(0, 0)),
                     -vec_dot(on_a, b.arm), now->states);
    const Vec2 separation = separation_of(anchors, lane, &a, &b);
    if (!packed.is_pin && joint_batches_rows(batches, packed)->of_distance[lane] > 0 &&
        vec_dot(separation, separation) > 0) {
        damp_if_unstable(system,
                         measure_along(&a, &b, separation, vec_left(vec_unit(separation))).equation,
                         -vec_dot(on_a, separation) / vec_dot(separation, separation), now->states);
    }
}

static void add_point(System *system, Equation equation, const ContactPoints *points, int32_t lane,
                      const Situation *now)
{
    if (points->base_gap[lane] < FAR_APART) {
        const float size = states_geometry(now->states, equation.terms[1].index).size;
        const float closing = points->gap[lane] / now->h;
        equation.goal = closing > 0 ? -closing
                                    : push_beyond_limit(-POINT_BIAS * closing, MOST_CONTACT_PUSH,
                                                        scale_at(size, now->gravity).speed);
        equation.low = -points->impulse[lane];
        *ARRAY_ADD(system->equations) = equation;
    }
}

void equations_add_contact(System *system, const Contacts *contacts, int32_t number,
                           const Situation *now)
{
    const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    const AngularBatch *angular = contacts_angular(contacts, number / BATCH_SIZE);
    const int32_t lane = number % BATCH_SIZE;
    const int32_t a = batch->a[lane];
    const int32_t b = batch->b[lane];
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    if (angular == NULL) {
        *ARRAY_ADD(system->equations) =
            equation_between(b, -1 / BALL_GYRATION, a, 1 / BALL_GYRATION, vec_left(normal));
        add_point(system, equation_between(b, 0, a, 0, normal), &batch->first, lane, now);
        return;
    }
    Equation friction = equation_between(b, angular->tangent.b[lane], a, angular->tangent.a[lane],
                                         vec_left(normal));
    friction.goal -= angular->conveyor[lane];
    *ARRAY_ADD(system->equations) = friction;
    for (int32_t i = 0; i < 2; i++) {
        const AngularJacobians *turning = &angular->normal[i];
        add_point(system, equation_between(b, turning->b[lane], a, turning->a[lane], normal),
                  i == 0 ? &batch->first : &angular->second, lane, now);
    }
}

bool equations_bound_friction(Equation *friction, int32_t point_count, const Contacts *contacts,
                              int32_t number)
{
    const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    const int32_t lane = number % BATCH_SIZE;
    float pressing = 0;
    for (const Equation *point = friction + 1; point <= friction + point_count; point++) {
        pressing += (float)point->impulse - point->low;
    }
    const float most = batch->friction[lane] * pressing;
    const float applied = batch->tangent_impulse[lane];
    const float impulse = (float)friction->impulse;
    const bool was_slipping = impulse <= friction->low || impulse >= friction->high;
    const float excess = fabsf(applied + impulse) - most;
    friction->low = -most - applied;
    friction->high = most - applied;
    return (was_slipping ? fabsf(excess) : excess) > NOTABLE_FRICTION * most;
}
