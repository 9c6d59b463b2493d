/* How finely a step is divided.
 *
 * Pairs are found once in each **slice**. A step has one, unless things move so far in it that
 * their swept bounds say little. Constraints are solved once in each **substep** of a slice. Their
 * stiffness grows with the square of the count, so a world that needs it gets what it can afford.
 * Both go by counts and never by a clock, so a run can be repeated. */
#ifndef KINETTY_CORE_SOLVER_PACE_H
#define KINETTY_CORE_SOLVER_PACE_H

#include <stdbool.h>
#include <stdint.h>

enum { USUAL_SUBSTEPS = 4, MOST_SUBSTEPS = 64, MOST_SLICES = 8 };

/* Ready when zeroed. */
typedef struct Pace {
    int32_t slices, substeps;
    int32_t slices_held, substeps_held; /* steps since so many were last needed */
} Pace;

/* What the broad phase found, with the slices as they are. */
typedef struct Traffic {
    int32_t movable, fast, pairs;
    float fastest_turn; /* rad a slice */
} Traffic;

typedef struct Demand {
    bool has_machinery; /* joints or attraction */
    bool has_corners;   /* contacts that are not between balls */
    float mass_ratio;
    int32_t work; /* of one substep, in batches of contacts between balls */
    float dt;     /* of the slice */
} Demand;

/* Tries fewer slices now and then. */
void pace_begin_step(Pace *pace);
/* Returns true if it has taken more slices, and the pairs must be found again. */
bool pace_slice_finer(Pace *pace, Traffic traffic);
void pace_choose_substeps(Pace *pace, Demand demand);

#endif
