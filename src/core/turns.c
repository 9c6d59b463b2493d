#include "core/turns.h"

#include "core/aero/aero.h"
#include "core/forces.h"
#include "core/gas/gas.h"
#include "core/solver/solver.h"

static void move_bodies(World *world, const GasStep *gas, Aero *aero, int32_t turn, int32_t turns)
{
    WorldDef def = world->def;
    def.rate *= turns; /* the classic rules take the length of a step from this */
    const int32_t other_loads = world->loads.count;
    solids_list_loads(&world->liquid.boundary.solids, &world->bodies, &world->loads);
    gas_begin_turn(gas, &world->loads);
    aero_begin_turn(aero, def_dt(&def), &world->loads);
    solids_note_loads(&world->liquid.boundary.solids, &world->loads);
    solver_step(world->solver, &(Step){.def = &def,
                                       .time = world_time(world) + turn / (double)def.rate,
                                       .dt = def_dt(&def),
                                       .turns = turns,
                                       .bodies = &world->bodies,
                                       .joints = &world->joints,
                                       .loads = &world->loads,
                                       .collisions = &world->collisions,
                                       .execution = world->execution});
    aero_end_turn(aero);
    world->loads.count = other_loads;
}

static void note_step_starts(World *world)
{
    ARRAY_RESIZE(world->step_starts, world->bodies.count);
    FOR_EACH_BODY (id, &world->bodies) {
        world->step_starts.items[body_number(id)] = world_body(world, id)->position;
    }
}

/* Each turn overwrites a body's `previous`, which outside the step means a whole step ago. */
static void restore_step_starts(World *world)
{
    FOR_EACH_BODY (id, &world->bodies) {
        Body *body = bodies_at(&world->bodies, id);
        if (!body->fixed && !body->asleep) {
            body->previous = world->step_starts.items[body_number(id)];
        }
    }
    world->step_starts.count = 0;
}

static int32_t count_turns(World *world, const LiquidStep *step, const Aero *aero)
{
    return max_int(max_int(liquid_count_turns(&world->liquid, step), aero_count_turns(aero)),
                   gas_count_turns(&world->gas, &world->def));
}

static bool take_turns(World *world, Aero *aero)
{
    const Interrupt *interrupt = world->execution.interrupt;
    LiquidStep step = {.def = &world->def,
                       .materials = &world->matter.materials,
                       .bodies = &world->bodies,
                       .bending = world_bending(world),
                       .will_conduct = world->matter.is_active,
                       .execution = world->execution};
    const MatterStep matter = world_matter(world);
    GasStep gas = matter_gas(&matter);
    int32_t turns = count_turns(world, &step, aero);
    world->loads.count = world->collisions.count = 0;
    bodies_flush_forces(&world->bodies, &world->def, &world->loads);
    matter_list_loads(&world->matter, &world->bodies, &world->def, &world->loads);
    if (turns > 1) {
        note_step_starts(world);
    }
    for (int32_t turn = 0; turn < turns; turn++) {
        /* In a small world a step is long, and what they need may grow on the way. */
        while (turn > 0 && count_turns(world, &step, aero) > turns + turns / 2) {
            turn *= 2;
            turns *= 2;
        }
        step.dt = gas.dt = world_dt(world) / (float)turns;
        move_bodies(world, &gas, aero, turn, turns);
        if (interrupt_is_asked(interrupt)) {
            return false;
        }
        liquid_take_turn(&world->liquid, &step);
        gas_take_turn(&gas);
    }
    if (turns > 1) {
        restore_step_starts(world);
    }
    return true;
}

bool world_move_in_turns(World *world)
{
    Aero aero = aero_begin((AeroStep){.def = &world->def,
                                      .bodies = &world->bodies,
                                      .drops = &world->liquid.drops,
                                      .fire = &world->fire,
                                      .bending = world_bending(world),
                                      .interrupt = world->execution.interrupt});
    const bool has_moved = take_turns(world, &aero);
    aero_end(&aero);
    return has_moved;
}
