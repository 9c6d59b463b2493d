/* Sequential impulses for joints, a batch at a time.
 *
 * An impulse acts along the joint as it stands now, but is sized for where the bodies will be after
 * the substep: an anchor that swings round moves along a chord, not along its tangent. This is the
 * SHAKE method of molecular dynamics, and it is why a pendulum keeps its energy. */
#include "core/solver/joint_batches.h"

#include "core/geometry/vec_lanes.h"

/* Radians a substep. A faster swing is taken along its tangent, which loses energy but is safe. */
#define FASTEST_TURN 0.5F
/* m/s or rad/s: no impulse changes a body's motion by more. Only a joint that cannot keep up with
 * its bodies gets near it, and its impulses would otherwise grow until they overflow. */
#define KICK_LIMIT (100 * BODY_MAX_SPEED)
#define TINY 1e-20F

typedef struct Side {
    Fields motion; /* x, y, spin and inverse mass */
    Vectors arm;
    Floats per_gyration, angle, twist;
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

/* (cos - 1, sin), from the tangent of half the angle: for any angle it keeps a vector's length. */
LANES_INLINE Vectors rotation_by(Floats angle)
{
    const Floats safe = lanes_clamp(angle, lanes_all(-30), lanes_all(30));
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

/* The mean velocity, over the coming substep, of the tip of a vector that turns with the body. */
LANES_INLINE Vectors swing_of(const Side *side, Vectors v, float h)
{
    const Floats spin = side->motion.z * side->per_gyration;
    const Floats angle = lanes_if(lanes_abs(spin) < FASTEST_TURN / h, spin * h);
    return change_by((Vectors){-0.5F * spin * angle, spin - spin * angle * angle * (1.0F / 6)}, v);
}

/* Also adds where its anchor has got to, times `sign`, to the separation. */
LANES_INLINE Side load_side(const States *states, JointEnds *ends, int32_t lane, float sign,
                            Vectors *separation)
{
    const Fields shift = lanes_gather(states->shifts, ends->index + lane);
    Side side = {.motion = lanes_gather(states->motions, ends->index + lane),
                 .per_gyration = lanes_load(ends->per_gyration + lane)};
    side.angle = shift.z * side.per_gyration;
    side.turned = rotation_by(side.angle - lanes_load(ends->angle + lane));
    side.arm = rotate(side.turned, load_vectors(ends->arm_x, ends->arm_y, lane));
    lanes_store(ends->angle + lane, side.angle);
    store_vectors(ends->arm_x, ends->arm_y, lane, side.arm);
    separation->x += sign * (side.arm.x + shift.x);
    separation->y += sign * (side.arm.y + shift.y);
    return side;
}

LANES_INLINE Sides load_sides(const States *states, Linkage *linkage, int32_t lane,
                              bool was_applied)
{
    Sides s = {.separation = load_vectors(linkage->offset_x, linkage->offset_y, lane)};
    s.a = load_side(states, &linkage->a, lane, 1, &s.separation);
    s.b = load_side(states, &linkage->b, lane, -1, &s.separation);
    if (was_applied) {
        s.impulse = load_vectors(linkage->impulse_x, linkage->impulse_y, lane);
        s.a.twist = lanes_load(linkage->a.twist + lane);
        s.b.twist = lanes_load(linkage->b.twist + lane);
    }
    return s;
}

LANES_INLINE void store_sides(const States *states, Linkage *linkage, int32_t lane, const Sides *s,
                              bool counts)
{
    lanes_scatter(states->motions, linkage->a.index + lane, s->a.motion);
    lanes_scatter(states->motions, linkage->b.index + lane, s->b.motion);
    lanes_store(linkage->a.twist + lane, s->a.twist);
    lanes_store(linkage->b.twist + lane, s->b.twist);
    store_vectors(linkage->impulse_x, linkage->impulse_y, lane, s->impulse);
    if (counts) {
        const Vectors total = load_vectors(linkage->total_x, linkage->total_y, lane);
        store_vectors(linkage->total_x, linkage->total_y, lane,
                      (Vectors){total.x + s->impulse.x, total.y + s->impulse.y});
    }
}

LANES_INLINE void push(Side *side, Vectors change, Floats twist, float sign)
{
    const Floats yield = sign * side->motion.w;
    side->motion.x += yield * change.x;
    side->motion.y += yield * change.y;
    side->motion.z += yield * (twist - side->twist) * side->per_gyration;
    side->twist = twist;
}

/* Makes this the impulse of the substep, in place of the one that the bodies have had so far. */
LANES_INLINE void set_impulse(Sides *s, Vectors impulse, Floats twist_a, Floats twist_b)
{
    const Vectors change = {impulse.x - s->impulse.x, impulse.y - s->impulse.y};
    push(&s->a, change, twist_a, 1);
    push(&s->b, change, twist_b, -1);
    s->impulse = impulse;
}

/* How fast the separation will change over the coming substep. */
LANES_INLINE Vectors separation_rate(const Sides *s, float h)
{
    const Vectors a = swing_of(&s->a, s->a.arm, h);
    const Vectors b = swing_of(&s->b, s->b.arm, h);
    return (Vectors){(s->a.motion.x - s->b.motion.x) + (a.x - b.x),
                     (s->a.motion.y - s->b.motion.y) + (a.y - b.y)};
}

LANES_INLINE Floats limit_push(Floats speed)
{
    return lanes_clamp(speed, lanes_all(-JOINT_PUSH_LIMIT), lanes_all(JOINT_PUSH_LIMIT));
}

LANES_INLINE Floats reduced_mass(const Sides *s)
{
    return 1 / (s->a.motion.w + s->b.motion.w + TINY);
}

/* The impulse that changes the anchors' relative velocity by `v`. It solves K j = v, with
 *
 *     K = the sum over both bodies of (identity + lever lever^T) / mass */
LANES_INLINE Vectors impulse_for(const Sides *s, Vectors v)
{
    const Floats mass = reduced_mass(s);
    const Floats of_a = s->a.motion.w * mass * s->a.per_gyration * s->a.per_gyration;
    const Floats of_b = s->b.motion.w * mass * s->b.per_gyration * s->b.per_gyration;
    const Floats spread = vecs_cross(s->a.arm, s->b.arm);
    const Floats scale =
        mass / (1 + of_a * vecs_dot(s->a.arm, s->a.arm) + of_b * vecs_dot(s->b.arm, s->b.arm) +
                of_a * spread * of_b * spread);
    const Floats along_a = of_a * vecs_dot(s->a.arm, v);
    const Floats along_b = of_b * vecs_dot(s->b.arm, v);
    return (Vectors){scale * (v.x + along_a * s->a.arm.x + along_b * s->b.arm.x),
                     scale * (v.y + along_a * s->a.arm.y + along_b * s->b.arm.y)};
}

LANES_INLINE void solve_pins(const States *states, Linkage *pins, int32_t lane, float h,
                             bool correct)
{
    Sides s = load_sides(states, pins, lane, correct);
    Vectors impulse = load_vectors(pins->impulse_x, pins->impulse_y, lane);
    set_impulse(&s, impulse, vecs_cross(s.a.arm, impulse), vecs_cross(s.b.arm, impulse));
    if (correct) {
        const Vectors rate = separation_rate(&s, h);
        const Vectors excess =
            impulse_for(&s, (Vectors){rate.x + limit_push(JOINT_RATE / h * s.separation.x),
                                      rate.y + limit_push(JOINT_RATE / h * s.separation.y)});
        const float kept = 1 / (1 + JOINT_GIVE);
        const Floats most = KICK_LIMIT * reduced_mass(&s);
        impulse = (Vectors){lanes_clamp(kept * (impulse.x - excess.x), -most, most),
                            lanes_clamp(kept * (impulse.y - excess.y), -most, most)};
        set_impulse(&s, impulse, vecs_cross(s.a.arm, impulse), vecs_cross(s.b.arm, impulse));
    }
    store_sides(states, pins, lane, &s, correct);
}

/* A row's measure as it stands, and how an impulse on it acts. */
typedef struct Gauge {
    Vectors axis, direction;
    Floats distance, of_distance, of_angle;
    Floats lever_a, lever_b;
} Gauge;

LANES_INLINE Gauge gauge_of(RowBatch *rows, int32_t lane, const Sides *s)
{
    Gauge g = {.axis = rotate(s->b.turned, load_vectors(rows->axis_x, rows->axis_y, lane)),
               .distance = lanes_sqrt(vecs_dot(s->separation, s->separation)) + TINY,
               .of_distance = lanes_load(rows->of_distance + lane),
               .of_angle = lanes_load(rows->of_angle + lane)};
    store_vectors(rows->axis_x, rows->axis_y, lane, g.axis);
    const Floats per_distance = g.of_distance / g.distance;
    g.direction = (Vectors){g.axis.x + per_distance * s->separation.x,
                            g.axis.y + per_distance * s->separation.y};
    g.lever_a = vecs_cross(s->a.arm, g.direction) + g.of_angle;
    g.lever_b = vecs_cross(s->b.arm, g.direction) + vecs_cross(s->separation, g.axis) + g.of_angle;
    return g;
}

LANES_INLINE Floats measure_rate(const Sides *s, const Gauge *g, float h)
{
    const Vectors rate = separation_rate(s, h);
    const Vectors ahead = {s->separation.x + h * rate.x, s->separation.y + h * rate.y};
    const Floats across = vecs_cross(g->direction, rate);
    const Floats turn = across * h / g->distance;
    return vecs_dot(g->direction, rate) + vecs_dot(swing_of(&s->b, g->axis, h), ahead) +
           lanes_if((g->of_distance > 0) & (lanes_abs(turn) < FASTEST_TURN), 0.5F * across * turn) +
           g->of_angle * (s->a.motion.z * s->a.per_gyration - s->b.motion.z * s->b.per_gyration);
}

LANES_INLINE Floats yield_of(const Side *side, Floats lever, Floats of_angle)
{
    const Floats scaled = lever * side->per_gyration;
    return side->motion.w * (1 - of_angle + scaled * scaled);
}

LANES_INLINE Floats corrected_impulse(const RowBatch *rows, int32_t lane, const Sides *s,
                                      const Gauge *g, float h)
{
    const Floats low = lanes_load(rows->low + lane);
    const Floats high = lanes_load(rows->high + lane);
    const Floats softness = lanes_load(rows->softness + lane);
    const Floats damping = lanes_load(rows->damping + lane);
    const Floats error = vecs_dot(g->direction, s->separation) +
                         g->of_angle * (s->a.angle - s->b.angle) - lanes_load(rows->rest + lane);
    const Floats w =
        yield_of(&s->a, g->lever_a, g->of_angle) + yield_of(&s->b, g->lever_b, g->of_angle);
    /* A limit that is not reached is like a contact with a gap: it lets that just be closed. */
    const Ints slack = (softness > 0) & (((low == 0) & (error > 0)) | ((high == 0) & (error < 0)));
    const Floats give = lanes_if(~slack, lanes_load(rows->give + lane) + softness * w);
    const Floats pull = lanes_load(rows->stiffness + lane) * error;
    const Floats bias =
        lanes_choose(slack, error * (1 / h), lanes_choose(softness > 0, limit_push(pull), pull));
    const Floats impulse = lanes_load(rows->impulse + lane);
    const Floats rate = measure_rate(s, g, h) - lanes_load(rows->speed + lane);
    const Floats wanted =
        impulse - (give * impulse + bias + damping * rate) / (give + damping * w + TINY);
    const Floats most = KICK_LIMIT / (w + TINY);
    return lanes_clamp(wanted, lanes_max(low, -most), lanes_min(high, most));
}

LANES_INLINE void set_row_impulse(Sides *s, const Gauge *g, Floats impulse)
{
    set_impulse(s, (Vectors){impulse * g->direction.x, impulse * g->direction.y},
                impulse * g->lever_a, impulse * g->lever_b);
}

LANES_INLINE void solve_rows(const States *states, RowBatch *rows, int32_t lane, float h,
                             bool correct)
{
    Sides s = load_sides(states, &rows->linkage, lane, correct);
    const Gauge gauge = gauge_of(rows, lane, &s);
    set_row_impulse(&s, &gauge, lanes_load(rows->impulse + lane));
    if (correct) {
        const Floats impulse = corrected_impulse(rows, lane, &s, &gauge, h);
        lanes_store(rows->impulse + lane, impulse);
        set_row_impulse(&s, &gauge, impulse);
    }
    store_sides(states, &rows->linkage, lane, &s, correct);
}

/* Pins come last, as a hinge that parts looks worse than a motor that lags. */
void WIDE(solve_joints)(const JointBatches *batches, const States *states, float h, bool correct)
{
    for (int32_t i = 0; i < batches->rows.count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            solve_rows(states, &batches->rows.items[i], lane, h, correct);
        }
    }
    for (int32_t i = 0; i < batches->pins.count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            solve_pins(states, &batches->pins.items[i], lane, h, correct);
        }
    }
}
