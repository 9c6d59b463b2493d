/* Reads a vector of bodies, and finds the reach of each:
 *
 *     path  = (velocity + acceleration * dt) * dt
 *     reach = the circle round the body at both ends of its path, and a margin */
#ifndef KINETTY_CORE_SOLVER_BODY_LANES_H
#define KINETTY_CORE_SOLVER_BODY_LANES_H

#include "core/lanes.h"
#include "core/solver/stages.h"

/* Bodies this near, as a share of their size, are a pair: a push may bring them to touch. */
#define REACH_MARGIN 0.04F
/* Beyond this many sizes a step, a rebound could leave a reach that only looks ahead. */
#define BULLET_TRAVEL 6.0F
#define SMALLEST_REACH 1e-6F

_Static_assert(offsetof(Body, previous) == 16 && offsetof(Body, acceleration) == 32 &&
                   offsetof(Body, radius) == 48 && offsetof(Body, shape) == 64,
               "Body's groups are read as records of four floats");

typedef struct BodyLanes {
    Fields state;                          /* position, velocity */
    Fields matter;                         /* radius, mass, bounce, friction */
    Floats acceleration_x, acceleration_y; /* all told; 0 unless it is moving */
    Ints alive, moving, ball;
    Floats size, outer_radius;
    Floats reach_x, reach_y, reach_radius;
} BodyLanes;

/* The four bytes from `shape` on, as one number, whatever the byte order. */
LANES_INLINE int32_t body_flags(Body body)
{
    int32_t flags = 0;
    memcpy(&flags, (const char *)&body + offsetof(Body, shape), sizeof flags);
    return flags;
}

LANES_INLINE Fields body_group(const Body *bodies, size_t offset)
{
    return lanes_gather_strided((const char *)bodies + offset, sizeof(Body), lanes_in_order);
}

LANES_INLINE BodyLanes body_lanes(const Solver *solver, const Body *bodies)
{
    const Floats zero = {0};
    BodyLanes b = {.state = body_group(bodies, offsetof(Body, position)),
                   .matter = body_group(bodies, offsetof(Body, radius))};
    const Fields form = body_group(bodies, offsetof(Body, acceleration)); /* and half */
    const Ints flags = (Ints)body_group(bodies, offsetof(Body, shape)).x;
    const Ints shape = flags & body_flags((Body){.shape = UINT8_MAX});
    const Ints wall = shape == body_flags((Body){.shape = SHAPE_WALL});
    b.ball = shape == body_flags((Body){.shape = SHAPE_BALL});
    b.alive = (flags & body_flags((Body){.alive = true})) != 0;
    b.moving = (flags ^ shape) == body_flags((Body){.alive = true});

    const Floats arm_x = lanes_choose(wall, (form.z - b.state.x) * 0.5F, form.z);
    const Floats arm_y = lanes_choose(wall, (form.w - b.state.y) * 0.5F, form.w);
    b.size = lanes_choose(b.ball | wall, b.matter.x, lanes_min(arm_x, arm_y));
    b.outer_radius = lanes_length(arm_x, arm_y) + b.matter.x;
    b.acceleration_x =
        lanes_choose(b.moving, form.x + solver->pull.x - solver->drag * b.state.z, zero);
    b.acceleration_y =
        lanes_choose(b.moving, form.y + solver->pull.y - solver->drag * b.state.w, zero);

    const Floats time = lanes_choose(b.moving, lanes_all(solver->look_ahead), zero);
    const Floats path_x = (b.state.z + b.acceleration_x * time) * time;
    const Floats path_y = (b.state.w + b.acceleration_y * time) * time;
    const Floats travel = lanes_length(path_x, path_y);
    const Floats lead = lanes_choose(travel > BULLET_TRAVEL * b.size, zero, lanes_all(0.5F));
    b.reach_x = b.state.x + lanes_choose(wall, arm_x, path_x * lead);
    b.reach_y = b.state.y + lanes_choose(wall, arm_y, path_y * lead);
    b.reach_radius = b.outer_radius * solver->reach_scale + (1 - lead) * travel +
                     REACH_MARGIN * b.size + SMALLEST_REACH;
    return b;
}

#endif
