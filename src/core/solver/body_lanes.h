/* Bodies and their states as vector code sees them, with one body in each lane. */
#ifndef KINETTY_CORE_SOLVER_BODY_LANES_H
#define KINETTY_CORE_SOLVER_BODY_LANES_H

#include "core/parallel/lanes.h"
#include "core/solver/states.h"

/* The records of states.h. Integer fields must be cast to Ints. */
typedef NAMED_FIELDS(x, y, spin, inverse_mass) MotionLanes;
typedef NAMED_FIELDS(x, y, turn, last_impact) DeltaLanes;
typedef NAMED_FIELDS(x, y, radius, role) StartLanes;
typedef NAMED_FIELDS(bounce, friction, acceleration, id) SurfaceLanes;
typedef NAMED_FIELDS(size, radius, inverse_gyration, first_hull) GeometryLanes;

/* A Body's six groups of 16 bytes, each named after its first member. */
typedef NAMED_FIELDS(x, y, velocity_x, velocity_y) PositionGroup;
typedef NAMED_FIELDS(angle, spin, angle_remainder, stillness) AngleGroup;
typedef NAMED_FIELDS(x, y, remainder_x, remainder_y) PreviousGroup;
typedef NAMED_FIELDS(radius, mass, bounce, friction) RadiusGroup;
typedef NAMED_FIELDS(x, y, shape_bytes, turns_bytes) AccelerationGroup;
typedef NAMED_FIELDS(x, y, group, pull) HalfGroup;

_Static_assert(offsetof(Body, angle) == 16 && offsetof(Body, previous) == 32 &&
                   offsetof(Body, radius) == 48 && offsetof(Body, acceleration) == 64 &&
                   offsetof(Body, shape) == 72 && offsetof(Body, half) == 80,
               "Body's groups are read as records of four floats");

#define READ_GROUP(bodies, first_member)                                                           \
    lanes_gather_strided((const char *)(bodies) + offsetof(Body, first_member), sizeof(Body),      \
                         lanes_in_order)
#define WRITE_GROUP(bodies, first_member, group)                                                   \
    lanes_scatter_strided((char *)(bodies) + offsetof(Body, first_member), sizeof(Body),           \
                          lanes_in_order, (group).fields)

#endif
