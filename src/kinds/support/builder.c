#include "core/devices/emitter.h"
#include "core/matter/table.h"
#include "kinds/kind.h"

enum { SHORTENED_NAME = 26 }; /* columns of a material's name that leave room for a number */

Builder builder_of(World *world, Message *error)
{
    return (Builder){.world = world,
                     .roster.world = world,
                     .error = error,
                     .replaces = NO_THING,
                     .built = NO_THING,
                     .a = NO_BODY,
                     .b = NO_BODY};
}

void builder_free(Builder *builder)
{
    roster_free(&builder->roster);
    names_free(&builder->groups);
    names_free(&builder->origins);
}

bool builder_blame(Builder *builder, const char *text)
{
    builder->culprit = text;
    return false;
}

bool builder_text(Builder *builder, const char *text, int32_t *stored)
{
    if (text != NULL && !check_name(text, builder->error)) {
        return builder_blame(builder, text);
    }
    *stored = text != NULL ? world_store_name(builder->world, text) : 0;
    return true;
}

/* The first spelling stands for all. But a save spells each name in one way, so there Ä and ä are
 * two. */
bool builder_share_name(Builder *builder, Names *known, const char *name, int32_t *stored)
{
    const Name *first = names_find(known, name);
    if (first != NULL &&
        (!builder->is_a_save || text_match(first->text, name) == TEXT_MATCHES_CLOSELY)) {
        *stored = first->number;
        return true;
    }
    const bool is_stored = builder_text(builder, name, stored);
    names_add(known, name, *stored);
    return is_stored;
}

/* Notes a better match among the groups of bodies. */
static void match_group(const World *world, const Body *body, const char *name, TextMatch *best,
                        int32_t *group)
{
    const TextMatch match =
        body->group != 0 ? text_match(world_name(world, body->group), name) : TEXT_DIFFERS;
    if (match > *best) {
        *best = match;
        *group = body->group;
    }
}

int32_t group_find(const World *world, const char *name)
{
    TextMatch best = TEXT_DIFFERS;
    int32_t group = 0;
    for (int32_t i = 0; i < world->bodies.count && best != TEXT_MATCHES_CLOSELY; i++) {
        if (world->bodies.items[i].alive) {
            match_group(world, &world->bodies.items[i], name, &best, &group);
        }
    }
    FOR_EACH_DEVICE (const Emitter, emitter, &world->devices, &emitter_type) {
        match_group(world, &emitter->ball, name, &best, &group);
    }
    return group;
}

int32_t group_named(World *world, const char *name)
{
    const int32_t group = name[0] != '\0' ? group_find(world, name) : 0;
    return group != 0 ? group : world_store_name(world, name);
}

bool builder_group(Builder *builder, const char *name, int32_t *group)
{
    if (name != NULL && builder->sections != NULL) {
        return builder_share_name(builder, &builder->groups, name, group);
    }
    *group = name != NULL ? group_find(builder->world, name) : 0;
    return *group != 0 || builder_text(builder, name, group);
}

bool material_suits(const World *world, int32_t row, Use use, Message *error)
{
    const Material *material = world_material(world, row);
    const int32_t state = material->state;
    if (use == USE_FOR_DROPS && state != STATE_LIQUID) {
        return message_set(error, "%s is no liquid%s", material->name,
                           state == STATE_GRAINS ? "; for a heap of it, use [crowd]" : "");
    }
    if (use == USE_FOR_GAS && row != NO_MATERIAL && state != STATE_GAS) {
        return message_set(error, "%s is no gas", material->name);
    }
    if (use == USE_FOR_BODY && !material_is_solid(material)) {
        return message_set(error, "%s is no solid%s", material->name,
                           state == STATE_LIQUID ? "; for a pool of it, use [liquid]" : "");
    }
    return true;
}

/* Apart from their names, and from the rows that they turn into. From `state` up to `resists`, a
 * Material holds only numbers of four bytes, so there is no padding among them. */
static bool are_alike(Material a, const Material *b)
{
    const size_t first = offsetof(Material, state);
    a.melts_to = b->melts_to;
    a.freezes_to = b->freezes_to;
    a.boils_to = b->boils_to;
    a.burns_to = b->burns_to;
    a.fumes_to = b->fumes_to;
    return a.resists == b->resists && memcmp((const char *)&a + first, (const char *)b + first,
                                             offsetof(Material, resists) - first) == 0;
}

/* Returns the row of a material like this one, and else NO_MATERIAL and a name that is free. One
 * that is built in and unchanged is taken as this world has it. */
static int32_t find_like(const World *world, const Material *wanted, int32_t row, Message *name)
{
    const bool is_usual = row < BUILT_IN_MATERIALS && are_alike(*wanted, &built_in_materials[row]);
    message_set(name, "%s", wanted->name);
    for (int32_t number = 2;; number++) {
        const int32_t found = materials_find(&world->matter.materials, name->text);
        const Material *own = world_material(world, found);
        if (found == NO_MATERIAL || are_alike(*wanted, own) ||
            (is_usual && own->state == wanted->state)) {
            return found;
        }
        message_set(name, "%s-%d", text_fitted(wanted->name, SHORTENED_NAME).text, number);
        if (strlen(name->text) > LONGEST_MATERIAL_NAME) {
            message_set(name, "material-%d", number);
        }
    }
}

/* A new row still has the other world's rows for what it turns into. */
static int32_t find_or_add(World *world, const World *from, int32_t row)
{
    Materials *materials = &world->matter.materials;
    Material material = *world_material(from, row);
    Message name;
    const int32_t found =
        row != NO_MATERIAL ? find_like(world, &material, row, &name) : NO_MATERIAL;
    if (row == NO_MATERIAL || found != NO_MATERIAL || materials->count == MOST_MATERIALS) {
        return found;
    }
    memcpy(material.name, name.text, strlen(name.text) + 1);
    *ARRAY_ADD(*materials) = material;
    return materials->count - 1;
}

int32_t material_like(World *world, const World *from, int32_t row)
{
    Materials *materials = &world->matter.materials;
    const int32_t first_new = materials->count;
    const int32_t found = find_or_add(world, from, row);
    for (int32_t i = first_new; i < materials->count; i++) {
        Material added = materials->items[i];
        int32_t *const products[] = {&added.melts_to, &added.freezes_to, &added.boils_to,
                                     &added.burns_to, &added.fumes_to};
        for (int32_t k = 0; k < COUNT_OF(products); k++) {
            *products[k] = find_or_add(world, from, *products[k]);
        }
        materials->items[i] = added;
    }
    return found;
}

bool builder_material(Builder *builder, const char *name, Use use, int32_t *row)
{
    const Materials *materials = &builder->world->matter.materials;
    const int32_t usual = use == USE_FOR_DROPS ? MATERIAL_WATER : NO_MATERIAL;
    *row = name != NULL ? materials_find(materials, name) : usual;
    if (name != NULL && *row == NO_MATERIAL) {
        const char *names[MOST_MATERIALS] = {NULL};
        for (int32_t i = 1; i < materials->count; i++) {
            names[i - 1] = materials->items[i].name;
        }
        message_set(builder->error, "unknown material '%.60s'", name);
        text_suggest(names, name, builder->error);
        return builder_blame(builder, name);
    }
    return material_suits(builder->world, *row, use, builder->error) ||
           builder_blame(builder, name);
}

bool builder_body(Builder *builder, const char *name, BodyId *id)
{
    if (name == NULL || (*id = roster_body(&builder->roster, name)) != NO_BODY) {
        return true;
    }
    message_set(builder->error, "unknown body '%.60s'", name);
    if (builder->sections == NULL) {
        return false;
    }
    message_add(builder->error, ": no section has that name");
    for (int32_t i = 0; i < builder->section_count; i++) {
        if (text_matches(world_name(builder->world, builder->sections[i].name), name)) {
            message_set(builder->error, "'%.60s' is a [%s], not a ball, box, polygon, wall or arc",
                        name, builder->sections[i].kind->name);
        }
    }
    return builder_blame(builder, name);
}

bool builder_refer_to_body(Builder *builder, Reference *reference)
{
    if (!reference->has_id) {
        reference->id = NO_BODY;
    }
    return builder_body(builder, reference->name, &reference->id);
}

bool builder_refer_to_signal(Builder *builder, Reference *reference)
{
    const char *name = reference->name;
    if (name == NULL || (reference->id = roster_signal(&builder->roster, name)) != 0) {
        return true;
    }
    ARRAY(const char *) names = {0};
    for (int32_t i = 0; i < builder->world->devices.count; i++) {
        const Device *device = &builder->world->devices.items[i].device;
        if (device_is_signal(device) && device->name != 0) {
            *ARRAY_ADD(names) = world_name(builder->world, device->name);
        }
    }
    message_set(builder->error, "unknown signal '%.60s'", name);
    if (strpbrk(name, "<>=!&|:") != NULL) {
        message_add(builder->error,
                    ": give only a name; a [gate] joins signals, and a [meter] compares one");
    } else if (names.count > 0) {
        *ARRAY_ADD(names) = NULL;
        text_suggest(names.items, name, builder->error);
    } else {
        message_add(builder->error,
                    ": a [sensor], [meter], [button], [timer], [gate] or [counter] gives one");
    }
    ARRAY_FREE(names);
    return builder_blame(builder, name);
}
