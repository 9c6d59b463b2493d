/* The values that --set gives, to replace those of a scene or a file. */
#ifndef KINETTY_FORMAT_OVERRIDES_H
#define KINETTY_FORMAT_OVERRIDES_H

#include "kinds/support/section.h"

/* A value for one key of a named section. */
typedef struct Override {
    const char *path, *value; /* NAME.KEY is the first `length` bytes of `path` */
    int32_t length;
} Override;

enum { MOST_OVERRIDES = 64, MOST_SINGLE_KINDS = 4 };

/* A zeroed one is empty. */
typedef struct Overrides {
    Section singles[MOST_SINGLE_KINDS]; /* [world] and the like, which every scene has once */
    Override named[MOST_OVERRIDES];
    int32_t named_count;
} Overrides;

/* `path` is NAME.KEY, or a key of [world], and may end at a '='. Both texts must outlive the
 * overrides. */
bool overrides_add(Overrides *overrides, const char *path, const char *value, Message *error);
/* Applies the overrides for a single kind, such as [world], to its record. */
void overrides_apply(const Overrides *overrides, const Kind *kind, void *record);
/* Splits NAME.KEY at its last dot. Without a dot, the name is empty. */
void override_split(const Override *override, Message *name, Message *key);

#endif
