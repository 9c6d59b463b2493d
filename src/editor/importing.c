#include "editor/importing.h"

#include "core/matter/table.h"
#include "editor/body_table.h"
#include "editor/namer.h"
#include "editor/snapshots.h"

/* A group or a material of the world that is imported from. */
typedef struct Label {
    const char *new_name; /* NULL while it keeps its own */
    int32_t stored;       /* that, as the world has stored it */
    int32_t size, copied; /* bodies of a group */
} Label;

typedef struct Labels {
    ARRAY(Label);
    Names by_name;
    Namer namer; /* it owns all the texts */
} Labels;

static Label *label_for(Labels *labels, const char *name)
{
    const Name *known = names_find(&labels->by_name, name);
    if (known != NULL) {
        return &labels->items[known->number];
    }
    names_add(&labels->by_name, namer_keep(&labels->namer, name), labels->count);
    Label *label = ARRAY_ADD(*labels);
    *label = (Label){0};
    return label;
}

static const char *new_name_for(Labels *labels, const char *name)
{
    const char *new_name = label_for(labels, name)->new_name;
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

static void rename_groups(World *from, const World *world, const Selection *copied, Labels *labels)
{
    Namer own = {0};
    reserve_groups(&own, world);
    reserve_groups(&labels->namer, world);
    reserve_groups(&labels->namer, from);
    BodyId *selected = table_of_selected(from, copied != NULL ? copied : &(Selection){0});
    FOR_EACH_BODY (id, &from->bodies) {
        Label *label = label_for(labels, world_name(from, world_body(from, id)->group));
        label->size++;
        label->copied += look_up(selected, id) != NO_BODY;
    }
    FOR_EACH_BODY (id, &from->bodies) {
        const char *name = world_name(from, world_body(from, id)->group);
        Label *label = label_for(labels, name);
        if (label->new_name == NULL && names_find(&own.taken, name) != NULL &&
            (copied == NULL || (label->size > 1 && label->copied == label->size))) {
            label->new_name = namer_claim(&labels->namer, name);
            label->stored = world_store_name(from, label->new_name);
        }
        if (label->stored != 0) {
            world_edit(from, id)->group = label->stored;
        }
    }
    free(selected);
    namer_free(&own);
}

/* A trial with the world's table tells which names they would get. */
static void rename_materials(World *from, const World *world, Labels *labels)
{
    World trial = {0};
    ARRAY_COPY(trial.matter.materials, world->matter.materials);
    for (int32_t row = NO_MATERIAL + 1; row < from->matter.materials.count; row++) {
        const int32_t like = material_like(&trial, from, row);
        const char *name = world_material(&trial, like)->name;
        Material *own = &from->matter.materials.items[row];
        if (like != NO_MATERIAL && !text_matches(name, own->name)) {
            label_for(labels, own->name)->new_name = namer_keep(&labels->namer, name);
            memcpy(own->name, name, strlen(name) + 1);
        }
    }
    ARRAY_FREE(trial.matter.materials);
}

/* `before` still has the old names. */
static void follow_in_key(World *from, const World *before, ThingId device, const Key *key,
                          Labels *labels)
{
    Describer describer = describer_of(before, TO_SHOW);
    Section section;
    Message text = {""};
    bool is_changed = false;
    thing_describe(&describer, device, &section);
    const char *list = *(const char *const *)(const void *)(section.record + key->field.offset);
    while (list != NULL && *list != '\0') {
        const Message name = name_list_next(&list);
        const char *new_name = new_name_for(labels, name.text);
        is_changed |= new_name != name.text;
        message_add(&text, "%s%s", text.text[0] != '\0' ? ", " : "", new_name);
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
    Labels labels = {0};
    World before = copy_of_world(from);
    rename_groups(from, world, copied, &labels);
    rename_materials(from, world, &labels);
    for (int32_t i = 0; i < from->devices.count; i++) {
        const ThingId device = {&device_store, from->devices.items[i].device.id};
        for (int32_t k = 0; k < COUNT_OF(naming_keys) && thing_exists(from, device); k++) {
            const Key *key = kind_key(thing_kind(from, device), naming_keys[k], NULL);
            if (key != NULL) {
                follow_in_key(from, &before, device, key, &labels);
            }
        }
    }
    world_free(&before);
    namer_free(&labels.namer);
    names_free(&labels.by_name);
    ARRAY_FREE(labels);
}
