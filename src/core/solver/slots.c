/* Copies the bodies into their slots before the substeps, and the results back after them.
 *
 * Both would wait for memory in a large world. So storing also loads the slots for the next step,
 * while their bodies are at hand, and only what changes in between is left to load then. */
#include "core/solver/body_lanes.h"
#include "core/solver/step_end.h"

/* In two parts, for different moments of a loop's turn. */
LANES_INLINE void fetch_first_part(const Solver *solver, Slot slot)
{
    FETCH(solver->world->bodies.items, slot, LANES / 2);
    FETCH(solver->reach.x, slot, LANES);
    FETCH(solver->reach.y, slot, LANES);
    FETCH(solver->velocity, slot, LANES);
    FETCH(solver->flights, slot, LANES);
}

LANES_INLINE void fetch_second_part(const Solver *solver, Slot slot)
{
    FETCH(solver->world->bodies.items, slot + LANES / 2, LANES / 2);
    FETCH(solver->reach.radius, slot, LANES);
    FETCH(solver->discs, slot, LANES);
}

LANES_INLINE void wipe_marks(const Solver *solver, Slot slot)
{
#pragma GCC unroll 3
    for (const Marks *marks = solver->marks; marks < solver->marks + PHASE_COUNT; marks++) {
        if (marks->has_rebounds) {
            FETCH(marks->first_rebound, slot + SLOTS_AHEAD, LANES);
            lanes_store(marks->first_rebound + slot, (Floats){0});
        }
        if (marks->has_colors) {
            FETCH(marks->colors, slot + SLOTS_AHEAD, LANES);
            lanes_store(marks->colors + slot, (Floats){0});
        }
    }
}

LANES_INLINE void fill_traits(const Solver *solver, Slot slot, const BodyLanes *b,
                              const Course *course)
{
    FETCH(solver->traits, slot + SLOTS_AHEAD, LANES);
    FETCH(solver->world->ids.items, slot + SLOTS_AHEAD, LANES);
    const Floats fall =
        (lanes_abs(course->acceleration_x) + lanes_abs(course->acceleration_y)) * solver->dt;
    lanes_store_records(
        solver->traits + slot,
        (Fields){b->matter.z, b->matter.w, fall, lanes_load(solver->world->ids.items + slot)});
}

LANES_INLINE void fill_slots(const Solver *solver, Slot slot, const BodyLanes *b, bool new_traits)
{
    const Floats zero = {0};
    const Course course = body_course(solver, b);
    lanes_store(solver->reach.x + slot, course.reach_x);
    lanes_store(solver->reach.y + slot, course.reach_y);
    lanes_store(solver->reach.radius + slot,
                lanes_choose(b->alive, course.reach_radius, lanes_all(-1)));

    const Floats inverse_mass = lanes_choose(b->ball, lanes_all(1), lanes_all(-1)) /
                                lanes_choose(b->moving, b->matter.y, lanes_all(INFINITY));
    lanes_store_records(solver->velocity + slot,
                        (Fields){lanes_choose(b->moving, b->state.z, zero),
                                 lanes_choose(b->moving, b->state.w, zero),
                                 lanes_choose(b->moving, b->spin * b->matter.x, zero),
                                 inverse_mass});
    lanes_store_records(
        solver->flights + slot,
        (Fields){course.acceleration_x * solver->h, course.acceleration_y * solver->h, zero, zero});
    lanes_store_records(solver->discs + slot,
                        (Fields){b->state.x, b->state.y,
                                 lanes_choose(b->ball & b->moving, b->matter.x, zero), zero});
    if (new_traits) {
        fill_traits(solver, slot, b, &course);
    }
    wipe_marks(solver, slot);
}

/* Slots that were edited stay outdated, so that storing does not load them in vain. */
void WIDE(load_slots)(Solver *solver, Band *band)
{
    for (Slot group = band->first_slot; group < band->end_slot; group += BATCH_SIZE) {
        uint8_t *freshness = &solver->freshness[group / BATCH_SIZE];
        if (*freshness != SLOTS_FRESH) {
            *freshness = *freshness == SLOTS_EDITED ? SLOTS_OUTDATED : SLOTS_FRESH;
            for (Slot slot = group; slot < group + BATCH_SIZE; slot += LANES) {
                fetch_first_part(solver, slot + SLOTS_AHEAD);
                const BodyLanes b = body_lanes(solver->world->bodies.items + slot);
                fetch_second_part(solver, slot + SLOTS_AHEAD);
                fill_slots(solver, slot, &b, true);
            }
        }
    }
}

/* Brings both the bodies and `b` up to date. */
LANES_INLINE void store_results(const Solver *solver, Slot slot, BodyLanes *b)
{
    Fields solved = lanes_load_records(solver->velocity + slot);
    Fields flight = lanes_load_records(solver->flights + slot);
    if (solver->span == SUBSTEPS) {
        coast(solver, &solved, &flight);
    }
    const Fields shift = {.x = flight.z, .y = flight.w};
    const Ints loaded = is_loaded(solver, slot, solved);
    const Fields velocity = resisted(solver, solved, loaded);
    const Ints still = ~b->moving | is_still(solver, velocity, shift, b->size, loaded);
    const float time_if_still = solver->world->def.sleep ? solver->dt : 0;

    const Fields before = b->state;
    b->state = (Fields){lanes_choose(b->moving, before.x + shift.x, before.x),
                        lanes_choose(b->moving, before.y + shift.y, before.y),
                        lanes_choose(b->moving, velocity.x, before.z),
                        lanes_choose(b->moving, velocity.y, before.w)};
    b->spin = lanes_choose(b->moving, velocity.z / lanes_choose(b->moving, b->size, lanes_all(1)),
                           b->spin);
    b->still_time = lanes_choose(still, b->still_time + time_if_still, (Floats){0});

    Body *bodies = solver->world->bodies.items + slot;
    lanes_scatter_strided(bodies, sizeof(Body), lanes_in_order, b->state);
    lanes_scatter_strided((char *)bodies + offsetof(Body, previous), sizeof(Body), lanes_in_order,
                          (Fields){before.x, before.y, b->spin, b->still_time});
}

/* Those that have ended too far outside their reach. */
LANES_INLINE void list_runaways(const Solver *solver, Band *band, Slot slot, const BodyLanes *b)
{
    const Floats off_x = b->state.x - lanes_load(solver->reach.x + slot);
    const Floats off_y = b->state.y - lanes_load(solver->reach.y + slot);
    const Floats leeway =
        lanes_load(solver->reach.radius + slot) - b->outer_radius + SWEEP_DEPTH * b->size;
    for (uint32_t left = lanes_bits(b->moving & (off_x * off_x + off_y * off_y > leeway * leeway));
         left != 0; left &= left - 1) {
        *ARRAY_ADD(band->runaways) = slot + __builtin_ctz(left);
    }
}

void WIDE(store_slots)(Solver *solver, Band *band)
{
    Ints drowsy = {0};
    for (Slot slot = band->first_slot; slot < band->end_slot; slot += LANES) {
        fetch_first_part(solver, slot + SLOTS_AHEAD);
        BodyLanes b = body_lanes(solver->world->bodies.items + slot);
        store_results(solver, slot, &b);
        drowsy |= b.moving & (b.still_time >= SLEEP_DELAY);
        list_runaways(solver, band, slot, &b);
        fetch_second_part(solver, slot + SLOTS_AHEAD);
        if (solver->freshness[slot / BATCH_SIZE] == SLOTS_FRESH) {
            fill_slots(solver, slot, &b, solver->drag != 0);
        }
    }
    band->has_drowsy = lanes_bits(drowsy) != 0;
}
