/* The pairs that may bounce in this step, with a linked list of them for each body. */
#ifndef KINETTY_CORE_SOLVER_BOUNCE_PAIRS_H
#define KINETTY_CORE_SOLVER_BOUNCE_PAIRS_H

#include "base/memory.h"
#include "core/geometry/vec.h"

/* They are numbered from 1, so that zeroed memory holds empty lists. */
enum { NO_BOUNCE_PAIR = 0 };

typedef struct BouncePair {
    int32_t a, b;
    Vec2 offset;      /* b's centre from a's, at the start of the step */
    float radius_sum; /* of two plain balls; 0 for any other pair */
    float threshold;  /* m/s: the restitution threshold; a slower hit does not bounce */
    int32_t next[2];  /* the next pair in a's list and in b's, or NO_BOUNCE_PAIR */
    int32_t version;  /* raised when either body is hit, which voids older predictions */
    int16_t part_a, part_b;
} BouncePair;

typedef struct BouncePairs {
    ARRAY(BouncePair);
    ARRAY(int32_t) candidates; /* the pairs that may touch on their present paths */
    int32_t *first_of;         /* by body: the head of its list */
} BouncePairs;

/* `first_of` must be zero for every body that will be added. */
static inline void bounce_pairs_begin(BouncePairs *bounce_pairs, int32_t *first_of)
{
    ARRAY_RESIZE(*bounce_pairs, NO_BOUNCE_PAIR + 1);
    bounce_pairs->candidates.count = 0;
    bounce_pairs->first_of = first_of;
}

/* Makes room to add this many. */
static inline void bounce_pairs_reserve(BouncePairs *bounce_pairs, int32_t count)
{
    ARRAY_RESERVE(*bounce_pairs, bounce_pairs->count + count);
    ARRAY_RESERVE(bounce_pairs->candidates, bounce_pairs->count + count);
}

static inline void bounce_pairs_add(BouncePairs *bounce_pairs, BouncePair pair, bool b_is_fixed,
                                    bool is_candidate)
{
    const int32_t number = bounce_pairs->count++;
    pair.next[0] = bounce_pairs->first_of[pair.a];
    bounce_pairs->first_of[pair.a] = number;
    if (!b_is_fixed) {
        pair.next[1] = bounce_pairs->first_of[pair.b];
        bounce_pairs->first_of[pair.b] = number;
    }
    bounce_pairs->items[number] = pair;
    bounce_pairs->candidates.items[bounce_pairs->candidates.count] = number;
    bounce_pairs->candidates.count += is_candidate;
}

/* Whether the body is in one of these pairs. Bands of one phase share `first_of`, so the head of a
 * list may be another band's. */
static inline bool bounce_pairs_has(const BouncePairs *bounce_pairs, int32_t index)
{
    const int32_t number = bounce_pairs->first_of[index];
    return number != NO_BOUNCE_PAIR && number < bounce_pairs->count &&
           (bounce_pairs->items[number].a == index || bounce_pairs->items[number].b == index);
}

#endif
