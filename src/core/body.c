#include "core/body.h"

static Body body_at(Vec2 position, Shape shape)
{
    return (Body){.shape = (uint8_t)shape,
                  .position = position,
                  .friction = 0.5F,
                  .turns = true,
                  .color = BODY_ANY_COLOR};
}

Body body_ball(Vec2 centre, float radius)
{
    Body ball = body_at(centre, SHAPE_BALL);
    ball.radius = radius;
    ball.bounce = 0.5F;
    ball.friction = 0.3F;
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
