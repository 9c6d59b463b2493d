/* Cuts a large world into upright bands of equally many bodies, for threads to share. Worlds are
 * wide, and gravity sorts their contents into layers, so upright bands are the more alike.
 *
 * A band may change bodies up to the middle of the band on either side, so bands two apart never
 * meet and can run at once. Pairs that reach further go to one last band, of strays. The cut
 * depends on the world alone: that is why every thread count gives the same result. */
#ifndef KINETTY_CORE_SOLVER_BANDS_H
#define KINETTY_CORE_SOLVER_BANDS_H

#include "core/parallel/workers.h"
#include "core/solver/states.h"

enum { MOST_BANDS = MOST_GROUNDS - 1 };

/* Bands of one phase share no body. */
typedef enum Phase { PHASE_EVEN, PHASE_ODD, PHASE_STRAYS, PHASE_COUNT } Phase;

typedef struct Band {
    Range share; /* of the work that is done body by body */
    Strip strip; /* it finds the pairs of the bodies in here */
    Strip own;   /* ... and may change those in here */
    Phase phase;
} Band;

typedef struct Bands {
    Band items[MOST_BANDS + 1];
    int32_t count; /* the one after the last holds the strays */
    Workers *workers;
} Bands;

/* `count` is a whole number of vectors. Threads are started once a world is worth them. */
void bands_share_out(Bands *bands, int32_t count, int32_t threads);
void bands_cut_strips(Bands *bands, const Grid *grid);
/* For each new index the old one, such that each band's bodies lie together, neighbour by
 * neighbour. It lists only those that are in the grid, and returns how many. */
int32_t bands_list_in_order(const Bands *bands, const Grid *grid, int32_t *order);

/* Runs a job that writes only to each band's own share. */
void bands_run(const Bands *bands, Job *job, void *context);
/* Runs a job that changes the bodies in each band's pairs: an odd band after the even ones beside
 * it, and the strays last. */
void bands_run_in_phases(const Bands *bands, Job *job, void *context);

#endif
