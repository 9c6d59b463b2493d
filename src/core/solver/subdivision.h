/* Chooses how finely a step is divided.
 *
 * Collision detection runs once in each slice, and constraints are solved once in each substep of a
 * slice. What a true result needs is owed, whatever it costs: slices for small bodies and for fast
 * ones, and substeps for fast springs. Constraints also get stiffer with the square of the substep
 * count, so a world that gains by it gets as many more as a budget allows. The budget counts work,
 * never time, so runs are repeatable. */
#ifndef KINETTY_CORE_SOLVER_SUBDIVISION_H
#define KINETTY_CORE_SOLVER_SUBDIVISION_H

#include "core/solver/scale.h"

enum { USUAL_SUBSTEPS = 4, MOST_SUBSTEPS = 64, MOST_SLICES = 1024 };

/* In a body's natural times: the longest slice that it may be given. */
#define LONGEST_SLICE (2 * USUAL_STEP)
#define LONGEST_TURN 0.4F /* rad a slice: manifolds assume straight motion */

/* Ready when zeroed. */
typedef struct Subdivision {
    int32_t slices, substeps;
    float direct_work;                  /* the direct solver's in a substep: its recent peak */
    int32_t most_slices;                /* this turn's share of MOST_SLICES */
    int32_t slices_done;                /* in this step */
    int32_t slices_held, substeps_held; /* steps since this many were last needed */
    bool was_refused;                   /* more than that share have been needed */
} Subdivision;

/* What the broad phase found with the present number of slices. */
typedef struct SliceDemand {
    int32_t movable, pairs;
    int32_t fast, small;   /* counts of bodies, as in BodySummary */
    float fastest_spin;    /* rad/s, among bodies that could turn through something */
    float longest_substep; /* s, that the springs allow */
    float dt;              /* of the slice */
} SliceDemand;

typedef struct SubstepDemand {
    bool has_machinery; /* joints, attraction or curves */
    bool has_corners;   /* contacts that are not between balls */
    float mass_ratio;
    int32_t work;          /* of one substep, in batches of contacts between balls */
    float longest_substep; /* s, that the springs allow */
    float dt;              /* of the slice */
    Scale scale;           /* of the bodies */
} SubstepDemand;

/* Halves the number of slices if they have not been raised for a while. */
void subdivision_begin_step(Subdivision *subdivision, int32_t turns);
/* These two halve the remaining slices if that is needed. Then they return true, and the slice must
 * begin again. The second is for a body that was knocked further than its slice foresaw. */
bool subdivision_add_slices(Subdivision *subdivision, SliceDemand demand);
bool subdivision_follow_blow(Subdivision *subdivision, int32_t movable);
void subdivision_choose_substeps(Subdivision *subdivision, SubstepDemand demand);
/* Call it after a slice, with the direct solver's work in all its substeps. */
void subdivision_note_work(Subdivision *subdivision, float direct_work);

#endif
