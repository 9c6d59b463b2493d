#include "scenes/learn/page.h"

Body page_ball(Vec2 position, Vec2 velocity, float radius, Rgb color)
{
    Body ball = body_ball(position, radius);
    ball.velocity = velocity;
    ball.bounce = 1;
    ball.friction = 0;
    ball.color = color;
    return ball;
}

void page_trail(World *world, BodyId id)
{
    const Body *body = world_body(world, id);
    particles_mark(&world->particles, body->position, 4, body->color);
}

void page_label(const View *view, float across, float up, Rgb color, const char *text)
{
    const Vec2 at =
        view_pixel(view, vec(across * view->world->def.width, up * view->world->def.height));
    pen_write(&(Pen){view->canvas, round_int(at.x) - text_width(text) / 2, floor_int(at.y / 2)},
              color, text);
}
