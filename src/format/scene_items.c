#include "format/scene_items.h"

#include "core/matter/table.h"
#include "core/structures/crowd.h"
#include "core/structures/jelly.h"
#include "core/structures/net.h"
#include "core/structures/stack.h"
#include "format/scene_materials.h"
#include "format/scene_outlines.h"

#define TAP_RATE 60.0F        /* drops a second */
#define TAP_SPREAD 0.1F       /* m/s */
#define THINNEST_WALL 0.05F   /* m, as far as its mass goes */
#define JELLY_STIFFNESS 60.0F /* N/m, for each kg of the blob */
#define JELLY_DAMPING 0.006F  /* s: damping over stiffness */
#define KNOT_RADIUS 0.3F      /* of the distance between knots */
enum { USUAL_BRICKS = 5, MOST_USUAL_KNOTS = 40 };

static Stack stack_of(const Thing *thing)
{
    const bool is_pyramid = thing->layout == STACK_PYRAMID;
    const int32_t rows = thing->rows > 0
                             ? thing->rows
                             : (is_pyramid && thing->columns > 0 ? thing->columns : USUAL_BRICKS);
    return (Stack){thing->body, rows, thing->columns > 0 ? thing->columns : (is_pyramid ? rows : 1),
                   thing->layout};
}

/* Unless they are given, there is a knot for each metre. */
static int32_t knots_along(int32_t given, float length)
{
    return given > 0 ? given : clamp_int(round_int(length) + 1, 4, MOST_USUAL_KNOTS);
}

Census item_census(const Item *item)
{
    if (item_is_joint(item)) {
        return (Census){.bodies = item->link.links, .joints = 1 + 3 * (int64_t)item->link.links};
    }
    if (item->kind >= SECTION_LIQUID) {
        return (Census){.sources = item->kind == SECTION_DRAIN,
                        .pools = item->kind == SECTION_LIQUID,
                        .notes = item_is_note(item)};
    }
    const Thing *thing = &item->thing;
    Census census = {.bodies = 1, .joints = !isnan(thing->pivot.x)};
    if (item->kind == SECTION_CROWD || item->kind == SECTION_EMITTER ||
        item->kind == SECTION_FIRE) {
        census = (Census){.bodies = thing->count, .sources = 1};
    } else if (item->kind == SECTION_STACK) {
        const Stack stack = stack_of(thing);
        census.bodies = stack_count(&stack);
    } else if (item->kind == SECTION_NET) {
        census.bodies = (int64_t)knots_along(thing->rows, thing->height) *
                        knots_along(thing->columns, thing->width);
        census.joints = 2 * census.bodies;
    } else if (item->kind == SECTION_JELLY) {
        census = (Census){.bodies = JELLY_BALLS, .joints = JELLY_SPRINGS};
    }
    census.attractors = thing->body.pull != 0 ? census.bodies : 0;
    return census;
}

bool check_thing_name(const char *name, Message *error)
{
    return strchr(name, '[') == NULL ? check_heading_name(name, error)
                                     : message_set(error, "a name has no brackets");
}

static bool give_outline(Outlines *outlines, Thing *thing, Message *error)
{
    if (!outline_read(outlines, thing->points != NULL ? thing->points : "-1 0, 1 0, 0 1.5",
                      thing->is_shard, error)) {
        return false;
    }
    const Body polygon =
        body_polygon(outlines, outlines->count - 1, thing->body.position, thing->body.angle);
    thing->body.shape = polygon.shape;
    thing->body.position = polygon.position;
    thing->body.outline = polygon.outline;
    thing->body.outline_radius = polygon.outline_radius;
    return true;
}

static bool give_shape(World *world, SectionKind kind, Thing *thing, Message *error)
{
    Body *body = &thing->body;
    body->angle = (float)radians_of(thing->angle);
    body->angle_remainder = (float)(radians_of(thing->angle) - (double)body->angle);
    if (kind == SECTION_BOX || kind == SECTION_STACK) {
        body->half = vec(thing->width / 2, thing->height / 2);
    } else if (kind == SECTION_WALL) {
        body->radius = thing->width / 2;
        default_to(&body->end.x, 0.75F * world->def.width);
        default_to(&body->end.y, world->def.height / 2);
    } else if (kind == SECTION_NET) {
        thing->columns = knots_along(thing->columns, thing->width);
        thing->rows = knots_along(thing->rows, thing->height);
        default_to(&body->radius,
                   max_float(KNOT_RADIUS * min_float(thing->width / (float)(thing->columns - 1),
                                                     thing->height / (float)(thing->rows - 1)),
                             1e-6F));
    } else if (kind == SECTION_JELLY) {
        body->radius = sqrtf(thing->width * thing->height) / 2; /* of the same area, for its mass */
    }
    return kind != SECTION_POLYGON || give_outline(&world->bodies.outlines, thing, error);
}

/* `emits` may name a material too. */
static bool choose_material(const World *world, const Item *item, Emission *emission, int32_t *row,
                            Message *error)
{
    const Thing *thing = &item->thing;
    const Field *known = field_find(emission_names, thing->emits != NULL ? thing->emits : "balls");
    const char *name = known != NULL ? thing->material : thing->emits;
    *emission = known != NULL ? (Emission)(known - emission_names) : EMIT_BALLS;
    if (known == NULL && thing->material != NULL) {
        return message_set(error, "give the material either as emits or as material, not both");
    }
    if (known == NULL && materials_find(&world->matter.materials, name) == NO_MATERIAL) {
        return message_set(error,
                           "emits must be balls, sparks, embers, flame, smoke or a material such "
                           "as water, not '%.60s'",
                           name);
    }
    const bool is_tap =
        item->kind == SECTION_EMITTER && *emission == EMIT_BALLS && name != NULL &&
        world_material(world, materials_find(&world->matter.materials, name))->state ==
            STATE_LIQUID;
    *emission = is_tap ? EMIT_LIQUID : *emission;
    return material_named(world, name, is_tap ? USE_FOR_DROPS : USE_FOR_BODY, row, error);
}

/* What the section says itself counts for more than its material. */
static bool give_material(const World *world, const Item *item, int32_t row, Thing *thing,
                          Message *error)
{
    Body *body = &thing->body;
    if (row != NO_MATERIAL) {
        Body made = *body;
        made.radius = max_float(made.radius, body->shape == SHAPE_WALL ? THINNEST_WALL / 2 : 0);
        world_make_of(world, &made, row);
        body->material = made.material;
        body->mass = body->mass > 0 || !isnan(thing->density) ? body->mass : made.mass;
        body->friction = item_gives(item, "friction") ? body->friction : made.friction;
        body->bounce = item_gives(item, "bounce") ? body->bounce : made.bounce;
        body->color = item_gives(item, "color") ? body->color : made.color;
        body->heat = item_gives(item, "heat") ? body->heat : made.heat;
        body->turns = item_gives(item, "turns") || body->spin != 0 ? body->turns : made.turns;
        body->progress = material_is_fuel(world_material(world, row))
                             ? clamp_float(body->progress, 0, 1)
                             : body->progress;
    }
    if (!isnan(thing->temperature) && item_gives(item, "heat")) {
        return message_set(error, "give either heat or temperature, not both");
    }
    body->heat = isnan(thing->temperature) ? body->heat : heat_of(thing->temperature);
    return true;
}

static bool give_mass_and_motion(const World *world, SectionKind kind, Thing *thing, Message *error)
{
    Body *body = &thing->body;
    if (!isnan(thing->density) && body->mass > 0) {
        return message_set(error, "give either mass or density, not both");
    }
    /* The area alone could give a polygon a mass beyond the range of that key. */
    if (body->mass == 0 &&
        (!isnan(thing->density) || kind == SECTION_JELLY || kind == SECTION_POLYGON)) {
        default_to(&thing->density, 1);
        body->mass = clamp_float(thing->density * BODY_DENSITY *
                                     shape_measures(&world->bodies.outlines, body).area,
                                 BODY_LEAST_MASS, BODY_MOST_MASS);
    }
    if (!body->turns && body->spin != 0) {
        return message_set(
            error, "this body stays upright, so spin must be 0; with turns = yes, it turns");
    }
    /* A crowd's speed has no one direction, unless it is given one. */
    if (isnan(thing->speed) || (kind == SECTION_CROWD && isnan(thing->heading))) {
        return true;
    }
    if (body->velocity.x != 0 || body->velocity.y != 0) {
        return message_set(error, "give either speed and heading, or vx and vy, not both");
    }
    default_to(&thing->heading, 0);
    body->velocity = vec_scale(direction_of(thing->heading), thing->speed);
    thing->speed = NAN;
    return true;
}

static bool add_body(World *world, Thing *thing, BodyId *added, Message *error)
{
    const Vec2 pivot = thing->pivot;
    if (isnan(pivot.x) && isnan(pivot.y) && isnan(thing->rod)) {
        *added = world_add(world, &thing->body);
        return true;
    }
    if (isnan(pivot.x) || isnan(pivot.y)) {
        return message_set(error, "a rod needs both pivot_x and pivot_y");
    }
    Vec2 *position = &thing->body.position;
    const Vec2 up = vec_sub(pivot, *position);
    default_to(&thing->rod, clamp_float(vec_length(up), 1e-6F, 1e6F));
    if (fabsf(vec_length(up) - thing->rod) > ROD_MISFIT * thing->rod && !thing->body.fixed) {
        *position = vec_along(pivot, vec_unit(up), -thing->rod);
    }
    *added = world_add(world, &thing->body);
    Joint rod = joint_between(&world->bodies, JOINT_ROD, *added, *position, NO_BODY, pivot);
    rod.length = thing->rod;
    world_add_joint(world, &rod);
    return true;
}

static bool add_crowd(World *world, Thing *thing, Message *error)
{
    default_to(&thing->width, world->def.width);
    default_to(&thing->height, world->def.height);
    default_to(&thing->speed, 0);
    const Bounds area =
        bounds_round(thing->body.position, vec(thing->width / 2, thing->height / 2));
    const Bounds limits = def_limits(&world->def);
    const Vec2 low = vec_clamp(area.low, limits.low, limits.high);
    const Vec2 high = vec_clamp(area.high, limits.low, limits.high);
    Crowd crowd = {thing->body, thing->count, high.x - low.x, high.y - low.y, thing->speed};
    crowd.ball.position = vec_mix(low, high, 0.5F);
    if (crowd.count > crowd_capacity(&crowd)) {
        return message_set(error,
                           "count is %d, but only %d balls of radius %g fit in the area round x, y",
                           crowd.count, crowd_capacity(&crowd), (double)crowd.ball.radius);
    }
    crowd_add(world, &crowd);
    return true;
}

int32_t group_find(const World *world, const char *name)
{
    int32_t found = 0;
    for (int32_t i = 0; i < world->bodies.count + world->emitters.count; i++) {
        const Body *body = i < world->bodies.count
                               ? &world->bodies.items[i]
                               : &world->emitters.items[i - world->bodies.count].ball;
        const TextMatch match =
            body->group != 0 ? text_match(world_name(world, body->group), name) : TEXT_DIFFERS;
        if (match == TEXT_MATCHES_CLOSELY) {
            return body->group;
        }
        if (match == TEXT_MATCHES) {
            found = body->group;
        }
    }
    return found;
}

int32_t group_named(World *world, const char *name)
{
    const int32_t group = name[0] != '\0' ? group_find(world, name) : 0;
    return group != 0 ? group : world_store_name(world, name);
}

/* A save knows a group only by its name, so no other may have this one. Outside a file, the line is
 * 0. */
static int32_t new_group_for_net(World *world, int32_t line)
{
    Message name;
    message_set(&name, "net of line %d", line);
    if (line == 0) {
        int32_t number = world->bodies.count;
        do {
            message_set(&name, "net %d", ++number);
        } while (group_find(world, name.text) != 0);
    }
    return world_store_name(world, name.text);
}

static void add_net(World *world, Thing *thing, int32_t line)
{
    if (thing->body.group == 0) { /* cloth folds in front of itself */
        thing->body.group = new_group_for_net(world, line);
    }
    net_add(world, &(Net){thing->body, thing->width, thing->height, thing->columns, thing->rows,
                          thing->layout, thing->breaks, thing->thickness});
}

static void add_jelly(World *world, Thing *thing)
{
    default_to(&thing->stiffness, JELLY_STIFFNESS * thing->body.mass);
    default_to(&thing->damping, JELLY_DAMPING * thing->stiffness);
    jelly_add(world, &(Jelly){thing->body, thing->width, thing->height, thing->stiffness,
                              thing->damping, thing->breaks});
}

bool item_add(World *world, const Item *item, BodyId *added, Message *error)
{
    const SectionKind kind = (SectionKind)item->kind;
    Thing thing = item->thing;
    Body *body = &thing.body;
    *added = NO_BODY;
    default_to(&body->position.x, world->def.width * (kind == SECTION_WALL ? 0.25F : 0.5F));
    default_to(&body->position.y, kind == SECTION_STACK ? 0 : world->def.height / 2);
    Emission emission = EMIT_BALLS;
    int32_t material = NO_MATERIAL;
    if (!give_shape(world, kind, &thing, error)) {
        return item_blame(item, thing.points);
    }
    if (!choose_material(world, item, &emission, &material, error)) {
        const bool emits_material =
            thing.emits != NULL && field_find(emission_names, thing.emits) == NULL;
        return item_blame(item, emits_material ? thing.emits : thing.material);
    }
    if (!give_material(world, item, material, &thing, error) ||
        !give_mass_and_motion(world, kind, &thing, error)) {
        return false;
    }
    switch (kind) {
    case SECTION_CROWD:
        return add_crowd(world, &thing, error);
    case SECTION_STACK: {
        const Stack stack = stack_of(&thing);
        stack_add(world, &stack);
        return true;
    }
    case SECTION_NET:
        add_net(world, &thing, item->line);
        return true;
    case SECTION_JELLY:
        add_jelly(world, &thing);
        return true;
    case SECTION_EMITTER:
        body->name = item->name;
        thing.rate = emission == EMIT_LIQUID && !item_gives(item, "rate") ? TAP_RATE : thing.rate;
        thing.spread =
            emission == EMIT_LIQUID && !item_gives(item, "spread") ? TAP_SPREAD : thing.spread;
        *ARRAY_ADD(world->emitters) = (Emitter){
            *body, (int32_t)emission, thing.rate, thing.spread, thing.width, thing.due, 0};
        return true;
    case SECTION_FIRE:
        default_to(&thing.width, world->def.width / 4);
        *ARRAY_ADD(world->burners) =
            (Burner){body->position, thing.width, body->heat, body->life, item->name, 0};
        return true;
    default:
        body->name = item->name;
        return add_body(world, &thing, added, error);
    }
}
