/* Reads and writes one of a Body's groups of four floats, for a vector of bodies. */
#ifndef KINETTY_CORE_SOLVER_BODY_LANES_H
#define KINETTY_CORE_SOLVER_BODY_LANES_H

#include "core/body.h"
#include "core/parallel/lanes.h"

_Static_assert(offsetof(Body, angle) == 16 && offsetof(Body, previous) == 32 &&
                   offsetof(Body, radius) == 48 && offsetof(Body, acceleration) == 64 &&
                   offsetof(Body, shape) == 72 && offsetof(Body, half) == 80,
               "Body's groups are read as records of four floats");

#define READ_GROUP(bodies, first_member)                                                           \
    lanes_gather_strided((const char *)(bodies) + offsetof(Body, first_member), sizeof(Body),      \
                         lanes_in_order)
#define WRITE_GROUP(bodies, first_member, fields)                                                  \
    lanes_scatter_strided((char *)(bodies) + offsetof(Body, first_member), sizeof(Body),           \
                          lanes_in_order, fields)

#endif
