/* The keys of [world], which --set takes too. */
#ifndef KINETTY_SETTINGS_WORLD_KEYS_H
#define KINETTY_SETTINGS_WORLD_KEYS_H

#include "base/field.h"
#include "core/world_def.h"

enum { SCENE_FORMAT = 2 };
enum { COLDEST = -273, HOTTEST = 100000 }; /* degrees Celsius */

typedef struct WorldSection {
    int32_t format;
    WorldDef def;
} WorldSection;

/* Fields of a WorldSection. */
extern const Field world_keys[];

/* Settings that replace a scene's own. */
typedef struct Overrides {
    WorldSection values;
    uint32_t given; /* a bit for each row of world_keys */
} Overrides;

bool overrides_add(Overrides *overrides, const char *key, const char *value, Message *error);
void overrides_apply(const Overrides *overrides, WorldDef *def);

#endif
