/* The two sections that a file has only one of: [world] and [flame]. */
#ifndef KINETTY_KINDS_SETTINGS_H
#define KINETTY_KINDS_SETTINGS_H

#include "kinds/kind.h"

enum { SCENE_FORMAT = 2 };

/* The record of [world]. That of [flame] is a FireDef. */
typedef struct WorldSection {
    int32_t format;
    WorldDef def;
} WorldSection;

extern const Kind world_kind, flame_kind;
extern const ThingStore settings_store, flame_store;

#endif
