#include "format/world_check.h"

#include "format/scene_materials.h"
#include "format/scene_outlines.h"
#include "format/things.h"

/* What a key of one kind of section may be, in a form that is quick to test. */
typedef struct Limit {
    const Field *key;
    float low, high; /* of a FIELD_FLOAT */
    uint32_t usual;  /* the bits of its default */
} Limit;

/* Of the keys that only an edit can take out of their range. */
typedef struct Watchlist {
    bool is_ready;
    Limit limits[MOST_KEYS];
    int32_t count;
} Watchlist;

typedef struct Inspection {
    const World *world;
    Watchlist watchlists[SECTION_KINDS];
    Names names;
    int32_t last_group; /* which has passed; neighbours often share one */
    Message *error;
} Inspection;

static bool refuse(const Field *key, const void *record, Message *error)
{
    Message text;
    const char *value = field_format(key, record, &text);
    return key->type == FIELD_FLOAT || key->type == FIELD_INT
               ? message_set(error, "%s must be from %g to %g, not %s", key->name, key->low,
                             key->high, value)
               : message_set(error, "%s cannot be %s", key->name, value);
}

static bool check_settings(const Field *keys, const void *record, Message *error)
{
    for (const Field *key = keys; key->name != NULL; key++) {
        if (!field_is_in_range(key, record)) {
            return refuse(key, record, error);
        }
    }
    return true;
}

/* Numbers, colours and glyphs all take four bytes. */
static uint32_t bits_of(const Field *key, const Item *item)
{
    uint32_t bits = 0;
    memcpy(&bits, (const char *)item + key->offset, sizeof bits);
    return bits;
}

static void fill_watchlist(Watchlist *list, SectionKind kind)
{
    const Item defaults = item_defaults(kind);
    for (const Field *key = section_keys[kind]; key->name != NULL; key++) {
        const Drift drift = key_drift(kind, key);
        if (key->type != FIELD_TEXT && key->type != FIELD_BOOL && drift != DRIFT_EITHER_WAY) {
            list->limits[list->count++] = (Limit){.key = key,
                                                  .low = drift == DRIFT_DOWN ? 0 : (float)key->low,
                                                  .high = (float)key->high,
                                                  .usual = bits_of(key, &defaults)};
        }
    }
    list->is_ready = true;
}

static bool is_within(const Limit *limit, const Item *item)
{
    if (limit->key->type != FIELD_FLOAT) {
        return field_is_in_range(limit->key, item);
    }
    float value = 0;
    memcpy(&value, (const char *)item + limit->key->offset, sizeof value);
    return value >= limit->low && value <= limit->high;
}

/* A save leaves defaults out, so those need not be in range: many stand for "none". */
static bool check_keys(Inspection *inspection, const Item *item)
{
    Watchlist *list = &inspection->watchlists[item->kind];
    if (!list->is_ready) {
        fill_watchlist(list, (SectionKind)item->kind);
    }
    for (const Limit *limit = list->limits; limit < list->limits + list->count; limit++) {
        if (bits_of(limit->key, item) != limit->usual && !is_within(limit, item)) {
            return refuse(limit->key, item, inspection->error);
        }
    }
    return true;
}

static bool check_own_name(Inspection *inspection, const Item *item)
{
    const char *name = world_name(inspection->world, item->name);
    return item->name == 0 || (check_heading_name(name, inspection->error) &&
                               (names_add(&inspection->names, name, 0) == NULL ||
                                message_set(inspection->error, "the name '%.60s' is taken", name)));
}

/* Of a body, or of what an emitter emits. */
static bool check_body(Inspection *inspection, const Item *item, Use use)
{
    const World *world = inspection->world;
    const Body *body = &item->thing.body;
    if (body->group != inspection->last_group &&
        !check_name(world_name(world, body->group), inspection->error)) {
        return false;
    }
    inspection->last_group = body->group;
    /* It is the run that shapes a shard. */
    return material_suits(world, body->material, use, inspection->error) &&
           (item->kind != SECTION_POLYGON || item->thing.is_shard ||
            outline_check(&world->bodies.outlines, body->outline, inspection->error));
}

static bool check_thing(Inspection *inspection, Ref ref, Census *census)
{
    const World *world = inspection->world;
    const Item item = item_without_points(world, ref);
    census_add(census, item_census(&item), 1);
    if (!check_keys(inspection, &item) || !check_own_name(inspection, &item)) {
        return false;
    }
    switch (ref.family) {
    case FAMILY_BODY:
        return check_body(inspection, &item, USE_FOR_BODY);
    case FAMILY_EMITTER:
        return check_body(inspection, &item,
                          world->emitters.items[ref.index].emits == EMIT_LIQUID ? USE_FOR_DROPS
                                                                                : USE_FOR_BODY);
    case FAMILY_JOINT: {
        const Joint *joint = &world->joints.items[ref.index];
        return link_check(&item.link, joint->a, joint->b, inspection->error) &&
               material_suits(world, joint->material, USE_FOR_BODY, inspection->error);
    }
    default:
        return true;
    }
}

static bool check_things(Inspection *inspection, Census *census)
{
    const World *world = inspection->world;
    for (int32_t family = 0; family < FAMILIES; family++) {
        for (int32_t i = 0, count = family_size(world, (Family)family); i < count; i++) {
            const Ref ref = {(Family)family,
                             family == FAMILY_BODY ? world->bodies.ids.items[i] : i};
            if (thing_exists(world, ref) && !check_thing(inspection, ref, census)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_drops(Inspection *inspection)
{
    const World *world = inspection->world;
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Drop *drop = &world->liquid.drops.items[i];
        if (drop->mass > 0) {
            const Item item = item_of_drop(world, drop);
            if (!check_keys(inspection, &item) ||
                !material_suits(world, drop->material, USE_FOR_DROPS, inspection->error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_materials(Inspection *inspection)
{
    const World *world = inspection->world;
    for (int32_t row = NO_MATERIAL + 1; row < world->matter.materials.count; row++) {
        Item defaults;
        const Item item = item_of_material(world, row, &defaults);
        if (!check_keys(inspection, &item)) {
            return false;
        }
    }
    return true;
}

bool world_check(const World *world, Message *error)
{
    Inspection inspection = {.world = world, .error = error};
    Census census = {.drops = world->liquid.drops.count,
                     .materials = world->matter.materials.count - 1};
    const bool is_whole =
        check_settings(world_keys, &(WorldSection){SCENE_FORMAT, world->def}, error) &&
        check_settings(flame_keys, &world->fire.def, error) && check_things(&inspection, &census) &&
        census_check(&census, error) && check_materials(&inspection) && check_drops(&inspection);
    names_free(&inspection.names);
    return is_whole;
}
