#include "settings/world_keys.h"

#include "draw/palette.h"

#include <string.h>

static const char *const walls_names[] = {"box", "floor", "none", "cup", NULL};
static const char *const rules_names[] = {"exact", "swap", "axis", NULL};

#define AT(member) offsetof(WorldSection, def.member)

const Field world_keys[] = {
    {"format", FIELD_INT, offsetof(WorldSection, format), 1, SCENE_FORMAT, NULL},
    {"width", FIELD_FLOAT, AT(width), 0.1, 100000, NULL},
    {"height", FIELD_FLOAT, AT(height), 0.1, 100000, NULL},
    {"gravity", FIELD_FLOAT, AT(gravity), -1000, 1000, NULL},
    {"tilt", FIELD_FLOAT, AT(tilt), -1000, 1000, NULL},
    {"wind", FIELD_FLOAT, AT(wind), -1000, 1000, NULL},
    {"turbulence", FIELD_FLOAT, AT(turbulence), 0, 1000, NULL},
    {"drag", FIELD_FLOAT, AT(drag), 0, 100, NULL},
    {"walls", FIELD_CHOICE, AT(walls), 0, 0, walls_names},
    {"bounce", FIELD_FLOAT, AT(bounce), 0, 1, NULL},
    {"friction", FIELD_FLOAT, AT(friction), 0, 100, NULL},
    {"rolling", FIELD_FLOAT, AT(rolling), 0, 1000, NULL},
    {"cloth", FIELD_FLOAT, AT(cloth), 0, 1000, NULL},
    {"rate", FIELD_INT, AT(rate), 1, 10000, NULL},
    {"sleep", FIELD_BOOL, AT(sleep), 0, 0, NULL},
    {"rules", FIELD_CHOICE, AT(rules), 0, 0, rules_names},
    {"drop", FIELD_FLOAT, AT(drop), 0, 10000, NULL},
    {"air", FIELD_FLOAT, AT(air), COLDEST, HOTTEST, NULL},
    {"palette", FIELD_CHOICE, AT(palette), 0, 0, palette_names},
    {0},
};

#define FLAME(name, member, high)                                                                  \
    {                                                                                              \
        name, FIELD_FLOAT, offsetof(FireDef, member), 0, high, NULL                                \
    }

const Field flame_keys[] = {
    FLAME("fuel", fuel, 2),
    FLAME("bed", bed_width, 10),
    FLAME("rise", rise, 5),
    FLAME("buoyancy", buoyancy, 20),
    FLAME("gusts", gusts, 20),
    FLAME("swirl", swirl, 20),
    FLAME("cooling", cooling, 20),
    FLAME("patchiness", patchiness, 20),
    FLAME("fading", fading, 20),
    FLAME("ceiling", ceiling, 1),
    FLAME("tongues", bumps.x, 100),
    FLAME("ripples", bumps.y, 100),
    FLAME("lift", lift, 1000),
    {"falls", FIELD_BOOL, offsetof(FireDef, falls), 0, 0, NULL},
    {0},
};

static bool set_key(const Field *keys, const char *key, const char *value, void *record,
                    uint32_t *given, Message *error)
{
    const Field *field = field_find(keys, key);
    if (field == NULL) {
        message_set(error, "unknown key '%.60s'", key);
        return field_suggest(keys, key, error);
    }
    *given |= 1U << (field - keys);
    return field_parse(field, value, record, error);
}

void override_split(const Override *override, Message *name, Message *key)
{
    message_set(name, "%.*s", override->length, override->path);
    char *dot = strrchr(name->text, '.');
    message_set(key, "%s", dot != NULL ? dot + 1 : name->text);
    *(dot != NULL ? dot : name->text) = '\0';
}

bool overrides_add(Overrides *overrides, const char *path, const char *value, Message *error)
{
    const Override override = {path, value, (int32_t)strcspn(path, "=")};
    Message name;
    Message key;
    override_split(&override, &name, &key);
    if (name.text[0] == '\0' || text_matches(name.text, "world")) {
        return set_key(world_keys, key.text, value, &overrides->values, &overrides->given, error);
    }
    if (text_matches(name.text, "flame")) {
        return set_key(flame_keys, key.text, value, &overrides->flame, &overrides->flame_given,
                       error);
    }
    if (overrides->named_count == MOST_OVERRIDES) {
        return message_set(error, "at most %d keys of named sections can be set", MOST_OVERRIDES);
    }
    overrides->named[overrides->named_count++] = override;
    return true;
}

void overrides_apply_to_flame(const Overrides *overrides, FireDef *def)
{
    for (const Field *field = flame_keys; field->name != NULL; field++) {
        if (overrides->flame_given & 1U << (field - flame_keys)) {
            field_copy(field, def, &overrides->flame);
        }
    }
}

void overrides_apply(const Overrides *overrides, WorldDef *def)
{
    WorldSection section = {.def = *def};
    for (const Field *field = world_keys; field->name != NULL; field++) {
        if (overrides->given & 1U << (field - world_keys)) {
            field_copy(field, &section, &overrides->values);
        }
    }
    *def = section.def;
}
