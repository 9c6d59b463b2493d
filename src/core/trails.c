#include "core/trails.h"

#define MARK_SPACING 0.004F /* between marks, as a share of the world's height */
enum { MOST_MARKS_A_STEP = 32 };

void trails_step(const Bodies *bodies, Particles *particles, const WorldDef *def)
{
    for (int32_t index = 0; bodies->trailing_count > 0 && index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body->trail > 0 && body_is_movable(body) && !body->asleep) {
            const float marks =
                vec_distance(body->previous, body->position) / (MARK_SPACING * def->height);
            const int32_t count = min_int(floor_int(marks) + 1, MOST_MARKS_A_STEP);
            const uint32_t color = body->color == BODY_ANY_COLOR ? PARTICLE_GLOWS : body->color;
            for (int32_t i = 0; i < count; i++) {
                const Vec2 at = vec_mix(body->previous, body->position, (float)i / (float)count);
                particles_mark(particles, at, body->trail, color);
            }
        }
    }
}
