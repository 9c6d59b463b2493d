/* A long body, seen as a beam: a straight line with a thickness. */
#ifndef KINETTY_CORE_BEAM_H
#define KINETTY_CORE_BEAM_H

#include "core/shapes.h"

#define LEAST_SLENDERNESS 4.0F /* a body is a beam from this length on, in its own thicknesses */

typedef struct Beam {
    Vec2 centre;
    Vec2 axis;               /* a unit vector that turns with the body */
    float length, thickness; /* m */
} Beam;

/* Finds the line along which a body of any slenderness lies. Returns false if it is round, curved
 * or strongly bent. */
bool find_span(const Outlines *outlines, const Body *body, Beam *span);
/* Returns false for a body that is round, bent or stubby. */
bool beam_of(const Outlines *outlines, const Body *body, Beam *beam);

/* A share runs along the axis, from 0 at one end to 1 at the other. */
static inline Vec2 beam_point(const Beam *beam, float share)
{
    return vec_along(beam->centre, beam->axis, (share - 0.5F) * beam->length);
}

static inline float beam_share(const Beam *beam, Vec2 point)
{
    return clamp_float(0.5F + vec_dot(vec_sub(point, beam->centre), beam->axis) / beam->length, 0,
                       1);
}

#endif
