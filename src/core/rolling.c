#include "core/rolling.h"

/* Friction acts against the slip, which is velocity - roll. An impulse that takes dv from the
 * velocity adds dv / k to the roll, where k is SPHERE_INERTIA. So the slip ends when
 *
 *     dv = slip * k / (1 + k) = 2/7 slip */
#define SHARE_OF_SLIP (SPHERE_INERTIA / (1 + SPHERE_INERTIA))

/* The solver has taken drag and the cloth's resistance from the velocity. The roll loses the same,
 * so that a ball which rolls goes on rolling. */
static Vec2 resisted(Vec2 roll, const WorldDef *def)
{
    const Vec2 dragged = vec_scale(roll, expf(-def->drag * def_dt(def)));
    return vec_sub(dragged, vec_limit(dragged, def->cloth * def_dt(def)));
}

static void grip(Body *ball, const WorldDef *def)
{
    const Vec2 roll = resisted(ball->roll, def);
    const Vec2 needed = vec_scale(vec_sub(ball->velocity, roll), SHARE_OF_SLIP);
    const float most = def->slide * def_dt(def);
    const Vec2 loss = vec_limit(needed, most);
    ball->velocity = vec_sub(ball->velocity, loss);
    if (vec_length(needed) <= most) {
        ball->roll = ball->velocity;
    } else {
        ball->roll = vec_along(roll, loss, 1 / SPHERE_INERTIA);
        ball->stillness = 0; /* it may be spinning on the spot, and about to move off */
    }
}

void rolling_step(Bodies *bodies, const WorldDef *def)
{
    for (int32_t index = 0; def->slide > 0 && index < bodies->count; index++) {
        Body *body = &bodies->items[index];
        if (!body_can_roll(body, def)) {
            continue;
        }
        if (body->asleep) {
            body->roll = vec(0, 0);
        } else {
            grip(body, def);
        }
    }
}
