/* What acts once a step, on a vector of bodies whose substeps are over: free flight, resistance,
 * and the test for stillness. Velocities are Motions: x, y, rim and inverse mass. */
#ifndef KINETTY_CORE_SOLVER_STEP_END_H
#define KINETTY_CORE_SOLVER_STEP_END_H

#include "core/lanes.h"
#include "core/solver/fetch.h"

/* A body is still below this many of its sizes a second. */
#define STILL_SPEED 0.06F
#define STILL_SPEED_MAX 0.05F /* m/s */

/* The n kicks and drifts of integrate.c at once, where no contact or rod acts between them:
 *
 *     velocity += n * kick,   shift += (velocity + (n + 1) / 2 * kick) * n h */
LANES_INLINE void coast(const Solver *solver, Fields *velocity, Fields *flight)
{
    const float n = SUBSTEPS;
    flight->z += (velocity->x + (n + 1) / 2 * flight->x) * (n * solver->h);
    flight->w += (velocity->y + (n + 1) / 2 * flight->y) * (n * solver->h);
    velocity->x += n * flight->x;
    velocity->y += n * flight->y;
}

LANES_INLINE Floats towards_zero(Floats value, Floats most)
{
    return value - lanes_clamp(value, -most, most);
}

/* Slowing a disc's rim by 3a slows its rolling by a, once friction has shared the loss out. */
LANES_INLINE Fields resisted(const Solver *solver, Fields velocity, Ints loaded)
{
    const WorldDef *def = &solver->world->def;
    const Floats loss = lanes_all(def->cloth * solver->dt);
    const Floats rolling =
        lanes_choose(loaded, lanes_all(3 * def->rolling * solver->dt), (Floats){0});
    const Floats speed_squared = velocity.x * velocity.x + velocity.y * velocity.y;
    if (def->cloth == 0 && lanes_bits(speed_squared > square(BODY_MAX_SPEED)) == 0) {
        return (Fields){velocity.x, velocity.y, towards_zero(velocity.z, rolling), velocity.w};
    }
    const Floats speed = lanes_max(lanes_sqrt(speed_squared), lanes_all(1e-18F));
    const Floats kept = lanes_min(towards_zero(speed, loss), lanes_all(BODY_MAX_SPEED)) / speed;
    return (Fields){velocity.x * kept, velocity.y * kept,
                    towards_zero(velocity.z, rolling + 2 * loss), velocity.w};
}

/* A body that drifts freely is never still, however slow. */
LANES_INLINE Ints is_still(const Solver *solver, Fields velocity, Fields shift, Floats size,
                           Ints loaded)
{
    /* Rolling resistance acts between steps, so a ball that it holds still creeps during them. */
    const float creep = solver->world->def.rolling * solver->dt / 2;
    const Floats limit = lanes_choose(
        loaded, lanes_min(STILL_SPEED * size, lanes_all(STILL_SPEED_MAX)) + creep, (Floats){0});
    const Floats speed_squared =
        velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z;
    return (speed_squared <= limit * limit) &
           (shift.x * shift.x + shift.y * shift.y <= limit * limit * square(solver->dt));
}

LANES_INLINE Ints is_loaded(const Solver *solver, Slot slot, Fields velocity)
{
    if (!solver->has_contacts) {
        return (Ints){0};
    }
    FETCH(solver->unloaded, slot + SLOTS_AHEAD, BATCH_SIZE);
    const Fields unloaded = lanes_load_records(solver->unloaded + slot);
    return (velocity.x != unloaded.x) | (velocity.y != unloaded.y);
}

#endif
