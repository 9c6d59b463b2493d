/* Finds where drops and bodies may meet in a turn. coupling.h makes them act on each other. */
#ifndef KINETTY_CORE_LIQUID_BOUNDARY_H
#define KINETTY_CORE_LIQUID_BOUNDARY_H

#include "core/execution.h"
#include "core/liquid/solids.h"
#include "core/liquid/sph.h"

/* A drop, and a convex part of a solid that it may come near in this turn. */
typedef struct DropContact {
    int32_t drop, solid, part;
    Vec2 anchor;          /* the drop at the substep's start, in the solid's frame */
    Vec2 normal;          /* out of the solid, in its frame */
    float distance;       /* from the part's surface to the anchor */
    float density, slope; /* what the part adds to the drop's density, and how that falls off */
    float impulse;        /* N s with which the two have pushed each other apart in this turn */
} DropContact;

typedef struct SolidPart {
    Hull hull;
    bool is_partition; /* it is long, and so thin that the kernel reaches across it */
} SolidPart;

/* What one share of the bodies meets. Its contacts count the solids and parts from its own first.
 */
typedef struct ShareContacts {
    Solids solids;
    ARRAY(SolidPart) parts;
    ARRAY(DropContact) contacts;
} ShareContacts;

typedef struct Boundary {
    Solids solids;  /* only these persist between turns */
    Solids earlier; /* those of the previous turn */
    ARRAY(SolidPart) parts;
    ARRAY(DropContact) contacts; /* sorted by drop, and then by solid */
    ARRAY(int32_t) starts;       /* by drop: where its contacts begin, if there are any */
    ARRAY(ShareContacts) by_share;
} Boundary;

/* How far a drop is expected to get in a turn: as far as its velocity takes it, and `slack` more.
 */
static inline float drop_travel(const Drop *drop, float dt, float slack)
{
    return drop->island == 0 ? vec_length(drop->velocity) * dt + slack : 0;
}

static inline int32_t boundary_first_contact(const Boundary *boundary, int32_t drop)
{
    return boundary->contacts.count > 0 ? boundary->starts.items[drop] : 0;
}

/* Makes the solids from the bodies and from `earlier`, and finds their contacts. */
void boundary_find_contacts(Boundary *boundary, const Sph *sph, const Bodies *bodies,
                            const SolidTurn *turn, float slack, Execution execution);
/* Takes the pairs of drops that a thin wall separates out of the lists of neighbours. */
void boundary_separate(const Boundary *boundary, const Sph *sph);
void boundary_free(Boundary *boundary);

#endif
