#include "core/fire/noise.h"

#include "base/memory.h"
#include "core/random.h"

/* One octave: a random value every `spacing` samples, interpolated with smoothstep. */
static void add_octave(float *noise, Random *random, int32_t spacing, float weight)
{
    const int32_t count = NOISE_SIZE / spacing;
    float *knots = memory_zeroed((size_t)count * (size_t)count, sizeof *knots);
    for (int32_t i = 0; i < count * count; i++) {
        knots[i] = random_float(random, 0, weight);
    }
    for (int32_t y = 0; y < NOISE_STRIDE; y++) {
        const float *below = &knots[y / spacing % count * count];
        const float *above = &knots[(y / spacing + 1) % count * count];
        const float up = smooth_step(0, (float)spacing, (float)(y % spacing));
        for (int32_t x = 0; x < NOISE_STRIDE; x++) {
            const int32_t left = x / spacing % count;
            const int32_t right = (left + 1) % count;
            const float across = smooth_step(0, (float)spacing, (float)(x % spacing));
            noise[y * NOISE_STRIDE + x] +=
                mix_float(mix_float(below[left], below[right], across),
                          mix_float(above[left], above[right], across), up);
        }
    }
    free(knots);
}

float *noise_create(uint64_t seed)
{
    float *noise = memory_zeroed((size_t)NOISE_STRIDE * NOISE_STRIDE, sizeof *noise);
    Random random = {~seed};
    add_octave(noise, &random, NOISE_CELL, 0.72F); /* the weights add up to 1 */
    add_octave(noise, &random, NOISE_CELL / 2, 0.28F);
    return noise;
}

float noise_at(const float *noise, float x, float y)
{
    const int32_t column = floor_int(x * NOISE_CELL);
    const int32_t row = floor_int(y * NOISE_CELL);
    const float across = x * NOISE_CELL - (float)column;
    const float *below =
        &noise[(row & (NOISE_SIZE - 1)) * NOISE_STRIDE + (column & (NOISE_SIZE - 1))];
    const float *above = below + NOISE_STRIDE;
    return mix_float(mix_float(below[0], below[1], across), mix_float(above[0], above[1], across),
                     y * NOISE_CELL - (float)row);
}
