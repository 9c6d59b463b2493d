#include "editor/edits.h"

#include "editor/carrying.h"
#include "editor/members.h"

static bool add_section(World *world, Selection *targets, const void *section, Message *error)
{
    Census census = {0};
    census_add(&census, &body_limit, world->bodies.alive_count);
    census_add(&census, &joint_limit, world->joints.count);
    section_count(section, &census);
    if (!census_check(&census, error)) {
        return message_set(error, "there is no room for so much");
    }
    const BodyId a = targets->count > 0 ? targets->items[0].id : NO_BODY;
    const BodyId b = targets->count > 1 ? targets->items[1].id : NO_BODY;
    ThingId added;
    const bool is_added = things_add(world, *(const Section *)section, a, b, &added, error);
    if (is_added && kind_is_signal(((const Section *)section)->kind)) {
        thing_ensure_name(world, added);
    }
    selection_set(targets, added);
    targets->count = added.id != NO_THING;
    if (is_added && added.id == NO_THING && ((const Section *)section)->kind->form == FORM_CHAIN) {
        selection_of_newest_assembly(world, targets);
    }
    return is_added;
}

Edit edit_adding(const Section *section, Selection *targets)
{
    return (Edit){
        .apply = add_section, .context = section, .targets = targets, .scope = SCOPE_IF_UNMOVED};
}

/* It deletes from the end, which is quicker. A joint may have gone already, with its body. */
static bool delete_targets(World *world, Selection *targets, const void *context, Message *error)
{
    while (targets->count > 0) {
        const ThingId thing = targets->items[--targets->count];
        if (thing_exists(world, thing)) {
            thing.store->remove(world, thing.id);
        }
    }
    return true;
}

Edit edit_deleting(Selection *targets)
{
    return (Edit){.apply = delete_targets, .targets = targets, .scope = SCOPE_IF_PRESENT};
}

static bool move_targets(World *world, Selection *targets, const void *context, Message *error)
{
    return selection_carry(world, targets, *(const Movement *)context, error);
}

Edit edit_moving(const Movement *movement, Selection *targets)
{
    return (Edit){
        .apply = move_targets, .context = movement, .targets = targets, .scope = SCOPE_IF_UNMOVED};
}

static bool set_key(World *world, Selection *targets, const void *context, Message *error)
{
    const Setting *setting = context;
    for (int32_t i = 0; i < targets->count; i++) {
        const Key *key = kind_key(thing_kind(world, targets->items[i]), setting->key, NULL);
        if (key != NULL && !thing_set(world, targets->items[i], key, setting->value, error)) {
            return false;
        }
    }
    if (targets->count == 1 && !thing_exists(world, targets->items[0])) { /* A rope got links. */
        selection_of_newest_assembly(world, targets);
    }
    return true;
}

static bool lay_out_anew(World *world, Selection *targets, const void *context, Message *error)
{
    const Setting *setting = context;
    Describer describer = describer_of(world, TO_EDIT);
    Blueprint blueprint;
    const bool is_laid = (assembly_describe(&describer, targets, &blueprint) ||
                          message_set(error, "too little of it is left")) &&
                         blueprint_set(&blueprint, setting->key, setting->value, error) &&
                         assembly_replace(world, targets, &blueprint, error);
    describer_free(&describer);
    return is_laid;
}

Edit edit_laying_out(const Setting *setting, Selection *targets)
{
    return (Edit){
        .apply = lay_out_anew, .context = setting, .targets = targets, .scope = SCOPE_BUILD};
}

Edit edit_setting(const Setting *setting, Selection *targets)
{
    return (Edit){.apply = set_key, .context = setting, .targets = targets, .scope = SCOPE_BUILD};
}

static bool set_name(World *world, Selection *targets, const void *context, Message *error)
{
    return thing_rename(world, targets->items[0], context, error);
}

Edit edit_naming(const char *name, Selection *targets)
{
    return (Edit){.apply = set_name, .context = name, .targets = targets, .scope = SCOPE_BUILD};
}
