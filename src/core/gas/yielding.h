/* How a body gives way to the gas's push. A loose lid does so by its own mass, but the plank of a
 * welded vessel hardly at all. Which it is shows in how its acceleration follows the wavering of
 * that push. One of these serves for moving, and one for turning. */
#ifndef KINETTY_CORE_GAS_YIELDING_H
#define KINETTY_CORE_GAS_YIELDING_H

#include "core/geometry/vec.h"

/* Ready when zeroed. The vectors are changes of velocity over the last turn. */
typedef struct Yielding {
    Vec2 pushed; /* that the push would have made in a free body */
    Vec2 gained; /* that there was */
    /* Moving averages, for a regression of the differences in the second on those in the first. */
    float covariance, variance;
} Yielding;

#define YIELDING_MEMORY 0.8F /* the share of those averages that is kept in each turn */

static inline void yielding_learn(Yielding *yielding, Vec2 pushed, Vec2 gained)
{
    gained = vec_limit(gained, 2 * vec_length(pushed)); /* More than that came from a collision. */
    const Vec2 cause = vec_sub(pushed, yielding->pushed);
    const Vec2 effect = vec_sub(gained, yielding->gained);
    *yielding =
        (Yielding){.pushed = pushed,
                   .gained = gained,
                   .covariance = YIELDING_MEMORY * yielding->covariance + vec_dot(cause, effect),
                   .variance = YIELDING_MEMORY * yielding->variance + vec_dot(cause, cause)};
}

/* Returns what the body is expected to have gained from the push so far, when this share of the
 * molecules have had their turn: as much as last time, and its response to the difference. */
static inline Vec2 yielding_expect(const Yielding *yielding, Vec2 pushed, float share_done)
{
    const float mobility =
        yielding->variance > 0 ? clamp_float(yielding->covariance / yielding->variance, 0, 1) : 1;
    return vec_along(vec_scale(yielding->gained, share_done),
                     vec_along(pushed, yielding->pushed, -share_done), mobility);
}

#endif
