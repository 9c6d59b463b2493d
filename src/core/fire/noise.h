/* A repeating tile of value noise. Scrolling through it is far cheaper than computing noise. */
#ifndef KINETTY_CORE_FIRE_NOISE_H
#define KINETTY_CORE_FIRE_NOISE_H

#include <stdint.h>

enum {
    NOISE_SIZE = 256,              /* samples along each side */
    NOISE_STRIDE = NOISE_SIZE + 1, /* the first row and column are repeated at the end */
    NOISE_CELL = 8,                /* samples in one cell of the coarser octave */
};

/* Returns values from 0 to 1, which the caller frees. */
float *noise_create(uint64_t seed);

/* x and y are in noise cells. */
float noise_at(const float *noise, float x, float y);

#endif
