/* Bounces, one at a time and in the order in which they happen. */
#ifndef KINETTY_CORE_SOLVER_IMPACTS_H
#define KINETTY_CORE_SOLVER_IMPACTS_H

#include "base/interrupt.h"
#include "core/solver/paths.h"

typedef struct Impacts {
    Agenda agenda;
    /* A squeezed heap can bounce without end. Past this many in a span, the contacts take over. */
    int32_t allowance;
} Impacts;

/* Adds an event for each to `collisions`. */
void resolve_impacts(Impacts *impacts, Rebounds *rebounds, const States *states, Span span,
                     const Interrupt *interrupt, CollisionList *collisions);

#endif
