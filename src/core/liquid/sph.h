/* The passes of smoothed-particle hydrodynamics (SPH), a vector of drops at a time. In each pass a
 * drop reads its neighbours and writes only itself, so threads can divide the work in any way. */
#ifndef KINETTY_CORE_LIQUID_SPH_H
#define KINETTY_CORE_LIQUID_SPH_H

#include "core/liquid/cells.h"
#include "core/parallel/width.h"

#define KERNEL_RADIUS 1.8F /* spacings within which drops are neighbours */
#define SOUND_SPEED 0.75F  /* spacings a substep */
/* The largest share of a difference that one pass of diffusion may even out with one neighbour.
 * With more, a dozen neighbours together would overshoot. */
#define MOST_SHARE (1.0F / 13)
/* Wall friction: the share of its slip along a solid that a drop loses, from its viscous share. It
 * is tuned so that a wall slows water about as two neighbours would, and honey clings. */
#define WALL_GRIP(share) ((share) * (1.5F + 200 * (share)))
enum { MOST_NEIGHBOURS = 18, LISTED_AT_ONCE = 5 };

/* This and Diffused are records of four floats, which vector code gathers whole. */
typedef struct DropState {
    Vec2 position;
    float pressure, mass;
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
    int32_t neighbours[MOST_NEIGHBOURS + LISTED_AT_ONCE][MOST_LANES];
    float density[MOST_LANES], allowed_excess[MOST_LANES];
    float weight[MOST_LANES]; /* the factor on gravity, which thermal expansion changes */
    float top_speed[MOST_LANES];
    _Alignas(32) int32_t slots; /* in use */
} DropBlock;

/* The arrays are indexed by drop and padded to whole blocks. The dummy drop is at `padded`. */
typedef struct Sph {
    int32_t count, padded;
    DropBlock *blocks;
    DropState *states, *start_states; /* now; and at the substep's start, with pressure */
    Diffused *motions, *spare;
    float *x, *y;
    const Cells *cells;

    float spacing, h;
    float lightest; /* kg, of a drop */
    Vec2 gravity, wind;
    float drag;
    Bounds limits; /* of the drops' centres */
    bool expands;  /* some drop's material expands with heat */
    bool is_mixed; /* there are several materials */
    bool is_first; /* this is the step's first substep */
} Sph;

/* Each works on the drops from `first` up to `end`, which are whole blocks. */
DECLARE_WIDE(find_neighbours, const Sph *sph, int32_t first, int32_t end);
/* Reads `states` and writes `start_states`. */
DECLARE_WIDE(find_pressures, const Sph *sph, int32_t first, int32_t end);
/* Reads `start_states`, and writes `motions` and `states`. */
DECLARE_WIDE(push_and_move, const Sph *sph, int32_t first, int32_t end);
/* Reads `motions` and writes `spare`. */
DECLARE_WIDE(diffuse, const Sph *sph, int32_t first, int32_t end);

#endif
