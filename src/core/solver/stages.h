/* The data that the stages of a step share, and the stages in the order in which they run.
 *
 * Bodies stay where their ids put them. Each step sorts them by place into "slots", and works on
 * small records in slot order, so that neighbours in the world are neighbours in memory. */
#ifndef KINETTY_CORE_SOLVER_STAGES_H
#define KINETTY_CORE_SOLVER_STAGES_H

#include "core/kernels.h"
#include "core/shapes.h"
#include "core/solver/solver.h"
#include "core/solver/workers.h"

typedef int32_t Slot;

enum {
    BATCH_SIZE = 8, /* contacts solved side by side; a multiple of every vector width */
    COLOR_COUNT = 64,
    MAX_BANDS = 64,
    MAX_LEVELS = 24,
    SIZE_CLASSES = 256,
    GRIPS_PER_BODY = 6, /* as many as fit round a ball, of its own size or larger */
};

/* Even bands share no body, nor do odd ones. Pairs that reach too far for that come last. */
typedef enum Phase { PHASE_EVEN, PHASE_ODD, PHASE_STRAYS, PHASE_COUNT } Phase;

/* A circle that holds a body all through the step, unless something hits it hard. */
typedef struct Reach {
    Vec2 centre;
    float radius;
    int32_t cell; /* first its size class, then its grid cell; negative for no body */
} Reach;

/* A grid for the bodies of about one size. */
typedef struct Level {
    float radius; /* the largest reach in it */
    float cells_per_metre;
    int32_t columns, rows, first_cell, body_count;
} Level;

/* Four floats, so that vector code can move them as one. */
typedef struct Motion {
    Vec2 linear;
    float rim;          /* spin times radius */
    float inverse_mass; /* 0 if fixed; negated for a box, which cannot spin */
} Motion;

typedef struct Pair {
    Slot a, b;
} Pair;

/* Contacts that share no movable body. */
typedef struct Batch {
    Slot a[BATCH_SIZE], b[BATCH_SIZE];
    float normal_x[BATCH_SIZE], normal_y[BATCH_SIZE];
    float first_gap[BATCH_SIZE], gap[BATCH_SIZE];
    float friction[BATCH_SIZE];
    float normal_impulse[BATCH_SIZE], tangent_impulse[BATCH_SIZE]; /* of one substep */
    float total_impulse[BATCH_SIZE];                               /* of the whole step */
} Batch;

/* What the vector loops need not know about a contact. */
typedef struct ContactNote {
    BodyId a, b;
    float closing; /* m/s at the start of the step; 0 if it already bore a load */
} ContactNote;

/* A body's loads at the end of the last step: the first guess for this one. */
typedef struct Grips {
    BodyId other[GRIPS_PER_BODY];
    float normal_impulse[GRIPS_PER_BODY], tangent_impulse[GRIPS_PER_BODY];
} Grips;

/* A pair that may bounce in this step. */
typedef struct Rebound {
    Slot a, b;
    Vec2 offset;     /* b's centre from a's, at the start of the step */
    float touching;  /* the distance at which two balls touch; 0 for other shapes */
    float slowest;   /* m/s: a gentler meeting is no bounce */
    int32_t next[2]; /* a's and b's next rebound, or -1 */
    int32_t version; /* makes the predictions from before a change stale */
} Rebound;

typedef struct Prediction {
    float time;
    int32_t rebound, version;
} Prediction;

typedef struct ImpactLog {
    float last_time; /* s into the step */
    int32_t first_rebound[PHASE_COUNT];
} ImpactLog;

/* A fixed body that a movable one must not be pressed through. */
typedef struct Barrier {
    Slot slot;
    Gap gap;
} Barrier;

/* A strip of the world, and one thread's share of each stage. */
typedef struct Band {
    Phase phase;
    BodyId first_id, end_id;     /* its share of work by id */
    Slot first_slot, end_slot;   /* ... and by slot */
    float bottom, top;           /* it finds the pairs of the bodies in this strip */
    float own_bottom, own_top;   /* it may change the bodies in this wider one */
    Slot ground;                 /* stands in for all fixed bodies, so that bands share none */
    Vec2 low, high;              /* the corners round its share of the reaches' centres */
    int32_t sizes[SIZE_CLASSES]; /* ... and how many there are of each size */

    ARRAY(Pair) pairs; /* after the narrow phase, only those of two movable bodies */
    ARRAY(Pair) strays;
    ARRAY(Batch) batches;
    ARRAY(ContactNote) notes;       /* BATCH_SIZE for each batch */
    int32_t next_lane[COLOR_COUNT]; /* in each colour's open batch */
    ARRAY(Rebound) rebounds;
    ARRAY(Prediction) queue;
    ARRAY(Barrier) barriers;
    ARRAY(Slot) runaways;
    ARRAY(BodyId) woken_islands;
    CollisionList collisions;
    int32_t contact_count, drowsy_count;
} Band;

struct Solver {
    World *world;
    Workers *workers;
    float dt, h; /* s: the step and the substep */
    int32_t substep;
    bool has_contacts, has_rebounds;
    Vec2 pull;        /* m/s^2: gravity and wind */
    float drag;       /* 1/s, adjusted to be exact over one step */
    float push_limit; /* m/s: the fastest that an overlap is undone */
    Body bounds[BOUND_COUNT];

    /* By id. */
    ARRAY(Reach) reaches;
    ARRAY(Grips) grips;
    ARRAY(BodyId) islands;
    ARRAY(bool) island_marks;

    Vec2 origin; /* of every level's grid */
    Level levels[MAX_LEVELS];
    int32_t level_count;
    uint8_t level_of_size[SIZE_CLASSES];
    ARRAY(Slot) cell_starts;

    /* By slot: the bodies, then the bounds, then each band's ground. */
    int32_t slot_count, slot_capacity;
    BodyId *ids;
    float *reach_x, *reach_y, *reach_radius;
    int32_t *cells;
    Motion *velocity;
    Motion *kick;     /* the velocity gained in a substep of free flight */
    Motion *unloaded; /* the velocity without this substep's contact impulses */
    Motion *shift;    /* how far it has moved since the step began */
    ImpactLog *impacts;
    uint64_t *colors[PHASE_COUNT];

    int32_t band_count;
    Band bands[MAX_BANDS + 1]; /* the one after the last holds the strays */
};

static inline const Body *solver_body(const Solver *solver, Slot slot)
{
    const BodyId id = solver->ids[slot];
    return id >= 0 ? world_body(solver->world, id) : &solver->bounds[-1 - id];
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
    solver->unloaded[slot].linear = vec_add(solver->unloaded[slot].linear, change);
    solver->unloaded[slot].rim += rim_change;
}

static inline float mixed_bounce(const Body *a, const Body *b)
{
    return max_float(a->bounce, b->bounce);
}

static inline float mixed_friction(const Body *a, const Body *b)
{
    return sqrtf(a->friction * b->friction);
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

/* The cells of a level whose bodies may reach into a box. Each row of them is one run of slots. */
typedef struct Window {
    int32_t first_cell, last_cell; /* where the lowest and the highest row begin */
    int32_t width;
} Window;

Window grid_window(const Solver *solver, const Level *level, Vec2 centre, Vec2 half);

/* bands.c: sharing out the work. */
void bands_share_bodies(Solver *solver);
void bands_cut_strips(Solver *solver);
/* Runs a stage that writes only to each band's own share. */
void bands_run(Solver *solver, BandKernel *stage);
/* Runs a stage that changes the bodies in each band's pairs, one phase after the other. */
void bands_run_in_phases(Solver *solver, BandKernel *stage);

void solver_begin(World *world);         /* solver.c */
void solver_sort(Solver *solver);        /* solver.c, by the next three */
void slots_reserve(Solver *solver);      /* slots.c */
void grid_sort(Solver *solver);          /* grid.c */
BandKernel slots_load;                   /* slots.c; then pairs.c */
BandKernel contacts_build;               /* contacts.c */
bool sleep_wake_touched(Solver *solver); /* sleep.c */
void tethers_pull(Solver *solver);       /* tethers.c */
BandKernel impacts_resolve;              /* impacts.c; then integrate.c and push.c */
BandKernel slots_store;                  /* slots.c */
BandKernel loads_record;                 /* loads.c */
void sweep_runaways(Solver *solver);     /* sweep.c */
void sleep_settle(Solver *solver);       /* sleep.c */

/* classic.c: before and after the sort, instead of all the rest. */
void classic_move(Solver *solver);
void classic_collide(Solver *solver);

/* How deep, as a share of its size, a body may get into something before the sweep stops it. */
#define SWEEP_DEPTH 0.5F
#define SLEEP_DELAY 0.5F /* s of stillness */

#endif
