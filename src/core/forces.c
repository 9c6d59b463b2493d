#include "core/forces.h"

float bodies_inverse_mass(const Bodies *bodies, BodyId id)
{
    if (!bodies_has(bodies, id)) {
        return 0;
    }
    const Body *body = bodies_at(bodies, id);
    return body->fixed || body->driven ? 0 : 1 / body->mass;
}

/* Returns (arm x push) / inertia: the angular acceleration from a force, or the change of spin
 * from an impulse. */
static float angular_response(const Bodies *bodies, const Body *body, Vec2 push, Vec2 point)
{
    const float inertia = body->mass * square(shape_measures(&bodies->outlines, body).gyration);
    return body->turns ? vec_cross(vec_sub(point, body->position), push) / inertia : 0;
}

void bodies_apply_central_impulse(Bodies *bodies, BodyId id, Vec2 impulse)
{
    const float inverse_mass = bodies_inverse_mass(bodies, id);
    if (inverse_mass > 0) {
        Body *body = bodies_edit(bodies, id);
        body->velocity = vec_along(body->velocity, impulse, inverse_mass);
    }
}

void bodies_apply_impulse(Bodies *bodies, BodyId id, Vec2 impulse, Vec2 point)
{
    if (bodies_inverse_mass(bodies, id) > 0) {
        bodies_apply_central_impulse(bodies, id, impulse);
        Body *body = bodies_at(bodies, id);
        body->spin += angular_response(bodies, body, impulse, point);
    }
}

void bodies_apply_force(Bodies *bodies, BodyId id, Vec2 force, Vec2 point)
{
    const float inverse_mass = bodies_inverse_mass(bodies, id);
    if (inverse_mass > 0) {
        const Body *body = bodies_edit(bodies, id);
        *ARRAY_ADD(bodies->forces) =
            (Load){.body = id,
                   .acceleration = vec_scale(force, inverse_mass),
                   .spin_acceleration = angular_response(bodies, body, force, point)};
    }
}

void bodies_flush_forces(Bodies *bodies, const WorldDef *def, Loads *loads)
{
    for (int32_t i = 0; i < bodies->forces.count; i++) {
        const Load *force = &bodies->forces.items[i];
        if (bodies_inverse_mass(bodies, force->body) == 0) {
            continue;
        }
        if (def->rules == RULES_EXACT) {
            *ARRAY_ADD(*loads) = *force;
        } else { /* The classic rules take no loads, and turn nothing. */
            Body *body = bodies_at(bodies, force->body);
            body->velocity = vec_along(body->velocity, force->acceleration, def_dt(def));
        }
    }
    bodies->forces.count = 0;
}
