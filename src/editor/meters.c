#include "editor/meters.h"

#include "draw/figures.h"
#include "kinds/picture.h"
#include "kinds/things.h"

#define ARROW_TIME 0.3F    /* s of travel that a velocity's arrow shows */
#define WEIGHT_LENGTH 6.0F /* pixels, of a force that equals the body's weight */
#define LEAST_GRAVITY 5.0F /* m/s^2 for that weight, so that arrows stay short without gravity */
enum { MOST_ARROWS = 200 };

/* The net force on a body is its mass times its change of velocity since the last call, over dt. */
static void find_forces(Meters *meters, const World *world)
{
    const int32_t known = meters->velocities.count;
    const int32_t count = meters->shows_arrows ? min_int(world->bodies.count, MOST_ARROWS) : 0;
    ARRAY_RESIZE(meters->velocities, count);
    ARRAY_RESIZE(meters->forces, count);
    for (int32_t number = 0; number < count; number++) {
        const Body *body = world_body(world, bodies_id(&world->bodies, number));
        const Vec2 change = vec_sub(
            body->velocity, number < known ? meters->velocities.items[number] : body->velocity);
        meters->forces.items[number] = vec_scale(change, body->mass / world_dt(world));
        meters->velocities.items[number] = body->velocity;
    }
}

void meters_observe(Meters *meters, const World *world)
{
    Observation observation = {.history = &meters->history, .roster.world = world};
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Kind *kind = kind_in(&device_store, &world->devices.items[i]);
        if (kind->observe != NULL) {
            kind->observe(&observation, &world->devices.items[i]);
        }
    }
    roster_free(&observation.roster);
    find_forces(meters, world);
}

void meters_free(Meters *meters)
{
    ARRAY_FREE(meters->history);
    ARRAY_FREE(meters->velocities);
    ARRAY_FREE(meters->forces);
}

static void draw_arrow(const View *view, Vec2 from, Vec2 pixels, Rgb color)
{
    if (vec_length(pixels) > 1) {
        figure_arrow(
            view->canvas, from,
            vec_add(from, vec_limit(vec(pixels.x, -pixels.y), (float)view->camera->area.rows)),
            color);
    }
}

void meters_draw(const Meters *meters, const World *build, const View *view)
{
    const World *world = view->world;
    for (int32_t number = 0;
         number < min_int(meters->forces.count, world->bodies.count) && meters->shows_arrows;
         number++) {
        const Body *body = world_body(world, bodies_id(&world->bodies, number));
        if (body_is_movable(body)) {
            const float weight =
                body->mass * max_float(vec_length(world_gravity(world)), LEAST_GRAVITY);
            draw_arrow(view, view_body_pixel(view, body),
                       vec_scale(meters->forces.items[number], WEIGHT_LENGTH / weight), RGB_BAD);
            draw_arrow(view, view_body_pixel(view, body),
                       vec_scale(body->velocity, ARROW_TIME * view->camera->scale), RGB_GOOD);
        }
    }
    picture_draw_notes(view, build, &meters->history);
    if (vec_distance(meters->ruler.from, meters->ruler.to) > 0) {
        view_figure(view, figure_arrow, meters->ruler.from, meters->ruler.to, RGB_INFO);
    }
}
