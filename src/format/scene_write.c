/* Writes a world as a scene file, leaving out what is as the defaults have it. */
#include "format/comments.h"
#include "format/scene_materials.h"
#include "format/scene_outlines.h"
#include "format/scene_text.h"
#include "format/things.h"

#include <inttypes.h>

#define SEAL "\n" SCENE_SIGNATURE "%08" PRIx32 "\n"
#define FIRST_HASH 2166136261U /* of FNV-1a */

/* How the joints hold one body. */
typedef struct Ties {
    const Joint *pivot; /* a plain rod to the world, which the body's own section can say */
    bool needs_name;
} Ties;

typedef struct Saving {
    FILE *file;
    const World *world;
    uint32_t hash;  /* of all that it has written */
    Ties *ties;     /* by body number */
    Message prefix; /* of the names that are made up for the joints' sake */
} Saving;

static uint32_t hashed(uint32_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    return hash;
}

static void write_all(Saving *saving, const char *const *texts)
{
    for (; *texts != NULL; texts++) {
        fputs(*texts, saving->file);
        saving->hash = hashed(saving->hash, *texts, strlen(*texts));
    }
}

#define WRITE(saving, ...) write_all(saving, (const char *const[]){__VA_ARGS__, NULL})

/* A run can take a value out of its key's range, and the file must load all the same. So a number
 * in `record` becomes the nearest that is allowed, and NaN is left to the default. */
static void write_section(Saving *saving, SectionKind kind, const char *name, void *record,
                          const void *defaults)
{
    WRITE(saving, kind == SECTION_WORLD ? "[" : "\n[", section_names[kind].name,
          name[0] != '\0' ? " " : "", name, "]\n");
    for (const Field *field = section_keys[kind]; field->name != NULL; field++) {
        if (!field_is_same(field, record, defaults) && field_clamp(field, record)) {
            Message text;
            const char *value = field_format(field, record, &text);
            if (field->type != FIELD_TEXT || value_reads_plainly(value)) {
                WRITE(saving, field->name, " = ", value, "\n");
            } else {
                WRITE(saving, field->name, " := \"", value, "\"\n");
            }
        }
    }
}

static void write_if_changed(Saving *saving, SectionKind kind, const char *name, void *record,
                             const void *defaults)
{
    for (const Field *key = section_keys[kind]; key->name != NULL; key++) {
        if (!field_is_same(key, record, defaults)) {
            write_section(saving, kind, name, record, defaults);
            return;
        }
    }
}

static void write_item(Saving *saving, Item *item, const char *name)
{
    const Item defaults = item_defaults_for(saving->world, item);
    write_section(saving, (SectionKind)item->kind, name, item, &defaults);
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

static void write_body(Saving *saving, BodyId id)
{
    const Joint *pivot = saving->ties[body_number(id)].pivot;
    Item item = item_without_points(saving->world, (Ref){FAMILY_BODY, id});
    if (item.kind == SECTION_POLYGON) {
        item.thing.points =
            outline_readable_text(&saving->world->bodies.outlines, item.thing.body.outline);
    }
    if (pivot != NULL) {
        item.thing.pivot = pivot->anchor_b;
        item.thing.rod = pivot->length;
    }
    Message name;
    write_item(saving, &item, name_of(saving, id, &name));
    item_free(&item);
}

static void write_joint(Saving *saving, const Joint *joint)
{
    Message names[2];
    Item item = item_of_joint(saving->world, joint);
    item.link.a = name_of(saving, joint->a, &names[0]);
    item.link.b = joint->b != NO_BODY ? name_of(saving, joint->b, &names[1]) : NULL;
    write_item(saving, &item, world_name(saving->world, joint->name));
}

static bool is_saved(const World *world, const Joint *joint)
{
    return joint->kind != JOINT_GRAB && joint_holds(&world->bodies, joint);
}

/* Loading would move a body whose own rod is stretched. */
static bool is_plain_pivot(const World *world, const Joint *joint)
{
    const Body *body = world_body(world, joint->a);
    const float misfit = fabsf(vec_distance(body->position, joint->anchor_b) - joint->length);
    return (body->fixed || misfit <= ROD_MISFIT * joint->length) && joint->kind == JOINT_ROD &&
           joint->b == NO_BODY && vec_length(joint->anchor_a) == 0 && joint->length >= 1e-6F &&
           joint->length <= 1e6F && joint->name == 0 && joint->breaks == 0 &&
           joint->material == NO_MATERIAL && !joint->hidden && joint->thickness == 0 &&
           joint->color == BODY_ANY_COLOR && body->shape != SHAPE_WALL;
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
        char start[sizeof "part"] = "";
        memcpy(start, text, strnlen(text, sizeof start - 1));
        const int64_t used =
            text_matches(start, "part") ? (text[4] == ' ' ? 0 : strtoll(text + 4, NULL, 10)) : -1;
        series = used >= series && used < INT32_MAX ? used + 1 : series;
    }
    message_set(&saving->prefix, "part%.0d ", (int)series);
}

static void write_settings(Saving *saving)
{
    const World *world = saving->world;
    const FireDef usual_flame = fire_defaults();
    FireDef flame = world->fire.def;
    WorldSection settings = {SCENE_FORMAT, world->def};
    settings.def.drop = world->liquid.drops.count > 0 ? world_drop_spacing(world) : world->def.drop;
    write_section(saving, SECTION_WORLD, "", &settings, &(WorldSection){1, world_defaults()});
    write_if_changed(saving, SECTION_FLAME, "", &flame, &usual_flame);
    for (int32_t row = NO_MATERIAL + 1; row < world->matter.materials.count; row++) {
        Item defaults;
        Item item = item_of_material(world, row, &defaults);
        write_if_changed(saving, SECTION_MATERIAL, item.recipe.row.name, &item, &defaults);
    }
}

static void write_the_rest(Saving *saving)
{
    const World *world = saving->world;
    Roster roster = {.world = world};
    for (Ref ref = {FAMILY_EMITTER, 0}; ref.family < FAMILIES; ref = (Ref){ref.family + 1, 0}) {
        for (; thing_exists(world, ref); ref.index++) {
            Item item = item_of_thing(world, ref);
            if (ref.family == FAMILY_NOTE) {
                item.remark.is_gone = note_has_lost_body(&roster, &item.remark.note);
            }
            write_item(saving, &item, world_name(world, item.name));
        }
    }
    roster_free(&roster);
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Drop *drop = &world->liquid.drops.items[i];
        if (drop->mass > 0) { /* else it has gone, and only waits to be tidied away */
            Item item = item_of_drop(world, drop);
            write_item(saving, &item, "");
        }
    }
}

void scene_write(FILE *file, const World *world)
{
    Saving saving = {.file = file,
                     .world = world,
                     .hash = FIRST_HASH,
                     .ties = memory_zeroed((size_t)world->bodies.count, sizeof(Ties))};
    find_ties(&saving);
    choose_prefix(&saving);
    write_settings(&saving);
    FOR_EACH_BODY (id, &world->bodies) {
        write_body(&saving, id);
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        const Joint *joint = &world->joints.items[i];
        if (is_saved(world, joint) && saving.ties[body_number(joint->a)].pivot != joint) {
            write_joint(&saving, joint);
        }
    }
    write_the_rest(&saving);
    fprintf(file, SEAL, saving.hash);
    free(saving.ties);
}

bool scene_is_untouched(FILE *file)
{
    Message seal;
    message_set(&seal, SEAL, 0U);
    const long length = (long)strlen(seal.text);
    char bytes[4096];
    uint32_t hash = FIRST_HASH;
    long left = fseek(file, -length, SEEK_END) == 0 ? ftell(file) : -1;
    rewind(file);
    for (size_t count = 1; left > 0 && count > 0; left -= (long)count) {
        count = fread(bytes, 1, left < (long)sizeof bytes ? (size_t)left : sizeof bytes, file);
        hash = hashed(hash, bytes, count);
    }
    message_set(&seal, SEAL, hash);
    return left == 0 && fread(bytes, 1, (size_t)length, file) == (size_t)length &&
           memcmp(bytes, seal.text, (size_t)length) == 0;
}
