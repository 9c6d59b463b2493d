/* The names in a scene file, sorted so that they can be looked up. Letter case does not count. */
#ifndef KINETTY_FORMAT_SCENE_NAMES_H
#define KINETTY_FORMAT_SCENE_NAMES_H

#include "base/memory.h"

typedef struct Name {
    const char *text;
    int32_t item; /* the section that bears it, or names it */
} Name;

typedef ARRAY(Name) Names;

/* Equal names stay in the order of their items. */
void names_sort(Names *names);
/* The first with this text, or NULL. */
const Name *names_find(const Names *names, const char *text);

#endif
