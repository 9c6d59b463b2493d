/* The heat and the progress of a body at each place on it.
 *
 * Body.heat and Body.progress are the means. A long body of some material also has a profile, for
 * as long as its slices differ. Anyone may set the means: the slices then follow them. */
#ifndef KINETTY_CORE_PROFILE_H
#define KINETTY_CORE_PROFILE_H

#include "core/bodies.h"

float body_heat_at(const Bodies *bodies, const Body *body, Vec2 point);
float body_progress_at(const Bodies *bodies, const Body *body, Vec2 point);
/* The heat where it is hottest. */
float body_peak_heat(const Bodies *bodies, const Body *body);
/* Raises the body's mean heat by `gain`, all of which goes in at this point. */
void body_warm_at(Bodies *bodies, Body *body, Vec2 point, float gain);
/* Gives a new piece the heat and progress of the part of `whole` that it was. */
void body_inherit_profile(Bodies *bodies, const Body *whole, Body *piece);

/* A quick test. If it holds, body_slice gives one slice. */
static inline bool body_is_lump(const Body *body)
{
    const bool is_stubby =
        body->shape == SHAPE_BOX && max_float(body->half.x, body->half.y) <
                                        LEAST_SLENDERNESS * min_float(body->half.x, body->half.y);
    return body->profile == 0 && (body->material == 0 || is_stubby || body_is_round(body));
}

/* Reads a body's profile. A body that has none gives one slice. */
void body_read_slices(const Bodies *bodies, const Body *body, Slices *slices);
/* The same, but it divides a long body that has no profile yet into equal slices. */
void body_slice(const Bodies *bodies, const Body *body, Slices *slices);
/* Divides a body into so many slices, all with its means. Returns false if it has no material or
 * no span. */
bool body_slice_into(const Bodies *bodies, const Body *body, int32_t count, Slices *slices);
/* Reads them as they would be after a save: weighed by the shape that the body has now. */
void body_read_slices_afresh(const Bodies *bodies, const Body *body, Slices *slices);
/* Writes the slices back, and sets the body's means. */
void body_write_slices(Bodies *bodies, Body *body, const Slices *slices);

#endif
