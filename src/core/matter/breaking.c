/* Shattering. */
#include "core/forces.h"
#include "core/matter/rules.h"
#include "core/splitting.h"

#define SMALLEST_SHARD 2.0F /* in the areas of a drop */
#define GIVING_WAY 0.6F     /* the most of an impact's impulse that is undone if a body shatters */
#define SCATTER 0.2F        /* the shards' speed, as a share of the impact's */
#define IMPACT_ZONE 4.0F    /* the length that absorbs an impact, in sizes of the thicker body */
#define LEAST_INVERSE_MASS 1e-9F /* 1/kg */
enum { USUAL_SHARDS = 6, MOST_SHARDS_AT_ONCE = 24 };

bool break_up(const MatterStep *step, BodyId id, Vec2 origin, float speed, int32_t pieces)
{
    const Fracture fracture = {
        .origin = origin,
        .speed = speed,
        .pieces = pieces,
        .least_area = SMALLEST_SHARD * square(drops_spacing(&step->liquid->drops, step->def))};
    return step->bodies->alive_count < MOST_FRAGMENTS &&
           bodies_shatter(step->bodies, step->joints, id, &fracture, step->random);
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

int32_t shards_for(float severity)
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
