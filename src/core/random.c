#include "core/random.h"

/* SplitMix64: a counter, scrambled. */
static uint32_t random_bits(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return (uint32_t)((bits ^ (bits >> 31)) >> 32);
}

/* A float's significand holds 24 bits, so the top 24 are scaled to lie from 0 to 1. */
float random_float(Random *random, float low, float high)
{
    return mix_float(low, high, (float)(random_bits(random) >> 8) * 0x1p-24F);
}

int32_t random_int(Random *random, int32_t low, int32_t high)
{
    const uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return low + (int32_t)((random_bits(random) * choices) >> 32);
}

bool random_chance(Random *random, float probability)
{
    return random_float(random, 0, 1) < probability;
}

Vec2 random_direction(Random *random, float length)
{
    return vec_polar(length, random_float(random, 0, 2 * PI));
}

Vec2 random_in_disc(Random *random, float radius)
{
    return random_direction(random, radius * sqrtf(random_float(random, 0, 1)));
}

Vec2 random_in_box(Random *random, Vec2 low, Vec2 high)
{
    const float x = random_float(random, low.x, high.x);
    return vec(x, random_float(random, low.y, high.y));
}

int32_t random_count(Random *random, float mean)
{
    return floor_int(mean + random_float(random, 0, 1));
}
