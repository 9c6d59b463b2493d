/* From the sections of liquids, drops and drains to a world's, and back. */
#include "format/scene_items.h"
#include "format/scene_materials.h"

#define DRAIN_SIZE 2.0F /* m */

static bool too_many(const World *world, double count, Message *error)
{
    return message_set(error,
                       "that makes %.0f drops, %g m apart, but a world holds at most %d; "
                       "give a larger drop in [world]",
                       count, (double)world_drop_spacing(world), MOST_DROPS);
}

bool item_add_liquid(World *world, const Item *item, Message *error)
{
    Thing thing = item->thing;
    Drops *drops = &world->liquid.drops;
    const bool is_drain = item->kind == SECTION_DRAIN;
    default_to(&thing.width, is_drain ? DRAIN_SIZE : world->def.width);
    default_to(&thing.height, is_drain ? DRAIN_SIZE : world->def.height / 4);
    default_to(&thing.body.position.x, world->def.width / 2);
    default_to(&thing.body.position.y, thing.height / 2);
    if (is_drain) {
        *ARRAY_ADD(world->drains) =
            (Drain){thing.body.position, {thing.width, thing.height}, item->name, 0};
        return true;
    }
    int32_t material = NO_MATERIAL;
    if (!material_named(world, thing.material, USE_FOR_DROPS, &material, error)) {
        return item_blame(item, thing.material);
    }
    Drop drop = world_drop(world, material, thing.body.position);
    drop.velocity = thing.body.velocity;
    drop.heat = isnan(thing.temperature) ? drop.heat : heat_of(thing.temperature);
    drop.progress = thing.body.progress;
    drop.mass = thing.body.mass > 0 ? thing.body.mass : drop.mass;
    drop.name = thing.body.group != 0 ? thing.body.group : item->name;
    if (item->kind == SECTION_DROP) {
        const int32_t next = drops->next_serial;
        drops->next_serial = thing.serial >= 0 ? thing.serial : next;
        const bool is_added = drops_add(drops, &world->def, &drop);
        drops->next_serial = max_int(drops->next_serial, next);
        return is_added || too_many(world, drops->count + 1, error);
    }
    const Pool pool = {drop, {thing.width, thing.height}, false};
    const double count =
        drops->count + pool_capacity(&pool, &world->def, world_drop_spacing(world));
    if (count > MOST_DROPS) {
        return too_many(world, count, error);
    }
    drops_fill(drops, &world->def, &world->bodies, &pool);
    return true;
}

Item item_of_drop(const World *world, const Drop *drop)
{
    Item item = item_defaults(SECTION_DROP);
    const Drop usual = world_drop(world, drop->material, drop->position);
    item.thing.body.position = drop->position;
    item.thing.body.velocity = drop->velocity;
    item.thing.body.mass = drop->mass != usual.mass ? drop->mass : 0;
    item.thing.body.progress = drop->progress;
    item.thing.material = world_material(world, drop->material)->name;
    const float temperature = savable_temperature(drop->heat);
    item.thing.temperature = temperature != savable_temperature(usual.heat) ? temperature : NAN;
    item.thing.group = drop->name != 0 ? world_name(world, drop->name) : NULL;
    item.thing.serial = drop->serial;
    return item;
}
