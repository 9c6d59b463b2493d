/* Splits a body into pieces. Together they have its mass, momentum and pull, and each has its
 * material and its own part's heat. A ball is first made an octagon. Each joint goes to the piece
 * that holds it, and world_carry_devices or the next step does the same for what rode on the body.
 *
 * The functions return false, and leave the body whole, if there would not be two pieces. */
#ifndef KINETTY_CORE_SPLITTING_H
#define KINETTY_CORE_SPLITTING_H

#include "core/joints/joint.h"
#include "core/random.h"

BodyId pieces_nearest(const Pieces *pieces, const Bodies *bodies, Vec2 point);

typedef struct Cut {
    Vec2 from, to; /* two points of an infinite line */
    float kerf;    /* m that are cut away on each side of it */
} Cut;

/* The pieces are convex polygons, with no name or tag, and are fixed if the body was. A wall
 * becomes two walls, of which the longer keeps its id. */
bool bodies_cut(Bodies *bodies, Joints *joints, BodyId id, const Cut *cut, Pieces *pieces);

/* Parts a beam straight across, at this share of its length; see beam.h. A box becomes two boxes.
 * The longer piece comes first in `pieces` and keeps the id, name and tag. */
bool bodies_snap(Bodies *bodies, Joints *joints, BodyId id, float share, Pieces *pieces);

typedef struct Fracture {
    Vec2 origin;      /* where the cracks start */
    float speed;      /* m/s at which the pieces fly from there, at most */
    int32_t pieces;   /* the most to make, unless it has more convex parts already */
    float least_area; /* m^2: a piece with less than twice this cracks no further */
} Fracture;

/* The pieces are loose shards, with no name or tag. It also stays whole if its pieces
 * would bring the world past MOST_ATTRACTORS. */
bool bodies_shatter(Bodies *bodies, Joints *joints, BodyId id, const Fracture *fracture,
                    Random *random);

#endif
