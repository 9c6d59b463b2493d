#include "kinds/table.h"

#include "kinds/material.h"
#include "kinds/settings.h"
#include "kinds/support/stores.h"

extern const Kind ball_kind, box_kind, polygon_kind, wall_kind, arc_kind, stack_kind, net_kind,
    jelly_kind, crowd_kind, hinge_kind, slider_kind, weld_kind, wheel_kind, spring_kind, rod_kind,
    rope_kind, gear_kind, belt_kind, thruster_kind, sensor_kind, button_kind, timer_kind,
    meter_kind, gate_kind, counter_kind, lamp_kind, emitter_kind, fire_kind, liquid_kind, drop_kind,
    gas_kind, molecule_kind, drain_kind, goal_kind, label_kind, plot_kind;

const Kind *const all_kinds[] = {
    &world_kind,   &flame_kind,    &material_kind, &ball_kind,   &box_kind,
    &polygon_kind, &wall_kind,     &arc_kind,      &stack_kind,  &net_kind,
    &jelly_kind,   &crowd_kind,    &hinge_kind,    &slider_kind, &weld_kind,
    &wheel_kind,   &spring_kind,   &rod_kind,      &rope_kind,   &gear_kind,
    &belt_kind,    &thruster_kind, &sensor_kind,   &button_kind, &timer_kind,
    &meter_kind,   &gate_kind,     &counter_kind,  &lamp_kind,   &emitter_kind,
    &fire_kind,    &liquid_kind,   &drop_kind,     &gas_kind,    &molecule_kind,
    &drain_kind,   &goal_kind,     &label_kind,    &plot_kind,   NULL};
_Static_assert(COUNT_OF(all_kinds) <= MOST_KINDS, "tables by kind are long enough");

const ThingStore *const thing_stores[] = {&settings_store, &flame_store,    &material_store,
                                          &body_store,     &joint_store,    &device_store,
                                          &drop_store,     &molecule_store, NULL};

const Kind *kind_named(const char *name, Message *error)
{
    const char *names[COUNT_OF(all_kinds)] = {NULL};
    for (int32_t i = 0; all_kinds[i] != NULL; i++) {
        if (text_matches(all_kinds[i]->name, name)) {
            return all_kinds[i];
        }
        names[i] = all_kinds[i]->name;
    }
    if (error != NULL) {
        message_set(error, "unknown section [%.60s]", name);
        text_suggest(names, name, error);
    }
    return NULL;
}

const Kind *kind_in(const ThingStore *store, const void *thing)
{
    const Kind *const *kind = all_kinds;
    while (*kind != NULL && !((*kind)->store == store && (*kind)->describe != NULL &&
                              (store->is_of == NULL || store->is_of(thing, *kind)))) {
        kind++;
    }
    return *kind;
}

int32_t kind_index(const Kind *kind)
{
    int32_t index = 0;
    while (all_kinds[index] != kind) {
        index++;
    }
    return index;
}

void section_count(const Section *section, Census *census)
{
    if (section->kind->limit != NULL) {
        census_add(census, section->kind->limit, 1);
    }
    if (section->kind->count != NULL) {
        section->kind->count(section, census);
    }
}
