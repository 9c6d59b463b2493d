/* Vectors of LANES numbers, on which + - * / and comparisons work lane by lane.
 *
 * A file that includes this is compiled twice: with eight lanes for AVX2, and with four for any
 * processor. Only moving data about differs between the two, so the results are the same. */
#ifndef KINETTY_CORE_LANES_H
#define KINETTY_CORE_LANES_H

#include "core/kernels.h"

#include <string.h>

#ifdef LANES_AVX2
#include <immintrin.h>
#define LANES 8
#define LANES_NAME "avx2"
#define WIDE(name) name##_avx2
#else
#define LANES 4
#define LANES_NAME "portable"
#define WIDE(name) name##_portable
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

BandKernel WIDE(find_pairs), WIDE(kick), WIDE(drift), WIDE(coast);
BandKernel WIDE(warm_start), WIDE(push), WIDE(relax);
RowKernel WIDE(burn_row);

typedef float Floats __attribute__((vector_size(4 * LANES)));
/* A comparison gives -1 in the lanes where it holds, and 0 in the others. */
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));

typedef struct Record {
    float fields[4];
} Record;

/* LANES records, turned so that each field is a vector. */
typedef struct Fields {
    Floats x, y, z, w;
} Fields;

LANES_INLINE Floats lanes_load(const void *from)
{
    Floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANES_INLINE void lanes_store(void *to, Floats value)
{
    memcpy(to, &value, sizeof value);
}

LANES_INLINE Floats lanes_all(float value)
{
    return value - (Floats){0};
}

LANES_INLINE Floats lanes_choose(Ints condition, Floats if_true, Floats if_false)
{
    return (Floats)((condition & (Ints)if_true) | (~condition & (Ints)if_false));
}

LANES_INLINE Floats lanes_abs(Floats value)
{
    return (Floats)((Ints)value & INT32_MAX);
}

LANES_INLINE Ints lanes_truncate(Floats value)
{
    return __builtin_convertvector(value, Ints);
}

LANES_INLINE Floats lanes_to_float(Ints value)
{
    return __builtin_convertvector(value, Floats);
}

#ifdef LANES_AVX2
#include "core/lanes_avx2.h"
#else
#include "core/lanes_portable.h"
#endif

LANES_INLINE Floats lanes_clamp(Floats value, Floats low, Floats high)
{
    return lanes_min(lanes_max(value, low), high);
}

LANES_INLINE Floats lanes_mix(Floats from, Floats to, Floats share)
{
    return from + (to - from) * share;
}

#endif
