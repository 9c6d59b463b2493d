/* The keys of [world] and [flame], and what --set has set. */
#ifndef KINETTY_SETTINGS_WORLD_KEYS_H
#define KINETTY_SETTINGS_WORLD_KEYS_H

#include "base/field.h"
#include "core/fire/fire.h"
#include "core/world_def.h"

enum { SCENE_FORMAT = 2 };
enum { COLDEST = -273, HOTTEST = 100000 }; /* degrees Celsius */

typedef struct WorldSection {
    int32_t format;
    WorldDef def;
} WorldSection;

/* Fields of a WorldSection. */
extern const Field world_keys[];
/* Fields of a FireDef. */
extern const Field flame_keys[];

/* A key of a named section. */
typedef struct Override {
    const char *path, *value; /* NAME.KEY is the first `length` bytes of `path` */
    int32_t length;
} Override;

enum { MOST_OVERRIDES = 64 };

/* Settings that replace a scene's own. */
typedef struct Overrides {
    WorldSection values;
    uint32_t given; /* a bit for each row of world_keys */
    FireDef flame;
    uint32_t flame_given;
    Override named[MOST_OVERRIDES];
    int32_t named_count;
} Overrides;

/* `path` is KEY or NAME.KEY, and may end at a '='. Both texts must outlive the overrides. */
bool overrides_add(Overrides *overrides, const char *path, const char *value, Message *error);
void overrides_apply(const Overrides *overrides, WorldDef *def);
void overrides_apply_to_flame(const Overrides *overrides, FireDef *def);
void override_split(const Override *override, Message *name, Message *key);

#endif
