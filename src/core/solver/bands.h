/* Domain decomposition for threads: cuts a large world into vertical bands with equal numbers of
 * bodies. Gravity sorts a world's contents into layers, so vertical bands get the more even work.
 *
 * A band may change bodies up to the middle of each neighbouring band, so bands two apart share no
 * body and can run at once. Pairs that reach further are cross-band pairs, and go to one extra band
 * that runs last. The cut depends only on the world, so every thread count gives the same
 * result. */
#ifndef KINETTY_CORE_SOLVER_BANDS_H
#define KINETTY_CORE_SOLVER_BANDS_H

#include "core/parallel/workers.h"
#include "core/solver/states.h"

enum { MOST_BANDS = MOST_GROUNDS - 1 };

/* Bands of one phase share no body. */
typedef enum Phase { PHASE_EVEN, PHASE_ODD, PHASE_CROSS_BAND, PHASE_COUNT } Phase;

typedef struct Band {
    Range share; /* the indices that it handles in per-body loops */
    Strip strip; /* it finds the pairs of the bodies in here */
    Strip own;   /* it may change the bodies in here */
    Phase phase;
} Band;

typedef struct Bands {
    Band items[MOST_BANDS + 1];
    int32_t count;    /* items[count] is the band of cross-band pairs */
    Workers *workers; /* of this step, or NULL */
} Bands;

/* `count` is a multiple of MOST_LANES. */
void bands_partition(Bands *bands, int32_t count, int32_t awake_count);
void bands_cut_strips(Bands *bands, const Grid *grid);
/* Fills `order` with the indices of the bodies in the grid, sorted by band and then by cell.
 * Returns how many there are. */
int32_t bands_list_in_order(const Bands *bands, const Grid *grid, int32_t *order);

/* Runs a job that writes only to each band's own share. */
void bands_run(const Bands *bands, Job *job, void *context);
/* Runs a job that changes the bodies of each band's pairs. An odd band runs after the even ones
 * beside it, and the cross-band pairs run last. */
void bands_run_in_phases(const Bands *bands, Job *job, void *context);

/* The band that runs last, and may change any body. */
static inline int32_t bands_last(const Bands *bands)
{
    return bands->count > 1 ? bands->count : 0;
}

/* Returns the band that may change bodies at both of these x. */
static inline int32_t bands_find_owner(const Bands *bands, float x, float other_x)
{
    int32_t band = 0;
    while (band + 1 < bands->count && x >= bands->items[band].strip.right) {
        band++;
    }
    const Strip own = bands->items[band].own;
    return other_x >= own.left && other_x < own.right ? band : bands_last(bands);
}

#endif
