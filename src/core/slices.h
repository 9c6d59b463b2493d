/* A long body, divided along its length into slices that each have a heat and a progress. */
#ifndef KINETTY_CORE_SLICES_H
#define KINETTY_CORE_SLICES_H

#include "core/beam.h"

enum { MOST_BODY_SLICES = 24 };

/* The slices are equally long. They run towards a wall's second end, and otherwise to the right or
 * upwards, as the body lies when its angle is 0. */
typedef struct Slices {
    int32_t count; /* 1 for a lump, which has no span */
    Beam span;
    float weight[MOST_BODY_SLICES]; /* each one's share of the mass */
    float heat[MOST_BODY_SLICES], progress[MOST_BODY_SLICES];
} Slices;

/* Gives each slice the share of this body's area that lies abreast of it. */
void slices_weigh(Slices *slices, const Outlines *outlines, const Body *body);

/* `values` is the slices' heat or their progress. */
float slices_mean(const Slices *slices, const float *values);
/* Returns the index of the highest or the lowest value. */
int32_t slices_highest(const Slices *slices, const float *values);
int32_t slices_lowest(const Slices *slices, const float *values);
/* Interpolates between the middles of the slices. */
float slices_value_at(const Slices *slices, const float *values, Vec2 point);
/* Draws the values towards their highest or lowest until they have this mean. If that is not
 * enough, they all take it. */
void slices_set_mean(const Slices *slices, float *values, float mean);

static inline int32_t slice_at(const Slices *slices, Vec2 point)
{
    return slices->count == 1
               ? 0
               : min_int((int32_t)(beam_share(&slices->span, point) * (float)slices->count),
                         slices->count - 1);
}

static inline Vec2 slice_centre(const Slices *slices, int32_t index)
{
    return beam_point(&slices->span, ((float)index + 0.5F) / (float)slices->count);
}

static inline float slice_length(const Slices *slices)
{
    return slices->span.length / (float)slices->count;
}

#endif
