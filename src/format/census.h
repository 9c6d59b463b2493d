/* How much of each kind a world holds, and how much it may. */
#ifndef KINETTY_FORMAT_CENSUS_H
#define KINETTY_FORMAT_CENSUS_H

#include "base/text.h"

enum { MOST_SOURCES = 10000, MOST_POOLS = 1000, MOST_NOTES = 10000 };

typedef struct Census {
    int64_t bodies, joints, sources, attractors, pools, notes, drops, materials;
} Census;

/* Adds `more` so many times; -1 takes it away. */
void census_add(Census *census, Census more, int64_t times);
/* Names the first limit that it passes. */
bool census_check(const Census *census, Message *error);

#endif
