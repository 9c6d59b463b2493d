#include "core/solver/sweep.h"

#include "core/geometry/time_of_impact.h"

#define BOUND_DEPTH 0.2F        /* of a body's size */
enum { MOST_NEIGHBOURS = 512 }; /* movable ones that are looked at for one runaway */

typedef struct Stop {
    float share; /* of the path */
    int32_t obstacle;
} Stop;

static float turn_of(const States *states, int32_t index)
{
    return states->shifts[index].turn * states_form(states, index).per_gyration;
}

/* The share of its path that a can go before it is deep in b. */
static float free_share(const Sweeper *sweeper, Pair pair)
{
    const States *states = sweeper->narrow.states;
    const Form a = states_form(states, pair.a);
    const Form b = states_form(states, pair.b);
    const Vec2 offset = states_offset(states, pair.a, pair.b);
    const Vec2 travel = vec_sub(states->shifts[pair.b].offset, states->shifts[pair.a].offset);
    if (vec_length(nearest_on_line(vec(0, 0), offset, vec_add(offset, travel))) >
            a.radius + b.radius ||
        !narrow_may_collide(&sweeper->narrow, pair)) {
        return 1;
    }
    const bool is_fixed = states->starts[pair.b].role == ROLE_FIXED;
    const float size = is_fixed ? a.size : min_float(a.size, b.size);
    float share = 1;
    for (int32_t parts = 0; parts < a.hull_count * b.hull_count; parts++) {
        Hull spares[2];
        const Sweep sweep = {{states_hull(states, pair.a, parts / b.hull_count, &spares[0]), 0,
                              turn_of(states, pair.a), states_arm(states, pair.a)},
                             {states_hull(states, pair.b, parts % b.hull_count, &spares[1]), 0,
                              turn_of(states, pair.b), states_arm(states, pair.b)},
                             offset,
                             travel,
                             narrow_slop(states, pair.a, size, sweeper->narrow.dt)};
        share = min_float(time_of_impact(&sweep, share, SWEEP_DEPTH * size, 0), share);
    }
    /* Bodies that began in each other must be free to sort themselves out. */
    return share == 0 && !is_fixed ? 1 : share;
}

static void consider(const Sweeper *sweeper, Pair pair, Stop *first)
{
    const float share = pair.a != pair.b ? free_share(sweeper, pair) : 1;
    *first = share < first->share ? (Stop){share, pair.b} : *first;
}

static void consider_movable_bodies(const Sweeper *sweeper, int32_t index, Bounds path, Stop *first)
{
    const Grid *grid = sweeper->grid;
    int32_t looked_at = 0;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        const int32_t bottom = grid_row(grid, level, path.low.y - level->largest);
        const int32_t top = grid_row(grid, level, path.high.y + level->largest);
        const int32_t last = grid_column(grid, level, path.high.x + level->largest);
        for (int32_t column = grid_column(grid, level, path.low.x - level->largest); column <= last;
             column++) {
            for (int32_t i = grid_start(grid, level, column, bottom);
                 i < grid_start(grid, level, column, top + 1); i++) {
                if (++looked_at > MOST_NEIGHBOURS) {
                    return;
                }
                consider(sweeper, (Pair){index, grid->listed.items[i]}, first);
            }
        }
    }
}

/* The box round the body as it is turned now, measured from its centre. */
static Bounds extent_now(const States *states, int32_t index)
{
    const Vec2 rotation =
        states_arm(states, index) > 0 ? vec_polar(1, turn_of(states, index)) : vec(1, 0);
    Bounds extent = {{0, 0}, {0, 0}};
    for (int32_t part = 0; part < states_form(states, index).hull_count; part++) {
        Hull hull;
        hull_rotate(&hull, states_hull(states, index, part, &hull), rotation);
        extent = bounds_union(extent, hull_bounds(&hull));
    }
    return extent;
}

/* One that is too large for the space keeps to its middle. */
static float kept_between(float centre, float low, float high)
{
    return low <= high ? clamp_float(centre, low, high) : (low + high) / 2;
}

static Vec2 kept_in_bounds(const States *states, int32_t index, Vec2 offset)
{
    const float depth = BOUND_DEPTH * states_form(states, index).size;
    const Bounds extent = extent_now(states, index);
    const Vec2 low = vec_sub(vec_sub(states->limits.low, extent.low), states->starts[index].centre);
    const Vec2 high =
        vec_sub(vec_sub(states->limits.high, extent.high), states->starts[index].centre);
    return vec(kept_between(offset.x, low.x - depth, high.x + depth),
               kept_between(offset.y, low.y - depth, high.y + depth));
}

/* If being put back lifts the body, its speed pays for that: v^2 = v0^2 - 2 g dy. */
static void cut_short(const Sweeper *sweeper, int32_t index, float share)
{
    const States *states = sweeper->narrow.states;
    Shift *shift = &states->shifts[index];
    Motion *motion = &states->motions[index];
    if (motion->inverse_mass == 0) {
        return;
    }
    shift->turn *= share;
    const Vec2 offset = kept_in_bounds(states, index, vec_scale(shift->offset, share));
    const float lift = -vec_dot(sweeper->acceleration, vec_sub(offset, shift->offset));
    if (lift > 0) {
        motion->velocity =
            vec_limit(motion->velocity,
                      sqrtf(max_float(vec_dot(motion->velocity, motion->velocity) - 2 * lift, 0)));
    }
    shift->offset = offset;
}

void sweep_runaway(const Sweeper *sweeper, int32_t index)
{
    const States *states = sweeper->narrow.states;
    const Vec2 centre = states->starts[index].centre;
    const Vec2 half = vec_scale(vec(1, 1), states_form(states, index).radius);
    const Bounds path =
        bounds_union(bounds_round(centre, half),
                     bounds_round(vec_add(centre, states->shifts[index].offset), half));
    Stop first = {1, index};
    for (int32_t i = 0; i < sweeper->obstacles->count; i++) {
        const Capsule *round = &sweeper->obstacles->items[i].capsule;
        const Vec2 girth = {round->radius, round->radius};
        if (bounds_touch(path, bounds_union(bounds_round(round->from, girth),
                                            bounds_round(round->to, girth)))) {
            consider(sweeper, (Pair){index, sweeper->obstacles->items[i].index}, &first);
        }
    }
    consider_movable_bodies(sweeper, index, path, &first);
    cut_short(sweeper, index, first.share);
    /* A movable obstacle stops at the same moment, or it would be the one to pass through. */
    if (first.obstacle != index) {
        cut_short(sweeper, first.obstacle, first.share);
    }
}

void sweep_barrier(const Sweeper *sweeper, const Barrier *barrier)
{
    const States *states = sweeper->narrow.states;
    const int32_t index = barrier->pair.a;
    const float least_gap = barrier->gap - vec_dot(states->shifts[index].offset, barrier->normal) -
                            fabsf(turn_of(states, index)) * states_arm(states, index);
    if (least_gap < -BOUND_DEPTH * states_form(states, index).size) {
        cut_short(sweeper, index,
                  states_is_bound(states, barrier->pair.b) ? 1
                                                           : free_share(sweeper, barrier->pair));
    }
}
