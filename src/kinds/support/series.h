/* Follows quantities over the last minute, for the plots and labels that name them. */
#ifndef KINETTY_KINDS_SUPPORT_SERIES_H
#define KINETTY_KINDS_SUPPORT_SERIES_H

#include "kinds/support/quantities.h"

enum { SERIES_LENGTH = 3600, MOST_SERIES = 64 }; /* a minute at 60 a second */

typedef struct Series {
    Quantity quantity;  /* with no summary */
    int64_t first, end; /* the samples that it has; they wrap round in `values` */
    int64_t last_step;  /* of the world, when it was last observed */
    float values[SERIES_LENGTH];
    float lows[SERIES_LENGTH], highs[SERIES_LENGTH]; /* over all the steps of a sample */
} Series;

typedef ARRAY(Series) History;

/* NULL if it is not followed. */
const Series *history_series(const History *history, Quantity quantity);
/* s from one sample to the next. */
double series_interval(const World *world);

/* One round of sampling. Many things may name one quantity, and the world's own take long to
 * measure, so each is measured once. */
typedef struct Observation {
    History *history;
    Roster roster;
    bool is_measured[MOST_SERIES];
} Observation;

void observe_quantity(Observation *observation, Quantity quantity);
/* Samples the first quantity of a list, and moves `*list` past it. */
void observe_next(Observation *observation, const char **list);

typedef struct KnownValue {
    Quantity quantity;
    float value;
} KnownValue;

/* What the plots or the labels of one picture share. Begin with `history` and the rosters' worlds.
 */
typedef struct Readings {
    const History *history;
    Roster roster;
    Roster start;               /* of the world as it was built; only labels need it */
    ARRAY(KnownValue) of_world; /* which are few, but take long to measure */
} Readings;

/* With its summary. NaN if that is not known yet. */
float readings_value(Readings *readings, Quantity quantity);
void readings_free(Readings *readings);

#endif
