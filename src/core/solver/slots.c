/* Copies the bodies into their slots before the substeps, and the results back after them.
 *
 * Both would wait for memory in a large world. So storing also loads the slots for the next step,
 * while their bodies are at hand, and only what changes in between is left to load then. */
#include "core/solver/body_lanes.h"
#include "core/solver/fetch.h"

/* A body is still below this many of its sizes a second. */
#define STILL_SPEED 0.06F
#define STILL_SPEED_MAX 0.05F /* m/s */

/* In two parts, for different moments of a loop's turn. */
LANES_INLINE void fetch_first_part(const Solver *solver, Slot group)
{
    FETCH(solver->world->bodies.items, group, BATCH_SIZE / 2);
    FETCH(solver->reach.x, group, BATCH_SIZE);
    FETCH(solver->reach.y, group, BATCH_SIZE);
    FETCH(solver->size, group, BATCH_SIZE);
    FETCH(solver->leeway, group, BATCH_SIZE);
    FETCH(solver->velocity, group, BATCH_SIZE);
    FETCH(solver->flights, group, BATCH_SIZE);
}

LANES_INLINE void fetch_second_part(const Solver *solver, Slot group)
{
    FETCH(solver->world->bodies.items, group + BATCH_SIZE / 2, BATCH_SIZE / 2);
    FETCH(solver->reach.radius, group, BATCH_SIZE);
    FETCH(solver->discs, group, BATCH_SIZE);
    FETCH(solver->traits, group, BATCH_SIZE);
}

LANES_INLINE void fill_slots(const Solver *solver, Slot slot, const BodyLanes *b, Floats spin)
{
    const Floats zero = {0};
    lanes_store(solver->reach.x + slot, b->reach_x);
    lanes_store(solver->reach.y + slot, b->reach_y);
    lanes_store(solver->reach.radius + slot,
                lanes_choose(b->alive, b->reach_radius, lanes_all(-1)));
    lanes_store(solver->size + slot, b->size);
    lanes_store(solver->leeway + slot, b->reach_radius - b->outer_radius + SWEEP_DEPTH * b->size);

    const Floats inverse_mass = lanes_choose(b->ball, lanes_all(1), lanes_all(-1)) /
                                lanes_choose(b->moving, b->matter.y, lanes_all(INFINITY));
    lanes_store_records(solver->velocity + slot,
                        (Fields){lanes_choose(b->moving, b->state.z, zero),
                                 lanes_choose(b->moving, b->state.w, zero),
                                 lanes_choose(b->moving, spin * b->matter.x, zero), inverse_mass});
    lanes_store_records(
        solver->flights + slot,
        (Fields){b->acceleration_x * solver->h, b->acceleration_y * solver->h, zero, zero});
    lanes_store_records(solver->discs + slot,
                        (Fields){b->state.x, b->state.y,
                                 lanes_choose(b->ball & b->moving, b->matter.x, zero),
                                 b->matter.w});
    const Floats fall = (lanes_abs(b->acceleration_x) + lanes_abs(b->acceleration_y)) * solver->dt;
    lanes_store_records(
        solver->traits + slot,
        (Fields){b->matter.z, fall, zero, lanes_load(solver->world->ids.items + slot)});
}

LANES_INLINE void load_group(const Solver *solver, Slot group)
{
    for (Slot slot = group; slot < group + BATCH_SIZE; slot += LANES) {
        const Body *bodies = solver->world->bodies.items + slot;
        const BodyLanes b = body_lanes(solver, bodies);
        fill_slots(solver, slot, &b, body_group(bodies, offsetof(Body, previous)).z);
    }
#pragma GCC unroll 3
    for (const Marks *marks = solver->marks; marks < solver->marks + PHASE_COUNT; marks++) {
        if (marks->has_rebounds) {
            memset(marks->first_rebound + group, 0, BATCH_SIZE * sizeof(int32_t));
        }
        if (marks->has_colors) {
            memset(marks->colors + group, 0, BATCH_SIZE * sizeof(uint32_t));
        }
    }
}

/* Slots that were edited stay outdated, so that storing does not load them in vain. */
void WIDE(load_slots)(Solver *solver, Band *band)
{
    for (Slot group = band->first_slot; group < band->end_slot; group += BATCH_SIZE) {
        uint8_t *freshness = &solver->freshness[group / BATCH_SIZE];
        if (*freshness != SLOTS_FRESH) {
            *freshness = *freshness == SLOTS_EDITED ? SLOTS_OUTDATED : SLOTS_FRESH;
            fetch_first_part(solver, group + SLOTS_AHEAD);
            load_group(solver, group);
            fetch_second_part(solver, group + SLOTS_AHEAD);
        }
    }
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

/* Returns the bodies that are ready to sleep. */
LANES_INLINE Ints store_lanes(const Solver *solver, Band *band, Slot slot)
{
    const float time_if_still = solver->world->def.sleep ? solver->dt : 0;
    Body *bodies = solver->world->bodies.items + slot;
    const Fields state = body_group(bodies, offsetof(Body, position));
    const Fields rest = body_group(bodies, offsetof(Body, previous)); /* spin, still_time */
    const Fields solved = lanes_load_records(solver->velocity + slot);
    const Fields flight = lanes_load_records(solver->flights + slot);
    const Fields shift = {.x = flight.z, .y = flight.w};
    const Floats size = lanes_load(solver->size + slot);
    const Ints moving = solved.w != 0;
    const Ints loaded = is_loaded(solver, slot, solved);
    const Fields velocity = resisted(solver, solved, loaded);

    const Fields moved = {lanes_choose(moving, state.x + shift.x, state.x),
                          lanes_choose(moving, state.y + shift.y, state.y),
                          lanes_choose(moving, velocity.x, state.z),
                          lanes_choose(moving, velocity.y, state.w)};
    const Floats spin =
        lanes_choose(moving, velocity.z / lanes_choose(moving, size, lanes_all(1)), rest.z);
    const Ints still = ~moving | is_still(solver, velocity, shift, size, loaded);
    const Floats still_time = lanes_choose(still, rest.w + time_if_still, (Floats){0});
    lanes_scatter_strided(bodies, sizeof(Body), lanes_in_order, moved);
    lanes_scatter_strided((char *)bodies + offsetof(Body, previous), sizeof(Body), lanes_in_order,
                          (Fields){state.x, state.y, spin, still_time});

    const Floats off_x = moved.x - lanes_load(solver->reach.x + slot);
    const Floats off_y = moved.y - lanes_load(solver->reach.y + slot);
    const Floats leeway = lanes_load(solver->leeway + slot);
    for (uint32_t left = lanes_bits(moving & (off_x * off_x + off_y * off_y > leeway * leeway));
         left != 0; left &= left - 1) {
        *ARRAY_ADD(band->runaways) = slot + __builtin_ctz(left);
    }
    return moving & (still_time >= SLEEP_DELAY);
}

void WIDE(store_slots)(Solver *solver, Band *band)
{
    Ints drowsy = {0};
    for (Slot group = band->first_slot; group < band->end_slot; group += BATCH_SIZE) {
        fetch_first_part(solver, group + SLOTS_AHEAD);
        for (Slot slot = group; slot < group + BATCH_SIZE; slot += LANES) {
            drowsy |= store_lanes(solver, band, slot);
        }
        fetch_second_part(solver, group + SLOTS_AHEAD);
        if (solver->freshness[group / BATCH_SIZE] == SLOTS_FRESH) {
            load_group(solver, group);
        }
    }
    band->has_drowsy = lanes_bits(drowsy) != 0;
}
