/* SIMD vectors of LANES numbers, on which + - * / and comparisons work lane by lane.
 *
 * A file that includes this is compiled twice: with eight lanes for AVX2, and with four for any
 * processor. The two differ only in how they move data, so their results are the same. */
#ifndef KINETTY_CORE_PARALLEL_LANES_H
#define KINETTY_CORE_PARALLEL_LANES_H

#include "core/parallel/width.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef LANES_AVX2
#include <immintrin.h>
#define LANES 8
#define WIDE(name) name##_avx2
#else
#define LANES 4
#define WIDE(name) name##_portable
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

/* Runs its statement once for each bit that is set, with `lane` as the bit's number. */
#define FOR_EACH_BIT(lane, bits)                                                                   \
    for (uint32_t lane##_left = (bits), lane; /* NOLINT(bugprone-macro-parentheses): a name */     \
         lane##_left != 0 && ((lane) = (uint32_t)__builtin_ctz(lane##_left), true);                \
         lane##_left &= lane##_left - 1)

typedef float Floats __attribute__((vector_size(4 * LANES)));
/* The same, but it may be unaligned and may alias any type. */
typedef float LooseFloats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
/* One number, which may alias any type. */
typedef float AnyNumber __attribute__((may_alias));
/* A comparison gives -1 in the lanes where it holds, and 0 in the others. */
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));

/* For sets of bits, and for hashes, which may overflow. */
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));

static const int32_t lanes_in_order[] = {0, 1, 2, 3, 4, 5, 6, 7};

/* LANES records of four floats each, transposed so that each field is one vector. */
typedef struct Fields {
    Floats x, y, z, w;
} Fields;

/* Fields with names that suit one type of record. Gathers and scatters use the member `fields`. */
#define NAMED_FIELDS(first, second, third, fourth)                                                 \
    union {                                                                                        \
        Fields fields;                                                                             \
        struct {                                                                                   \
            Floats first, second, third, fourth;                                                   \
        };                                                                                         \
    }

LANES_INLINE Floats lanes_load(const void *from)
{
    return *(const LooseFloats *)from;
}

LANES_INLINE void lanes_store(void *to, Floats value)
{
    *(LooseFloats *)to = value;
}

LANES_INLINE const AnyNumber *lanes_source(const void *records, size_t stride, int32_t index)
{
    return (const void *)((const char *)records + stride * (uint32_t)index);
}

LANES_INLINE float *lanes_target(void *records, size_t stride, int32_t index)
{
    return (void *)((char *)records + stride * (uint32_t)index);
}

LANES_INLINE Floats lanes_all(float value)
{
    return value - (Floats){0};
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

/* Which bit is set, in words that have at most one; 0 for none. It is the exponent of the word's
 * value as a float. */
LANES_INLINE Words lanes_number_of_bit(Words bit)
{
    return ((Words)lanes_to_float((Ints)(bit | (Words)(bit == 0) >> 31)) >> 23 & 0xff) - 127;
}

#ifdef LANES_AVX2
#include "core/parallel/lanes_avx2.h"
#else
#include "core/parallel/lanes_portable.h"
#endif

/* Gathers from an array of records of four floats, such as the bodies' Motions. */
LANES_INLINE Fields lanes_gather(const void *records, const int32_t *index)
{
    return lanes_gather_strided(records, 4 * sizeof(float), index);
}

LANES_INLINE void lanes_scatter(void *records, const int32_t *index, Fields fields)
{
    lanes_scatter_strided(records, 4 * sizeof(float), index, fields);
}

LANES_INLINE Fields lanes_load_records(const void *first)
{
    return lanes_gather(first, lanes_in_order);
}

LANES_INLINE void lanes_store_records(void *first, Fields fields)
{
    lanes_scatter(first, lanes_in_order, fields);
}

LANES_INLINE bool lanes_any(Ints condition)
{
    return lanes_bits(condition) != 0;
}

/* The value where the condition holds, and 0 elsewhere. */
LANES_INLINE Floats lanes_if(Ints condition, Floats value)
{
    return (Floats)(condition & (Ints)value);
}

LANES_INLINE float lanes_lowest(Floats values)
{
    float lowest = values[0];
    for (int32_t lane = 1; lane < LANES; lane++) {
        if (values[lane] < lowest) {
            lowest = values[lane];
        }
    }
    return lowest;
}

LANES_INLINE float lanes_highest(Floats values)
{
    return -lanes_lowest(-values);
}

LANES_INLINE Floats lanes_length(Floats x, Floats y)
{
    return lanes_sqrt(x * x + y * y);
}

LANES_INLINE Floats lanes_clamp(Floats value, Floats low, Floats high)
{
    return lanes_min(lanes_max(value, low), high);
}

LANES_INLINE Floats lanes_mix(Floats from, Floats to, Floats share)
{
    return from + (to - from) * share;
}

#endif
