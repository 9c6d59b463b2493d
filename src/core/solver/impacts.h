/* Restitution, by event-driven simulation: impacts are resolved one at a time, in time order. */
#ifndef KINETTY_CORE_SOLVER_IMPACTS_H
#define KINETTY_CORE_SOLVER_IMPACTS_H

#include "base/interrupt.h"
#include "core/solver/mechanisms.h"
#include "core/solver/paths.h"

typedef struct Impacts {
    ImpactQueue queue;
    /* A compressed pile can bounce without end. After this many impacts in a span, the rest are
     * left to the contact solver. */
    int32_t budget;
} Impacts;

/* Adds a Collision for each impact to `collisions`. */
void resolve_impacts(Impacts *impacts, BouncePairs *bounce_pairs, const States *states,
                     Mechanisms *mechanisms, Span span, const Interrupt *interrupt,
                     CollisionList *collisions);

#endif
