/* The part of lanes.h that depends on the width: eight lanes, in AVX2. */
#ifndef KINETTY_CORE_PARALLEL_LANES_AVX2_H
#define KINETTY_CORE_PARALLEL_LANES_AVX2_H

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

LANES_INLINE Floats lanes_choose(Ints condition, Floats if_true, Floats if_false)
{
    return _mm256_blendv_ps(if_false, if_true, (Floats)condition);
}

LANES_INLINE Floats lanes_min(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

LANES_INLINE Floats lanes_sqrt(Floats value)
{
    return _mm256_sqrt_ps(value);
}

LANES_INLINE Floats lanes_max(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

LANES_INLINE uint32_t lanes_bits(Ints condition)
{
    return (uint32_t)_mm256_movemask_ps((Floats)condition);
}

/* Transposes a 4 x 4 block in each half of the vectors. */
LANES_INLINE Fields lanes_transpose(Floats a, Floats b, Floats c, Floats d)
{
    const Floats ab_low = _mm256_unpacklo_ps(a, b);
    const Floats ab_high = _mm256_unpackhi_ps(a, b);
    const Floats cd_low = _mm256_unpacklo_ps(c, d);
    const Floats cd_high = _mm256_unpackhi_ps(c, d);
    return (Fields){
        _mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xee),
        _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
}

LANES_INLINE Fields lanes_gather_strided(const void *records, size_t stride, const int32_t *index)
{
    return lanes_transpose(_mm256_loadu2_m128(lanes_source(records, stride, index[4]),
                                              lanes_source(records, stride, index[0])),
                           _mm256_loadu2_m128(lanes_source(records, stride, index[5]),
                                              lanes_source(records, stride, index[1])),
                           _mm256_loadu2_m128(lanes_source(records, stride, index[6]),
                                              lanes_source(records, stride, index[2])),
                           _mm256_loadu2_m128(lanes_source(records, stride, index[7]),
                                              lanes_source(records, stride, index[3])));
}

LANES_INLINE void lanes_scatter_strided(void *records, size_t stride, const int32_t *index,
                                        Fields fields)
{
    const Fields rows = lanes_transpose(fields.x, fields.y, fields.z, fields.w);
    _mm256_storeu2_m128(lanes_target(records, stride, index[4]),
                        lanes_target(records, stride, index[0]), rows.x);
    _mm256_storeu2_m128(lanes_target(records, stride, index[5]),
                        lanes_target(records, stride, index[1]), rows.y);
    _mm256_storeu2_m128(lanes_target(records, stride, index[6]),
                        lanes_target(records, stride, index[2]), rows.z);
    _mm256_storeu2_m128(lanes_target(records, stride, index[7]),
                        lanes_target(records, stride, index[3]), rows.w);
}

LANES_INLINE Floats lanes_gather_one(const void *records, size_t stride, const int32_t *index)
{
    return (Floats){
        *lanes_source(records, stride, index[0]), *lanes_source(records, stride, index[1]),
        *lanes_source(records, stride, index[2]), *lanes_source(records, stride, index[3]),
        *lanes_source(records, stride, index[4]), *lanes_source(records, stride, index[5]),
        *lanes_source(records, stride, index[6]), *lanes_source(records, stride, index[7])};
}

LANES_INLINE __m128 lanes_load_two_pairs(const float *low, const float *high)
{
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadu_si64(low), _mm_loadu_si64(high)));
}

LANES_INLINE void lanes_gather_neighbours(const float *values, Ints index, Floats *first,
                                          Floats *second)
{
    const Floats front =
        _mm256_set_m128(lanes_load_two_pairs(values + index[4], values + index[5]),
                        lanes_load_two_pairs(values + index[0], values + index[1]));
    const Floats back = _mm256_set_m128(lanes_load_two_pairs(values + index[6], values + index[7]),
                                        lanes_load_two_pairs(values + index[2], values + index[3]));
    *first = _mm256_shuffle_ps(front, back, 0x88);
    *second = _mm256_shuffle_ps(front, back, 0xdd);
}

#endif
