#include "core/kernels.h"

const Kernels *kernels_fastest(void)
{
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return &kernels_avx2;
    }
#endif
    return &kernels_portable;
}
