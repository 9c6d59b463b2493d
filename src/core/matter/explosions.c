/* Explosions. A charge turns into hot gas, which does all the throwing. It also heats and cracks
 * what is in reach, and makes flame and sparks. Whatever stands in the way shields from those. */
#include "core/forces.h"
#include "core/gas/sources.h"
#include "core/matter/rules.h"
#include "core/profile.h"
#include "core/queries.h"

/* Times the explosion's; the fumes spread, and hand on only a part of it. */
#define FUME_SPEED 4.0F
#define BLAST_HEAT 0.5F /* gained by a body at the centre that is no heavier than the charge */
#define IGNITION_MARGIN 0.05F /* the heat above its ignition point that another explosive gets */
#define FULL_CHARGE 1.0F      /* kg: a smaller one cracks and sparkles less */
#define TUMBLING 0.2F         /* the most speed of a thrown body's rim, as a share of its own */
#define DROP_SPEED 0.6F       /* as a share of a body's */
#define SPARK_SPEED 0.7F
#define SPARK_LIFETIME 0.7F  /* s */
#define FLAME_LIFETIME 0.45F /* s */
enum { FIREBALL_RAYS = 48, FIREBALL_RINGS = 12 };

typedef ARRAY(BodyId) BodyIds;

typedef struct Blast {
    const MatterStep *step;
    const Explosion *explosion;
    float speed;     /* m/s: the explosion's, or less for a small charge */
    BodyIds shields; /* the bodies that cast a shadow */
} Blast;

/* Explosives shield nothing, so that a heap of them goes off as one. With no charge, only fixed
 * bodies do, so that a whole pile is thrown. */
static bool is_shield(const Blast *blast, const Body *body)
{
    return material_in(blast->step, body->material)->blast == 0 &&
           (body->fixed || blast->explosion->charge > 0);
}

/* Returns how far the blast gets along a ray. It passes through the body `target`. */
static float free_length(const Blast *blast, Ray ray, BodyId target)
{
    const Bodies *bodies = blast->step->bodies;
    for (int32_t i = 0; i < blast->shields.count; i++) {
        const BodyId id = blast->shields.items[i];
        if (id == target || !bodies_has(bodies, id)) {
            continue;
        }
        const Body *shield = bodies_at(bodies, id);
        const float aside = vec_cross(ray.direction, vec_sub(body_centre(shield), ray.origin));
        if (fabsf(aside) <= shape_measures(&bodies->outlines, shield).radius) {
            Vec2 normal;
            ray.length =
                min_float(ray.length, shape_cast_ray(&bodies->outlines, shield, ray, &normal));
        }
    }
    return ray.length;
}

static Ray ray_to(const Blast *blast, Vec2 point)
{
    const Vec2 way = vec_sub(point, blast->explosion->centre);
    return (Ray){
        .origin = blast->explosion->centre, .direction = vec_unit(way), .length = vec_length(way)};
}

/* Returns the point of a body's outline that is nearest to the centre, or the centre if it covers
 * that. The direction is that in which its distance falls fastest. */
static Vec2 nearest_point(const Blast *blast, const Body *body)
{
    const Outlines *outlines = &blast->step->bodies->outlines;
    const Vec2 centre = blast->explosion->centre;
    const float distance = max_float(shape_distance(outlines, body, centre), 0);
    const float nudge = distance / 16;
    const Vec2 fall = {distance - shape_distance(outlines, body, vec(centre.x + nudge, centre.y)),
                       distance - shape_distance(outlines, body, vec(centre.x, centre.y + nudge))};
    return vec_along(centre, vec_unit(fall), distance);
}

static bool is_exposed(const Blast *blast, Vec2 point, BodyId id)
{
    const Ray ray = ray_to(blast, point);
    return free_length(blast, ray, id) >= ray.length;
}

/* Falls from 1, at the centre, to 0 at the explosion's reach. */
static float falloff(const Blast *blast, Vec2 point)
{
    return 1 - vec_distance(point, blast->explosion->centre) / blast->explosion->reach;
}

/* `share` is the falloff at the body's nearest point. A long body has one for each slice. */
static void scorch(const Blast *blast, BodyId id, float share)
{
    Bodies *bodies = blast->step->bodies;
    Body *body = bodies_at(bodies, id);
    const float most = BLAST_HEAT * min_float(blast->explosion->charge / body->mass, 1);
    Slices slices;
    body_slice(bodies, body, &slices);
    if (slices.count == 1) {
        body->heat += most * share;
        return;
    }
    for (int32_t i = 0; i < slices.count; i++) {
        const Vec2 point = slice_centre(&slices, i);
        if (falloff(blast, point) > 0 && is_exposed(blast, point, id)) {
            slices.heat[i] += most * falloff(blast, point);
        }
    }
    body_write_slices(bodies, body, &slices);
}

static void damage_body(const Blast *blast, BodyId id)
{
    const MatterStep *step = blast->step;
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    const float share = falloff(blast, nearest_point(blast, body));
    if (material->blast > 0) {
        body->heat = max_float(body->heat, heat_of(material->ignites) + IGNITION_MARGIN);
    } else if (body->material != NO_MATERIAL) {
        scorch(blast, id, share);
        if (material->strength > 0 && share * blast->speed > material->strength) {
            break_up(step, id, blast->explosion->centre, 0,
                     shards_for(share * blast->speed / material->strength));
        }
    }
}

static void throw_body(const Blast *blast, BodyId id)
{
    const MatterStep *step = blast->step;
    if (bodies_inverse_mass(step->bodies, id) == 0) {
        return;
    }
    Body *body = bodies_edit(step->bodies, id);
    const float speed = blast->speed * falloff(blast, nearest_point(blast, body));
    body->velocity = vec_along(body->velocity, ray_to(blast, body->position).direction, speed);
    if (body->turns) {
        body->spin += random_float(step->random, -TUMBLING, TUMBLING) * speed /
                      shape_measures(&step->bodies->outlines, body).radius;
    }
}

static void throw_drops(const Blast *blast, Disc range)
{
    Drops *drops = &blast->step->liquid->drops;
    FOR_EACH_DROP_IN (drop, drops, range) {
        if (is_exposed(blast, drop->position, NO_BODY)) {
            drop->velocity = vec_along(drop->velocity, ray_to(blast, drop->position).direction,
                                       DROP_SPEED * blast->speed * falloff(blast, drop->position));
            drops_wake(drops, drop->island);
        }
    }
}

static void release_fumes(const Blast *blast)
{
    const Explosion *explosion = blast->explosion;
    const GasStep gas = matter_gas(blast->step);
    const Molecule fumes = {.position = explosion->centre,
                            .velocity = explosion->velocity,
                            .mass = explosion->charge,
                            .heat = explosion->heat,
                            .range = explosion->reach,
                            .material = explosion->fumes};
    gas_explode(&gas, fumes, FUME_SPEED * explosion->speed);
}

/* The bodies are listed first, so that the shards of one are not broken again. */
static void send_shock_wave(const Blast *blast)
{
    const Explosion *explosion = blast->explosion;
    const Disc range = {explosion->centre, explosion->reach};
    BodyIds reached = {0};
    FOR_EACH_BODY_IN (id, blast->step->bodies, range) {
        if (is_exposed(blast, nearest_point(blast, bodies_at(blast->step->bodies, id)), id)) {
            *ARRAY_ADD(reached) = id;
        }
    }
    for (int32_t i = 0; i < reached.count; i++) {
        (explosion->charge > 0 ? damage_body : throw_body)(blast, reached.items[i]);
    }
    ARRAY_FREE(reached);
    if (explosion->charge > 0) {
        release_fumes(blast);
    } else {
        throw_drops(blast, range);
    }
}

/* A particle that would pass a shield is slowed, so that it only gets that far. */
static void spray(const Blast *blast, ParticleKind kind, float lifetime)
{
    const Explosion *explosion = blast->explosion;
    Particles *particles = blast->step->particles;
    const int32_t first = particles->count;
    particles_spray(particles, blast->step->random,
                    &(Spray){.like = {.position = explosion->centre,
                                      .lifetime = lifetime,
                                      .color = PARTICLE_GLOWS,
                                      .kind = kind},
                             .scatter = SPARK_SPEED * blast->speed,
                             .radius = explosion->source,
                             .count = explosion->sparks});
    for (int32_t i = first; i < particles->count; i++) {
        Particle *particle = &particles->items[i];
        const Ray ray =
            ray_to(blast, vec_along(particle->position, particle->velocity, particle->lifetime));
        const float share = free_length(blast, ray, NO_BODY) / ray.length;
        if (share < 1) {
            particle->position = explosion->centre;
            particle->velocity = vec_scale(ray.direction, share * ray.length / particle->lifetime);
        }
    }
}

/* Among shields, the flame is built of small discs along each ray that is free. */
static void light_fireball(const Blast *blast)
{
    const Explosion *explosion = blast->explosion;
    Fire *fire = blast->step->fire;
    if (blast->shields.count == 0) {
        fire_heat_disc(fire, explosion->centre, explosion->fireball, explosion->heat);
        return;
    }
    const float radius = explosion->fireball / FIREBALL_RINGS;
    for (int32_t i = 0; i < FIREBALL_RAYS; i++) {
        const Ray ray = {.origin = explosion->centre,
                         .direction = vec_polar(1, 2 * PI * (float)i / FIREBALL_RAYS),
                         .length = explosion->fireball};
        const int32_t rings = max_int(round_int(free_length(blast, ray, NO_BODY) / radius), 1);
        for (int32_t ring = 0; ring < rings; ring++) {
            fire_heat_disc(fire, vec_along(ray.origin, ray.direction, radius * (float)ring), radius,
                           explosion->heat);
        }
    }
}

void matter_explode(MatterStep step, const Explosion *explosion)
{
    const float fullness =
        explosion->charge > 0 ? min_float(explosion->charge / FULL_CHARGE, 1) : 1;
    Blast blast = {
        .step = &step, .explosion = explosion, .speed = explosion->speed * sqrtf(fullness)};
    const Disc range = {explosion->centre,
                        explosion->reach > 0 ? max_float(explosion->reach,
                                                         SPARK_SPEED * blast.speed * SPARK_LIFETIME)
                                             : 0};
    FOR_EACH_BODY_IN (id, step.bodies, range) {
        if (explosion->reach > 0 && is_shield(&blast, bodies_at(step.bodies, id))) {
            *ARRAY_ADD(blast.shields) = id;
        }
    }
    spray(&blast, PARTICLE_SPARK, SPARK_LIFETIME);
    if (explosion->fireball > 0) {
        light_fireball(&blast);
        spray(&blast, PARTICLE_FLAME, FLAME_LIFETIME);
    }
    if (explosion->reach > 0) {
        send_shock_wave(&blast);
    }
    ARRAY_FREE(blast.shields);
}
