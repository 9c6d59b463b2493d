/* Vector code is compiled twice (see lanes.h), and this picks one of the two at run time. Both
 * give the same results, bit for bit. */
#ifndef KINETTY_CORE_PARALLEL_WIDTH_H
#define KINETTY_CORE_PARALLEL_WIDTH_H

typedef enum VectorWidth { WIDTH_PORTABLE, WIDTH_AVX2 } VectorWidth;

/* Arrays are padded to a multiple of this, which every vector width divides. */
enum { MOST_LANES = 8 };

/* Declares both versions of a function that is defined as WIDE(name). */
#define DECLARE_WIDE(name, ...)                                                                    \
    void name##_portable(__VA_ARGS__);                                                             \
    void name##_avx2(__VA_ARGS__)

#ifdef HAVE_AVX2
#define FOR_WIDTH(width, name) ((width) == WIDTH_AVX2 ? name##_avx2 : name##_portable)
#else
#define FOR_WIDTH(width, name) name##_portable
#endif

static inline VectorWidth width_fastest(void)
{
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return WIDTH_AVX2;
    }
#endif
    return WIDTH_PORTABLE;
}

#endif
