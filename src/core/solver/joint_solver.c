/* Sequential impulses for joints, a batch at a time.
 *
 * An impulse acts along the joint's present Jacobian, but is sized for where the bodies will be
 * after the substep: a swinging anchor moves along a chord, not along its tangent. This is the idea
 * of the SHAKE method of molecular dynamics, and it is why a pendulum keeps its energy. */
#include "core/solver/joint_batches.h"

#include "core/geometry/vec_lanes.h"
#include "core/solver/body_lanes.h"

/* In radians a substep. A faster swing follows its tangent, which loses energy but is stable. */
#define FASTEST_TURN 0.5F
#define TINY 1e-20F         /* keeps unused lanes from dividing by zero */
#define LARGEST_ANGLE 30.0F /* rad: keeps the series in rotation_by from overflowing */

typedef struct Side {
    MotionLanes motion;
    Vectors arm;
    Floats inverse_gyration, angle, angular_impulse;
    Vectors turned; /* the rotation since the last substep */
} Side;

typedef struct Sides {
    Side a, b;
    Vectors separation; /* of the anchors, from b's to a's */
    Vectors impulse;
} Sides;

LANES_INLINE Vectors load_vectors(const float *x, const float *y, int32_t lane)
{
    return (Vectors){lanes_load(x + lane), lanes_load(y + lane)};
}

LANES_INLINE void store_vectors(float *x, float *y, int32_t lane, Vectors vectors)
{
    lanes_store(x + lane, vectors.x);
    lanes_store(y + lane, vectors.y);
}

/* Returns (cos - 1, sin) by the Cayley transform, from the Taylor series of tan(angle / 2). Where
 * the series is inexact, the result is still a pure rotation. */
LANES_INLINE Vectors rotation_by(Floats angle)
{
    const Floats safe = lanes_clamp(angle, lanes_all(-LARGEST_ANGLE), lanes_all(LARGEST_ANGLE));
    const Floats squared = safe * safe;
    const Floats tangent = safe * (0.5F + squared * (1.0F / 24 + squared * (1.0F / 240)));
    const Floats sine = 2 * tangent / (1 + tangent * tangent);
    return (Vectors){-tangent * sine, sine};
}

LANES_INLINE Vectors change_by(Vectors rotation, Vectors v)
{
    return (Vectors){rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}

LANES_INLINE Vectors rotate(Vectors rotation, Vectors v)
{
    const Vectors change = change_by(rotation, v);
    return (Vectors){v.x + change.x, v.y + change.y};
}

/* The mean velocity, over the coming substep, of the tip of a vector that turns with the body. It
 * uses the Taylor series of (cos - 1, sin) / h. */
LANES_INLINE Vectors chord_velocity(const Side *side, Vectors v, float h)
{
    const Floats spin = side->motion.spin * side->inverse_gyration;
    const Floats angle = lanes_if(lanes_abs(spin) < FASTEST_TURN / h, spin * h);
    return change_by((Vectors){-0.5F * spin * angle, spin - spin * angle * angle * (1.0F / 6)}, v);
}

/* Also adds the anchor's present position, times `sign`, to the separation. */
LANES_INLINE Side load_side(const States *states, JointEnds *ends, int32_t lane, float sign,
                            Vectors *separation)
{
    const DeltaLanes delta = {lanes_gather(states->deltas, ends->index + lane)};
    Side side = {.motion = {lanes_gather(states->motions, ends->index + lane)},
                 .inverse_gyration = lanes_load(ends->inverse_gyration + lane)};
    side.angle = delta.turn * side.inverse_gyration;
    side.turned = rotation_by(side.angle - lanes_load(ends->angle + lane));
    side.arm = rotate(side.turned, load_vectors(ends->arm_x, ends->arm_y, lane));
    lanes_store(ends->angle + lane, side.angle);
    store_vectors(ends->arm_x, ends->arm_y, lane, side.arm);
    separation->x += sign * (side.arm.x + delta.x);
    separation->y += sign * (side.arm.y + delta.y);
    return side;
}

LANES_INLINE Sides load_sides(const States *states, AnchorBatch *anchors, int32_t lane,
                              bool was_applied)
{
    Sides s = {.separation = load_vectors(anchors->offset_x, anchors->offset_y, lane)};
    s.a = load_side(states, &anchors->a, lane, 1, &s.separation);
    s.b = load_side(states, &anchors->b, lane, -1, &s.separation);
    if (was_applied) {
        s.impulse = load_vectors(anchors->impulse_x, anchors->impulse_y, lane);
        s.a.angular_impulse = lanes_load(anchors->a.angular_impulse + lane);
        s.b.angular_impulse = lanes_load(anchors->b.angular_impulse + lane);
    }
    return s;
}

LANES_INLINE void store_sides(const States *states, AnchorBatch *anchors, int32_t lane,
                              const Sides *s, bool adds_to_total)
{
    lanes_scatter(states->motions, anchors->a.index + lane, s->a.motion.fields);
    lanes_scatter(states->motions, anchors->b.index + lane, s->b.motion.fields);
    lanes_store(anchors->a.angular_impulse + lane, s->a.angular_impulse);
    lanes_store(anchors->b.angular_impulse + lane, s->b.angular_impulse);
    store_vectors(anchors->impulse_x, anchors->impulse_y, lane, s->impulse);
    if (adds_to_total) {
        const Vectors total = load_vectors(anchors->total_x, anchors->total_y, lane);
        store_vectors(anchors->total_x, anchors->total_y, lane,
                      (Vectors){total.x + s->impulse.x, total.y + s->impulse.y});
    }
}

LANES_INLINE void apply_impulse(Side *side, Vectors change, Floats angular_impulse, float sign)
{
    const Floats scale = sign * side->motion.inverse_mass;
    side->motion.x += scale * change.x;
    side->motion.y += scale * change.y;
    side->motion.spin += scale * (angular_impulse - side->angular_impulse) * side->inverse_gyration;
    side->angular_impulse = angular_impulse;
}

/* Replaces the impulse that the bodies have had in this substep, by applying the difference. */
LANES_INLINE void set_impulse(Sides *s, Vectors impulse, Floats angular_a, Floats angular_b)
{
    const Vectors change = {impulse.x - s->impulse.x, impulse.y - s->impulse.y};
    apply_impulse(&s->a, change, angular_a, 1);
    apply_impulse(&s->b, change, angular_b, -1);
    s->impulse = impulse;
}

/* How fast the separation will change over the coming substep. */
LANES_INLINE Vectors separation_rate(const Sides *s, float h)
{
    const Vectors a = chord_velocity(&s->a, s->a.arm, h);
    const Vectors b = chord_velocity(&s->b, s->b.arm, h);
    return (Vectors){(s->a.motion.x - s->b.motion.x) + (a.x - b.x),
                     (s->a.motion.y - s->b.motion.y) + (a.y - b.y)};
}

/* For an angle, the limit is that speed at the rim of a body of the natural size. */
LANES_INLINE Floats limit_push(Floats speed, Floats of_angle, const AnchorBatch *anchors,
                               int32_t lane)
{
    const Floats most = JOINT_PUSH_LIMIT * lanes_load(anchors->natural_speed + lane) /
                        (1 + of_angle * (lanes_load(anchors->size + lane) - 1));
    return lanes_clamp(speed, -most, most);
}

LANES_INLINE Floats reduced_mass(const Sides *s)
{
    return 1 / (s->a.motion.inverse_mass + s->b.motion.inverse_mass + TINY);
}

/* The impulse j that changes the anchors' relative velocity by `v`. It solves K j = v, where
 *
 *     K = the sum over both bodies of (identity + p p^T) / mass
 *
 * and p is the body's arm, turned by a right angle and divided by its radius of gyration. */
LANES_INLINE Vectors impulse_for(const Sides *s, Vectors v)
{
    const Floats mass = reduced_mass(s);
    const Floats of_a =
        s->a.motion.inverse_mass * mass * s->a.inverse_gyration * s->a.inverse_gyration;
    const Floats of_b =
        s->b.motion.inverse_mass * mass * s->b.inverse_gyration * s->b.inverse_gyration;
    const Floats cross = vecs_cross(s->a.arm, s->b.arm);
    const Floats scale = mass / (1 + of_a * vecs_dot(s->a.arm, s->a.arm) +
                                 of_b * vecs_dot(s->b.arm, s->b.arm) + of_a * cross * of_b * cross);
    const Floats along_a = of_a * vecs_dot(s->a.arm, v);
    const Floats along_b = of_b * vecs_dot(s->b.arm, v);
    return (Vectors){scale * (v.x + along_a * s->a.arm.x + along_b * s->b.arm.x),
                     scale * (v.y + along_a * s->a.arm.y + along_b * s->b.arm.y)};
}

LANES_INLINE void solve_pins(const States *states, AnchorBatch *pins, int32_t lane, float h,
                             bool correct)
{
    Sides s = load_sides(states, pins, lane, correct);
    Vectors impulse = load_vectors(pins->impulse_x, pins->impulse_y, lane);
    set_impulse(&s, impulse, vecs_cross(s.a.arm, impulse), vecs_cross(s.b.arm, impulse));
    if (correct) {
        const Vectors rate = separation_rate(&s, h);
        const Vectors excess = impulse_for(
            &s, (Vectors){
                    rate.x + limit_push(JOINT_BIAS / h * s.separation.x, (Floats){0}, pins, lane),
                    rate.y + limit_push(JOINT_BIAS / h * s.separation.y, (Floats){0}, pins, lane)});
        const Floats gap = lanes_max(lanes_abs(s.separation.x), lanes_abs(s.separation.y));
        lanes_store(pins->strain + lane, lanes_max(lanes_max(lanes_abs(rate.x), lanes_abs(rate.y)),
                                                   JOINT_BIAS / h * gap));
        const float mass_scale = 1 / (1 + JOINT_SOFTNESS);
        const Floats most = lanes_load(pins->most_change + lane) * reduced_mass(&s);
        impulse = (Vectors){lanes_clamp(mass_scale * (impulse.x - excess.x), -most, most),
                            lanes_clamp(mass_scale * (impulse.y - excess.y), -most, most)};
        set_impulse(&s, impulse, vecs_cross(s.a.arm, impulse), vecs_cross(s.b.arm, impulse));
    }
    store_sides(states, pins, lane, &s, correct);
}

/* A row's Jacobian for the present pose. */
typedef struct Jacobian {
    Vectors axis, direction;
    Floats distance, of_distance, of_angle;
    Floats angular_a, angular_b;
} Jacobian;

LANES_INLINE Jacobian jacobian_of(RowBatch *rows, int32_t lane, const Sides *s)
{
    Jacobian row = {.axis = rotate(s->b.turned, load_vectors(rows->axis_x, rows->axis_y, lane)),
                    .distance = lanes_sqrt(vecs_dot(s->separation, s->separation)) + TINY,
                    .of_distance = lanes_load(rows->of_distance + lane),
                    .of_angle = lanes_load(rows->of_angle + lane)};
    store_vectors(rows->axis_x, rows->axis_y, lane, row.axis);
    const Floats per_distance = row.of_distance / row.distance;
    row.direction = (Vectors){row.axis.x + per_distance * s->separation.x,
                              row.axis.y + per_distance * s->separation.y};
    row.angular_a = vecs_cross(s->a.arm, row.direction) + row.of_angle;
    row.angular_b =
        vecs_cross(s->b.arm, row.direction) + vecs_cross(s->separation, row.axis) + row.of_angle;
    return row;
}

LANES_INLINE Floats measure_rate(const Sides *s, const Jacobian *row, float h)
{
    const Vectors rate = separation_rate(s, h);
    const Vectors ahead = {s->separation.x + h * rate.x, s->separation.y + h * rate.y};
    const Floats across = vecs_cross(row->direction, rate);
    const Floats turn = across * h / row->distance;
    return vecs_dot(row->direction, rate) + vecs_dot(chord_velocity(&s->b, row->axis, h), ahead) +
           lanes_if((row->of_distance > 0) & (lanes_abs(turn) < FASTEST_TURN),
                    0.5F * across * turn) +
           row->of_angle * (s->a.motion.spin * s->a.inverse_gyration -
                            s->b.motion.spin * s->b.inverse_gyration);
}

LANES_INLINE Floats inverse_mass_along(const Side *side, Floats angular, Floats of_angle)
{
    const Floats scaled = angular * side->inverse_gyration;
    return side->motion.inverse_mass * (1 - of_angle + scaled * scaled);
}

/* Also notes the strain. */
LANES_INLINE Floats corrected_impulse(RowBatch *rows, int32_t lane, const Sides *s,
                                      const Jacobian *row, float h)
{
    const Floats low = lanes_load(rows->low + lane);
    const Floats high = lanes_load(rows->high + lane);
    const Floats softness = lanes_load(rows->softness + lane);
    const Floats damping = lanes_load(rows->damping + lane);
    const Floats error = vecs_dot(row->direction, s->separation) +
                         row->of_angle * (s->a.angle - s->b.angle) - lanes_load(rows->rest + lane);
    const Floats w = inverse_mass_along(&s->a, row->angular_a, row->of_angle) +
                     inverse_mass_along(&s->b, row->angular_b, row->of_angle);
    /* A limit that is not yet reached is speculative: it lets the remaining gap just close. */
    const Ints slack = (softness > 0) & (((low == 0) & (error > 0)) | ((high == 0) & (error < 0)));
    const Floats compliance = lanes_if(~slack, lanes_load(rows->spring + lane) + softness * w);
    const Floats pull = lanes_load(rows->stiffness + lane) * error;
    const Floats bias = lanes_choose(
        slack, error * (1 / h),
        lanes_choose(softness > 0, limit_push(pull, row->of_angle, &rows->anchors, lane), pull));
    const Floats impulse = lanes_load(rows->impulse + lane);
    const Floats rate = measure_rate(s, row, h) - lanes_load(rows->speed + lane);
    const Floats wanted = impulse - (compliance * impulse + bias + damping * rate) /
                                        (compliance + damping * w + TINY);
    const Floats most = lanes_load(rows->anchors.most_change + lane) / (w + TINY);
    const Floats result = lanes_clamp(wanted, lanes_max(low, -most), lanes_min(high, most));
    const Floats strain =
        lanes_max(lanes_abs(result - impulse) * w, lanes_if(~slack, lanes_abs(pull)));
    lanes_store(rows->anchors.strain + lane,
                strain * (1 + row->of_angle * (lanes_load(rows->anchors.size + lane) - 1)));
    return result;
}

LANES_INLINE void set_row_impulse(Sides *s, const Jacobian *row, Floats impulse)
{
    set_impulse(s, (Vectors){impulse * row->direction.x, impulse * row->direction.y},
                impulse * row->angular_a, impulse * row->angular_b);
}

LANES_INLINE void solve_rows(const States *states, RowBatch *rows, int32_t lane, float h,
                             bool correct)
{
    Sides s = load_sides(states, &rows->anchors, lane, correct);
    const Jacobian jacobian = jacobian_of(rows, lane, &s);
    set_row_impulse(&s, &jacobian, lanes_load(rows->impulse + lane));
    if (correct) {
        const Floats impulse = corrected_impulse(rows, lane, &s, &jacobian, h);
        lanes_store(rows->impulse + lane, impulse);
        set_row_impulse(&s, &jacobian, impulse);
        float *twist = rows->anchors.total_x + lane; /* an angle has no linear impulse to sum */
        lanes_store(twist, lanes_load(twist) + jacobian.of_angle * impulse);
    }
    store_sides(states, &rows->anchors, lane, &s, correct);
}

/* Pins are solved last, because a hinge that comes apart looks worse than a motor that lags. */
void WIDE(solve_joints)(const JointBatches *batches, int32_t band, const States *states, float h,
                        bool correct)
{
    const BandBatches *own = &batches->bands.items[band];
    for (int32_t i = 0; i < own->numbers[OF_ROWS].count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            solve_rows(states, &batches->rows.items[own->numbers[OF_ROWS].items[i]], lane, h,
                       correct);
        }
    }
    for (int32_t i = 0; i < own->numbers[OF_PINS].count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            solve_pins(states, &batches->pins.items[own->numbers[OF_PINS].items[i]], lane, h,
                       correct);
        }
    }
}
