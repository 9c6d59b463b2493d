/* The safety net: nothing passes through anything, and nothing leaves the bounds.
 *
 * A body that was hit hard may have left its reach, and met things that it was never paired with.
 * A body under great load may be pressed into a wall. Each such runaway is followed along its
 * path, and stopped where it first gets deep into something. The next step answers that touch. */
#include "core/solver/stages.h"

#define BOUND_DEPTH 0.2F        /* of a body's size */
enum { MOST_OBSTACLES = 4096 }; /* looked at for one runaway */

static Vec2 moved(const Body *body)
{
    return vec_sub(body->position, body->previous);
}

/* The share of its path that the body can go before it is deep in the obstacle. */
static float free_share(const Body *body, const Body *obstacle)
{
    const Vec2 offset = vec_sub(vec_sub(body_centre(obstacle), moved(obstacle)), body->previous);
    const float size = obstacle->fixed
                           ? body_inner_radius(body)
                           : min_float(body_inner_radius(body), body_inner_radius(obstacle));
    const Approach approach = shapes_approach(
        body, obstacle, offset, vec_sub(moved(obstacle), moved(body)), 1, SWEEP_DEPTH * size);
    /* Bodies that began in each other must be free to sort themselves out. */
    const bool tangled = approach.time == 0 && !obstacle->fixed;
    return approach.touches && !tangled ? approach.time : 1;
}

typedef struct Stop {
    float share;
    Slot obstacle;
} Stop;

static Stop first_stop(const Solver *solver, Slot slot, const Body *body)
{
    const Vec2 path = moved(body);
    const Vec2 centre = vec_along(body->previous, path, 0.5F);
    const Vec2 half = vec_add(body_extent(body), vec(fabsf(path.x) / 2, fabsf(path.y) / 2));
    const Rank *starts = solver->cell_starts.items;
    int32_t looked_at = 0;
    Stop first = {1, slot};
    for (int32_t i = 0; i < solver->level_count; i++) {
        const Level *level = &solver->levels[i];
        const Window window = grid_window(solver, level, centre, half);
        for (int32_t cell = window.first_cell; cell <= window.last_cell; cell += level->rows) {
            for (Rank rank = starts[cell]; rank < starts[cell + window.height]; rank++) {
                const Slot other = solver->slots[rank];
                if (++looked_at > MOST_OBSTACLES) {
                    return (Stop){0, slot};
                }
                const float reach = solver->sorted.radius[rank];
                if (other != slot && fabsf(solver->sorted.x[rank] - centre.x) <= half.x + reach &&
                    fabsf(solver->sorted.y[rank] - centre.y) <= half.y + reach) {
                    const float share = free_share(body, solver_body(solver, other));
                    first = share < first.share ? (Stop){share, other} : first;
                }
            }
        }
    }
    return first;
}

static Vec2 kept_in_bounds(const Solver *solver, const Body *body, Vec2 position)
{
    const World *world = solver->world;
    const Vec2 size = world_size(world);
    const float depth = BOUND_DEPTH * body_inner_radius(body);
    const Vec2 inset = vec_sub(body_extent(body), vec(depth, depth));
    const Vec2 low = {min_float(inset.x, size.x / 2), min_float(inset.y, size.y / 2)};
    const Limits limits = world_limits(world);
    return vec_clamp(position, vec_add(limits.low, low), vec_sub(limits.high, low));
}

/* If being put back lifts the body, its speed pays for that: v^2 = v0^2 - 2 g dy. */
static void put_back(const Solver *solver, Body *body, Vec2 position)
{
    const float lift = -vec_dot(solver->pull, vec_sub(position, body->position));
    if (lift > 0) {
        const float speed_squared = vec_dot(body->velocity, body->velocity);
        body->velocity = vec_limit(body->velocity, sqrtf(max_float(speed_squared - 2 * lift, 0)));
    }
    body->position = position;
}

static void cut_short(Solver *solver, Slot slot, float share)
{
    Body *body = solver_edit(solver->world, slot);
    const Vec2 stop = share < 1 ? vec_mix(body->previous, body->position, share) : body->position;
    put_back(solver, body, kept_in_bounds(solver, body, stop));
}

/* A movable obstacle stops at the same moment, or it would be the one to pass through. */
static void sweep(Solver *solver, Slot slot)
{
    if (interrupt_is_asked(solver->world->interrupt)) {
        return;
    }
    const Stop stop = first_stop(solver, slot, solver_body(solver, slot));
    cut_short(solver, slot, stop.share);
    if (stop.obstacle != slot && solver->velocity[stop.obstacle].inverse_mass != 0) {
        cut_short(solver, stop.obstacle, stop.share);
    }
}

void sweep_runaways(Solver *solver)
{
    for (int32_t i = 0; i <= solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t k = 0; k < band->runaways.count; k++) {
            sweep(solver, band->runaways.items[k]);
        }
        for (int32_t k = 0; k < band->barriers.count; k++) {
            const Barrier *barrier = &band->barriers.items[k];
            const Body *body = solver_body(solver, barrier->slot);
            const float gap = barrier->gap.distance - vec_dot(moved(body), barrier->gap.normal);
            if (gap < -BOUND_DEPTH * body_inner_radius(body)) {
                sweep(solver, barrier->slot);
            }
        }
    }
}
