#include "editor/edits.h"

static bool add_item(World *world, Selection *targets, const void *how, Message *error)
{
    Item item = *(const Item *)how;
    const Census more = item_census(&item);
    if (world->bodies.alive_count + more.bodies > MOST_BODIES ||
        world->joints.count + more.joints > MOST_JOINTS) {
        return message_set(error, "there is no room for so much");
    }
    if (item_is_joint(&item)) {
        return item_add_joint(world, &item, targets->items[0].index,
                              targets->count > 1 ? targets->items[1].index : NO_BODY, error);
    }
    if (item.kind >= SECTION_LIQUID) {
        return (item_is_note(&item) ? item_add_note : item_add_liquid)(world, &item, error);
    }
    item.thing.body.group = group_named(world, item.thing.group != NULL ? item.thing.group : "");
    BodyId added = NO_BODY;
    return item_add(world, &item, &added, error);
}

Edit edit_adding(const Item *item, Selection *targets)
{
    return (Edit){.apply = add_item, .how = item, .targets = targets, .reach = REACH_UNMOVED};
}

static bool delete_targets(World *world, Selection *targets, const void *how, Message *error)
{
    selection_delete(world, targets);
    return true;
}

Edit edit_deleting(Selection *targets)
{
    return (Edit){.apply = delete_targets, .targets = targets, .reach = REACH_EXISTING};
}

static bool move_targets(World *world, Selection *targets, const void *how, Message *error)
{
    const Movement *movement = how;
    return selection_move(world, targets, *movement) ||
           message_set(error, "it cannot be any %s", movement->scale < 1 ? "smaller" : "larger");
}

Edit edit_moving(const Movement *movement, Selection *targets)
{
    return (Edit){
        .apply = move_targets, .how = movement, .targets = targets, .reach = REACH_UNMOVED};
}

static bool set_key(World *world, Selection *targets, const void *how, Message *error)
{
    const Setting *setting = how;
    for (const Ref *ref = targets->items; ref < targets->items + targets->count; ref++) {
        Item item = item_of_thing(world, *ref);
        const Field *key = field_find(section_keys[item.kind], setting->key);
        const int32_t tag = *thing_tag(world, *ref);
        item_free(&item);
        if (key != NULL && !thing_set(world, *ref, key, setting->value, error)) {
            return false;
        }
        *thing_tag(world, *ref) = tag; /* it has been made anew, but is the same thing */
    }
    return true;
}

Edit edit_setting(const Setting *setting, Selection *targets)
{
    return (Edit){.apply = set_key, .how = setting, .targets = targets, .reach = REACH_ANYWHERE};
}

static bool set_name(World *world, Selection *targets, const void *how, Message *error)
{
    const char *name = how;
    int32_t *own = thing_name(world, targets->items[0]);
    *own = 0;
    if (name[0] != '\0' && name_is_taken(world, name)) {
        return message_set(error, "something else has that name");
    }
    *own = world_store_name(world, name);
    return check_thing_name(name, error);
}

Edit edit_naming(const char *name, Selection *targets)
{
    return (Edit){.apply = set_name, .how = name, .targets = targets, .reach = REACH_ANYWHERE};
}
