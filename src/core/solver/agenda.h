/* Predicted impacts, earliest first. */
#ifndef KINETTY_CORE_SOLVER_AGENDA_H
#define KINETTY_CORE_SOLVER_AGENDA_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct Prediction {
    float time;    /* s into the span */
    int32_t piece; /* the substep of the span whose straight line this is on */
    int32_t rebound, version;
} Prediction;

/* A binary heap: each prediction is earlier than the two below it. */
typedef ARRAY(Prediction) Agenda;

void agenda_add(Agenda *agenda, Prediction prediction);
/* False when none is left. */
bool agenda_take(Agenda *agenda, Prediction *earliest);

#endif
