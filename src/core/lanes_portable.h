/* The part of lanes.h that depends on the width: four lanes, in plain C. */
#ifndef KINETTY_CORE_LANES_PORTABLE_H
#define KINETTY_CORE_LANES_PORTABLE_H

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

LANES_INLINE Floats lanes_min(Floats a, Floats b)
{
    return lanes_choose(a < b, a, b);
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

LANES_INLINE Fields lanes_gather(const void *records, const int32_t *index)
{
    const Record *record = records;
    return lanes_transpose(lanes_load(record[index[0]].fields), lanes_load(record[index[1]].fields),
                           lanes_load(record[index[2]].fields),
                           lanes_load(record[index[3]].fields));
}

LANES_INLINE void lanes_scatter(void *records, const int32_t *index, Fields fields)
{
    Record *record = records;
    const Fields turned = lanes_transpose(fields.x, fields.y, fields.z, fields.w);
    lanes_store(record[index[0]].fields, turned.x);
    lanes_store(record[index[1]].fields, turned.y);
    lanes_store(record[index[2]].fields, turned.z);
    lanes_store(record[index[3]].fields, turned.w);
}

/* values[index] and values[index + 1], for each lane. */
LANES_INLINE void lanes_gather_neighbours(const float *values, Ints index, Floats *first,
                                          Floats *second)
{
    for (int32_t lane = 0; lane < LANES; lane++) {
        (*first)[lane] = values[index[lane]];
        (*second)[lane] = values[index[lane] + 1];
    }
}

#endif
