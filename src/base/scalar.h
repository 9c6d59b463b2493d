/* Small arithmetic on single numbers. */
#ifndef KINETTY_BASE_SCALAR_H
#define KINETTY_BASE_SCALAR_H

#include <math.h>
#include <stdint.h>

#define PI 3.14159265358979F
#define DEGREE (PI / 180)

/* Unlike fminf and fmaxf, these are one instruction. Given a NaN first, they return the second. */
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high)
{
    return min_int(max_int(value, low), high);
}

/* The remainder that is never negative, for stepping round a list in either direction. */
static inline int32_t wrap_int(int32_t value, int32_t count)
{
    return (value % count + count) % count;
}

/* Safe for any float: far-away values stop at a billion. */
static inline int32_t floor_int(float value)
{
    const float safe = clamp_float(value, -1e9F, 1e9F);
    const int32_t whole = (int32_t)safe;
    return whole - ((float)whole > safe);
}

static inline int32_t round_int(float value)
{
    return floor_int(value + 0.5F);
}

static inline double radians_of(float degrees)
{
    return (double)degrees * (M_PI / 180);
}

static inline float degrees_of(double radians)
{
    return (float)(radians * (180 / M_PI)) + 0.0F; /* adding 0 turns -0 into 0 */
}

static inline float square(float value)
{
    return value * value;
}

static inline float mix_float(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* 0 at `low`, 1 at `high`, and an S-curve between. */
static inline float smooth_step(float low, float high, float value)
{
    const float t = clamp_float((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline float move_towards(float value, float goal, float most)
{
    return value + clamp_float(goal - value, -most, most);
}

/* Rounds up to 1, 2 or 5 times a power of ten. */
static inline float round_up_nicely(float least)
{
    const float power = powf(10, floorf(log10f(least)));
    if (least <= 2 * power) {
        return least <= power ? power : 2 * power;
    }
    return least <= 5 * power ? 5 * power : 10 * power;
}

/* Dividing by a whole number gives the float that is nearest to a decimal such as 0.3, which then
 * prints short. Adding 0 turns -0 into 0. */
static inline float round_to_step(float value, float step)
{
    const double steps_a_unit = step < 1 ? round(1 / (double)step) : 1 / (double)step;
    return (float)(round((double)value * steps_a_unit) / steps_a_unit) + 0.0F;
}

#endif
