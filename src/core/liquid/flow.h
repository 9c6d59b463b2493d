/* How drops act on each other, a vector of them at a time. Each drop only reads its neighbours and
 * writes itself, so threads can share the work out in any way. */
#ifndef KINETTY_CORE_LIQUID_FLOW_H
#define KINETTY_CORE_LIQUID_FLOW_H

#include "core/liquid/cells.h"
#include "core/parallel/width.h"

#define REACH 1.8F /* spacings within which drops are neighbours */
/* The most of a difference that one neighbour may even out at once; all together would overshoot.
 */
#define MOST_SHARE (1.0F / 13)
/* The share of its slip along a solid that a drop loses: as to two neighbours, but a thick one
 * clings. */
#define WALL_GRIP(share) ((share) * (1.5F + 200 * (share)))
enum { MOST_NEIGHBOURS = 18, LISTED_AT_ONCE = 5 };

/* Records of four numbers, which vector code fetches whole. */
typedef struct Spot {
    Vec2 position;
    float pressure, mass;
} Spot;

/* A quantity that neighbours share out: velocity, or heat in x. */
typedef struct Shared {
    Vec2 value;
    float mass, share;
} Shared;

/* What eight drops keep to themselves. Unused slots name a drop that is far from all others. */
typedef struct DropBlock {
    int32_t neighbours[MOST_NEIGHBOURS + LISTED_AT_ONCE][MOST_LANES];
    float crowding[MOST_LANES], slack[MOST_LANES];
    float weight[MOST_LANES]; /* as a share of the usual */
    float top_speed[MOST_LANES];
    _Alignas(32) int32_t slots; /* in use */
} DropBlock;

/* The arrays are by drop, padded to whole blocks, and then hold the far drop. */
typedef struct Flow {
    int32_t count, padded;
    DropBlock *blocks;
    Spot *spots, *pressed; /* before and after the pressure is known */
    Shared *motions, *spare;
    float *x, *y;
    const Cells *cells;

    float spacing, h;
    float lightest; /* kg, of a drop */
    Vec2 gravity, wind;
    float drag;
    Bounds limits; /* of the drops' centres */
    bool expands;  /* some of it does, with heat */
    bool is_mixed; /* of several materials */
    bool is_first; /* substep of the step */
} Flow;

/* Each works on the drops from `first` up to `end`, which are whole blocks. */
DECLARE_WIDE(find_neighbours, const Flow *flow, int32_t first, int32_t end);
/* From `spots` to `pressed`. */
DECLARE_WIDE(find_pressures, const Flow *flow, int32_t first, int32_t end);
/* From `pressed` to `motions` and `spots`. */
DECLARE_WIDE(push_and_move, const Flow *flow, int32_t first, int32_t end);
/* From `motions` to `spare`. */
DECLARE_WIDE(share_out, const Flow *flow, int32_t first, int32_t end);

/* The speed of sound in the liquid, in spacings a substep. */
#define SOUND_SPEED 0.75F

#endif
