/* Finds what a molecule hits on its way. */
#ifndef KINETTY_CORE_GAS_CASTING_H
#define KINETTY_CORE_GAS_CASTING_H

#include "core/gas/barriers.h"

typedef enum Meets { MEETS_ALL, MEETS_SOLIDS, MEETS_WALLS } Meets;

/* A straight piece of a flight, no longer than the barriers' stride. Times are shares of the turn.
 */
typedef struct Leg {
    Vec2 from, to;
    float start, end;
    Meets meets;
    bool ignores_explosives;
} Leg;

typedef enum Target { HIT_NOTHING, HIT_BODY, HIT_DROP, HIT_BOUND } Target;

typedef struct MoleculeHit {
    Target target;
    int32_t index; /* of the barrier or the drop */
    float share;   /* of the leg that came before it; 1 for a miss */
    Vec2 position; /* of the molecule then; the leg's end for a miss */
    Vec2 normal;   /* out of what it hit */
    Vec2 shift;    /* m that the surface there moves in the whole turn */
} MoleculeHit;

MoleculeHit barriers_cast(const Barriers *barriers, const Leg *leg);
/* The same for a way of any length, at the end of the turn. Its `share` means nothing. */
MoleculeHit barriers_cast_far(const Barriers *barriers, Vec2 from, Vec2 to, Meets meets);

bool barriers_have_body_at(const Barriers *barriers, Vec2 point);
bool barriers_have_liquid_at(const Barriers *barriers, Vec2 point);
/* Returns where a bubble from this point gets to: the liquid's surface, or a roof. */
Vec2 barriers_let_rise(const Barriers *barriers, Vec2 point, Vec2 up);

#endif
