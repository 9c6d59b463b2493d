#include "core/structures/crowd.h"

#define ROW_PITCH 0.8660254F /* sin 60 degrees: of a honeycomb, in ball spacings */
#define ROUNDING 1e-4F       /* spacings by which a row may be too long */
#define JITTER 0.98F         /* the share of its free room in which a ball is placed at random */
enum { MOST_IN_A_ROW = 40000 /* so that its square fits an int32_t */, BISECTIONS = 32 };

/* Rows of evenly spaced places: square, or as a honeycomb with every other row shifted. */
typedef struct Lattice {
    float pitch;
    bool honeycomb;
    int32_t columns, rows;
} Lattice;

static int32_t places_in(float length, float step)
{
    return length < -ROUNDING * step
               ? 0
               : min_int(floor_int(length / step + ROUNDING) + 1, MOST_IN_A_ROW);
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
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const Lattice middle = best_lattice(crowd, (narrow + wide) / 2);
        if (middle.columns * middle.rows >= crowd->count) {
            narrow = middle.pitch;
        } else {
            wide = middle.pitch;
        }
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
    const float jitter = max_float(JITTER * (lattice.pitch / 2 - crowd->ball.radius), 0);
    const int32_t places = lattice.columns * lattice.rows;
    int32_t left = crowd->count;
    for (int32_t place = 0; place < places && left > 0; place++) {
        /* Selection sampling: each place is equally likely to be used. */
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
