/* Narrow phase: measures each pair that the broad phase found, and makes contacts and rebounds. */
#ifndef KINETTY_CORE_SOLVER_NARROW_H
#define KINETTY_CORE_SOLVER_NARROW_H

#include "core/broad/pairs.h"
#include "core/solver/contacts.h"
#include "core/solver/joint_links.h"
#include "core/solver/rebounds.h"

/* A fixed body that a movable one must not be pressed through. */
typedef struct Barrier {
    Pair pair;
    Vec2 normal;
    float gap;
} Barrier;

typedef struct Findings {
    Contacts contacts;
    Rebounds rebounds;
    ARRAY(Barrier) barriers;
    ARRAY(Pair) strays;      /* pairs with a body that another thread may be changing */
    ARRAY(int32_t) sleepers; /* that are in the way, and must wake */
    float mass_ratio;        /* the largest in any contact */
} Findings;

typedef struct Narrow {
    const States *states;
    const Body *bodies;
    const JointLinks *links;
    float dt;
    Strip own; /* where the bodies are that this thread may change */
    Findings *findings;
    bool is_thronged; /* the world has very many pairs */
} Narrow;

/* Pairs of bodies that are not fixed. Afterwards b is a in those that do not act on each other. */
DECLARE_WIDE(examine_pairs, const Narrow *narrow, PairList *pairs);
/* For the above: pairs of plain polygons, which are at these places in `pairs`. */
DECLARE_WIDE(examine_polygons, const Narrow *narrow, Pair *pairs, const int32_t *places,
             int32_t count);
/* For the above: one pair of any kind. Returns whether the two may act on each other. */
bool examine_pair(const Narrow *narrow, Pair pair);
bool narrow_may_collide(const Narrow *narrow, Pair pair);
/* Pairs whose b is fixed. It sorts them. */
void examine_fixed_pairs(const Narrow *narrow, PairList *pairs);

/* The smaller body comes first, as it keeps the pair in the warm-start cache. */
static inline Pair narrow_smaller_first(const States *states, Pair pair)
{
    const float a = states_form(states, pair.a).radius;
    const float b = states_form(states, pair.b).radius;
    const bool swap =
        (b < a) | ((b == a) & (states->surfaces[pair.b].id < states->surfaces[pair.a].id));
    return (Pair){swap ? pair.b : pair.a, swap ? pair.a : pair.b};
}

/* How deep a body may be sunk into its floor, while it only rests there. For vectors too. */
#define RESTING_SLOP(size, fall, dt) (0.005F * (size) + (fall) * ((dt) / 8))

static inline float narrow_slop(const States *states, int32_t index, float size, float dt)
{
    return RESTING_SLOP(size, states->surfaces[index].fall, dt);
}

#endif
