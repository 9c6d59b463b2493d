/* What a body has become when it was cut, snapped or shattered. */
#ifndef KINETTY_CORE_PIECES_H
#define KINETTY_CORE_PIECES_H

#include "core/body.h"
#include "core/geometry/shards.h"

typedef struct Pieces {
    BodyId ids[MOST_SHARDS];
    int32_t count;
} Pieces;

/* It is kept until the devices that rode on the body have moved to its pieces. */
typedef struct Split {
    BodyId whole;
    Vec2 position; /* these two are the pose that the body had */
    float angle;
    Pieces pieces;
} Split;

#endif
