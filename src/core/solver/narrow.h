/* The narrow phase: turns the broad phase's pairs into contacts and bounce pairs. */
#ifndef KINETTY_CORE_SOLVER_NARROW_H
#define KINETTY_CORE_SOLVER_NARROW_H

#include "core/broad/pairs.h"
#include "core/solver/bounce_pairs.h"
#include "core/solver/curved_contacts.h"
#include "core/solver/joint_graph.h"

/* A contact with a fixed body, kept so that sweep.c can check that nothing was pressed through. */
typedef struct FixedContact {
    Pair pair;
    Vec2 normal;
    float gap;
} FixedContact;

typedef struct NarrowOutput {
    Contacts contacts;
    BouncePairs bounce_pairs;
    CurvedContacts curved_contacts;
    bool has_curves; /* a disc is near a curve */
    ARRAY(FixedContact) fixed_contacts;
    ARRAY(Pair) cross_band_pairs; /* pairs with a body outside the band's `own` */
    ARRAY(int32_t) sleepers;      /* sleeping bodies that are within reach, and must wake */
    float mass_ratio;             /* the largest in any contact */
} NarrowOutput;

typedef struct Narrow {
    const States *states;
    const Body *bodies;
    const JointGraph *joint_graph;
    float dt;
    Strip own; /* this band may change only the bodies in here */
    NarrowOutput *output;
    bool has_many_pairs; /* see MANY_PAIRS */
} Narrow;

/* Collides pairs of movable bodies. A pair that turns out to be out of reach gets b = a, so that it
 * links no islands. */
DECLARE_WIDE(collide_pairs, const Narrow *narrow, PairList *pairs);
/* Used by collide_pairs, for pairs of plain polygons, and of plain boxes. */
DECLARE_WIDE(collide_polygons, const Narrow *narrow, Pair *const *pairs, int32_t count);
DECLARE_WIDE(collide_boxes, const Narrow *narrow, Pair *const *pairs, int32_t count);
/* Used by collide_pairs, for one pair of any kind. Returns whether the two are within reach. */
bool collide_pair(const Narrow *narrow, Pair pair);
bool narrow_may_collide(const Narrow *narrow, Pair pair);
/* Collides pairs whose b is fixed. It sorts the list. */
void collide_fixed_pairs(const Narrow *narrow, PairList *pairs);

/* The smaller body comes first, as it keeps the pair in the warm-start cache. */
static inline Pair narrow_smaller_first(const States *states, Pair pair)
{
    const float a = states_geometry(states, pair.a).radius;
    const float b = states_geometry(states, pair.b).radius;
    const bool swap =
        (b < a) | ((b == a) & (states->surfaces[pair.b].id < states->surfaces[pair.a].id));
    return (Pair){swap ? pair.b : pair.a, swap ? pair.a : pair.b};
}

/* The slop: how deep a resting body may be in its floor. It is 0.5% of the body's size, plus the
 * distance that it would fall from rest in half a slice, g dt^2 / 8. It works on vectors too. */
#define RESTING_SLOP(size, acceleration, dt) (0.005F * (size) + (acceleration) * ((dt) * (dt) / 8))

static inline float narrow_slop(const States *states, int32_t index, float size, float dt)
{
    return RESTING_SLOP(size, states->surfaces[index].acceleration, dt);
}

#endif
