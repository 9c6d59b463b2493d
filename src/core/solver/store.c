/* Writes the states back into the bodies. It also applies what acts once a slice: rolling and cloth
 * resistance, the speed limit, and the test for stillness that leads to sleep. */
#include "core/solver/body_lanes.h"
#include "core/solver/scale.h"
#include "core/solver/transfer.h"

/* A body that rests on something is still below this speed, and may sleep once it has been so for
 * this long. Both are in its natural units (scale.h). */
#define STILL_SPEED 0.0135F
#define SLEEP_DELAY 2.2F
/* A slow body is not still if it moves smoothly: it creeps, swings, or is beginning to topple. It
 * must then be faster than this share of the threshold, and take longer than this many natural
 * times to change its velocity by as much as it has. Jitter changes it sooner. */
#define SMOOTH_SHARE 0.01F
#define SMOOTH_TIME 0.74F
/* A tall stack of bricks sways a little, only because its contacts are soft. So these two apply to
 * a plain polygon instead, the second while it slows down. */
#define SWAYING_SHARE 0.03F
#define SWAYING_TIME 7.4F

LANES_INLINE Floats towards_zero(Floats value, Floats most)
{
    return value - lanes_clamp(value, -most, most);
}

LANES_INLINE Floats squared(Floats x, Floats y, Floats spin)
{
    return x * x + y * y + spin * spin;
}

/* A disc's inertia is m r^2 / 2, so slowing its rim by 3a slows its rolling by a, once friction has
 * spread the loss over spin and velocity. Cloth slows the velocity by a and the rim by 2a. */
LANES_INLINE MotionLanes apply_resistance(MotionLanes motion, Ints rolls,
                                          const Conditions *conditions)
{
    const Floats loss =
        lanes_if(motion.inverse_mass > 0, lanes_all(conditions->cloth * conditions->dt));
    const Floats rim_loss =
        lanes_if(rolls, lanes_all(3 * conditions->rolling * conditions->dt)) + 2 * loss;
    motion.spin = towards_zero(motion.spin, BALL_GYRATION * rim_loss);
    if (conditions->cloth > 0) {
        const Floats speed = lanes_max(lanes_length(motion.x, motion.y), lanes_all(1e-18F));
        const Floats kept = lanes_choose(loss > 0, towards_zero(speed, loss) / speed, lanes_all(1));
        motion.x *= kept;
        motion.y *= kept;
    }
    return motion;
}

/* Returns which bodies were past the limit. */
LANES_INLINE Ints limit_speed(MotionLanes *motion)
{
    const Floats most = lanes_all(BODY_MAX_SPEED);
    const Ints is_past = lanes_max(lanes_max(lanes_abs(motion->x), lanes_abs(motion->y)),
                                   lanes_abs(motion->spin)) > most;
    if (lanes_any(is_past)) {
        motion->x = lanes_clamp(motion->x, -most, most);
        motion->y = lanes_clamp(motion->y, -most, most);
        motion->spin = lanes_clamp(motion->spin, -most, most);
    }
    return is_past;
}

/* A body's motion in the slice, as the tests for sleep need it. All are in (m/s)^2. */
typedef struct Progress {
    Floats before, now; /* its speed squared */
    Floats mean;        /* the same, by how far it has moved */
    Floats change;      /* the change of its velocity, squared */
} Progress;

LANES_INLINE Progress progress_of(MotionLanes before, MotionLanes now, DeltaLanes delta, float dt)
{
    return (Progress){.before = squared(before.x, before.y, before.spin),
                      .now = squared(now.x, now.y, now.spin),
                      .mean = squared(delta.x, delta.y, delta.turn) * (1 / square(dt)),
                      .change =
                          squared(now.x - before.x, now.y - before.y, now.spin - before.spin)};
}

/* Only speed that builds up over several slices counts, since jitter comes and goes in one. */
LANES_INLINE Floats power_of(Progress progress, float dt)
{
    return lanes_if(progress.change < progress.before,
                    (progress.now - progress.before) * (0.5F / dt));
}

/* Returns the body's new stillness. One that drifts freely is never still, however slow. */
LANES_INLINE Floats stillness_after(Floats stillness, Progress progress, Floats size,
                                    Ints supported, Ints is_brick, const Conditions *conditions)
{
    const float gravity = scale_gravity(conditions->acceleration);
    const Floats natural_speed = lanes_sqrt(gravity * size);
    const Floats natural_times = gravity * conditions->dt / natural_speed; /* in this slice */
    /* Rolling resistance acts between slices, so a ball that it holds still creeps during them. */
    const float creep = conditions->rolling * conditions->dt / 2;
    const Floats limit = lanes_if(supported, STILL_SPEED * natural_speed + creep);
    const Floats share = lanes_choose(is_brick, lanes_all(SWAYING_SHARE), lanes_all(SMOOTH_SHARE));
    const Floats slowest = share * STILL_SPEED * natural_speed + creep;
    const Floats time = lanes_choose(is_brick & (progress.now < progress.before),
                                     lanes_all(SWAYING_TIME), lanes_all(SMOOTH_TIME));
    const Ints smooth =
        (lanes_min(progress.now, progress.mean) > slowest * slowest) &
        (progress.change * time * time < natural_times * natural_times * progress.now);
    return lanes_if((lanes_max(progress.now, progress.mean) <= limit * limit) & ~smooth,
                    stillness + natural_times * (1 / SLEEP_DELAY));
}

/* Kahan summation: what rounding drops is kept for the next step, so that slow motion adds up. */
LANES_INLINE void add_compensated(Floats *value, Floats *remainder, Floats amount)
{
    const Floats wanted = amount + *remainder;
    const Floats sum = *value + wanted;
    *remainder = wanted - (sum - *value);
    *value = sum;
}

/* Whether any constraint or Load acted on the body in the last substep. */
LANES_INLINE Ints is_supported(const States *states, int32_t index, MotionLanes motion,
                               const Conditions *conditions)
{
    if (!conditions->has_interactions) {
        return (Ints){0};
    }
    const MotionLanes free = {lanes_load_records(states->free_motions + index)};
    return (motion.x != free.x) | (motion.y != free.y);
}

void WIDE(store_states)(const States *states, Body *bodies, Range range,
                        const Conditions *conditions, Outcome *outcome)
{
    const States local = *states; /* a copy, which the compiler knows is not aliased */
    Ints may_sleep = {0};
    Ints too_fast = {0};
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const StartLanes start = {lanes_load_records(local.starts + index)};
        const Ints awake = IS_AWAKE((Ints)start.role);
        if (!lanes_any(awake)) {
            continue;
        }
        Floats size = start.radius;
        Floats inverse_gyration = 1 / (BALL_GYRATION * size);
        FOR_EACH_BIT (lane, lanes_bits((Ints)start.role != ROLE_PLAIN_BALL)) {
            size[lane] = awake[lane] ? local.geometries[index + lane].size : 0;
            inverse_gyration[lane] =
                awake[lane] ? local.geometries[index + lane].inverse_gyration : 0;
        }
        const MotionLanes solved = {lanes_load_records(local.motions + index)};
        const DeltaLanes delta = {lanes_load_records(local.deltas + index)};
        const Ints supported = is_supported(&local, index, solved, conditions);
        MotionLanes motion = apply_resistance(solved, supported & (start.radius > 0), conditions);
        too_fast |= limit_speed(&motion);

        PositionGroup position = {READ_GROUP(bodies + index, position)};
        AngleGroup angle = {READ_GROUP(bodies + index, angle)};
        PreviousGroup previous = {READ_GROUP(bodies + index, previous)};
        if (conditions->begins_step) {
            previous.x = lanes_choose(awake, position.x, previous.x);
            previous.y = lanes_choose(awake, position.y, previous.y);
        }
        const Floats spin =
            lanes_choose(motion.inverse_mass > 0, motion.spin * inverse_gyration, angle.spin);
        if (conditions->sleep) {
            const MotionLanes before = {
                .x = position.velocity_x,
                .y = position.velocity_y,
                .spin = lanes_if(inverse_gyration > 0, angle.spin / inverse_gyration)};
            const Progress progress = progress_of(before, motion, delta, conditions->dt);
            const Floats stillness =
                stillness_after(angle.stillness, progress, size, supported,
                                IS_PLAIN_POLYGON((Ints)start.role), conditions);
            angle.stillness = lanes_choose(awake, stillness, angle.stillness);
            may_sleep |= awake & (angle.stillness >= 1);
            lanes_store(local.powers + index, power_of(progress, conditions->dt));
        }
        add_compensated(&position.x, &previous.remainder_x, delta.x);
        add_compensated(&position.y, &previous.remainder_y, delta.y);
        add_compensated(&angle.angle, &angle.angle_remainder, delta.turn * inverse_gyration);
        position.velocity_x = lanes_choose(awake, motion.x, position.velocity_x);
        position.velocity_y = lanes_choose(awake, motion.y, position.velocity_y);
        angle.spin = spin;
        WRITE_GROUP(bodies + index, position, position);
        WRITE_GROUP(bodies + index, angle, angle);
        WRITE_GROUP(bodies + index, previous, previous);
    }
    *outcome =
        (Outcome){.has_sleep_candidate = lanes_any(may_sleep), .was_too_fast = lanes_any(too_fast)};
}
