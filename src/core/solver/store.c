/* Writes the states back into the bodies. It also applies what acts once a slice: rolling and cloth
 * resistance, the speed limit, and the test for stillness that leads to sleep. */
#include "core/solver/body_lanes.h"
#include "core/solver/transfer.h"

/* The sleep threshold: a body that rests on something is still below the lower of these. */
#define STILL_SPEED 0.06F     /* body sizes a second */
#define STILL_SPEED_MAX 0.05F /* m/s */
/* A slow body is not still if it creeps steadily or is beginning to topple. It must then be faster
 * than STEADY_SHARE of the threshold, and its velocity must change in a step by less than one of
 * the other two shares. Jitter changes it by more. */
#define STEADY_SHARE 0.03F
#define STEADY_CHANGE 0.01F  /* while it slows down */
#define TOPPLING_CHANGE 0.1F /* while it speeds up */

LANES_INLINE Floats towards_zero(Floats value, Floats most)
{
    return value - lanes_clamp(value, -most, most);
}

LANES_INLINE Floats squared(Floats x, Floats y, Floats spin)
{
    return x * x + y * y + spin * spin;
}

/* A disc's inertia is m r^2 / 2, so slowing its rim by 3a slows its rolling by a, once friction has
 * spread the loss over spin and velocity. Cloth slows the velocity by a and the rim by 2a. Spin is
 * stored as a speed, and has the same limit as one. */
LANES_INLINE MotionLanes apply_resistance(MotionLanes motion, Ints rolls,
                                          const Conditions *conditions)
{
    const Floats loss =
        lanes_if(motion.inverse_mass > 0, lanes_all(conditions->cloth * conditions->dt));
    const Floats rim_loss =
        lanes_if(rolls, lanes_all(3 * conditions->rolling * conditions->dt)) + 2 * loss;
    motion.spin = lanes_clamp(towards_zero(motion.spin, BALL_GYRATION * rim_loss),
                              lanes_all(-BODY_MAX_SPEED), lanes_all(BODY_MAX_SPEED));
    const Floats speed_squared = motion.x * motion.x + motion.y * motion.y;
    const Ints slowed = (loss > 0) | (speed_squared > square(BODY_MAX_SPEED));
    if (lanes_any(slowed)) {
        const Floats speed = lanes_max(lanes_sqrt(speed_squared), lanes_all(1e-18F));
        const Floats kept = lanes_min(towards_zero(speed, loss), lanes_all(BODY_MAX_SPEED)) / speed;
        motion.x *= lanes_choose(slowed, kept, lanes_all(1));
        motion.y *= lanes_choose(slowed, kept, lanes_all(1));
    }
    return motion;
}

/* A body that drifts freely is never still, however slow. */
LANES_INLINE Ints is_still(MotionLanes motion, MotionLanes before, DeltaLanes delta, Floats size,
                           Ints supported, const Conditions *conditions)
{
    /* Rolling resistance acts between steps, so a ball that it holds still creeps during them. */
    const float creep = conditions->rolling * conditions->dt / 2;
    const Floats slow = lanes_min(STILL_SPEED * size, lanes_all(STILL_SPEED_MAX));
    const Floats limit = lanes_if(supported, slow + creep);
    const Floats slowest_steady = STEADY_SHARE * slow + creep;
    const Floats speed_squared = squared(motion.x, motion.y, motion.spin);
    const Floats mean_speed_squared =
        squared(delta.x, delta.y, delta.turn) * (1 / square(conditions->dt));
    const Floats change_squared =
        squared(motion.x - before.x, motion.y - before.y, motion.spin - before.spin);
    const Floats most =
        lanes_choose(speed_squared > squared(before.x, before.y, before.spin),
                     lanes_all(square(TOPPLING_CHANGE)), lanes_all(square(STEADY_CHANGE)));
    const Ints steady =
        (lanes_min(speed_squared, mean_speed_squared) > slowest_steady * slowest_steady) &
        (change_squared < most * speed_squared);
    return (lanes_max(speed_squared, mean_speed_squared) <= limit * limit) & ~steady;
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
                        const Conditions *conditions, bool *has_sleep_candidate)
{
    const States local = *states; /* a copy, which the compiler knows is not aliased */
    Ints may_sleep = {0};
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
        const MotionLanes motion =
            apply_resistance(solved, supported & (start.radius > 0), conditions);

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
            const Ints still = is_still(motion, before, delta, size, supported, conditions);
            angle.still_time = lanes_choose(
                awake, lanes_if(still, angle.still_time + conditions->dt), angle.still_time);
            may_sleep |= awake & (angle.still_time >= SLEEP_DELAY);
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
    *has_sleep_candidate = lanes_any(may_sleep);
}
