#include "core/slices.h"

/* Adds the area between one side of an outline and the span's axis to each slice. The ends are
 * measured in slices along the axis, and in metres across it. Summed round the outline, these
 * signed trapezoids give the area inside it. */
static void add_trapezoids(Slices *slices, Vec2 from, Vec2 to)
{
    const float low = min_float(from.x, to.x);
    const float high = max_float(from.x, to.x);
    const int32_t last = slices->count - 1;
    const int32_t end = clamp_int(floor_int(high), 0, last);
    for (int32_t i = clamp_int(floor_int(low), 0, last); i <= end && high > low; i++) {
        const float left = max_float(low, i == 0 ? -INFINITY : (float)i);
        const float right = min_float(high, i == last ? INFINITY : (float)i + 1);
        const float height =
            mix_float(from.y, to.y, ((left + right) / 2 - from.x) / (to.x - from.x));
        slices->weight[i] += (from.x > to.x ? height : -height) * (right - left);
    }
}

void slices_weigh(Slices *slices, const Outlines *outlines, const Body *body)
{
    Rim rim;
    shape_rim(outlines, body, &rim);
    const Vec2 axis = slices->span.axis;
    const float scale = 1 / slice_length(slices);
    const float middle =
        (float)slices->count / 2 + scale * vec_dot(vec_sub(rim.centre, slices->span.centre), axis);
    for (int32_t i = 0; i < rim.count; i++) {
        const Vec2 corner = vec_unrotate(rim.corners[i], axis);
        /* A wall has only two corners, and counts as a strip of even height between them. */
        rim.corners[i] = vec(middle + scale * corner.x, rim.count == 2 ? 1 : corner.y);
    }
    memset(slices->weight, 0, sizeof slices->weight);
    for (int32_t i = 0; i < (rim.count == 2 ? 1 : rim.count); i++) {
        add_trapezoids(slices, rim.corners[i], rim.corners[(i + 1) % rim.count]);
    }
    float total = 0;
    for (int32_t i = 0; i < slices->count; i++) {
        slices->weight[i] = fabsf(slices->weight[i]);
        total += slices->weight[i];
    }
    if (total == 0) { /* It is too small to measure. */
        total = slices->weight[slice_at(slices, rim.centre)] = 1;
    }
    for (int32_t i = 0; i < slices->count; i++) {
        slices->weight[i] /= total;
    }
}

/* Measured from the first value, the mean of equal values is exact. */
float slices_mean(const Slices *slices, const float *values)
{
    float excess = 0;
    for (int32_t i = 1; i < slices->count; i++) {
        excess += slices->weight[i] * (values[i] - values[0]);
    }
    return values[0] + excess;
}

static int32_t furthest(const Slices *slices, const float *values, float sign)
{
    int32_t found = 0;
    for (int32_t i = 1; i < slices->count; i++) {
        if (sign * values[i] > sign * values[found]) {
            found = i;
        }
    }
    return found;
}

int32_t slices_highest(const Slices *slices, const float *values)
{
    return furthest(slices, values, 1);
}

int32_t slices_lowest(const Slices *slices, const float *values)
{
    return furthest(slices, values, -1);
}

float slices_value_at(const Slices *slices, const float *values, Vec2 point)
{
    if (slices->count == 1) {
        return values[0];
    }
    const float place = beam_share(&slices->span, point) * (float)slices->count - 0.5F;
    const int32_t before = clamp_int(floor_int(place), 0, slices->count - 2);
    return mix_float(values[before], values[before + 1], clamp_float(place - (float)before, 0, 1));
}

void slices_set_mean(const Slices *slices, float *values, float mean)
{
    const float old_mean = slices_mean(slices, values);
    const float bound = values[furthest(slices, values, mean > old_mean ? 1 : -1)];
    const bool is_enough = fabsf(mean - old_mean) < fabsf(bound - old_mean);
    for (int32_t i = 0; i < slices->count && mean != old_mean; i++) {
        values[i] =
            is_enough ? mix_float(values[i], bound, (mean - old_mean) / (bound - old_mean)) : mean;
    }
}
