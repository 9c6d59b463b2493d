#include "core/profile.h"

#define SLICE_LENGTH 0.5F /* in the body's thicknesses, unless that makes too many */
#define LEAST_PIECE 1.5F  /* thicknesses: a shorter piece of a long body is a lump */
#define ROUNDING 1e-6F    /* a smaller difference in heat or progress is ignored */

static void make_lump(const Body *body, Slices *slices)
{
    slices->count = 1;
    slices->span = (Beam){.centre = body_centre(body)};
    slices->weight[0] = 1;
    slices->heat[0] = body->heat;
    slices->progress[0] = body->progress;
}

static void follow_mean(const Slices *slices, float *values, float mean)
{
    if (fabsf(slices_mean(slices, values) - mean) > ROUNDING * max_float(fabsf(mean), 1)) {
        slices_set_mean(slices, values, mean);
    }
}

void body_read_slices(const Bodies *bodies, const Body *body, Slices *slices)
{
    Beam span;
    if (!bodies_has_profile(bodies, body) || !find_span(&bodies->outlines, body, &span)) {
        make_lump(body, slices);
        return;
    }
    *slices = *bodies_profile(bodies, body);
    slices->span = span;
    follow_mean(slices, slices->heat, body->heat);
    follow_mean(slices, slices->progress, body->progress);
}

void body_read_slices_afresh(const Bodies *bodies, const Body *body, Slices *slices)
{
    body_read_slices(bodies, body, slices);
    if (slices->count > 1) {
        slices_weigh(slices, &bodies->outlines, body);
        follow_mean(slices, slices->heat, body->heat);
        follow_mean(slices, slices->progress, body->progress);
    }
}

/* The slices must have their span. */
static void divide(const Bodies *bodies, const Body *body, int32_t count, Slices *slices)
{
    slices->count = count;
    slices_weigh(slices, &bodies->outlines, body);
    for (int32_t i = 0; i < count; i++) {
        slices->heat[i] = body->heat;
        slices->progress[i] = body->progress;
    }
}

bool body_slice_into(const Bodies *bodies, const Body *body, int32_t count, Slices *slices)
{
    if (body->material == 0 || !find_span(&bodies->outlines, body, &slices->span)) {
        return false;
    }
    divide(bodies, body, count, slices);
    return true;
}

void body_slice(const Bodies *bodies, const Body *body, Slices *slices)
{
    Beam span;
    body_read_slices(bodies, body, slices);
    if (slices->count == 1 && body->material != 0 && !body_is_lump(body) &&
        find_span(&bodies->outlines, body, &span) &&
        span.length >= LEAST_SLENDERNESS * span.thickness) {
        const float length =
            max_float(SLICE_LENGTH * span.thickness, span.length / MOST_BODY_SLICES);
        slices->span = span;
        divide(bodies, body, min_int(round_int(span.length / length), MOST_BODY_SLICES), slices);
    }
}

static bool is_even(const Slices *slices)
{
    for (int32_t i = 1; i < slices->count; i++) {
        if (fabsf(slices->heat[i] - slices->heat[0]) > ROUNDING ||
            fabsf(slices->progress[i] - slices->progress[0]) > ROUNDING) {
            return false;
        }
    }
    return true;
}

void body_write_slices(Bodies *bodies, Body *body, const Slices *slices)
{
    body->heat = slices_mean(slices, slices->heat);
    body->progress = slices_mean(slices, slices->progress);
    if (is_even(slices)) {
        body->profile = 0;
    } else if (bodies_has_profile(bodies, body)) {
        *bodies_profile(bodies, body) = *slices;
    } else {
        bodies_give_profile(bodies, body, slices);
    }
}

float body_heat_at(const Bodies *bodies, const Body *body, Vec2 point)
{
    Slices slices;
    body_read_slices(bodies, body, &slices);
    return slices_value_at(&slices, slices.heat, point);
}

float body_progress_at(const Bodies *bodies, const Body *body, Vec2 point)
{
    Slices slices;
    body_read_slices(bodies, body, &slices);
    return slices_value_at(&slices, slices.progress, point);
}

float body_peak_heat(const Bodies *bodies, const Body *body)
{
    Slices slices;
    body_read_slices(bodies, body, &slices);
    return slices.heat[slices_highest(&slices, slices.heat)];
}

void body_warm_at(Bodies *bodies, Body *body, Vec2 point, float gain)
{
    Slices slices;
    body_slice(bodies, body, &slices);
    const int32_t index = slice_at(&slices, point);
    slices.heat[index] += gain / slices.weight[index];
    body_write_slices(bodies, body, &slices);
}

/* The piece's means are those of the slices that it covers, by area, which conserves heat. Its own
 * slices are as long as the whole's were, so that a cut between two slices blurs nothing. */
void body_inherit_profile(Bodies *bodies, const Body *whole, Body *piece)
{
    Slices from;
    body_read_slices(bodies, whole, &from);
    if (from.count > 1) {
        slices_weigh(&from, &bodies->outlines, piece);
    }
    piece->profile = 0;
    piece->heat = slices_mean(&from, from.heat);
    piece->progress = slices_mean(&from, from.progress);
    Slices own;
    if (from.count == 1 || !find_span(&bodies->outlines, piece, &own.span) ||
        own.span.length < LEAST_PIECE * own.span.thickness) {
        return;
    }
    divide(bodies, piece,
           clamp_int(round_int(own.span.length / slice_length(&from)), 1, MOST_BODY_SLICES), &own);
    for (int32_t i = 0; i < own.count; i++) {
        own.heat[i] = slices_value_at(&from, from.heat, slice_centre(&own, i));
        own.progress[i] = slices_value_at(&from, from.progress, slice_centre(&own, i));
    }
    slices_set_mean(&own, own.heat, piece->heat);
    slices_set_mean(&own, own.progress, piece->progress);
    body_write_slices(bodies, piece, &own);
}
