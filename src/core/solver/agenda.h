/* The predicted impacts of a band, earliest first.
 *
 * Nearly all are known when a span begins. Those are sorted once, which is far quicker than a heap;
 * only the few that follow from other impacts go through one. */
#ifndef KINETTY_CORE_SOLVER_AGENDA_H
#define KINETTY_CORE_SOLVER_AGENDA_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct Prediction {
    float time;    /* s into the span */
    int32_t piece; /* the substep of the span whose straight line this is on */
    int32_t rebound, version;
} Prediction;

typedef struct Agenda {
    ARRAY(Prediction) planned, spare; /* fill `planned`, then call agenda_begin */
    int32_t done;                     /* of the planned ones */
    ARRAY(Prediction) heap;
} Agenda;

/* No planned time is later than `end`. */
void agenda_begin(Agenda *agenda, float end);
void agenda_add(Agenda *agenda, Prediction prediction);
/* False when none is left. */
bool agenda_take(Agenda *agenda, Prediction *earliest);
void agenda_free(Agenda *agenda);

#endif
