#include "core/gas/surfaces.h"

#include "core/forces.h"

/* These times are in units of sqrt(height / g), which is 1.4 s on the usual stage. */
#define GAUGE_TIME 0.15F   /* over which a pressure is averaged */
#define MEMORY_TIME 1.5F   /* after which a body that nothing hits is forgotten */
#define WETTED_SHARE 0.35F /* of the usual force on a strip, from which one counts as touched */

void surfaces_free(GasSurfaces *surfaces)
{
    ARRAY_FREE(*surfaces);
    ARRAY_FREE(surfaces->places);
    ARRAY_FREE(surfaces->blows);
}

void surfaces_list_loads(const GasSurfaces *surfaces, const Bodies *bodies, float dt, Loads *loads)
{
    for (int32_t i = 0; i < surfaces->count; i++) {
        const GasSurface *surface = &surfaces->items[i];
        if (surface->idle_time == 0 && bodies_inverse_mass(bodies, surface->body) > 0) {
            *ARRAY_ADD(*loads) =
                (Load){.body = surface->body,
                       .acceleration = vec_scale(surface->push.linear, surface->inverse_mass / dt),
                       .spin_acceleration = surface->push.angular * surface->inverse_inertia / dt};
        }
    }
}

static void note_body(GasSurface *surface, const Bodies *bodies)
{
    const Body *body = bodies_at(bodies, surface->body);
    surface->inverse_mass = bodies_inverse_mass(bodies, surface->body);
    surface->inverse_inertia =
        surface->inverse_mass > 0 && body->turns
            ? surface->inverse_mass / square(shape_measures(&bodies->outlines, body).gyration)
            : 0;
    surface->last_velocity = body->velocity;
    surface->last_spin = body->spin;
    surface->push = (GasPush){0};
    surface->last_blow = -1;
}

static void learn_from_last_push(GasSurface *surface, const Body *body)
{
    yielding_learn(&surface->moving, vec_scale(surface->push.linear, surface->inverse_mass),
                   vec_sub(body->velocity, surface->last_velocity));
    yielding_learn(&surface->turning, vec(surface->push.angular * surface->inverse_inertia, 0),
                   vec(body->spin - surface->last_spin, 0));
}

void surfaces_begin_turn(GasSurfaces *surfaces, const Bodies *bodies)
{
    ARRAY_ZERO(surfaces->places, bodies->count);
    surfaces->blows.count = 0;
    int32_t kept = 0;
    for (int32_t i = 0; i < surfaces->count; i++) {
        GasSurface *surface = &surfaces->items[i];
        if (bodies_has(bodies, surface->body)) {
            learn_from_last_push(surface, bodies_at(bodies, surface->body));
            note_body(surface, bodies);
            surfaces->places.items[body_number(surface->body)] = kept + 1;
            surfaces->items[kept++] = *surface;
        }
    }
    surfaces->count = kept;
}

GasSurface *surfaces_touch(GasSurfaces *surfaces, const Bodies *bodies, BodyId id)
{
    int32_t *place = &surfaces->places.items[body_number(id)];
    if (*place == 0) {
        GasSurface *surface = ARRAY_ADD(*surfaces);
        *surface = (GasSurface){.body = id};
        note_body(surface, bodies);
        *place = surfaces->count;
    }
    return &surfaces->items[*place - 1];
}

/* Each molecule meets the body as the earlier ones have left it, so even a feather of a lid gets no
 * faster than the gas. */
Vec2 surface_velocity(const GasSurface *surface, const Body *body, Vec2 point, float share_done)
{
    if (body->fixed) {
        return vec(0, 0);
    }
    const Vec2 gain = yielding_expect(
        &surface->moving, vec_scale(surface->push.linear, surface->inverse_mass), share_done);
    const Vec2 twist = yielding_expect(
        &surface->turning, vec(surface->push.angular * surface->inverse_inertia, 0), share_done);
    return vec_along(vec_add(body->velocity, gain), vec_left(vec_sub(point, body->position)),
                     body->spin + twist.x);
}

void surfaces_strike(GasSurfaces *surfaces, GasSurface *surface, const Body *body, Blow blow,
                     Vec2 impulse)
{
    surface->push.linear = vec_add(surface->push.linear, impulse);
    surface->push.angular += vec_cross(vec_sub(blow.point, body->position), impulse);
    blow.impulse = -vec_dot(impulse, blow.normal);
    blow.previous = surface->last_blow;
    surface->last_blow = surfaces->blows.count;
    *ARRAY_ADD(surfaces->blows) = blow;
}

/* Returns the share of the way round the rim at which a blow fell. Of the two sides of a thin wall,
 * only one faces it. */
static float share_round(const Rim *rim, const Blow *blow)
{
    const Vec2 point = vec_sub(blow->point, rim->centre);
    if (rim->count == 0) {
        return (vec_angle(point) / PI + 1) / 2;
    }
    float found = 0;
    float least = INFINITY;
    float passed = 0;
    for (int32_t i = 0; i < rim->count; i++) {
        const Vec2 from = rim->corners[i];
        const Vec2 to = rim->corners[i + 1 < rim->count ? i + 1 : 0];
        if (vec_cross(blow->normal, vec_sub(to, from)) > 0) {
            const Vec2 nearest = nearest_on_line(point, from, to);
            const float distance = vec_distance(point, nearest);
            if (distance < least) {
                least = distance;
                found = passed + vec_distance(from, nearest);
            }
        }
        passed += vec_distance(from, to);
    }
    return rim->length > 0 ? found / rim->length : 0;
}

static void update_gauge(const GasSurfaces *surfaces, GasSurface *surface, const Bodies *bodies,
                         float weight, float dt)
{
    for (int32_t strip = 0; strip < GAUGE_STRIPS; strip++) {
        surface->strips[strip] *= 1 - weight;
    }
    surface->strips_weight = mix_float(surface->strips_weight, 1, weight);
    if (surface->last_blow < 0) {
        return;
    }
    Rim rim;
    shape_rim(&bodies->outlines, bodies_at(bodies, surface->body), &rim);
    for (int32_t i = surface->last_blow; i >= 0; i = surfaces->blows.items[i].previous) {
        const Blow *blow = &surfaces->blows.items[i];
        const int32_t strip = floor_int(share_round(&rim, blow) * GAUGE_STRIPS);
        surface->strips[clamp_int(strip, 0, GAUGE_STRIPS - 1)] += weight * blow->impulse / dt;
    }
}

void surfaces_end_turn(GasSurfaces *surfaces, Bodies *bodies, const WorldDef *def, float dt)
{
    const float unit_of_time = sqrtf(def->height / EARTH_GRAVITY);
    const float weight = -expm1f(-dt / (GAUGE_TIME * unit_of_time));
    int32_t kept = 0;
    for (int32_t i = 0; i < surfaces->count; i++) {
        GasSurface *surface = &surfaces->items[i];
        update_gauge(surfaces, surface, bodies, weight, dt);
        surface->idle_time = surface->last_blow < 0 ? surface->idle_time + dt : 0;
        if (surface->idle_time == 0 && surface->inverse_mass > 0) {
            bodies_edit(bodies, surface->body); /* which wakes it for its load */
        }
        if (def->rules != RULES_EXACT) { /* The classic rules take no loads. */
            bodies_apply_central_impulse(bodies, surface->body, surface->push.linear);
            surface->push = (GasPush){0};
        }
        if (surface->idle_time < MEMORY_TIME * unit_of_time) {
            surfaces->items[kept++] = *surface;
        }
    }
    surfaces->count = kept;
}

/* The whole force, over the length of the strips that bear a fair share of it. */
float surface_pressure(const GasSurface *surface, const Bodies *bodies)
{
    float force = 0;
    float squares = 0;
    for (int32_t strip = 0; strip < GAUGE_STRIPS; strip++) {
        force += surface->strips[strip];
        squares += square(surface->strips[strip]);
    }
    int32_t wetted = 0;
    for (int32_t strip = 0; strip < GAUGE_STRIPS; strip++) {
        wetted += surface->strips[strip] * force > WETTED_SHARE * squares;
    }
    const Body *body = bodies_at(bodies, surface->body);
    Rim rim;
    shape_rim(&bodies->outlines, body, &rim);
    const float length = body->shape == SHAPE_RING ? 2 * PI * body->hole : rim.length;
    const float wetted_length = length * (float)wetted / GAUGE_STRIPS;
    return wetted_length > 0 ? force / surface->strips_weight / wetted_length : 0;
}

float surfaces_pressure(const GasSurfaces *surfaces, const Bodies *bodies, BodyId id)
{
    float highest = 0;
    for (int32_t i = 0; i < surfaces->count; i++) {
        const GasSurface *surface = &surfaces->items[i];
        if ((id == NO_BODY || id == surface->body) && bodies_has(bodies, surface->body)) {
            highest = max_float(highest, surface_pressure(surface, bodies));
        }
    }
    return highest;
}
