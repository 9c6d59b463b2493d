/* Writes the states back into the bodies, with what acts once a step: resistance, the speed limit,
 * and the test for stillness. */
#include "core/solver/body_lanes.h"
#include "core/solver/transfer.h"

/* A body that rests on something is still below this many of its sizes a second. */
#define STILL_SPEED 0.06F
#define STILL_SPEED_MAX 0.05F /* m/s */
/* ... unless it goes on steadily, or gathers speed as it topples, at more than this share of that.
 */
#define STEADY_SHARE 0.03F
#define STEADY_CHANGE 0.01F /* of its speed, in a step */
#define TOPPLING_CHANGE 0.1F

LANES_INLINE Floats towards_zero(Floats value, Floats most)
{
    return value - lanes_clamp(value, -most, most);
}

LANES_INLINE Floats squared(Floats x, Floats y, Floats spin)
{
    return x * x + y * y + spin * spin;
}

/* Slowing a disc's rim by 3a slows its rolling by a, once friction has shared the loss out. Spin
 * is a speed here, and has the same limit. */
LANES_INLINE Fields resisted(Fields motion, Ints rolls, const Conditions *conditions)
{
    const Floats loss = lanes_if(motion.w > 0, lanes_all(conditions->cloth * conditions->dt));
    const Floats rim_loss =
        lanes_if(rolls, lanes_all(3 * conditions->rolling * conditions->dt)) + 2 * loss;
    motion.z = lanes_clamp(towards_zero(motion.z, BALL_GYRATION * rim_loss),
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
LANES_INLINE Ints is_still(Fields motion, Fields before, Fields shift, Floats size, Ints loaded,
                           const Conditions *conditions)
{
    /* Rolling resistance acts between steps, so a ball that it holds still creeps during them. */
    const float creep = conditions->rolling * conditions->dt / 2;
    const Floats slow = lanes_min(STILL_SPEED * size, lanes_all(STILL_SPEED_MAX));
    const Floats limit = lanes_if(loaded, slow + creep);
    const Floats crawl = STEADY_SHARE * slow + creep;
    const Floats speed_squared = squared(motion.x, motion.y, motion.z);
    const Floats pace_squared = squared(shift.x, shift.y, shift.z) * (1 / square(conditions->dt));
    const Floats change_squared =
        squared(motion.x - before.x, motion.y - before.y, motion.z - before.z);
    const Floats most =
        lanes_choose(speed_squared > squared(before.x, before.y, before.z),
                     lanes_all(square(TOPPLING_CHANGE)), lanes_all(square(STEADY_CHANGE)));
    const Ints steady = (lanes_min(speed_squared, pace_squared) > crawl * crawl) &
                        (change_squared < most * speed_squared);
    return (lanes_max(speed_squared, pace_squared) <= limit * limit) & ~steady;
}

/* Kahan's sum: what rounding drops is kept for the next step, so that slow motion adds up. */
LANES_INLINE void add_exactly(Floats *value, Floats *remainder, Floats amount)
{
    const Floats wanted = amount + *remainder;
    const Floats sum = *value + wanted;
    *remainder = wanted - (sum - *value);
    *value = sum;
}

LANES_INLINE Ints is_loaded(const States *states, int32_t index, Fields motion,
                            const Conditions *conditions)
{
    if (!conditions->is_loaded) {
        return (Ints){0};
    }
    const Fields unloaded = lanes_load_records(states->unloaded + index);
    return (motion.x != unloaded.x) | (motion.y != unloaded.y);
}

void WIDE(store_states)(const States *states, Body *bodies, Range range,
                        const Conditions *conditions, bool *has_drowsy)
{
    const States own = *states; /* so that its pointers are known not to change */
    Ints drowsy = {0};
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const Fields start = lanes_load_records(own.starts + index);
        const Ints awake = (Ints)start.w >= ROLE_AWAKE;
        if (!lanes_any(awake)) {
            continue;
        }
        Floats size = start.z;
        Floats per_gyration = 1 / (BALL_GYRATION * size);
        FOR_EACH_BIT (lane, lanes_bits((Ints)start.w != ROLE_PLAIN_BALL)) {
            size[lane] = awake[lane] ? own.forms[index + lane].size : 0;
            per_gyration[lane] = awake[lane] ? own.forms[index + lane].per_gyration : 0;
        }
        const Fields solved = lanes_load_records(own.motions + index);
        const Fields shift = lanes_load_records(own.shifts + index);
        const Ints loaded = is_loaded(&own, index, solved, conditions);
        const Fields motion = resisted(solved, loaded & (start.z > 0), conditions);

        Fields state = READ_GROUP(bodies + index, position); /* x, y, vx, vy */
        Fields turning = READ_GROUP(bodies + index, angle); /* angle, spin, remainder, still time */
        Fields history = READ_GROUP(bodies + index, previous); /* x, y, and their remainders */
        if (conditions->begins_step) {
            history.x = lanes_choose(awake, state.x, history.x);
            history.y = lanes_choose(awake, state.y, history.y);
        }
        const Floats spin = lanes_choose(motion.w > 0, motion.z * per_gyration, turning.y);
        if (conditions->sleep) {
            const Fields before = {.x = state.z,
                                   .y = state.w,
                                   .z = lanes_if(per_gyration > 0, turning.y / per_gyration)};
            const Ints still = is_still(motion, before, shift, size, loaded, conditions);
            turning.w = lanes_choose(awake, lanes_if(still, turning.w + conditions->dt), turning.w);
            drowsy |= awake & (turning.w >= SLEEP_DELAY);
        }
        add_exactly(&state.x, &history.z, shift.x);
        add_exactly(&state.y, &history.w, shift.y);
        add_exactly(&turning.x, &turning.z, shift.z * per_gyration);
        state.z = lanes_choose(awake, motion.x, state.z);
        state.w = lanes_choose(awake, motion.y, state.w);
        turning.y = spin;
        WRITE_GROUP(bodies + index, position, state);
        WRITE_GROUP(bodies + index, angle, turning);
        WRITE_GROUP(bodies + index, previous, history);
    }
    *has_drowsy = lanes_any(drowsy);
}
