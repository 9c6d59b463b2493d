/* Semi-Lagrangian advection of heat. Each cell takes the bilinear mean of the four cells round the
 * point upstream of it, and then cools:
 *
 *     heat = mean(here - flow * dt) * kept - cooling - patchiness * noise^2
 *
 * The noise is stretched vertically and rises with the flame, so it carves tongues. */
#include "core/fire/row.h"

#include "core/fire/noise.h"
#include "core/parallel/lanes.h"

/* The sum of the two layers is remapped to this contrast and mean, which are tuned by eye. */
#define NOISE_CONTRAST 1.45F
#define NOISE_MEAN 0.42F
#define COLD_RISE 0.6F /* cold air rises at this share of the speed of white heat */

LANES_INLINE Floats bilinear(const float *values, Ints corner, int32_t stride, Floats across,
                             Floats up)
{
    Floats left = {0};
    Floats right = {0};
    lanes_gather_neighbours(values, corner, &left, &right);
    const Floats below = lanes_mix(left, right, across);
    lanes_gather_neighbours(values + stride, corner, &left, &right);
    return lanes_mix(below, lanes_mix(left, right, across), up);
}

LANES_INLINE Floats sample_noise(const NoiseLayer *layer, Floats x)
{
    const Floats place = layer->start + x * layer->step;
    const Ints column = lanes_truncate(place);
    return bilinear(layer->below, column & (NOISE_SIZE - 1), NOISE_STRIDE,
                    place - lanes_to_float(column), lanes_all(layer->up));
}

LANES_INLINE Floats sample_flow(const FireRow *row, const float *flow)
{
    return lanes_mix(lanes_load(flow), lanes_load(flow + row->stride), lanes_all(row->flow_up));
}

LANES_INLINE Floats heat_upstream(const FireRow *row, int32_t first, Floats x)
{
    const Floats zero = {0};
    const Floats here = lanes_load(&row->heat[(int32_t)row->y * row->stride + first]);
    const Floats u = sample_flow(row, row->flow_u + first) + row->lean;
    const Floats v =
        sample_flow(row, row->flow_v + first) + row->rise * (COLD_RISE + (1 - COLD_RISE) * here);
    const Floats from_x =
        lanes_clamp(x - u * row->cells_per_flow, zero, lanes_all((float)row->columns - 1));
    const Floats from_y =
        lanes_clamp(row->y - v * row->cells_per_flow, zero, lanes_all((float)row->rows - 1));
    const Ints column = lanes_truncate(from_x);
    const Ints line = lanes_truncate(from_y);
    return bilinear(row->heat, line * row->stride + column, row->stride,
                    from_x - lanes_to_float(column), from_y - lanes_to_float(line));
}

void WIDE(burn_row)(const FireRow *row)
{
    for (int32_t first = 0; first < row->columns; first += LANES) {
        const Floats x = lanes_to_float(LANE_NUMBERS + first);
        Floats heat = heat_upstream(row, first, x) * row->kept - row->cooling;
        if (lanes_bits(heat > 0) != 0) {
            const Floats noise = NOISE_CONTRAST * (sample_noise(&row->layers[0], x) +
                                                   sample_noise(&row->layers[1], x) - 1) +
                                 NOISE_MEAN;
            const Floats patch = lanes_max(noise, (Floats){0});
            heat -= row->patchiness * patch * patch;
        }
        lanes_store(row->result + first, lanes_max(heat, (Floats){0}));
    }
}
