/* Seeded random numbers, the same on every machine. */
#ifndef KINETTY_CORE_RANDOM_H
#define KINETTY_CORE_RANDOM_H

#include "core/geometry/vec.h"

#include <stdbool.h>

typedef struct Random {
    uint64_t state; /* any value is a good seed */
} Random;

/* Returns a number from `low` up to, but not including, `high`. */
float random_float(Random *random, float low, float high);
/* Returns a number from `low` to `high`, both included. */
int32_t random_int(Random *random, int32_t low, int32_t high);
bool random_chance(Random *random, float probability);
/* A vector of this length, in any direction. */
Vec2 random_direction(Random *random, float length);
/* A uniformly distributed point in the disc of this radius about the origin. */
Vec2 random_in_disc(Random *random, float radius);
/* The same in an axis-aligned box. */
Vec2 random_in_box(Random *random, Vec2 low, Vec2 high);
/* Stochastic rounding: returns a whole number with this mean, to turn a rate into a count for one
 * step. */
int32_t random_count(Random *random, float mean);

#endif
