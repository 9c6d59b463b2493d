#include "core/gas/gas.h"

#include "core/gas/flight.h"

enum { MOST_TURNS = 1000 };

void gas_free(Gas *gas)
{
    ARRAY_FREE(gas->molecules);
    ARRAY_FREE(gas->vapours);
    ARRAY_FREE(gas->hindered);
    ARRAY_FREE(gas->starts);
    ARRAY_FREE(gas->drop_pushes);
    surfaces_free(&gas->surfaces);
    barriers_free(&gas->barriers);
    *gas = (Gas){.random = gas->random};
}

int32_t gas_count_turns(const Gas *gas, const WorldDef *def)
{
    if (gas->molecules.count == 0) {
        return 1;
    }
    return floor_int(min_float(flight_in_a_step(def), MOST_TURNS - 1)) + 1;
}

void gas_begin_turn(const GasStep *step, Loads *loads)
{
    Gas *gas = step->gas;
    if (!gas_is_there(gas)) {
        return;
    }
    ARRAY_RESIZE(gas->starts, step->bodies->count);
    FOR_EACH_BODY (id, step->bodies) {
        const Body *body = bodies_at(step->bodies, id);
        gas->starts.items[body_number(id)] = (StartPose){body->position, body->angle};
    }
    surfaces_list_loads(&gas->surfaces, step->bodies, step->dt, loads);
}

void gas_take_turn(const GasStep *step)
{
    Gas *gas = step->gas;
    if (!gas_is_there(gas)) {
        return;
    }
    Molecules *molecules = &gas->molecules;
    surfaces_begin_turn(&gas->surfaces, step->bodies);
    if (molecules->count > 0) {
        gas_survey(step, molecules_bounds(molecules), gas->starts.items);
        gas_fly(step);
        molecules_tidy(molecules);
    }
    surfaces_end_turn(&gas->surfaces, step->bodies, step->def, step->dt);
}

Vec2 gas_momentum(const Gas *gas)
{
    Vec2 sum = {0, 0};
    for (int32_t i = 0; i < gas->molecules.count; i++) {
        sum = vec_along(sum, gas->molecules.items[i].velocity, gas->molecules.items[i].mass);
    }
    for (int32_t i = 0; i < gas->surfaces.count; i++) {
        const GasSurface *surface = &gas->surfaces.items[i];
        sum = vec_along(sum, surface->push.linear, surface->inverse_mass > 0 ? 1 : 0);
    }
    return sum;
}
