#include "editor/importing.h"

#include "core/matter/table.h"
#include "editor/body_table.h"
#include "editor/namer.h"
#include "editor/snapshots.h"

/* What becomes of the name of a group or a material that is imported. */
typedef struct Rename {
    const char *new_name; /* NULL while it keeps its own */
    int32_t stored;       /* that, as the world has stored it */
    int32_t size, copied; /* bodies of a group */
} Rename;

typedef struct Renames {
    ARRAY(Rename);
    Names by_name;
    Namer namer; /* it owns all the texts */
} Renames;

static Rename *entry_for(Renames *renames, const char *name)
{
    const Name *known = names_find(&renames->by_name, name);
    if (known != NULL) {
        return &renames->items[known->number];
    }
    names_add(&renames->by_name, namer_keep(&renames->namer, name), renames->count);
    Rename *entry = ARRAY_ADD(*renames);
    *entry = (Rename){0};
    return entry;
}

static const char *new_name_for(Renames *renames, const char *name)
{
    const char *new_name = entry_for(renames, name)->new_name;
    return new_name != NULL ? new_name : name;
}

static void reserve_groups(Namer *namer, const World *world)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (world_body(world, id)->group != 0) {
            namer_reserve(namer, world_name(world, world_body(world, id)->group));
        }
    }
}

static void rename_groups(World *from, const World *world, const Selection *copied,
                          Renames *renames)
{
    Namer own = {0};
    reserve_groups(&own, world);
    reserve_groups(&renames->namer, world);
    reserve_groups(&renames->namer, from);
    BodyId *selected = table_of_selected(from, copied != NULL ? copied : &(Selection){0});
    FOR_EACH_BODY (id, &from->bodies) {
        Rename *entry = entry_for(renames, world_name(from, world_body(from, id)->group));
        entry->size++;
        entry->copied += look_up(selected, id) != NO_BODY;
    }
    FOR_EACH_BODY (id, &from->bodies) {
        const char *name = world_name(from, world_body(from, id)->group);
        Rename *entry = entry_for(renames, name);
        if (entry->new_name == NULL && names_find(&own.taken, name) != NULL &&
            (copied == NULL || (entry->size > 1 && entry->copied == entry->size))) {
            entry->new_name = namer_claim(&renames->namer, name);
            entry->stored = world_store_name(from, entry->new_name);
        }
        if (entry->stored != 0) {
            world_edit(from, id)->group = entry->stored;
        }
    }
    free(selected);
    namer_free(&own);
}

/* A trial with the world's table tells which names they would get. */
static void rename_materials(World *from, const World *world, Renames *renames)
{
    World trial = {0};
    ARRAY_COPY(trial.matter.materials, world->matter.materials);
    for (int32_t row = NO_MATERIAL + 1; row < from->matter.materials.count; row++) {
        const int32_t like = material_like(&trial, from, row);
        const char *name = world_material(&trial, like)->name;
        Material *own = &from->matter.materials.items[row];
        if (like != NO_MATERIAL && !text_matches(name, own->name)) {
            entry_for(renames, own->name)->new_name = namer_keep(&renames->namer, name);
            memcpy(own->name, name, strlen(name) + 1);
        }
    }
    ARRAY_FREE(trial.matter.materials);
}

/* `before` still has the old names. */
static void follow_in_key(World *from, const World *before, ThingId device, const Key *key,
                          Renames *renames)
{
    Describer describer = describer_of(before, TO_SHOW);
    Section section;
    Message text = {""};
    bool is_changed = false;
    thing_describe(&describer, device, &section);
    const char *list = *(const char *const *)(const void *)(section.record + key->field.offset);
    while (list != NULL && *list != '\0') {
        const Message name = name_list_next(&list);
        const char *new_name = new_name_for(renames, name.text);
        is_changed |= new_name != name.text;
        name_list_add(&text, new_name);
    }
    describer_free(&describer);
    if (is_changed) {
        Message unused;
        thing_set(from, device, key, text.text, &unused);
    }
}

void import_prepare(World *from, const World *world, const Selection *copied)
{
    static const char *const naming_keys[] = {"group", "what", "parts"};
    Renames renames = {0};
    World before = copy_of_world(from);
    rename_groups(from, world, copied, &renames);
    rename_materials(from, world, &renames);
    for (int32_t i = 0; i < from->devices.count; i++) {
        const ThingId device = {&device_store, from->devices.items[i].device.id};
        for (int32_t k = 0; k < COUNT_OF(naming_keys) && thing_exists(from, device); k++) {
            const Key *key = kind_key(thing_kind(from, device), naming_keys[k], NULL);
            if (key != NULL) {
                follow_in_key(from, &before, device, key, &renames);
            }
        }
    }
    world_free(&before);
    namer_free(&renames.namer);
    names_free(&renames.by_name);
    ARRAY_FREE(renames);
}
