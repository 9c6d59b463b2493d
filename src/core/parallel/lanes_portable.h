/* The part of lanes.h that depends on the width: four lanes, in plain C. */
#ifndef KINETTY_CORE_PARALLEL_LANES_PORTABLE_H
#define KINETTY_CORE_PARALLEL_LANES_PORTABLE_H

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

LANES_INLINE Floats lanes_choose(Ints condition, Floats if_true, Floats if_false)
{
    return (Floats)((condition & (Ints)if_true) | (~condition & (Ints)if_false));
}

LANES_INLINE Floats lanes_min(Floats a, Floats b)
{
    return lanes_choose(a < b, a, b);
}

LANES_INLINE Floats lanes_sqrt(Floats value)
{
    return (Floats){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

LANES_INLINE Floats lanes_max(Floats a, Floats b)
{
    return lanes_choose(a > b, a, b);
}

/* One bit for each lane in which the condition holds. */
LANES_INLINE uint32_t lanes_bits(Ints condition)
{
    const Ints bits = condition & (Ints){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

LANES_INLINE Fields lanes_transpose(Floats a, Floats b, Floats c, Floats d)
{
    return (Fields){{a[0], b[0], c[0], d[0]},
                    {a[1], b[1], c[1], d[1]},
                    {a[2], b[2], c[2], d[2]},
                    {a[3], b[3], c[3], d[3]}};
}

LANES_INLINE Fields lanes_gather_strided(const void *records, size_t stride, const int32_t *index)
{
    return lanes_transpose(lanes_load(lanes_source(records, stride, index[0])),
                           lanes_load(lanes_source(records, stride, index[1])),
                           lanes_load(lanes_source(records, stride, index[2])),
                           lanes_load(lanes_source(records, stride, index[3])));
}

LANES_INLINE void lanes_scatter_strided(void *records, size_t stride, const int32_t *index,
                                        Fields fields)
{
    const Fields rows = lanes_transpose(fields.x, fields.y, fields.z, fields.w);
    lanes_store(lanes_target(records, stride, index[0]), rows.x);
    lanes_store(lanes_target(records, stride, index[1]), rows.y);
    lanes_store(lanes_target(records, stride, index[2]), rows.z);
    lanes_store(lanes_target(records, stride, index[3]), rows.w);
}

/* Gathers one number from each record. */
LANES_INLINE Floats lanes_gather_one(const void *records, size_t stride, const int32_t *index)
{
    return (Floats){
        *lanes_source(records, stride, index[0]), *lanes_source(records, stride, index[1]),
        *lanes_source(records, stride, index[2]), *lanes_source(records, stride, index[3])};
}

/* Gathers values[index] and values[index + 1] for each lane. */
LANES_INLINE void lanes_gather_neighbours(const float *values, Ints index, Floats *first,
                                          Floats *second)
{
    for (int32_t lane = 0; lane < LANES; lane++) {
        (*first)[lane] = values[index[lane]];
        (*second)[lane] = values[index[lane] + 1];
    }
}

#endif
