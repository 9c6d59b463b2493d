#include "core/body.h"

Body body_ball(Vec2 centre, float radius)
{
    return (Body){.shape = SHAPE_BALL,
                  .position = centre,
                  .radius = radius,
                  .bounce = 0.5F,
                  .friction = 0.3F,
                  .color = BODY_ANY_COLOR};
}

Body body_box(Vec2 centre, float width, float height)
{
    return (Body){.shape = SHAPE_BOX,
                  .position = centre,
                  .half = {width / 2, height / 2},
                  .friction = 0.5F,
                  .color = BODY_ANY_COLOR};
}

Body body_wall(Vec2 from, Vec2 to)
{
    return (Body){.shape = SHAPE_WALL,
                  .position = from,
                  .end = to,
                  .fixed = true,
                  .friction = 0.5F,
                  .color = BODY_ANY_COLOR};
}

float body_area(const Body *body)
{
    return body->shape == SHAPE_BOX ? 4 * body->half.x * body->half.y : PI * square(body->radius);
}

/* A ball is a solid disc: its moment of inertia is m r^2 / 2. */
float body_kinetic_energy(const Body *body)
{
    const float rim_speed = body->spin * body->radius;
    return body->mass * (vec_dot(body->velocity, body->velocity) / 2 + square(rim_speed) / 4);
}
