/* The drag and lift of a world's atmosphere. docs/physics.md explains the method. */
#ifndef KINETTY_CORE_AERO_AERO_H
#define KINETTY_CORE_AERO_AERO_H

#include "core/aero/exposure.h"

typedef struct TrueMass {
    BodyId body;
    float mass; /* kg */
} TrueMass;

/* It lasts for one step, so a world has nothing of it to copy or to save. */
typedef struct Aero {
    AeroStep step;

    /* Private. */
    Exposure exposure;
    float staleness;     /* from 1 on, things have moved so far that it must be surveyed again */
    int32_t awake_count; /* at the last survey */
    ARRAY(Vec2) pushes;  /* by body number: the acceleration that this turn's other loads give it */
    ARRAY(TrueMass) true_masses;
} Aero;

/* Where there is no atmosphere, all of these return at once. */
Aero aero_begin(AeroStep step);
void aero_end(Aero *aero);

/* Returns into how many turns the step should be divided, as things now move. */
int32_t aero_count_turns(const Aero *aero);
/* Appends the air's loads for a turn of this many seconds; all others must be there already. It may
 * add to the masses of very light bodies, so only the solver may run until aero_end_turn. */
void aero_begin_turn(Aero *aero, float dt, Loads *loads);
void aero_end_turn(Aero *aero);

#endif
