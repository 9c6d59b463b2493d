#include "editor/marking.h"

#include "editor/members.h"
#include "editor/tray.h"

static bool set_parts(World *world, const Goal *goal, const char *list, Message *error)
{
    const ThingId thing = {&device_store, goal->device.id};
    return thing_set(world, thing, kind_key(thing_kind(world, thing), "parts", NULL), list, error);
}

/* Gives the first goal all the parts that stay, with one more if there is such a name. */
static bool relist(World *world, const Selection *unmarked, const char *added, Message *error)
{
    Tray tray = tray_of(world);
    Message list = {""};
    for (int32_t part = 0; part < tray.count; part++) {
        bool stays = true;
        for (int32_t i = 0; i < unmarked->count; i++) {
            stays &= tray_find(&tray, unmarked->items[i]) != part;
        }
        if (stays) {
            name_list_add(&list, tray.items[part].name.text);
        }
    }
    tray_free(&tray);
    if (added != NULL) {
        name_list_add(&list, added);
    }
    bool is_set = true;
    FOR_EACH_DEVICE (const Goal, goal, &world->devices, &goal_type) {
        is_set = is_set && set_parts(world, goal, list.text, error);
        list.text[0] = '\0';
    }
    return is_set;
}

static bool is_marked(const World *world, ThingId thing)
{
    Tray tray = tray_of(world);
    const bool is_found = tray_find(&tray, thing) >= 0;
    tray_free(&tray);
    return is_found;
}

/* Fixed bodies lose nothing by being in one group, and a group is one part: a cup of three walls.
 */
static int32_t group_fixed_bodies(World *world, const Selection *things)
{
    bool can_be_grouped = things->count > 1;
    for (const ThingId *thing = things->items; thing < things->items + things->count; thing++) {
        can_be_grouped &= thing->store == &body_store && world_body(world, thing->id)->fixed &&
                          world_body(world, thing->id)->group == 0;
    }
    if (!can_be_grouped) {
        return 0;
    }
    Message name;
    int32_t number = 0;
    do {
        message_set(&name, "piece %c", 'A' + number % 26);
        message_add(&name, "%.0d", number++ / 26);
    } while (group_find(world, name.text) != 0 || name_is_taken(world, name.text));
    const int32_t group = world_store_name(world, name.text);
    for (int32_t i = 0; i < things->count; i++) {
        world_edit(world, things->items[i].id)->group = group;
    }
    return group;
}

static bool mark_one(World *world, int32_t name, Message *error)
{
    Message added;
    message_set(&added, "%s", world_name(world, name));
    return relist(world, &(Selection){0}, added.text, error);
}

static bool mark(World *world, Selection *targets, const void *context, Message *error)
{
    if (is_marked(world, targets->items[0])) {
        return relist(world, targets, NULL, error);
    }
    const ThingId first = targets->items[0];
    const bool is_assembly = selection_assembly(world, targets).form != FORM_NONE;
    const int32_t group =
        is_assembly ? world_body(world, first.id)->group : group_fixed_bodies(world, targets);
    if (group != 0) {
        return mark_one(world, group, error);
    }
    bool is_done = true;
    for (const ThingId *thing = targets->items; thing < targets->items + targets->count && is_done;
         thing++) {
        if (thing_kind(world, *thing)->device_type != &goal_type && !is_marked(world, *thing)) {
            thing_ensure_name(world, *thing);
            is_done = mark_one(world, *thing_identity(world, *thing).name, error);
        }
    }
    return is_done;
}

Edit edit_marking(Selection *targets)
{
    return (Edit){.apply = mark, .targets = targets};
}
