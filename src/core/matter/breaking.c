/* Shattering and blasts. */
#include "core/geometry/shards.h"
#include "core/matter/rules.h"

#define SMALLEST_SHARD 2.0F /* in drops */
#define GIVING_WAY 0.6F     /* the share of a blow that a body which shatters has not borne */
#define SCATTER 0.2F        /* of the blow's speed */
#define LOCAL_SIZE 2.0F     /* m: of a large body, only so much round the blow counts */
#define BLAST_REACH 0.12F   /* m, for each m/s of the blast and root of a kg */
#define BLAST_HEAT 0.5F     /* that things beside it gain, for the mass of the charge */
#define SPARKS 60.0F        /* for each kg */
enum { USUAL_SHARDS = 6, MOST_SHARDS = 24, MOST_SPARKS = 150 };

/* The outlines of shards that have gone; -1 ends the list. */
static void list_spare_outlines(const Bodies *bodies, int32_t *spares, int32_t wanted)
{
    const Outlines *outlines = &bodies->outlines;
    bool *used = memory_zeroed((size_t)outlines->count + 1, sizeof *used);
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        used[body->alive && body->shape == SHAPE_POLYGON ? body->outline : outlines->count] = true;
    }
    int32_t number = 0;
    for (int32_t i = 0; i < wanted; i++) {
        while (number < outlines->count && (used[number] || !outlines->items[number].is_shard)) {
            number++;
        }
        spares[i] = number < outlines->count ? number++ : -1;
    }
    free(used);
}

/* Shapes the pieces, leaving out slivers. Returns how many there are. */
static int32_t make_pieces(Bodies *bodies, const Body *whole, const Shards *shards, Body *pieces)
{
    int32_t spares[OUTLINE_MOST_POINTS];
    list_spare_outlines(bodies, spares, shards->count);
    int32_t count = 0;
    for (const Shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        const int32_t outline =
            outlines_add_shard(&bodies->outlines, shard->corners, shard->count, spares[count]);
        if (outline >= 0) {
            Body *piece = &pieces[count++];
            *piece = body_polygon(&bodies->outlines, outline, body_centre(whole), 0);
            piece->mass = shard->area;
            piece->bounce = whole->bounce;
            piece->friction = whole->friction;
            piece->material = whole->material;
            piece->group = whole->group;
            piece->heat = whole->heat;
            piece->progress = whole->progress;
            piece->life = whole->life;
            piece->color = whole->color;
        }
    }
    return count;
}

bool break_up(const MatterStep *step, BodyId id, Vec2 blow, float speed, int32_t wanted)
{
    Bodies *bodies = step->bodies;
    const Body whole = *bodies_at(bodies, id);
    const Vec2 centre = body_centre(&whole);
    const float least_area =
        SMALLEST_SHARD * square(drops_spacing(&step->liquid->drops, step->def));
    if (bodies->alive_count >= MOST_FRAGMENTS ||
        shape_measures(&bodies->outlines, &whole).area < 2 * least_area) {
        return false;
    }
    Shards shards = {.count = 0};
    for (int32_t part = 0; part < shape_part_count(&bodies->outlines, &whole); part++) {
        Hull hull;
        shape_part(&bodies->outlines, &whole, part, body_rotation(&whole), &hull);
        shards_add_hull(&shards, &hull);
    }
    shards_crack(&shards, vec_sub(blow, centre), wanted, least_area, step->random);
    if (whole.pull != 0 && bodies_count_attractors(bodies) - 1 + shards.count > MOST_ATTRACTORS) {
        return false;
    }
    Body pieces[OUTLINE_MOST_POINTS];
    const int32_t count = shards.count > 1 ? make_pieces(bodies, &whole, &shards, pieces) : 0;
    if (count < 2) {
        return false;
    }
    /* Each goes on as it was going, and away from the blow; less their mean, so momentum is kept.
     */
    float area = 0;
    Vec2 drift = {0, 0};
    for (Body *piece = pieces; piece < pieces + count; piece++) {
        piece->spin = whole.fixed ? 0 : whole.spin;
        piece->velocity = vec_along(
            vec_scale(vec_left(vec_sub(piece->position, centre)), piece->spin),
            vec_unit(vec_sub(piece->position, blow)), speed * random_float(step->random, 0.3F, 1));
        area += piece->mass;
        drift = vec_along(drift, piece->velocity, piece->mass);
    }
    bodies_remove(bodies, id);
    for (Body *piece = pieces; piece < pieces + count; piece++) {
        piece->pull = whole.pull * (piece->mass / area);
        piece->mass *= whole.mass / area;
        piece->velocity = vec_along(
            vec_add(piece->velocity, whole.fixed ? vec(0, 0) : whole.velocity), drift, -1 / area);
        bodies_add(bodies, piece);
    }
    return true;
}

static bool is_movable(const Bodies *bodies, BodyId id)
{
    return bodies_has(bodies, id) && !bodies_at(bodies, id)->fixed &&
           !bodies_at(bodies, id)->driven;
}

static float inverse_mass_of(const Bodies *bodies, BodyId id)
{
    return is_movable(bodies, id) ? 1 / bodies_at(bodies, id)->mass : 0;
}

static void kick(Bodies *bodies, BodyId id, Vec2 impulse)
{
    if (is_movable(bodies, id)) {
        Body *body = bodies_edit(bodies, id);
        body->velocity = vec_along(body->velocity, impulse, 1 / body->mass);
    }
}

/* The blow's energy, over what the body bears. It bears a fall at `strength`. */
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
    const float local = body->mass * min_float(2 * measures.size * LOCAL_SIZE / measures.area, 1);
    /* The hit's own impulse may be only the first of it, if the step ended just then. */
    const float give =
        inverse_mass_of(step->bodies, hit->a) + inverse_mass_of(step->bodies, hit->b);
    return square(hit->speed / material->strength) / (local * max_float(give, 1e-9F));
}

static int32_t shards_for(float severity)
{
    return min_int(round_int(USUAL_SHARDS * sqrtf(severity)), MOST_SHARDS);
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
    kick(step->bodies, hit->a, returned);
    kick(step->bodies, hit->b, vec_negate(returned));
    bool has_broken = false;
    for (int32_t i = 0; i < COUNT_OF(ends); i++) {
        has_broken |= severities[i] > 1 && break_up(step, ends[i], hit->point, SCATTER * hit->speed,
                                                    shards_for(severities[i]));
    }
    if (!has_broken) {
        kick(step->bodies, hit->a, vec_negate(returned));
        kick(step->bodies, hit->b, returned);
    }
}

typedef struct Blast {
    Vec2 position;
    float mass, speed, reach;
} Blast;

static float strength_on(const MatterStep *step, const Blast *blast, const Body *body)
{
    const Vec2 reach = {blast->reach, blast->reach};
    if (!body->alive || !bounds_touch(shape_bounds(body), bounds_round(blast->position, reach))) {
        return 0;
    }
    return min_float(
        1 - shape_distance(&step->bodies->outlines, body, blast->position) / blast->reach, 1);
}

/* Explosives are lit and stay where they are, so that a trail is not scattered before it burns. */
static void scorch_and_crack(const MatterStep *step, const Blast *blast, BodyId id, float strength)
{
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    if (material->blast > 0) {
        body->heat = max_float(body->heat, heat_of(material->ignites) + 0.05F);
    } else if (body->material != NO_MATERIAL) {
        body->heat += BLAST_HEAT * strength * min_float(blast->mass / body->mass, 1);
        if (material->strength > 0 && strength * blast->speed > material->strength) {
            break_up(step, id, blast->position, 0,
                     shards_for(strength * blast->speed / material->strength));
        }
    }
}

static void throw_body(const MatterStep *step, const Blast *blast, BodyId id, float strength)
{
    if (is_movable(step->bodies, id) &&
        material_in(step, bodies_at(step->bodies, id)->material)->blast == 0) {
        Body *body = bodies_edit(step->bodies, id);
        const float speed = blast->speed * strength * min_float(sqrtf(blast->mass / body->mass), 1);
        body->velocity =
            vec_along(body->velocity, vec_unit(vec_sub(body->position, blast->position)), speed);
        body->spin += body->turns ? random_float(step->random, -0.2F, 0.2F) * speed /
                                        shape_measures(&step->bodies->outlines, body).radius
                                  : 0;
    }
}

typedef void BlastEffect(const MatterStep *step, const Blast *blast, BodyId id, float strength);

static void reach_bodies(const MatterStep *step, const Blast *blast, BlastEffect *effect)
{
    for (int32_t index = 0, count = step->bodies->count; index < count; index++) {
        const float strength = strength_on(step, blast, &step->bodies->items[index]);
        if (strength > 0) {
            effect(step, blast, step->bodies->ids.items[index], strength);
        }
    }
}

void explode(const MatterStep *step, Vec2 position, float mass, const Material *material)
{
    const float radius = sqrtf(mass / (material->density * BODY_DENSITY * PI));
    const Blast blast = {position, mass, material->blast * min_float(sqrtf(mass), 1),
                         BLAST_REACH * material->blast * sqrtf(mass) + 1.5F * radius};
    reach_bodies(step, &blast, scorch_and_crack);
    reach_bodies(step, &blast, throw_body);
    Drops *drops = &step->liquid->drops;
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        const Vec2 away = vec_sub(drop->position, position);
        if (vec_dot(away, away) < square(blast.reach)) {
            drop->velocity = vec_along(drop->velocity, vec_unit(away),
                                       0.6F * blast.speed * (1 - vec_length(away) / blast.reach));
            drops->changed = true;
        }
    }
    fire_heat_disc(step->fire, position, max_float(0.55F * blast.reach, radius),
                   1.2F * material->flame);
    const Particle spark = {.position = position, .lifetime = 0.7F, .color = PARTICLE_GLOWS};
    Spray spray = {spark, 0.7F * blast.speed, radius, min_float(SPARKS * mass, MOST_SPARKS)};
    particles_spray(step->particles, step->random, &spray);
    spray.like.kind = PARTICLE_FLAME;
    spray.like.lifetime = 0.45F;
    particles_spray(step->particles, step->random, &spray);
}
