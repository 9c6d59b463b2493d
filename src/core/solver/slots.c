/* Copies the bodies into their slots before the substeps, and the results back after them. */
#include "core/solver/stages.h"

#include <string.h>

enum {
    GROUND_SPACING = 4, /* slots to a cache line, so that threads do not share one */
    EXTRA_SLOTS = BOUND_COUNT + GROUND_SPACING * (MAX_BANDS + 3),
    PREFETCH_DISTANCE = 12,
};

/* A body is still below this many of its sizes a second. */
#define STILL_SPEED 0.06F
#define STILL_SPEED_MAX 0.05F /* m/s */

#define GROW(array) ((array) = memory_resize((array), (size_t)capacity, sizeof *(array)))

static void grow_slots(Solver *solver, int32_t capacity)
{
    solver->slot_capacity = capacity;
    GROW(solver->ids);
    GROW(solver->reach_x);
    GROW(solver->reach_y);
    GROW(solver->reach_radius);
    GROW(solver->cells);
    GROW(solver->velocity);
    GROW(solver->kick);
    GROW(solver->unloaded);
    GROW(solver->shift);
    GROW(solver->impacts);
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        GROW(solver->colors[phase]);
    }
}

static const ImpactLog NO_IMPACTS = {0, {-1, -1, -1}};

void slots_reserve(Solver *solver)
{
    const Slot first_extra = solver->slot_count;
    if (first_extra + EXTRA_SLOTS > solver->slot_capacity) {
        grow_slots(solver, first_extra + first_extra / 4 + 2 * EXTRA_SLOTS);
    }
    const Slot end = first_extra + BOUND_COUNT + GROUND_SPACING * (solver->band_count + 3);
    for (Slot slot = first_extra; slot < end; slot++) {
        solver->ids[slot] = -1 - (slot - first_extra) % BOUND_COUNT;
        solver->reach_x[slot] = solver->reach_y[slot] = solver->reach_radius[slot] = 0;
        solver->velocity[slot] = solver->kick[slot] = (Motion){0};
        solver->unloaded[slot] = solver->shift[slot] = (Motion){0};
        solver->impacts[slot] = NO_IMPACTS;
    }
    for (int32_t i = 0; i <= solver->band_count; i++) {
        solver->bands[i].ground = first_extra + BOUND_COUNT + GROUND_SPACING * (i + 1);
    }
    ARRAY_RESIZE(solver->reaches, solver->world->bodies.count);

    const int32_t known = solver->grips.count;
    ARRAY_RESIZE(solver->grips, solver->world->bodies.count);
    memset(solver->grips.items + known, 0, sizeof(Grips) * (size_t)(solver->grips.count - known));
}

static void prefetch_body(const Solver *solver, Slot slot)
{
    const Body *body = world_body(solver->world, max_int(solver->ids[slot + PREFETCH_DISTANCE], 0));
    __builtin_prefetch(body);
    __builtin_prefetch(&body->still_time);
}

void slots_load(Solver *solver, Band *band)
{
    for (Slot slot = band->first_slot; slot < band->end_slot; slot++) {
        prefetch_body(solver, slot);
        const Body *body = world_body(solver->world, solver->ids[slot]);
        const Reach *reach = &solver->reaches.items[solver->ids[slot]];
        solver->reach_x[slot] = reach->centre.x;
        solver->reach_y[slot] = reach->centre.y;
        solver->reach_radius[slot] = reach->radius;
        solver->cells[slot] = reach->cell;

        Motion velocity = {0};
        Motion kick = {0};
        if (!body->fixed && !body->asleep) {
            const float sign = body->shape == SHAPE_BALL ? 1 : -1;
            velocity = (Motion){body->velocity, body->spin * body->radius, sign / body->mass};
            kick.linear = vec_scale(solver_acceleration(solver, body), solver->h);
        }
        solver->velocity[slot] = solver->unloaded[slot] = velocity;
        solver->kick[slot] = kick;
        solver->impacts[slot] = NO_IMPACTS;
    }
    const size_t count = (size_t)(band->end_slot - band->first_slot);
    memset(solver->shift + band->first_slot, 0, count * sizeof(Motion));
    for (int32_t phase = 0; phase < (solver->band_count > 1 ? PHASE_COUNT : 1); phase++) {
        memset(solver->colors[phase] + band->first_slot, 0, count * sizeof(uint64_t));
    }
}

static bool is_loaded(const Solver *solver, Slot slot)
{
    const Vec2 load = vec_sub(solver->velocity[slot].linear, solver->unloaded[slot].linear);
    return solver->has_contacts && vec_dot(load, load) > 0;
}

/* Slowing a disc's rim by 3a slows its rolling by a, once friction has shared the loss out. */
static void resist_motion(const Solver *solver, Motion *motion, bool loaded)
{
    const WorldDef *def = &solver->world->def;
    if (def->rolling > 0 && loaded) {
        motion->rim = move_towards(motion->rim, 0, 3 * def->rolling * solver->dt);
    }
    if (def->cloth > 0) {
        const float loss = def->cloth * solver->dt;
        motion->linear = vec_sub(motion->linear, vec_limit(motion->linear, loss));
        motion->rim = move_towards(motion->rim, 0, 2 * loss);
    }
}

/* A body that drifts freely is never still, however slow. */
static bool is_still(const Solver *solver, const Body *body, Motion motion, Slot slot, bool loaded)
{
    const float limit = min_float(STILL_SPEED * body_inner_radius(body), STILL_SPEED_MAX);
    const float speed_squared = vec_dot(motion.linear, motion.linear) + square(motion.rim);
    const Vec2 shift = solver->shift[slot].linear;
    return speed_squared <= (loaded ? square(limit) : 0) &&
           vec_dot(shift, shift) <= square(limit * solver->dt);
}

static bool has_left_reach(const Solver *solver, const Body *body, Slot slot)
{
    const Vec2 off = vec_sub(body->position, vec(solver->reach_x[slot], solver->reach_y[slot]));
    const float room = solver->reach_radius[slot] - body_outer_radius(body) +
                       SWEEP_DEPTH * body_inner_radius(body);
    return vec_dot(off, off) > square(room);
}

void slots_store(Solver *solver, Band *band)
{
    const bool may_sleep = solver->world->def.sleep;
    int32_t drowsy_count = 0;
    for (Slot slot = band->first_slot; slot < band->end_slot; slot++) {
        prefetch_body(solver, slot);
        Body *body = &solver->world->bodies.items[solver->ids[slot]];
        body->previous = body->position;
        Motion motion = solver->velocity[slot];
        if (motion.inverse_mass == 0) {
            continue;
        }
        const bool loaded = is_loaded(solver, slot);
        resist_motion(solver, &motion, loaded);
        body->position = vec_add(body->position, solver->shift[slot].linear);
        body->velocity = vec_limit(motion.linear, BODY_MAX_SPEED);
        if (body->shape == SHAPE_BALL && (motion.rim != 0 || body->spin != 0)) {
            body->spin = motion.rim / body->radius;
            const float angle = body->angle + body->spin * solver->dt;
            body->angle = fabsf(angle) > 64 * PI ? fmodf(angle, 2 * PI) : angle;
        }
        body->grip_count = 0;
        if (may_sleep) {
            const bool still = is_still(solver, body, motion, slot, loaded);
            body->still_time = still ? body->still_time + solver->dt : 0;
            drowsy_count += body->still_time >= SLEEP_DELAY;
        }
        if (has_left_reach(solver, body, slot)) {
            *ARRAY_ADD(band->runaways) = slot;
        }
    }
    band->drowsy_count = drowsy_count;
}
