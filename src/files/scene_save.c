/* Writes a world as a scene file, leaving out what is as the defaults have it. */
#include "draw/view.h"
#include "files/atomic_file.h"
#include "files/scene_file.h"
#include "files/sections.h"

#include <errno.h>

/* With NULL for `defaults`, every key is written. */
static void write_section(FILE *file, SectionKind kind, const char *name, const void *record,
                          const void *defaults)
{
    fprintf(file, "%s[%s%s%s]\n", kind == SECTION_WORLD ? "" : "\n", section_names[kind].name,
            name[0] != '\0' ? " " : "", name);
    for (const Field *field = section_keys[kind]; field->name != NULL; field++) {
        if (defaults == NULL || !field_is_same(field, record, defaults)) {
            Message value;
            field_format(field, record, &value);
            fprintf(file, "%s = %s\n", field->name, value.text);
        }
    }
}

static void write_item(FILE *file, const World *world, const Item *item)
{
    const Item defaults = item_defaults((SectionKind)item->kind);
    write_section(file, (SectionKind)item->kind, world_name(world, item->body.name), item,
                  &defaults);
}

static Item item_of_body(const Body *body, const Tether *tether)
{
    static const SectionKind kinds[] = {
        [SHAPE_BALL] = SECTION_BALL, [SHAPE_BOX] = SECTION_BOX, [SHAPE_WALL] = SECTION_WALL};
    Item item = item_defaults(kinds[body->shape]);
    item.body = *body;
    item.body.glyph = body->glyph == GLYPH_HIDDEN ? 0 : body->glyph; /* no scene will draw it */
    item.width = 2 * (body->shape == SHAPE_WALL ? body->radius : body->half.x);
    item.height = 2 * body->half.y;
    if (tether != NULL) {
        item.pivot = tether->pivot;
        item.rod = tether->length;
    }
    return item;
}

static void write_bodies(FILE *file, const World *world)
{
    int32_t *tether_of = memory_zeroed((size_t)world->bodies.count, sizeof *tether_of); /* from 1 */
    for (int32_t i = 0; i < world->tethers.count; i++) {
        tether_of[world->tethers.items[i].body] = i + 1;
    }
    for (BodyId id = 0; id < world->bodies.count; id++) {
        if (world_has(world, id)) {
            const Item item =
                item_of_body(world_body(world, id),
                             tether_of[id] > 0 ? &world->tethers.items[tether_of[id] - 1] : NULL);
            write_item(file, world, &item);
        }
    }
    free(tether_of);
}

static void write_world(FILE *file, const void *content)
{
    const World *world = content;
    write_section(file, SECTION_WORLD, "", &(WorldSection){SCENE_FORMAT, world->def}, NULL);
    write_section(file, SECTION_FLAME, "", &world->fire.def, NULL);
    write_bodies(file, world);
    for (int32_t i = 0; i < world->emitters.count; i++) {
        const Emitter *emitter = &world->emitters.items[i];
        write_item(file, world,
                   &(Item){.kind = SECTION_EMITTER,
                           .body = emitter->ball,
                           .emits = emitter->emits,
                           .rate = emitter->rate,
                           .spread = emitter->spread,
                           .width = emitter->width,
                           .due = emitter->due});
    }
    for (int32_t i = 0; i < world->burners.count; i++) {
        const Burner *burner = &world->burners.items[i];
        const Body place = {.position = burner->position,
                            .heat = burner->heat,
                            .life = burner->life,
                            .name = burner->name};
        write_item(file, world,
                   &(Item){.kind = SECTION_FIRE, .body = place, .width = burner->width});
    }
}

bool scene_file_save(const char *path, const World *world, Message *error)
{
    return atomic_file_write(path, write_world, world, world->interrupt) ||
           message_set(error, "cannot save to %.600s: %s", path, strerror(errno));
}
