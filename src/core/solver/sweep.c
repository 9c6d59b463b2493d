#include "core/solver/sweep.h"

#include "core/geometry/time_of_impact.h"

#define BOUND_DEPTH 0.2F  /* in body sizes: how deep a body may get into a bound */
#define NOTABLE_LOSS 0.1F /* in body sizes: losing less travel does not count as being stopped */
enum { MOST_NEIGHBOURS = 512 }; /* movable bodies that one sweep tests */

typedef struct Stop {
    float share; /* of the path */
    int32_t obstacle;
} Stop;

static float turn_of(const States *states, int32_t index)
{
    return states->deltas[index].turn * states_geometry(states, index).inverse_gyration;
}

/* The unit of time is the whole path, so the spin is the angle that the body turned by. */
static Turning swept_part(const States *states, int32_t index, int32_t part, Hull *spare)
{
    return (Turning){.hull = states_hull(states, index, part, spare),
                     .spin = turn_of(states, index),
                     .arm = states_arm(states, index)};
}

/* A time of impact can be trusted only for convex shapes, so a curve is swept as its capsules. */
static Range convex_parts_facing(const States *states, int32_t index, int32_t other)
{
    const Range parts = states_parts_facing(states, index, other);
    return parts.first == states_geometry(states, index).hull_count ? (Range){0, parts.first}
                                                                    : parts;
}

/* The time of impact, as the share of its path that a can travel before it is deep in b. */
static float impact_share(const Sweeper *sweeper, Pair pair)
{
    const States *states = sweeper->narrow.states;
    const Geometry a = states_geometry(states, pair.a);
    const Geometry b = states_geometry(states, pair.b);
    const Vec2 offset = states_offset(states, pair.a, pair.b);
    const Vec2 travel = vec_sub(states->deltas[pair.b].offset, states->deltas[pair.a].offset);
    if (vec_length(nearest_on_line(vec(0, 0), offset, vec_add(offset, travel))) >
            a.radius + b.radius ||
        !narrow_may_collide(&sweeper->narrow, pair)) {
        return 1;
    }
    const bool is_fixed = states->starts[pair.b].role == ROLE_FIXED;
    const float size = is_fixed ? a.size : min_float(a.size, b.size);
    float share = 1;
    const Range of_a = convex_parts_facing(states, pair.a, pair.b);
    const Range of_b = convex_parts_facing(states, pair.b, pair.a);
    const int32_t count_b = of_b.end - of_b.first;
    for (int32_t parts = 0; parts < (of_a.end - of_a.first) * count_b; parts++) {
        Hull spares[2];
        const Sweep sweep = {
            .a = swept_part(states, pair.a, of_a.first + parts / count_b, &spares[0]),
            .b = swept_part(states, pair.b, of_b.first + parts % count_b, &spares[1]),
            .offset = offset,
            .velocity = travel,
            .slop = narrow_slop(states, pair.a, size, sweeper->narrow.dt)};
        share = min_float(time_of_impact(&sweep, share, SWEEP_DEPTH * size, 0), share);
    }
    /* Movable bodies that overlapped at the start are not stopped, so that they can separate. */
    return share == 0 && !is_fixed ? 1 : share;
}

static void consider(const Sweeper *sweeper, Pair pair, Stop *first)
{
    const float share = pair.a != pair.b ? impact_share(sweeper, pair) : 1;
    if (share < first->share) {
        *first = (Stop){share, pair.b};
    }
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
    for (int32_t part = 0; part < states_geometry(states, index).hull_count; part++) {
        Hull hull;
        hull_rotate(&hull, states_hull(states, index, part, &hull), rotation);
        extent = bounds_union(extent, hull_bounds(&hull));
    }
    return extent;
}

/* A body that is too large for the space is centred in it. */
static float kept_between(float centre, float low, float high)
{
    return low <= high ? clamp_float(centre, low, high) : (low + high) / 2;
}

static Vec2 kept_in_bounds(const States *states, int32_t index, Vec2 offset)
{
    const float depth = BOUND_DEPTH * states_geometry(states, index).size;
    const Bounds extent = extent_now(states, index);
    const Vec2 low = vec_sub(vec_sub(states->limits.low, extent.low), states->starts[index].centre);
    const Vec2 high =
        vec_sub(vec_sub(states->limits.high, extent.high), states->starts[index].centre);
    return vec(kept_between(offset.x, low.x - depth, high.x + depth),
               kept_between(offset.y, low.y - depth, high.y + depth));
}

/* Moves the body back to this share of its path. If that lifts it, it loses the speed that
 * conserves its energy: v^2 = v0^2 - 2 g dy. */
static void cut_short(const Sweeper *sweeper, int32_t index, float share)
{
    const States *states = sweeper->narrow.states;
    Delta *delta = &states->deltas[index];
    Motion *motion = &states->motions[index];
    if (motion->inverse_mass == 0) {
        return;
    }
    delta->turn *= share;
    const Vec2 offset = kept_in_bounds(states, index, vec_scale(delta->offset, share));
    const float lift = -vec_dot(sweeper->acceleration, vec_sub(offset, delta->offset));
    if (lift > 0) {
        motion->velocity =
            vec_limit(motion->velocity,
                      sqrtf(max_float(vec_dot(motion->velocity, motion->velocity) - 2 * lift, 0)));
    }
    delta->offset = offset;
}

bool sweep_escaped_body(const Sweeper *sweeper, int32_t index)
{
    const States *states = sweeper->narrow.states;
    const Vec2 centre = states->starts[index].centre;
    const Vec2 half = vec_scale(vec(1, 1), states_geometry(states, index).radius);
    const Bounds path =
        bounds_union(bounds_round(centre, half),
                     bounds_round(vec_add(centre, states->deltas[index].offset), half));
    Stop first = {1, index};
    for (int32_t i = 0; i < sweeper->obstacles->count; i++) {
        const Capsule *capsule = &sweeper->obstacles->items[i].capsule;
        const Vec2 margin = {capsule->radius, capsule->radius};
        if (bounds_touch(path, bounds_union(bounds_round(capsule->from, margin),
                                            bounds_round(capsule->to, margin)))) {
            consider(sweeper, (Pair){index, sweeper->obstacles->items[i].index}, &first);
        }
    }
    consider_movable_bodies(sweeper, index, path, &first);
    const Vec2 end = states->deltas[index].offset;
    cut_short(sweeper, index, first.share);
    /* A movable obstacle stops at the same moment, or it would be the one to pass through. */
    if (first.obstacle != index) {
        cut_short(sweeper, first.obstacle, first.share);
    }
    return vec_distance(end, states->deltas[index].offset) >
           NOTABLE_LOSS * states_geometry(states, index).size;
}

void sweep_fixed_contact(const Sweeper *sweeper, const FixedContact *contact)
{
    const States *states = sweeper->narrow.states;
    const int32_t index = contact->pair.a;
    const float least_gap = contact->gap - vec_dot(states->deltas[index].offset, contact->normal) -
                            fabsf(turn_of(states, index)) * states_arm(states, index);
    if (least_gap < -BOUND_DEPTH * states_geometry(states, index).size) {
        cut_short(sweeper, index,
                  states_is_bound(states, contact->pair.b) ? 1
                                                           : impact_share(sweeper, contact->pair));
    }
}
