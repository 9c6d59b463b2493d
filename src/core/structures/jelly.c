#include "core/structures/jelly.h"

/* A share of the distance between neighbours. The balls collide, so that no blow turns it inside
 * out. */
#define BALL_RADIUS 0.36F
enum { SIDE = 2 * JELLY_RINGS + 1 };

/* q and r are the axial coordinates of a hexagonal grid, from -JELLY_RINGS to JELLY_RINGS. */
static int32_t ring_of(int32_t q, int32_t r)
{
    return (abs(q) + abs(r) + abs(q + r)) / 2;
}

static BodyId add_ball(World *world, const Jelly *jelly, int32_t q, int32_t r)
{
    Body ball = jelly->ball;
    ball.radius =
        BALL_RADIUS * min_float(jelly->width, jelly->height) / 2 / (JELLY_RINGS + BALL_RADIUS);
    const Vec2 round = vec_scale(vec_unit(vec((float)q + (float)r / 2, sqrtf(0.75F) * (float)r)),
                                 (float)ring_of(q, r) / JELLY_RINGS);
    const Vec2 arm = vec_rotate(vec(round.x * (jelly->width / 2 - ball.radius),
                                    round.y * (jelly->height / 2 - ball.radius)),
                                body_rotation(&ball));
    ball.position = vec_add(ball.position, arm);
    ball.velocity = vec_limit(vec_along(ball.velocity, vec_left(arm), ball.spin), BODY_MAX_SPEED);
    ball.mass /= JELLY_BALLS;
    ball.turns = false; /* or the blob would run on them as on castors */
    ball.spin = 0;
    return world_add(world, &ball);
}

static void join(World *world, const Jelly *jelly, BodyId a, BodyId b)
{
    Joint spring = joint_between(&world->bodies, JOINT_SPRING, a, world_body(world, a)->position, b,
                                 world_body(world, b)->position);
    spring.stiffness = jelly->stiffness;
    spring.damping = jelly->damping;
    spring.breaks = jelly->breaks;
    spring.thickness = max_float(2 * world_body(world, a)->radius, 0.75F * spring.length);
    spring.color = jelly->ball.color;
    world_add_joint(world, &spring);
}

void jelly_add(World *world, const Jelly *jelly)
{
    static const int32_t earlier[][2] = {{-1, 0}, {0, -1}, {1, -1}};
    BodyId ids[SIDE][SIDE] = {0};
    for (int32_t place = 0; place < SIDE * SIDE; place++) {
        const int32_t q = place % SIDE - JELLY_RINGS;
        const int32_t r = place / SIDE - JELLY_RINGS;
        if (ring_of(q, r) > JELLY_RINGS) {
            continue;
        }
        const BodyId id = ids[JELLY_RINGS + r][JELLY_RINGS + q] = add_ball(world, jelly, q, r);
        for (int32_t i = 0; i < COUNT_OF(earlier); i++) {
            if (ring_of(q + earlier[i][0], r + earlier[i][1]) <= JELLY_RINGS) {
                join(world, jelly, id,
                     ids[JELLY_RINGS + r + earlier[i][1]][JELLY_RINGS + q + earlier[i][0]]);
            }
        }
    }
}
