/* Chooses how finely a step is divided.
 *
 * Collision detection runs once in each slice. A step has one slice, unless bodies move so far in
 * it that their swept bounds say little. Constraints are solved once in each substep of a slice.
 * Their stiffness grows with the square of the substep count, so a world that needs more gets as
 * many as a budget allows. The budget counts work, never time, so runs are repeatable. */
#ifndef KINETTY_CORE_SOLVER_SUBDIVISION_H
#define KINETTY_CORE_SOLVER_SUBDIVISION_H

#include <stdbool.h>
#include <stdint.h>

enum { USUAL_SUBSTEPS = 4, MOST_SUBSTEPS = 64, MOST_SLICES = 8 };

/* Ready when zeroed. */
typedef struct Subdivision {
    int32_t slices, substeps;
    int32_t slices_held, substeps_held; /* steps since this many were last needed */
} Subdivision;

/* What the broad phase found with the present number of slices. */
typedef struct BroadPhaseCounts {
    int32_t movable, fast, pairs; /* counts of bodies, of fast bodies, and of pairs */
    float fastest_turn;           /* rad a slice */
} BroadPhaseCounts;

typedef struct SubstepDemand {
    bool has_machinery; /* joints or attraction */
    bool has_corners;   /* contacts that are not between balls */
    float mass_ratio;
    int32_t work; /* of one substep, in batches of contacts between balls */
    float dt;     /* of the slice */
} SubstepDemand;

/* Halves the number of slices if they have not been raised for a while. */
void subdivision_begin_step(Subdivision *subdivision);
/* Doubles the number of slices if needed. If so it returns true, and the broad phase must rerun. */
bool subdivision_add_slices(Subdivision *subdivision, BroadPhaseCounts counts);
void subdivision_choose_substeps(Subdivision *subdivision, SubstepDemand demand);

#endif
