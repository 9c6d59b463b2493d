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
    Fields state; /* position, velocity */
    Floats spin, still_time;
    Fields form;   /* its own acceleration, and body_arm */
    Fields matter; /* radius, mass, bounce, friction */
    Ints alive, moving, ball, wall;
    Floats size, outer_radius;
} BodyLanes;

/* Where they are heading in the coming step. */
typedef struct Course {
    Floats acceleration_x, acceleration_y; /* all told; 0 unless it is moving */
    Floats reach_x, reach_y, reach_radius;
} Course;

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

LANES_INLINE BodyLanes body_lanes(const Body *bodies)
{
    const Fields rest = body_group(bodies, offsetof(Body, previous));
    BodyLanes b = {.state = body_group(bodies, offsetof(Body, position)),
                   .spin = rest.z,
                   .still_time = rest.w,
                   .form = body_group(bodies, offsetof(Body, acceleration)),
                   .matter = body_group(bodies, offsetof(Body, radius))};
    const Ints flags = (Ints)body_group(bodies, offsetof(Body, shape)).x;
    const Ints shape = flags & body_flags((Body){.shape = UINT8_MAX});
    b.wall = shape == body_flags((Body){.shape = SHAPE_WALL});
    b.ball = shape == body_flags((Body){.shape = SHAPE_BALL});
    b.alive = (flags & body_flags((Body){.alive = true})) != 0;
    b.moving = (flags ^ shape) == body_flags((Body){.alive = true});

    b.size = b.outer_radius = b.matter.x;
    if (lanes_bits(~b.ball) == 0) {
        return b;
    }
    b.form.z = lanes_choose(b.wall, (b.form.z - b.state.x) * 0.5F, b.form.z);
    b.form.w = lanes_choose(b.wall, (b.form.w - b.state.y) * 0.5F, b.form.w);
    b.size = lanes_choose(b.ball | b.wall, b.matter.x, lanes_min(b.form.z, b.form.w));
    b.outer_radius = lanes_length(b.form.z, b.form.w) + b.matter.x;
    return b;
}

LANES_INLINE Course body_course(const Solver *solver, const BodyLanes *b)
{
    const Floats zero = {0};
    const Floats acceleration_x =
        lanes_choose(b->moving, b->form.x + solver->pull.x - solver->drag * b->state.z, zero);
    const Floats acceleration_y =
        lanes_choose(b->moving, b->form.y + solver->pull.y - solver->drag * b->state.w, zero);
    const Floats time = lanes_choose(b->moving, lanes_all(solver->look_ahead), zero);
    const Floats path_x = (b->state.z + acceleration_x * time) * time;
    const Floats path_y = (b->state.w + acceleration_y * time) * time;
    const Floats travel = lanes_length(path_x, path_y);
    const Floats lead = lanes_choose(travel > BULLET_TRAVEL * b->size, zero, lanes_all(0.5F));
    return (Course){acceleration_x, acceleration_y,
                    b->state.x + lanes_choose(b->wall, b->form.z, path_x * lead),
                    b->state.y + lanes_choose(b->wall, b->form.w, path_y * lead),
                    b->outer_radius * solver->reach_scale + (1 - lead) * travel +
                        REACH_MARGIN * b->size + SMALLEST_REACH};
}

#endif
