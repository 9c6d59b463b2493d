#include "core/matter/rules.h"
#include "core/matter/table.h"

#define BALLOON_DRAG 1.2F /* 1/s */
#define LUKEWARM 1.0F     /* degrees from the air's temperature, that are not worth following */
enum { SLOW_RATE = 15 };  /* times a second that heat is passed on, and acts */

void matter_init(Matter *matter)
{
    *matter = (Matter){.is_active = true};
    ARRAY_RESIZE(matter->materials, BUILT_IN_MATERIALS);
    memcpy(matter->materials.items, built_in_materials, sizeof built_in_materials);
}

void matter_free(Matter *matter)
{
    ARRAY_FREE(matter->materials);
    ARRAY_FREE(matter->members);
    ARRAY_FREE(matter->circles);
    ARRAY_FREE(matter->pairs);
    grid_free(&matter->grid);
}

void matter_list_loads(const Matter *matter, const Bodies *bodies, const WorldDef *def,
                       Loads *loads)
{
    for (int32_t index = 0; bodies->material_count > 0 && index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        const float density = matter->materials.items[body->material].density;
        if (density < AIR_DENSITY && body_is_movable(body) && !body->asleep) {
            const float drag = min_float(BALLOON_DRAG, (float)def->rate);
            const Vec2 lift = vec_scale(def_gravity(def), -min_float(AIR_DENSITY / density, 10));
            *ARRAY_ADD(*loads) = (Load){bodies->ids.items[index],
                                        vec_along(lift, body->velocity, -drag), -drag * body->spin};
        }
    }
}

static bool is_restless(const MatterStep *step, int32_t row, float heat)
{
    const Material *material = material_in(step, row);
    const float temperature = temperature_of(heat);
    return fabsf(temperature - step->def->air) > LUKEWARM || temperature < material->freezes ||
           temperature >
               min_float(material->ignites, min_float(material->melts, material->boils)) ||
           (material->eats > 0 && step->bodies->material_count > 0);
}

static bool has_restless_joint(const MatterStep *step)
{
    const Joints *joints = step->joints;
    for (const Joint *joint = joints->items; joint < joints->items + joints->count; joint++) {
        const bool has_material = joint->material != NO_MATERIAL;
        if ((has_material || step->bodies->material_count > 0) && joint->kind != JOINT_GRAB &&
            joint_holds(step->bodies, joint) &&
            (joint_gives_way(step, joint) ||
             (has_material && is_restless(step, joint->material, joint->heat)))) {
            return true;
        }
    }
    return false;
}

/* Also lists the members. */
static bool find_activity(const MatterStep *step)
{
    Matter *matter = step->matter;
    bool is_active = step->fire->burning;
    matter->members.count = 0;
    for (int32_t index = 0; step->bodies->material_count > 0 && index < step->bodies->count;
         index++) {
        const Body *body = &step->bodies->items[index];
        if (body->alive && body->material != NO_MATERIAL) {
            *ARRAY_ADD(matter->members) = step->bodies->ids.items[index];
            is_active |= is_restless(step, body->material, body->heat);
        }
    }
    const Liquid *liquid = step->liquid;
    const bool may_have_changed = matter->is_active || !liquid->asleep;
    for (int32_t i = 0; i < liquid->drops.count && !is_active && may_have_changed; i++) {
        is_active = is_restless(step, liquid->drops.items[i].material, liquid->drops.items[i].heat);
    }
    return is_active || has_restless_joint(step);
}

/* Whether a drop lies on something fixed. `*next` moves on through the wettings. */
static bool has_footing(const MatterStep *step, int32_t index, int32_t *next)
{
    const Shore *shore = &step->liquid->shore;
    const float near = 1.5F * DROP_RADIUS * step->liquid->drops.spacing;
    bool found = step->liquid->drops.items[index].position.y < def_limits(step->def).low.y + near;
    for (; *next < shore->wettings.count && shore->wettings.items[*next].drop == index; ++*next) {
        const Wetting *wetting = &shore->wettings.items[*next];
        const BodyId id = shore->solids.items[wetting->solid].id;
        found |= wetting->distance < near && bodies_has(step->bodies, id) &&
                 bodies_at(step->bodies, id)->fixed;
    }
    return found;
}

static void apply_slow_rules(const MatterStep *step)
{
    exchange_heat(step);
    corrode(step);
    Liquid *liquid = step->liquid;
    for (int32_t i = 0, next = 0; i < liquid->flow.count; i++) {
        Drop *drop = &liquid->drops.items[i];
        const bool footing = has_footing(step, i, &next);
        if (drop->mass > 0 && material_is_fuel(material_in(step, drop->material)) &&
            (drop->progress > 0 ||
             material_is_alight(material_in(step, drop->material), drop->heat))) {
            burn_drop(step, drop, drop_is_exposed(&liquid->flow, i));
        } else if (drop->mass > 0) {
            change_drop_state(step, drop, footing);
        }
    }
    const Matter *matter = step->matter;
    for (int32_t i = 0;
         i < matter->members.count && !interrupt_ends_loop(step->effort.interrupt, i); i++) {
        const BodyId id = matter->members.items[i];
        if (bodies_has(step->bodies, id)) {
            const Material *material = material_in(step, bodies_at(step->bodies, id)->material);
            (material_is_fuel(material) ? burn_body : change_body_state)(step, id);
        }
    }
    burn_joints(step);
}

void matter_step(MatterStep step, const CollisionList *collisions, int64_t count)
{
    for (int32_t i = 0; step.bodies->material_count > 0 && i < collisions->count; i++) {
        shatter_if_hit_hard(&step, &collisions->items[i]);
    }
    const int32_t period = max_int(step.def->rate / SLOW_RATE, 1);
    if (count % period == 0) {
        step.time = (float)period * def_dt(step.def);
        step.matter->is_active = find_activity(&step);
        if (step.matter->is_active) {
            apply_slow_rules(&step);
        }
    }
}

void matter_weigh(const Matter *matter, const Bodies *bodies, const Drops *drops, double *masses)
{
    memcpy(masses, matter->airborne, sizeof matter->airborne);
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        masses[body->material] += body->alive ? (double)body->mass : 0;
    }
    for (int32_t i = 0; i < drops->count; i++) {
        masses[drops->items[i].material] += (double)drops->items[i].mass;
    }
}
