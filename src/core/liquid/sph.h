/* The passes of smoothed-particle hydrodynamics (SPH), a vector of drops at a time. In each pass a
 * drop reads its neighbours and writes only itself, so threads can divide the work in any way. */
#ifndef KINETTY_CORE_LIQUID_SPH_H
#define KINETTY_CORE_LIQUID_SPH_H

#include "core/liquid/cells.h"
#include "core/liquid/kernel.h"
#include "core/parallel/width.h"

/* The largest share of a difference that one pass of diffusion may even out. The weights of a
 * drop's neighbours add up to 2.6, so with much more they would together overshoot. */
#define MOST_SHARE 0.3F
enum { MOST_NEIGHBOURS = 28 };
/* A row of three cells holds 15 drops at rest. This many are always read from it, so that the
 * processor can predict the end of the loop. */
enum { USUAL_CANDIDATES = 24 };
enum { DUMMY_DROPS = USUAL_CANDIDATES }; /* after the last block, so that it can be read past */

/* This and Diffused are records of four floats, which vector code gathers whole. */
typedef struct DropState {
    Vec2 position;
    float pressure; /* kg m/s: the impulse of a substep, on a face one spacing wide */
    float mass;
} DropState;

/* A quantity that diffuses between neighbours: velocity, or heat in x. */
typedef struct Diffused {
    Vec2 value;
    float mass;  /* for heat, the heat capacity */
    float share; /* of the difference from a neighbour that one pass evens out */
} Diffused;

/* The data of eight drops that their neighbours never read. Unused slots in the neighbour lists
 * hold a dummy drop, which is far from all others. */
typedef struct DropBlock {
    int32_t neighbours[MOST_NEIGHBOURS][MOST_LANES];
    float density[MOST_LANES], allowed_excess[MOST_LANES];
    float solid_density[MOST_LANES];  /* what bodies add to the density */
    float solid_pressure[MOST_LANES]; /* the pressure with which the drop meets solids */
    int32_t is_at_edge[MOST_LANES];   /* -1 if it sees a neighbour past the edge of a thin wall */
    int32_t is_exposed[MOST_LANES];   /* -1 if it is at the surface; see find_exposed */
    float fall_x[MOST_LANES], fall_y[MOST_LANES]; /* m/s^2, by gravity and attractors */
    _Alignas(32) int32_t slots;                   /* in use */
    bool is_awake;                                /* some drop of it is */
} DropBlock;

/* What a turn needs to know of the drops as a whole. */
typedef struct DropTally {
    float lightest, heaviest; /* kg, of an awake drop */
    float top_squared_speed;  /* of an awake drop */
    float highest_viscous_rate;
    float energy;     /* J, kinetic */
    int32_t squeezed; /* the number that are compressed by more than SQUEEZED */
} DropTally;

/* The arrays are indexed by drop and padded to whole blocks. The dummy drop is at `padded`. */
typedef struct Sph {
    int32_t count, padded;
    DropBlock *blocks;
    DropState *states, *start_states; /* now; and at the substep's start, with pressure */
    Diffused *motions, *spare;
    float *x, *y;
    const Cells *cells;
    Drop *drops;
    DropTally tally;

    float spacing;
    float h;               /* s: the length of a substep */
    float sound_speed;     /* m/s, in the lightest liquid */
    float field, swelling; /* as in Pace */
    float excess_kept;     /* the share of a drop's allowed excess that outlasts a substep */
    float deficit_kept;    /* the same, for one that is negative */
    float grip; /* slip that a substep takes, for each unit of viscous share and of solid density */
    Vec2 gravity, wind;
    float drag;
    Bounds limits;       /* the world's bounds */
    Bounds room;         /* where they allow the drops' centres to be */
    bool is_first;       /* this is the turn's first substep */
    bool lists_sleepers; /* sleeping drops get their neighbours too */
} Sph;

/* Each works on the drops from `first` up to `end`, which are whole blocks. */
DECLARE_WIDE(find_neighbours, const Sph *sph, int32_t first, int32_t end);
/* Reads `states` and writes `is_exposed`. */
DECLARE_WIDE(find_exposed, const Sph *sph, int32_t first, int32_t end);
/* Reads `states` and writes `start_states`. */
DECLARE_WIDE(find_pressures, const Sph *sph, int32_t first, int32_t end);
/* Reads `start_states`, and writes `motions` and `states`. */
DECLARE_WIDE(push_and_move, const Sph *sph, int32_t first, int32_t end);
/* Reads `motions` and writes `spare`. */
DECLARE_WIDE(diffuse, const Sph *sph, int32_t first, int32_t end);

/* Tells whether there are several liquids. */
static inline bool sph_is_mixed(const Sph *sph)
{
    return sph->tally.lightest < sph->tally.heaviest;
}

/* Tells whether air and flame reach a drop, as liquid_find_exposed last found. */
static inline bool drop_is_exposed(const Sph *sph, int32_t index)
{
    return sph->blocks[index / MOST_LANES].is_exposed[index % MOST_LANES] != 0;
}

#endif
