#include "core/body.h"

#define DEFAULT_FRICTION 0.5F
#define BALL_FRICTION 0.3F
#define BALL_BOUNCE 0.5F /* other shapes have none by default */

static Body body_at(Vec2 position, Shape shape)
{
    return (Body){.shape = (uint8_t)shape,
                  .position = position,
                  .friction = DEFAULT_FRICTION,
                  .turns = true,
                  .color = BODY_ANY_COLOR};
}

Body body_ball(Vec2 centre, float radius)
{
    Body ball = body_at(centre, SHAPE_BALL);
    ball.radius = radius;
    ball.bounce = BALL_BOUNCE;
    ball.friction = BALL_FRICTION;
    return ball;
}

Body body_box(Vec2 centre, float width, float height)
{
    Body box = body_at(centre, SHAPE_BOX);
    box.half = vec(width / 2, height / 2);
    return box;
}

Body body_upright_box(Vec2 centre, float width, float height)
{
    Body box = body_box(centre, width, height);
    box.turns = false;
    return box;
}

Body body_wall(Vec2 from, Vec2 to)
{
    Body wall = body_at(from, SHAPE_WALL);
    wall.end = to;
    wall.fixed = true;
    return wall;
}

Body body_ring(Vec2 centre, float radius, float hole)
{
    Body ring = body_ball(centre, radius);
    ring.shape = SHAPE_RING;
    ring.hole = hole;
    return ring;
}

Body body_arc(Vec2 centre, float radius, float from, float sweep)
{
    Body arc = body_at(centre, SHAPE_ARC);
    arc.bend = radius;
    arc.angle = from;
    arc.sweep = sweep;
    arc.fixed = true;
    return arc;
}

Body body_polygon(const Outlines *outlines, int32_t outline, Vec2 origin, float angle)
{
    const Outline *measures = &outlines->items[outline];
    Body polygon =
        body_at(vec_add(origin, vec_rotate(measures->centre, vec_polar(1, angle))), SHAPE_POLYGON);
    polygon.angle = angle;
    polygon.outline = outline;
    polygon.outline_radius = measures->radius;
    return polygon;
}

Body body_of_points(Outlines *outlines, const Vec2 *points, int32_t count, Vec2 origin)
{
    outlines_add(outlines, points, count);
    return body_polygon(outlines, outlines->count - 1, origin, 0);
}
