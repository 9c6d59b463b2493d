#include "settings/world_keys.h"

#include "draw/palette.h"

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

bool overrides_add(Overrides *overrides, const char *key, const char *value, Message *error)
{
    const Field *field = field_find(world_keys, key);
    if (field == NULL) {
        message_set(error, "unknown key '%.60s'", key);
        return field_suggest(world_keys, key, error);
    }
    overrides->given |= 1U << (field - world_keys);
    return field_parse(field, value, &overrides->values, error);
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
