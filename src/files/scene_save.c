/* Writes a world as a scene file, leaving out what is as the defaults have it. */
#include "files/atomic_file.h"
#include "files/scene_file.h"
#include "files/scene_items.h"
#include "files/scene_materials.h"

#include <errno.h>
#include <strings.h>

/* How the joints hold one body. */
typedef struct Ties {
    const Joint *pivot; /* a plain rod to the world, which the body's own section can say */
    bool needs_name;
} Ties;

typedef struct Saving {
    FILE *file;
    const World *world;
    Ties *ties;     /* by body number */
    Message prefix; /* of the names that are made up for the joints' sake */
} Saving;

/* With NULL for `defaults`, every key is written. */
static void write_section(FILE *file, SectionKind kind, const char *name, const void *record,
                          const void *defaults)
{
    fprintf(file, "%s[%s%s%s]\n", kind == SECTION_WORLD ? "" : "\n", section_names[kind].name,
            name[0] != '\0' ? " " : "", name);
    for (const Field *field = section_keys[kind]; field->name != NULL; field++) {
        if (defaults == NULL || !field_is_same(field, record, defaults)) {
            Message value;
            fprintf(file, "%s = %s\n", field->name, field_format(field, record, &value));
        }
    }
}

static void write_item(FILE *file, const World *world, const Item *item, const char *name)
{
    Item defaults = item_defaults((SectionKind)item->kind);
    if (item->kind < SECTION_LIQUID && item->thing.body.material != NO_MATERIAL) {
        Body made = item->thing.body;
        made.turns = true;
        world_make_of(world, &made, made.material);
        defaults.thing.body.friction = made.friction;
        defaults.thing.body.bounce = made.bounce;
        defaults.thing.body.color = made.color;
        defaults.thing.body.turns = made.turns;
        defaults.thing.rate = defaults.thing.spread = NAN; /* they differ for liquids */
    }
    write_section(file, (SectionKind)item->kind, name, item, &defaults);
}

static Item item_of_body(const World *world, SectionKind kind, const Body *body)
{
    Item item = item_defaults(kind);
    item.thing.body = *body;
    item.thing.body.glyph =
        body->glyph == GLYPH_HIDDEN ? 0 : body->glyph; /* no scene will draw it */
    item.thing.body.spin = body->turns ? body->spin : 0;
    item.thing.width = 2 * (body->shape == SHAPE_WALL ? body->radius : body->half.x);
    item.thing.height = 2 * body->half.y;
    item.thing.angle = degrees_of(body_angle(body));
    if (body->material != NO_MATERIAL || body->heat < 0 || body->heat > 1) {
        const Material *material = world_material(world, body->material);
        const bool is_usual = body->heat == material_first_heat(material, world->def.air) &&
                              body->material != NO_MATERIAL;
        item.thing.material = body->material != NO_MATERIAL ? material->name : NULL;
        item.thing.temperature = is_usual ? NAN : savable_temperature(body->heat);
        item.thing.body.heat = 0;
    }
    item.thing.group = body->group != 0 ? world_name(world, body->group) : NULL;
    return item;
}

static const char *name_of(const Saving *saving, BodyId id, Message *made_up)
{
    const int32_t name = world_body(saving->world, id)->name;
    if (name != 0 || !saving->ties[body_number(id)].needs_name) {
        return world_name(saving->world, name);
    }
    message_set(made_up, "%s%d", saving->prefix.text, body_number(id));
    return made_up->text;
}

/* The caller frees it. */
static char *format_points(const Outlines *outlines, const Outline *outline)
{
    ARRAY(char) text = {0};
    for (int32_t i = 0; i < 2 * outline->point_count; i++) {
        const Vec2 point = outlines->points.items[outline->first_point + i / 2];
        Message number;
        field_format_float(i % 2 == 0 ? point.x : point.y, &number);
        ARRAY_RESERVE(text, text.count + (int32_t)strlen(number.text) + 3);
        text.count += snprintf(text.items + text.count, (size_t)(text.capacity - text.count),
                               "%s%s", i == 0 ? "" : (i % 2 == 0 ? ", " : " "), number.text);
    }
    return text.items;
}

static void write_body(const Saving *saving, BodyId id)
{
    static const SectionKind kinds[] = {[SHAPE_BALL] = SECTION_BALL,
                                        [SHAPE_BOX] = SECTION_BOX,
                                        [SHAPE_POLYGON] = SECTION_POLYGON,
                                        [SHAPE_WALL] = SECTION_WALL};
    const Outlines *outlines = &saving->world->bodies.outlines;
    const Body *body = world_body(saving->world, id);
    const Joint *pivot = saving->ties[body_number(id)].pivot;
    char *points = body->shape == SHAPE_POLYGON
                       ? format_points(outlines, &outlines->items[body->outline])
                       : NULL;
    Item item = item_of_body(saving->world, kinds[body->shape], body);
    item.thing.points = points;
    if (pivot != NULL) {
        item.thing.pivot = pivot->anchor_b;
        item.thing.rod = pivot->length;
    }
    Message name;
    write_item(saving->file, saving->world, &item, name_of(saving, id, &name));
    free(points);
}

static void write_joint(const Saving *saving, const Joint *joint)
{
    Message names[2];
    Item item = item_of_joint(saving->world, joint);
    item.link.a = name_of(saving, joint->a, &names[0]);
    item.link.b = joint->b != NO_BODY ? name_of(saving, joint->b, &names[1]) : NULL;
    write_item(saving->file, saving->world, &item, world_name(saving->world, joint->name));
}

static bool is_saved(const World *world, const Joint *joint)
{
    return joint->kind != JOINT_GRAB && joint_holds(&world->bodies, joint);
}

static bool is_plain_pivot(const World *world, const Joint *joint)
{
    return joint->kind == JOINT_ROD && joint->b == NO_BODY && vec_length(joint->anchor_a) == 0 &&
           joint->length >= 1e-6F && joint->length <= 1e6F && joint->name == 0 &&
           joint->breaks == 0 && joint->material == NO_MATERIAL && !joint->hidden &&
           joint->thickness == 0 && joint->color == BODY_ANY_COLOR &&
           world_body(world, joint->a)->shape != SHAPE_WALL;
}

static void find_ties(Saving *saving)
{
    const World *world = saving->world;
    for (int32_t i = 0; i < world->joints.count; i++) {
        const Joint *joint = &world->joints.items[i];
        if (!is_saved(world, joint)) {
            continue;
        }
        Ties *ties = &saving->ties[body_number(joint->a)];
        if (ties->pivot == NULL && is_plain_pivot(world, joint)) {
            ties->pivot = joint;
        } else {
            ties->needs_name = true;
            saving->ties[body_number(joint->b != NO_BODY ? joint->b : joint->a)].needs_name = true;
        }
    }
}

/* "part 7", or after a user's own "part 7" or "part3 7", "part4 7". */
static void choose_prefix(Saving *saving)
{
    const World *world = saving->world;
    int64_t series = 0;
    for (int32_t name = 0; name < world->names.count;
         name += (int32_t)strlen(world_name(world, name)) + 1) {
        const char *text = world_name(world, name);
        const int64_t used = strncasecmp(text, "part", 4) == 0
                                 ? (text[4] == ' ' ? 0 : strtoll(text + 4, NULL, 10))
                                 : -1;
        series = used >= series && used < INT32_MAX ? used + 1 : series;
    }
    message_set(&saving->prefix, "part%.0d ", (int)series);
}

static void write_bodies_and_joints(FILE *file, const World *world)
{
    Saving saving = {.file = file,
                     .world = world,
                     .ties = memory_zeroed((size_t)world->bodies.count, sizeof(Ties))};
    find_ties(&saving);
    choose_prefix(&saving);
    FOR_EACH_BODY (id, &world->bodies) {
        write_body(&saving, id);
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        const Joint *joint = &world->joints.items[i];
        if (is_saved(world, joint) && saving.ties[body_number(joint->a)].pivot != joint) {
            write_joint(&saving, joint);
        }
    }
    free(saving.ties);
}

static void write_materials(FILE *file, const World *world)
{
    for (int32_t row = NO_MATERIAL + 1; row < world->matter.materials.count; row++) {
        Item defaults;
        const Item item = item_of_material(world, row, &defaults);
        bool differs = false;
        for (const Field *key = section_keys[SECTION_MATERIAL]; key->name != NULL; key++) {
            differs |= !field_is_same(key, &item, &defaults);
        }
        if (differs) {
            write_section(file, SECTION_MATERIAL, item.recipe.row.name, &item, &defaults);
        }
    }
}

static void write_liquids(FILE *file, const World *world)
{
    for (const Drain *drain = world->drains.items;
         drain < world->drains.items + world->drains.count; drain++) {
        const Thing thing = {
            .body.position = drain->position, .width = drain->size.x, .height = drain->size.y};
        write_item(file, world, &(Item){.kind = SECTION_DRAIN, .thing = thing},
                   world_name(world, drain->name));
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Item item = item_of_drop(world, &world->liquid.drops.items[i]);
        write_item(file, world, &item, "");
    }
}

static void write_world(FILE *file, const void *content)
{
    const World *world = content;
    WorldSection settings = {SCENE_FORMAT, world->def};
    settings.def.drop = world->liquid.drops.count > 0 ? world_drop_spacing(world) : world->def.drop;
    write_section(file, SECTION_WORLD, "", &settings, NULL);
    write_section(file, SECTION_FLAME, "", &world->fire.def, NULL);
    write_materials(file, world);
    write_bodies_and_joints(file, world);
    for (int32_t i = 0; i < world->emitters.count; i++) {
        const Emitter *emitter = &world->emitters.items[i];
        Item item = item_of_body(world, SECTION_EMITTER, &emitter->ball);
        item.thing.emits = emitter->emits != EMIT_BALLS && emitter->emits != EMIT_LIQUID
                               ? emission_names[emitter->emits].name
                               : NULL;
        item.thing.rate = emitter->rate;
        item.thing.spread = emitter->spread;
        item.thing.width = emitter->width;
        item.thing.due = emitter->due;
        write_item(file, world, &item, world_name(world, emitter->ball.name));
    }
    for (int32_t i = 0; i < world->burners.count; i++) {
        const Burner *burner = &world->burners.items[i];
        const Body place = {
            .position = burner->position, .heat = burner->heat, .life = burner->life};
        write_item(file, world,
                   &(Item){.kind = SECTION_FIRE, .thing = {.body = place, .width = burner->width}},
                   world_name(world, burner->name));
    }
    write_liquids(file, world);
}

bool scene_file_save(const char *path, const World *world, Message *error)
{
    return atomic_file_write(path, write_world, world, world->effort.interrupt) ||
           message_set(error, "cannot save to %.600s: %s", path, strerror(errno));
}
