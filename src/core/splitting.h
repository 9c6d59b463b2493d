/* Splits a body into convex polygons. Together they have its mass, momentum and pull, and each has
 * its material and heat, but not its name or tag. A ball is first made an octagon.
 *
 * Both functions return false, and leave the body whole, if there would not be two pieces. */
#ifndef KINETTY_CORE_SPLITTING_H
#define KINETTY_CORE_SPLITTING_H

#include "core/geometry/shards.h"
#include "core/joints/joint.h"
#include "core/random.h"

typedef struct Pieces {
    BodyId ids[MOST_SHARDS];
    int32_t count;
} Pieces;

BodyId pieces_nearest(const Pieces *pieces, const Bodies *bodies, Vec2 point);

typedef struct Cut {
    Vec2 from, to; /* two points of an infinite line */
    float kerf;    /* m that are cut away on each side of it */
} Cut;

/* The pieces are fixed if the body was, and each of its joints goes to the piece that is nearest to
 * the anchor. A wall becomes two walls. */
bool bodies_cut(Bodies *bodies, Joints *joints, BodyId id, const Cut *cut, Pieces *pieces);

typedef struct Fracture {
    Vec2 origin;      /* where the cracks start */
    float speed;      /* m/s at which the pieces fly from there, at most */
    int32_t pieces;   /* the most to make, unless it has more convex parts already */
    float least_area; /* m^2: a piece with less than twice this cracks no further */
} Fracture;

/* The pieces are loose shards, and the body's joints let go. It also stays whole if its pieces
 * would bring the world past MOST_ATTRACTORS. */
bool bodies_shatter(Bodies *bodies, BodyId id, const Fracture *fracture, Random *random);

#endif
