/* All that a molecule can hit, sorted into a grid. The bodies have already moved, so each is seen
 * on its way from where the turn began. The same grid tells the open air from the inside of a
 * vessel. */
#ifndef KINETTY_CORE_GAS_BARRIERS_H
#define KINETTY_CORE_GAS_BARRIERS_H

#include "core/gas/molecules.h"
#include "core/joints/joint.h"
#include "core/liquid/drops.h"

/* Where a body was when the turn began. */
typedef struct StartPose {
    Vec2 position;
    float angle;
} StartPose;

typedef struct Barrier {
    BodyId id;
    Vec2 centre;  /* at the end of the turn */
    Vec2 shift;   /* m that it has moved in the turn */
    float turn;   /* 2 tan(a / 2), for the angle a by which its outline has turned */
    bool is_wall; /* it could be a part of a vessel: it is fixed, large, hollow or joined */
    bool is_explosive;
} Barrier;

/* A convex part of a barrier, as it lies at the end of the turn. */
typedef struct BarrierPart {
    Hull hull;
    int32_t barrier;
    Bounds swept; /* holds it, and a molecule that touches it, throughout the turn */
} BarrierPart;

typedef enum Openness {
    CONFINED,
    OPEN_ROOM, /* under the ceiling of a world that something divides from top to bottom */
    OPEN_AIR,
} Openness;

/* The heads of two linked lists, or NO_ENTRY. */
typedef struct BarrierCell {
    int32_t first_entry; /* of the parts that are within a stride of it */
    int32_t first_drop;  /* of the drops that are in it */
    Bounds room;         /* no body or bound that a leg from here could reach is in this */
    Openness openness;
    bool is_cut;         /* a body or a drop may be in it */
    bool is_near_wall;   /* within a stride of a wall */
    bool is_near_liquid; /* a leg from here could reach a drop */
} BarrierCell;

enum { NO_ENTRY = -1 };

typedef struct PartEntry {
    int32_t part, next;
} PartEntry;

/* Ready when zeroed. It is all working memory. */
typedef struct Barriers {
    ARRAY(Barrier);
    ARRAY(BarrierPart) parts;
    ARRAY(BarrierCell) cells;
    ARRAY(PartEntry) entries;
    ARRAY(int32_t) next_drops; /* by drop: the next one in its cell */
    ARRAY(bool) are_joined;    /* by body number */
    ARRAY(int32_t) queue;      /* of the flood fill */
    const Drops *drops;
    Bounds limits; /* for a molecule's centre, inside the world's bounds */
    Vec2 corner;   /* of the grid */
    int32_t columns, rows;
    float cell; /* m */
    float cells_per_metre;
    float stride;      /* m: the longest leg that barriers_cast takes */
    float radius;      /* m: of a molecule */
    float drop_radius; /* m between the centres of a drop and of a molecule that hits it */
} Barriers;

typedef struct Scenery {
    const WorldDef *def;
    const Materials *materials;
    const Bodies *bodies;
    const Joints *joints;
    const StartPose *starts; /* by body number; NULL if nothing is moving */
    const Drops *drops;
} Scenery;

/* Lists what molecules in this area can reach. */
void barriers_survey(Barriers *barriers, const Scenery *scenery, Bounds area);
void barriers_free(Barriers *barriers);

static inline int32_t barriers_column(const Barriers *barriers, float x)
{
    return (int32_t)clamp_float((x - barriers->corner.x) * barriers->cells_per_metre, 0,
                                (float)(barriers->columns - 1));
}

static inline int32_t barriers_row(const Barriers *barriers, float y)
{
    return (int32_t)clamp_float((y - barriers->corner.y) * barriers->cells_per_metre, 0,
                                (float)(barriers->rows - 1));
}

/* A point beyond the grid belongs to the nearest cell. */
static inline BarrierCell *barriers_cell_at(const Barriers *barriers, Vec2 point)
{
    return &barriers->cells.items[barriers_row(barriers, point.y) * barriers->columns +
                                  barriers_column(barriers, point.x)];
}

/* Tells whether a leg from this cell surely hits nothing. It has no branches, since the processor
 * could not foresee them. */
static inline bool cell_lets_pass(const BarrierCell *cell, Vec2 from, Vec2 to)
{
    const Bounds way = bounds_union(bounds_of_point(from), bounds_of_point(to));
    const float across = min_float(way.low.x - cell->room.low.x, cell->room.high.x - way.high.x);
    const float up = min_float(way.low.y - cell->room.low.y, cell->room.high.y - way.high.y);
    return min_float(min_float(across, up), cell->is_near_liquid ? 0 : 1) > 0;
}

/* An iterator over the drops in an area, and some others near it. */
typedef struct DropSearch {
    const Barriers *barriers;
    int32_t left, right, top;
    int32_t column, row, drop;
} DropSearch;

DropSearch barriers_search_drops(const Barriers *barriers, Bounds area);
/* Returns the next drop's index, or NO_ENTRY after the last. */
int32_t barriers_next_drop(DropSearch *search);

#endif
