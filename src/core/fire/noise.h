/* A tile of smooth noise. Scrolling through it is far cheaper than computing noise afresh. */
#ifndef KINETTY_CORE_FIRE_NOISE_H
#define KINETTY_CORE_FIRE_NOISE_H

#include <stdint.h>

enum {
    NOISE_SIZE = 256,              /* samples along each side */
    NOISE_STRIDE = NOISE_SIZE + 1, /* the first row and column are repeated at the end */
    NOISE_BUMP = 8,                /* samples from one bump to the next */
};

/* Values from 0 to 1. The caller frees them. */
float *noise_create(uint64_t seed);

/* x and y are in bumps. */
float noise_at(const float *noise, float x, float y);

#endif
