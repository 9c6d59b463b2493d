/* The data that the stages of a step share, and the stages in the order in which they run.
 *
 * What a step needs of a body is copied into small records, in the "slot" whose number is the
 * body's place. A large world's bodies are kept roughly in order of position (tidy.c), so that
 * neighbours in the world are neighbours in memory. */
#ifndef KINETTY_CORE_SOLVER_STAGES_H
#define KINETTY_CORE_SOLVER_STAGES_H

#include "core/kernels.h"
#include "core/shapes.h"
#include "core/solver/agenda.h"
#include "core/solver/solver.h"
#include "core/solver/workers.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef Place Slot;
/* A body's number in the exact order of this step's grid cells. */
typedef int32_t Rank;

enum {
    BATCH_SIZE = 8, /* contacts solved side by side; a multiple of every vector width */
    NO_COLOR = 32,  /* the colours are the bits of a word; a contact with none is solved alone */
    MAX_BANDS = 64,
    LARGE_WORLD_BANDS = 4, /* from here on, a world is worth threads, and outgrows the cache */
    MAX_LEVELS = 32,
    GRIPS_PER_BODY = 6, /* as many as fit round a ball, of its own size or larger */
};

/* Even bands share no body, nor do odd ones. Pairs that reach too far for that come last. */
typedef enum Phase { PHASE_EVEN, PHASE_ODD, PHASE_STRAYS, PHASE_COUNT } Phase;

/* For each body, a circle that holds it all through the step, unless something hits it hard. */
typedef struct Reaches {
    float *x, *y;
    float *radius; /* negative where there is no body */
    int32_t *cell; /* likewise */
} Reaches;

/* A grid for the bodies of about one size. */
typedef struct Level {
    float smallest, limit; /* it holds the reaches from the one up to the other */
    float radius;          /* the largest in it */
    float next;            /* the smallest that is left for later levels */
    float cells_per_metre;
    int32_t columns, rows, first_cell, body_count;
} Level;

/* Four floats, so that vector code can move them as one. */
typedef struct Motion {
    Vec2 linear;
    float rim;          /* spin times radius */
    float inverse_mass; /* 0 if fixed; negated for a box, which cannot spin */
} Motion;

/* An awake ball, as the step begins. Anything else has radius 0. */
typedef struct Disc {
    Vec2 position;
    float radius;
    float last_impact; /* s into the step */
} Disc;

/* What a step leaves as it is; only `fall` follows the velocity, where there is drag. */
typedef struct Traits {
    float bounce, friction;
    float fall; /* m/s that it gains in a step of free flight */
    BodyId id;
} Traits;

typedef struct Flight {
    Vec2 kick;  /* the velocity gained in a substep of free flight */
    Vec2 shift; /* how far it has moved since the step began */
} Flight;

/* How a group of BATCH_SIZE slots stands to its bodies. */
typedef enum Freshness {
    SLOTS_EDITED, /* outdated by a change to a body, which the next step may well see again */
    SLOTS_OUTDATED,
    SLOTS_FRESH,
} Freshness;

typedef struct Pair {
    Slot a, b;
} Pair;

/* A slot, as the distance in bytes to its record of four floats. That saves the innermost loops a
 * multiplication for each record that they touch. */
typedef int32_t Seat;
enum { RECORD_SIZE = 4 * sizeof(float) };

/* Contacts that share no movable body. The fields that grips.c keeps come first, so that it reads
 * only two cache lines. */
typedef struct Batch {
    float normal_impulse[BATCH_SIZE], tangent_impulse[BATCH_SIZE]; /* of one substep */
    float total_impulse[BATCH_SIZE];                               /* of the whole step */
    Seat a[BATCH_SIZE], b[BATCH_SIZE];
    float friction[BATCH_SIZE];
    float normal_x[BATCH_SIZE], normal_y[BATCH_SIZE];
    float first_gap[BATCH_SIZE], gap[BATCH_SIZE];
} Batch;

/* A few batches in a row that are being filled with one colour. Lanes count through all batches. */
typedef struct Run {
    int32_t first_batch, end_batch;
    int32_t next_lane, end_lane;
} Run;

/* What the substeps need not know about a batch's contacts. */
typedef struct BatchNotes {
    BodyId other[BATCH_SIZE];  /* b's id */
    float closing[BATCH_SIZE]; /* m/s at the start of the step; 0 if it is no new collision */
} BatchNotes;

/* A body's loads at the end of the last step: the first guess for this one. */
typedef struct Grips {
    BodyId other[GRIPS_PER_BODY];
    int32_t count;
    uint32_t tick; /* of the step that left them */
    struct {
        float normal, tangent;
    } impulse[GRIPS_PER_BODY];
} Grips;

/* Rebounds are numbered from 1, so that zeroed memory holds empty lists. */
enum { NO_REBOUND = 0 };

/* A pair that may bounce in this step. */
typedef struct Rebound {
    Slot a, b;
    Vec2 offset;     /* b's centre from a's, at the start of the step */
    float touching;  /* the distance at which two balls touch; 0 for other shapes */
    float slowest;   /* m/s: a gentler meeting is no bounce */
    int32_t next[2]; /* a's and b's next rebound, or NO_REBOUND */
    int32_t version; /* makes the predictions from before a change stale */
} Rebound;

/* By slot: what the narrow phase of one phase's bands notes on a body. Loading wipes it. */
typedef struct Marks {
    int32_t *first_rebound;
    uint32_t *colors;
    bool has_rebounds, has_colors; /* false where all are known to be zero */
} Marks;

/* A fixed body that a movable one must not be pressed through. */
typedef struct Barrier {
    Slot slot;
    Gap gap;
} Barrier;

/* An upright strip of the world, and one thread's share of each stage. */
typedef struct Band {
    Phase phase;
    Slot first_slot, end_slot; /* its share of the work that is done body by body */
    float left, right;         /* it finds the pairs of the bodies in this strip */
    float own_left, own_right; /* it may change the bodies in this wider one */
    Slot ground;               /* stands in for all fixed bodies, so that bands share none */
    Vec2 low, high;            /* the corners round its share of the reaches' centres */
    float smallest;            /* ... and the smallest reach */
    int32_t lowest_cell, highest_cell; /* of its share; negative for a slot with no body */

    ARRAY(Pair) pairs; /* after the narrow phase, b is a unless both are movable */
    ARRAY(Pair) strays;
    ARRAY(Batch) batches;
    ARRAY(BatchNotes) notes;
    Run runs[NO_COLOR + 1];
    ARRAY(int32_t) restless;  /* the batches that need relaxing in this substep */
    ARRAY(int32_t) new_loads; /* the lanes that are yet to be reported */
    ARRAY(Rebound) rebounds;
    ARRAY(int32_t) watched; /* the rebounds that can happen as things stand */
    Agenda agenda;
    ARRAY(Barrier) barriers;
    ARRAY(Slot) runaways;
    ARRAY(BodyId) woken_islands;
    CollisionList collisions;
    int32_t contact_count, lone_contacts;
    bool had_rebounds; /* in the step before */
    bool has_drowsy;
} Band;

struct Solver {
    World *world;
    Workers *workers;
    float dt, h;           /* s: the step and the substep */
    float per_h;           /* 1 / h */
    uint32_t tick;         /* counts the steps that were solved */
    int32_t substep, span; /* the first substep being solved, and how many at once */
    bool has_contacts, has_rebounds;
    Vec2 pull;         /* m/s^2: gravity and wind */
    float drag;        /* 1/s, adjusted to be exact over one step */
    int32_t rules;     /* Rules */
    float look_ahead;  /* s of motion that a reach covers */
    float reach_scale; /* above 1 where balls count as boxes */
    float push_limit;  /* m/s: the fastest that an overlap is undone */
    Body bounds[BOUND_COUNT];

    /* For tidy.c. */
    ARRAY(Place) old_places;
    ARRAY(char) spare;

    /* By id. */
    ARRAY(BodyId) islands;
    ARRAY(bool) island_marks;

    Vec2 origin; /* of every level's grid */
    Level levels[MAX_LEVELS];
    int32_t level_count;
    ARRAY(Rank) cell_starts;

    void *block; /* holds all the plain arrays below */

    /* By rank. */
    Slot *slots;
    Reaches sorted;

    /* By slot: the bodies, padding to a whole vector, the bounds, and each band's ground. */
    Slot first_bound;
    int32_t slot_count, slot_capacity;

    Reaches reach;
    Disc *discs;
    Traits *traits;
    Motion *velocity;
    Motion *unloaded; /* the velocity without this substep's contact impulses */
    Flight *flights;
    Marks marks[PHASE_COUNT];
    ARRAY(Grips) grips;
    uint8_t *freshness; /* a Freshness for each group */

    int32_t band_count;
    Band bands[MAX_BANDS + 1]; /* the one after the last holds the strays */
};

static inline const Body *solver_body(const Solver *solver, Slot slot)
{
    return slot < solver->first_bound ? &solver->world->bodies.items[slot]
                                      : &solver->bounds[slot - solver->first_bound];
}

static inline Vec2 solver_acceleration(const Solver *solver, const Body *body)
{
    return vec_along(vec_add(solver->pull, body->acceleration), body->velocity, -solver->drag);
}

/* A change that is no contact's load, and so is not repeated in the next substep. */
static inline void solver_change_velocity(Solver *solver, Slot slot, Vec2 change, float rim_change)
{
    solver->velocity[slot].linear = vec_add(solver->velocity[slot].linear, change);
    solver->velocity[slot].rim += rim_change;
    if (solver->substep > 0) {
        solver->unloaded[slot].linear = vec_add(solver->unloaded[slot].linear, change);
        solver->unloaded[slot].rim += rim_change;
    }
}

static inline float mixed_bounce(float a, float b)
{
    return max_float(a, b);
}

static inline float mixed_friction(float a, float b)
{
    return sqrtf(a * b);
}

static inline int32_t level_column(const Solver *solver, const Level *level, float x)
{
    const float column = (x - solver->origin.x) * level->cells_per_metre;
    return (int32_t)clamp_float(column, 0, (float)(level->columns - 1));
}

static inline int32_t level_row(const Solver *solver, const Level *level, float y)
{
    const float row = (y - solver->origin.y) * level->cells_per_metre;
    return (int32_t)clamp_float(row, 0, (float)(level->rows - 1));
}

/* The rank at which a level's column at x begins. */
static inline Rank level_rank_at(const Solver *solver, const Level *level, float x)
{
    const int32_t column = x == INFINITY ? level->columns : level_column(solver, level, x);
    return solver->cell_starts.items[level->first_cell + column * level->rows];
}

/* The cells of a level whose bodies may reach into a box. Each column is one run of ranks. */
typedef struct Window {
    int32_t first_cell, last_cell; /* where the first and the last column begin */
    int32_t height;
} Window;

Window grid_window(const Solver *solver, const Level *level, Vec2 centre, Vec2 half);

/* bands.c: sharing out the work. */
void bands_share_bodies(Solver *solver);
void bands_cut_strips(Solver *solver);
/* Runs a stage that writes only to each band's own share. */
void bands_run(Solver *solver, BandKernel *stage);
/* Runs a stage that changes the bodies in each band's pairs: an odd band after the even ones beside
 * it, and the strays last. */
void bands_run_in_phases(Solver *solver, BandKernel *stage);
/* The band that such a stage will probably take next on this thread. */
const Band *bands_likely_next(const Solver *solver, const Band *band);

/* A stage that is not declared here is vector code, called through Kernels. */
void solver_begin(World *world);                              /* solver.c */
void solver_sort(Solver *solver);                             /* solver.c: up to grid_sort */
void scratch_reserve(Solver *solver);                         /* scratch.c; then slots.c */
void grid_sort(Solver *solver);                               /* grid.c, with reaches.c */
BandKernel contacts_build;                                    /* contacts.c, pairs.c, discs.c */
bool contacts_examine(Solver *solver, Band *band, Pair pair); /* contacts.c, for discs.c */
void runs_renew(Solver *solver, Band *band, int32_t color);   /* runs.c, for answers.h */
void runs_close_all(Solver *solver, Band *band);              /* runs.c, with grips.c */
bool sleep_wake_touched(Solver *solver);                      /* sleep.c */
void tethers_pull(Solver *solver);                            /* tethers.c */
BandKernel impacts_resolve;          /* impacts.c; then integrate.c, push.c and slots.c */
BandKernel loads_report_new;         /* loads.c, for grips.c */
void sweep_runaways(Solver *solver); /* sweep.c */
void sleep_settle(Solver *solver);   /* sleep.c */
void tidy_bodies(Solver *solver);    /* tidy.c */

/* scratch.c, at any time. */
void scratch_outdate(Solver *solver, Slot first);
void scratch_free(Solver *solver);

/* classic.c: before and after the sort, instead of all the rest. */
void classic_move(Solver *solver);
void classic_collide(Solver *solver);

/* How deep, as a share of its size, a body may get into something before the sweep stops it. */
#define SWEEP_DEPTH 0.5F
#define SLEEP_DELAY 0.5F /* s of stillness */

#endif
