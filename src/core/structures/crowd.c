#include "core/structures/crowd.h"

#define ROW_PITCH 0.8660254F /* of a honeycomb, in ball spacings */

/* Rows of evenly spaced places: square, or as a honeycomb with every other row shifted. */
typedef struct Lattice {
    float pitch;
    bool honeycomb;
    int32_t columns, rows;
} Lattice;

static int32_t places_in(float length, float step)
{
    return length < -1e-4F * step ? 0 : min_int(floor_int(length / step + 1e-4F) + 1, 40000);
}

static Lattice best_lattice(const Crowd *crowd, float pitch)
{
    const Vec2 room = {crowd->width - pitch, crowd->height - pitch};
    const Lattice squares = {pitch, false, places_in(room.x, pitch), places_in(room.y, pitch)};
    const Lattice honeycomb = {pitch, true, places_in(room.x - pitch / 2, pitch),
                               places_in(room.y, pitch * ROW_PITCH)};
    return honeycomb.columns * honeycomb.rows > squares.columns * squares.rows ? honeycomb
                                                                               : squares;
}

int32_t crowd_capacity(const Crowd *crowd)
{
    const Lattice lattice = best_lattice(crowd, 2 * crowd->ball.radius);
    return lattice.columns * lattice.rows;
}

static Lattice widest_lattice(const Crowd *crowd)
{
    const bool fits = crowd->count <= crowd_capacity(crowd);
    float narrow = fits ? 2 * crowd->ball.radius : 0;
    float wide = max_float(crowd->width, crowd->height);
    for (int32_t i = 0; i < 32; i++) {
        const Lattice middle = best_lattice(crowd, (narrow + wide) / 2);
        *(middle.columns * middle.rows >= crowd->count ? &narrow : &wide) = middle.pitch;
    }
    return best_lattice(crowd, narrow);
}

void crowd_add(World *world, const Crowd *crowd)
{
    const Lattice lattice = widest_lattice(crowd);
    const Vec2 step = {lattice.pitch, lattice.pitch * (lattice.honeycomb ? ROW_PITCH : 1)};
    const float shift = lattice.honeycomb ? lattice.pitch / 2 : 0;
    const Vec2 span = {step.x * (float)(lattice.columns - 1) + shift,
                       step.y * (float)(lattice.rows - 1)};
    const Vec2 first = vec_along(crowd->ball.position, span, -0.5F);
    const float jitter = max_float(0.98F * (lattice.pitch / 2 - crowd->ball.radius), 0);
    const int32_t places = lattice.columns * lattice.rows;
    int32_t left = crowd->count;
    for (int32_t place = 0; place < places && left > 0; place++) {
        if (random_int(&world->random, 1, places - place) > left) {
            continue;
        }
        const int32_t row = place / lattice.columns;
        const Vec2 spot = {step.x * (float)(place % lattice.columns) + shift * (float)(row % 2),
                           step.y * (float)row};
        Body ball = crowd->ball;
        ball.position = vec_add(vec_add(first, spot), random_in_disc(&world->random, jitter));
        ball.velocity = vec_add(ball.velocity, random_direction(&world->random, crowd->speed));
        world_add(world, &ball);
        left--;
    }
}
