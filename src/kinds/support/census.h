/* Counts what a world holds, against the limits of a scene file. */
#ifndef KINETTY_KINDS_SUPPORT_CENSUS_H
#define KINETTY_KINDS_SUPPORT_CENSUS_H

#include "base/text.h"

typedef struct Limit {
    int32_t most;
    const char *what; /* in the plural */
} Limit;

enum { MOST_LIMITS = 64 };

/* Empty when zeroed. */
typedef struct Census {
    const Limit *limits[MOST_LIMITS];
    int64_t counts[MOST_LIMITS];
} Census;

void census_add(Census *census, const Limit *limit, int64_t count);
/* Names the first limit that it passes. */
bool census_check(const Census *census, Message *error);

#endif
