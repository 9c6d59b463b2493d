/* Shattering and explosions. */
#include "core/forces.h"
#include "core/matter/rules.h"
#include "core/queries.h"
#include "core/splitting.h"

#define SMALLEST_SHARD 2.0F /* in the areas of a drop */
#define GIVING_WAY 0.6F     /* the most of an impact's impulse that is undone if a body shatters */
#define SCATTER 0.2F        /* the shards' speed, as a share of the impact's */
#define IMPACT_ZONE 4.0F    /* the length that absorbs an impact, in sizes of the thicker body */
#define LEAST_INVERSE_MASS 1e-9F /* 1/kg */
enum { USUAL_SHARDS = 6, MOST_SHARDS_AT_ONCE = 24 };

/* What an explosion does. */
#define BLAST_HEAT 0.5F /* gained by a body at the centre that is no heavier than the charge */
#define IGNITION_MARGIN 0.05F /* the heat above its ignition point that another explosive gets */
#define TUMBLING 0.2F         /* the most speed of a thrown body's rim, as a share of its own */
#define DROP_SPEED 0.6F       /* as a share of a light body's */
#define SPARK_SPEED 0.7F
#define SPARK_LIFETIME 0.7F  /* s */
#define FLAME_LIFETIME 0.45F /* s */

bool break_up(const MatterStep *step, BodyId id, Vec2 origin, float speed, int32_t pieces)
{
    const Fracture fracture = {
        .origin = origin,
        .speed = speed,
        .pieces = pieces,
        .least_area = SMALLEST_SHARD * square(drops_spacing(&step->liquid->drops, step->def))};
    return step->bodies->alive_count < MOST_FRAGMENTS &&
           bodies_shatter(step->bodies, id, &fracture, step->random);
}

/* A bound is thicker than any body. */
static float size_of(const Bodies *bodies, BodyId id)
{
    return bodies_has(bodies, id) ? shape_measures(&bodies->outlines, bodies_at(bodies, id)).size
                                  : INFINITY;
}

/* Returns the impact's energy as a multiple of what the body withstands, which is that of hitting
 * the ground at the speed `strength`. */
static float severity_for(const MatterStep *step, BodyId id, const Collision *hit)
{
    if (!bodies_has(step->bodies, id)) {
        return 0;
    }
    const Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    if (material->strength == 0 || hit->speed < material->strength / 2) {
        return 0;
    }
    const Measures measures = shape_measures(&step->bodies->outlines, body);
    const float zone =
        IMPACT_ZONE * max_float(size_of(step->bodies, hit->a), size_of(step->bodies, hit->b));
    const float absorbing_mass =
        body->mass * min_float(2 * measures.size * zone / measures.area, 1);
    /* The energy comes from the reduced mass, since the step may have ended part way through the
     * impulse. */
    const float inverse_mass =
        bodies_inverse_mass(step->bodies, hit->a) + bodies_inverse_mass(step->bodies, hit->b);
    return square(hit->speed / material->strength) /
           (absorbing_mass * max_float(inverse_mass, LEAST_INVERSE_MASS));
}

static int32_t shards_for(float severity)
{
    return min_int(round_int(USUAL_SHARDS * sqrtf(severity)), MOST_SHARDS_AT_ONCE);
}

static void exchange_impulse(Bodies *bodies, const Collision *hit, Vec2 on_a)
{
    bodies_apply_central_impulse(bodies, hit->a, on_a);
    bodies_apply_central_impulse(bodies, hit->b, vec_negate(on_a));
}

void shatter_if_hit_hard(const MatterStep *step, const Collision *hit)
{
    const BodyId ends[] = {hit->a, hit->b};
    const float severities[] = {severity_for(step, hit->a, hit), severity_for(step, hit->b, hit)};
    const float worst = max_float(severities[0], severities[1]);
    if (worst <= 1) {
        return;
    }
    /* The solver has stopped the two as if nothing gave way, so some of that is undone. */
    const Vec2 returned = vec_scale(hit->normal, GIVING_WAY * (1 - 1 / worst) * hit->impulse);
    exchange_impulse(step->bodies, hit, returned);
    bool has_broken = false;
    for (int32_t i = 0; i < COUNT_OF(ends); i++) {
        has_broken |= severities[i] > 1 && break_up(step, ends[i], hit->point, SCATTER * hit->speed,
                                                    shards_for(severities[i]));
    }
    if (!has_broken) {
        exchange_impulse(step->bodies, hit, vec_negate(returned));
    }
}

/* Falls from 1, for a body that covers the centre, to 0 at the explosion's reach. */
static float falloff(const MatterStep *step, const Explosion *explosion, const Body *body)
{
    return min_float(
        1 - shape_distance(&step->bodies->outlines, body, explosion->centre) / explosion->reach, 1);
}

static void damage_body(const MatterStep *step, const Explosion *explosion, BodyId id)
{
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    const float share = falloff(step, explosion, body);
    if (material->blast > 0) {
        body->heat = max_float(body->heat, heat_of(material->ignites) + IGNITION_MARGIN);
    } else if (body->material != NO_MATERIAL) {
        body->heat += BLAST_HEAT * share * min_float(explosion->charge / body->mass, 1);
        if (material->strength > 0 && share * explosion->speed > material->strength) {
            break_up(step, id, explosion->centre, 0,
                     shards_for(share * explosion->speed / material->strength));
        }
    }
}

/* The bodies are listed first, so that the shards of one are not broken again. */
static void damage_bodies(const MatterStep *step, const Explosion *explosion, Disc range)
{
    ARRAY(BodyId) reached = {0};
    FOR_EACH_BODY_IN (id, step->bodies, range) {
        *ARRAY_ADD(reached) = id;
    }
    for (int32_t i = 0; i < reached.count; i++) {
        damage_body(step, explosion, reached.items[i]);
    }
    ARRAY_FREE(reached);
}

/* A charge gives equal speed to the bodies that are lighter than it, and equal energy to the
 * others. It leaves other explosives where they are, so that a trail of powder burns before it
 * scatters. */
static float throw_share(const MatterStep *step, const Explosion *explosion, const Body *body)
{
    if (explosion->charge == 0) {
        return 1;
    }
    return material_in(step, body->material)->blast > 0
               ? 0
               : min_float(sqrtf(explosion->charge / body->mass), 1);
}

static void throw_body(const MatterStep *step, const Explosion *explosion, BodyId id)
{
    const float share = throw_share(step, explosion, bodies_at(step->bodies, id));
    if (share == 0 || bodies_inverse_mass(step->bodies, id) == 0) {
        return;
    }
    Body *body = bodies_edit(step->bodies, id);
    const float speed = explosion->speed * falloff(step, explosion, body) * share;
    body->velocity =
        vec_along(body->velocity, vec_unit(vec_sub(body->position, explosion->centre)), speed);
    if (body->turns) {
        body->spin += random_float(step->random, -TUMBLING, TUMBLING) * speed /
                      shape_measures(&step->bodies->outlines, body).radius;
    }
}

static void send_shock_wave(const MatterStep *step, const Explosion *explosion)
{
    const Disc range = {explosion->centre, explosion->reach};
    if (explosion->charge > 0) {
        damage_bodies(step, explosion, range);
    }
    FOR_EACH_BODY_IN (id, step->bodies, range) {
        throw_body(step, explosion, id);
    }
    Drops *drops = &step->liquid->drops;
    FOR_EACH_DROP_IN (drop, drops, range) {
        const Vec2 away = vec_sub(drop->position, explosion->centre);
        drop->velocity =
            vec_along(drop->velocity, vec_unit(away),
                      DROP_SPEED * explosion->speed * (1 - vec_length(away) / explosion->reach));
        drops_wake(drops, drop->island);
    }
}

void matter_explode(MatterStep step, const Explosion *explosion)
{
    if (explosion->reach > 0) {
        send_shock_wave(&step, explosion);
    }
    Spray spray = {.like = {.position = explosion->centre,
                            .lifetime = SPARK_LIFETIME,
                            .color = PARTICLE_GLOWS},
                   .scatter = SPARK_SPEED * explosion->speed,
                   .radius = explosion->source,
                   .count = explosion->sparks};
    particles_spray(step.particles, step.random, &spray);
    if (explosion->fireball > 0) {
        fire_heat_disc(step.fire, explosion->centre, explosion->fireball, explosion->heat);
        spray.like.kind = PARTICLE_FLAME;
        spray.like.lifetime = FLAME_LIFETIME;
        particles_spray(step.particles, step.random, &spray);
    }
}
