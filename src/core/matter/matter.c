#include "core/gas/sources.h"
#include "core/matter/rules.h"
#include "core/matter/snapping.h"
#include "core/matter/table.h"

#define BALLOON_DRAG 1.2F   /* 1/s */
#define MOST_BUOYANCY 10.0F /* in a body's own weights */
#define GROUNDED_RANGE 1.5F /* drop radii, within which a drop lies on a solid */
enum { SLOW_RATE = 15 };    /* times a second that the slow rules run: all but breaking */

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
    ARRAY_FREE(matter->touches);
    ARRAY_FREE(matter->footprints);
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
            const Vec2 lift =
                vec_scale(def_gravity(def), -min_float(AIR_DENSITY / density, MOST_BUOYANCY));
            *ARRAY_ADD(*loads) = (Load){.body = bodies->ids.items[index],
                                        .acceleration = vec_along(lift, body->velocity, -drag),
                                        .spin_acceleration = -drag * body->spin};
        }
    }
}

/* Tells whether the slow rules would do anything to a thing of this material and heat. */
static bool is_changing(const MatterStep *step, int32_t row, float heat)
{
    const Material *material = material_in(step, row);
    const float temperature = temperature_of(heat);
    return !is_at_air_temperature(step, heat) || temperature < material->freezes ||
           temperature >
               min_float(material->ignites, min_float(material->melts, material->boils)) ||
           (material->eats > 0 && step->bodies->material_count > 0);
}

static bool is_body_changing(const MatterStep *step, const Body *body)
{
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    return is_changing(step, body->material, slices.heat[slices_highest(&slices, slices.heat)]) ||
           is_changing(step, body->material, slices.heat[slices_lowest(&slices, slices.heat)]);
}

static bool has_changing_joint(const MatterStep *step)
{
    FOR_EACH_JOINT (joint, step->joints) {
        const bool has_material = joint->material != NO_MATERIAL;
        if ((has_material || step->bodies->material_count > 0) && joint->kind != JOINT_GRAB &&
            joint_holds(step->bodies, joint) &&
            (joint_gives_way(step, joint) ||
             (has_material && is_changing(step, joint->material, joint->heat)))) {
            return true;
        }
    }
    return false;
}

static void list_members(Matter *matter, const Bodies *bodies)
{
    matter->members.count = 0;
    for (int32_t index = 0; bodies->material_count > 0 && index < bodies->count; index++) {
        if (bodies->items[index].alive && bodies->items[index].material != NO_MATERIAL) {
            *ARRAY_ADD(matter->members) = bodies->ids.items[index];
        }
    }
}

/* There may be a million bodies with no material, so they are searched only when there is cause. */
static bool has_changing_plain_body(const MatterStep *step)
{
    const Bodies *bodies = step->bodies;
    const bool has_cause = step->matter->is_active || step->def->air != ROOM_TEMPERATURE;
    for (int32_t index = 0; has_cause && index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body_is_movable(body) && !is_at_air_temperature(step, body->heat)) {
            return true;
        }
    }
    return false;
}

static bool is_anything_changing(const MatterStep *step)
{
    const Matter *matter = step->matter;
    bool is_active = step->fire->burning;
    for (int32_t i = 0; i < matter->members.count && !is_active; i++) {
        is_active = is_body_changing(step, bodies_at(step->bodies, matter->members.items[i]));
    }
    const Liquid *liquid = step->liquid;
    const bool may_have_changed = matter->is_active || !liquid_is_still(liquid);
    for (int32_t i = 0; i < liquid->drops.count && !is_active && may_have_changed; i++) {
        is_active = is_changing(step, liquid->drops.items[i].material, liquid->drops.items[i].heat);
    }
    return is_active || has_changing_joint(step) || has_changing_plain_body(step);
}

/* Tells whether a drop lies on the floor or on a fixed body. The contacts between drops and bodies
 * are sorted by drop, and `*next` is the cursor in them. */
static bool is_on_ground(const MatterStep *step, int32_t index, int32_t *next)
{
    const Boundary *boundary = &step->liquid->boundary;
    const float near = GROUNDED_RANGE * DROP_RADIUS * step->liquid->drops.spacing;
    bool found = step->liquid->drops.items[index].position.y < def_limits(step->def).low.y + near;
    for (; *next < boundary->contacts.count && boundary->contacts.items[*next].drop == index;
         ++*next) {
        const DropContact *contact = &boundary->contacts.items[*next];
        const BodyId id = boundary->solids.items[contact->solid].id;
        found |= contact->distance < near && bodies_has(step->bodies, id) &&
                 bodies_at(step->bodies, id)->fixed;
    }
    return found;
}

static void apply_slow_rules(const MatterStep *step)
{
    exchange_heat(step);
    corrode(step);
    Liquid *liquid = step->liquid;
    for (int32_t i = 0, next = 0; i < liquid->sph.count; i++) {
        Drop *drop = &liquid->drops.items[i];
        const bool is_grounded = is_on_ground(step, i, &next);
        const Material *material = material_in(step, drop->material);
        const bool has_caught = material_is_alight(material, drop->heat) ||
                                (material_is_fuel(material) && drop->progress > 0);
        if (drop->mass > 0 && has_caught) {
            burn_drop(step, drop, drop_is_exposed(&liquid->sph, i));
        } else if (drop->mass > 0) {
            change_drop_state(step, drop, is_grounded);
        }
    }
    const Matter *matter = step->matter;
    for (int32_t i = 0;
         i < matter->members.count && !interrupt_ends_loop(step->execution.interrupt, i); i++) {
        const BodyId id = matter->members.items[i];
        if (!bodies_has(step->bodies, id)) {
            continue;
        }
        if (material_is_fuel(material_in(step, bodies_at(step->bodies, id)->material))) {
            burn_body(step, id);
        } else {
            change_body_state(step, id);
        }
    }
    burn_joints(step);
    const GasStep gas = matter_gas(step);
    gas_free_vapours(&gas);
}

void matter_step(MatterStep step, const CollisionList *collisions, int64_t step_number)
{
    for (int32_t i = 0; step.bodies->material_count > 0 && i < collisions->count; i++) {
        shatter_if_hit_hard(&step, &collisions->items[i]);
    }
    const int32_t period = max_int(step.def->rate / SLOW_RATE, 1);
    const bool is_slow_step = step_number % period == 0;
    snap_overloaded_beams(&step, is_slow_step);
    if (is_slow_step) {
        burst_weak_vessels(&step);
        step.time = (float)period * def_dt(step.def);
        list_members(step.matter, step.bodies);
        step.matter->is_active = is_anything_changing(&step);
        if (step.matter->is_active) {
            apply_slow_rules(&step);
        }
    }
}

void matter_weigh(const Matter *matter, const Bodies *bodies, const Drops *drops,
                  const Molecules *molecules, double *masses)
{
    memcpy(masses, matter->airborne, sizeof matter->airborne);
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive) {
            masses[body->material] += (double)body->mass;
        }
    }
    for (int32_t i = 0; i < drops->count; i++) {
        masses[drops->items[i].material] += (double)drops->items[i].mass;
    }
    for (int32_t i = 0; i < molecules->count; i++) {
        masses[molecules->items[i].material] += (double)molecules->items[i].mass;
    }
}
