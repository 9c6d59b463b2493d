#include "core/liquid/field.h"

enum { FIELD_SAMPLES = 32 }; /* drops at which its strength is measured */

/* Drops cannot resolve an attractor smaller than their spacing, so it is given that size. */
Attractor attractor_for_drops(const Bodies *bodies, int32_t index, float spacing)
{
    Attractor attractor = attractor_of(bodies, index);
    attractor.size = max_float(attractor.size, spacing);
    return attractor;
}

float field_strength(const Drops *drops, const Bodies *bodies, const WorldDef *def)
{
    const int32_t samples = min_int(drops->count, FIELD_SAMPLES);
    Vec2 fields[FIELD_SAMPLES];
    for (int32_t i = 0; i < samples; i++) {
        fields[i] = def_gravity(def);
    }
    for (int32_t index = 0; index < bodies->count; index++) {
        if (bodies->items[index].alive && bodies->items[index].pull != 0) {
            const Attractor attractor = attractor_for_drops(bodies, index, drops->spacing);
            for (int32_t i = 0; i < samples; i++) {
                const Vec2 at = drops->items[i * drops->count / samples].position;
                fields[i] = vec_add(fields[i], attractor_acceleration(&attractor, at));
            }
        }
    }
    float sum = 0;
    for (int32_t i = 0; i < samples; i++) {
        sum += vec_length(fields[i]);
    }
    return sum / (float)samples;
}

void field_add_attractors(const Sph *sph, const Bodies *bodies, const Interrupt *interrupt)
{
    for (int32_t index = 0; index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body->alive && body->pull != 0 && !interrupt_is_asked(interrupt)) {
            const Attractor attractor = attractor_for_drops(bodies, index, sph->spacing);
            for (int32_t i = 0; i < sph->count; i++) {
                const Vec2 fall = attractor_acceleration(&attractor, sph->states[i].position);
                sph->blocks[i / MOST_LANES].fall_x[i % MOST_LANES] += fall.x;
                sph->blocks[i / MOST_LANES].fall_y[i % MOST_LANES] += fall.y;
            }
        }
    }
}
