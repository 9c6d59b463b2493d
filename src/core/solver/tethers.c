/* Pendulums. A rod pulls along itself, by as much as makes the coming drift end at its length:
 *
 *     |arm + (velocity + pull * direction) h| = length
 *
 * Pulling along the rod as it stands now, not as it will stand, keeps the swing's energy. */
#include "core/solver/stages.h"

void tethers_pull(Solver *solver)
{
    const World *world = solver->world;
    for (int32_t i = 0; i < world->tethers.count; i++) {
        const Tether *tether = &world->tethers.items[i];
        const Slot slot = world->places.items[tether->body];
        if (solver->velocity[slot].inverse_mass == 0) {
            continue;
        }
        const Vec2 start = vec_sub(world_body(world, tether->body)->position, tether->pivot);
        const Vec2 arm = vec_add(start, solver->flights[slot].shift);
        const Vec2 direction = vec_unit(arm);
        const Vec2 velocity = vec_add(solver->velocity[slot].linear, solver->flights[slot].kick);
        const float across = vec_dot(velocity, vec_left(direction)) * solver->h;
        const float along = sqrtf(max_float(square(tether->length) - square(across), 0));
        /* Any error in the present length is moved out, so that it does not become speed. */
        const float error = tether->length - vec_length(arm);
        solver->flights[slot].shift = vec_along(solver->flights[slot].shift, direction, error);
        const float pull = (along - tether->length) / solver->h - vec_dot(velocity, direction);
        solver_change_velocity(solver, slot, vec_scale(direction, pull), 0);
    }
}
