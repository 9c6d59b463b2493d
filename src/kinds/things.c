#include "kinds/things.h"

#include "kinds/support/renaming.h"

bool things_next(ThingWalk *walk)
{
    for (; thing_stores[walk->store] != NULL; walk->store++, walk->slot = 0) {
        const ThingStore *store = thing_stores[walk->store];
        const int32_t count = store->count != NULL ? store->count(walk->world) : 1;
        while (walk->slot < count && (store->identity != NULL || !walk->only_selectable)) {
            const int32_t slot = walk->slot++;
            walk->thing =
                (ThingId){store, store->id_at != NULL ? store->id_at(walk->world, slot) : slot};
            if (thing_exists(walk->world, walk->thing)) {
                return true;
            }
        }
    }
    return false;
}

bool world_is_empty(const World *world)
{
    return !things_next(&(ThingWalk){.world = world, .only_selectable = true}) &&
           world->liquid.drops.count == 0 && world->gas.molecules.count == 0;
}

const Kind *thing_kind(const World *world, ThingId thing)
{
    return kind_in(thing.store, thing.store->find(world, thing.id));
}

bool thing_describe(Describer *describer, ThingId thing, Section *section)
{
    const World *world = describer->world;
    const void *found = thing.store->find(world, thing.id);
    *section = section_of(kind_in(thing.store, found));
    section->name = thing.store->identity != NULL ? *thing_identity(world, thing).name : 0;
    section_mark_all(section, true);
    describer_forget_texts(describer);
    describer->id = thing.id;
    describer->name = NULL;
    const bool is_needed = section->kind->describe(describer, found, section);
    if (describer->name == NULL) {
        describer->name = world_name(world, section->name);
    }
    return is_needed;
}

Section usual_section(const Describer *describer, const Section *section)
{
    Section usual = section_of(section->kind);
    if (section->kind->adjust_defaults != NULL) {
        section->kind->adjust_defaults(describer, section, usual.record);
    }
    return usual;
}

bool thing_set(World *world, ThingId thing, const Key *key, const char *value, Message *error)
{
    Describer describer = describer_of(world, TO_EDIT);
    Builder builder = builder_of(world, error);
    Section section;
    thing_describe(&describer, thing, &section);
    builder.replaces = thing.id;
    if (key->referent == REFERS_TO_BODY || key->referent == REFERS_TO_SIGNAL) {
        memset(section.record + key->field.offset, 0, sizeof(Reference));
    }
    bool is_sound = key->before_edit == NULL || key->before_edit(&builder, &section, value);
    if (value[0] == '\0' && key->can_be_empty) {
        const Section usual = usual_section(&describer, &section);
        field_copy(&key->field, section.record, usual.record);
    } else {
        is_sound = is_sound && section_set(&section, key, value, error);
    }
    is_sound = is_sound && section.kind->build(&builder, &section);
    builder_free(&builder);
    describer_free(&describer);
    return is_sound;
}

bool things_add(World *world, Section section, BodyId a, BodyId b, ThingId *added, Message *error)
{
    Builder builder = builder_of(world, error);
    builder.a = a;
    builder.b = b;
    const bool is_built = section.kind->build(&builder, &section);
    *added = (ThingId){section.kind->store, builder.built};
    builder_free(&builder);
    return is_built;
}

static bool rename_in_texts(World *world, ThingId thing, const char *name, Message *error)
{
    NewNames names = {.roster.world = world};
    *ARRAY_ADD(names) = (NewName){.thing = thing};
    message_set(&names.items[0].name, "%s", name);
    bool is_sound = true;
    for (int32_t i = 0; i < world->devices.count && is_sound; i++) {
        DeviceSlot *device = &world->devices.items[i];
        const Kind *kind = kind_in(&device_store, device);
        is_sound = kind->follow_rename == NULL || kind->follow_rename(world, device, &names, error);
    }
    new_names_free(&names);
    return is_sound;
}

bool thing_rename(World *world, ThingId thing, const char *name, Message *error)
{
    if (!check_thing_name(name, error)) {
        return false;
    }
    if (kind_is_signal(thing_kind(world, thing)) &&
        (name[0] == '\0' || strchr(name, ',') != NULL)) {
        return message_set(error, "a signal needs a name, with no comma in it");
    }
    if (name[0] != '\0' && !rename_in_texts(world, thing, name, error)) {
        return false;
    }
    int32_t *own = thing_identity(world, thing).name;
    *own = 0;
    if (name[0] != '\0' && name_is_taken(world, name)) {
        return message_set(error, "something else has that name");
    }
    *own = world_store_name(world, name);
    return true;
}

void thing_move(World *world, ThingId thing, const Movement *movement)
{
    const Kind *kind = thing_kind(world, thing);
    if (thing.store->move != NULL) {
        thing.store->move(world, thing.id, movement);
    }
    if (kind->after_move != NULL) {
        kind->after_move(devices_find(&world->devices, thing.id), movement);
    }
}

ThingId thing_paste(World *world, const World *from, ThingId thing)
{
    const Kind *kind = thing_kind(from, thing);
    if (kind->paste != NULL) {
        return (ThingId){thing.store, kind->paste(world, from, thing.store->find(from, thing.id))};
    }
    Describer describer = describer_of(from, TO_EDIT);
    Section section;
    Message error;
    thing_describe(&describer, thing, &section);
    section.name = 0;
    ThingId copy;
    things_add(world, section, NO_BODY, NO_BODY, &copy, &error);
    describer_free(&describer);
    return copy;
}

bool things_find(const World *world, const char *name, ThingId *found)
{
    TextMatch best = TEXT_DIFFERS;
    FOR_EACH_THING (walk, world) {
        const TextMatch match =
            text_match(world_name(world, *thing_identity(world, walk.thing).name), name);
        if (match > best) {
            best = match;
            *found = walk.thing;
        }
    }
    return best != TEXT_DIFFERS;
}

bool name_is_taken(const World *world, const char *name)
{
    ThingId unused;
    return things_find(world, name, &unused);
}

Message free_name(const World *world, const World *other, const Kind *kind)
{
    Names taken = {0};
    const World *const worlds[] = {world, other};
    for (int32_t i = 0; i < COUNT_OF(worlds); i++) {
        FOR_EACH_THING (walk, worlds[i]) {
            names_add(&taken, world_name(worlds[i], *thing_identity(worlds[i], walk.thing).name),
                      0);
        }
    }
    Message name;
    message_set(&name, "%s", kind->first_name != NULL ? kind->first_name : "");
    for (int32_t number = 1; name.text[0] == '\0' || names_find(&taken, name.text) != NULL;
         number++) {
        message_set(&name, "%s%d", kind->name, number);
    }
    names_free(&taken);
    return name;
}

void thing_ensure_name(World *world, ThingId thing)
{
    if (*thing_identity(world, thing).name == 0) {
        const Message name = free_name(world, world, thing_kind(world, thing));
        *thing_identity(world, thing).name = world_store_name(world, name.text);
    }
}

bool check_thing_name(const char *name, Message *error)
{
    return strchr(name, '[') == NULL ? check_heading_name(name, error)
                                     : message_set(error, "a name has no brackets");
}
