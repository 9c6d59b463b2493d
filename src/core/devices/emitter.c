#include "core/devices/emitter.h"

#include "core/queries.h"
#include "core/world.h"

#define PARTICLE_LIFETIME 1.5F /* s, where the emitter names none */
#define SHORTEST_LIFE 0.6F     /* of a particle, as a share of the longest */
#define LANE_JITTER 0.02F      /* lanes, so that a jet is not a perfect lattice */
/* What starts from rest falls its own size s at a mean speed of sqrt(g s / 2). */
#define MEAN_FALL 0.7F
#define LONGEST_STAY 1.0F /* s that it is expected to take to leave, where nothing falls */
#define JET_PACKING 0.3F  /* balls for each square diameter, that random placing finds room for */
enum { MOST_ABREAST = 2000, PLACING_TRIES = 24 };
enum { MOST_BODIES_FOR_EMITTING = 100000 }; /* emitters of balls pause in a world this full */

Emitter emitter_at(Vec2 position)
{
    Emitter emitter = {.device = {.type = &emitter_type, .position = position},
                       .ball = body_ball(position, 0.25F),
                       .rate = 5,
                       .spread = 0.5F};
    emitter.ball.life = 20;
    return emitter;
}

static Body next_ball(const Emitter *emitter, Random *random, float dt)
{
    Body ball = emitter->ball;
    ball.velocity = vec_add(ball.velocity, random_in_disc(random, emitter->spread));
    ball.position = emitter->device.position;
    ball.position.x += emitter->device.size.x * random_float(random, -0.5F, 0.5F);
    /* Each leaves at its own moment of the step, or they would come in clumps. */
    ball.position = vec_along(ball.position, ball.velocity, random_float(random, 0, dt));
    return ball;
}

static Particle particle_like(const Body *ball, Emission emission, Random *random)
{
    static const ParticleKind kinds[] = {[EMIT_SPARKS] = PARTICLE_SPARK,
                                         [EMIT_EMBERS] = PARTICLE_EMBER,
                                         [EMIT_FLAME] = PARTICLE_FLAME,
                                         [EMIT_SMOKE] = PARTICLE_SMOKE};
    const float longest = ball->life > 0 ? ball->life : PARTICLE_LIFETIME;
    return (Particle){.position = ball->position,
                      .velocity = ball->velocity,
                      .lifetime = longest * random_float(random, SHORTEST_LIFE, 1),
                      .color = ball->color == BODY_ANY_COLOR ? PARTICLE_GLOWS : ball->color,
                      .kind = (int32_t)kinds[emission]};
}

/* Returns how many things of this size must leave side by side, to keep up the emitter's rate. */
static float needed_abreast(const World *world, const Emitter *emitter, float size)
{
    const float gravity = vec_length(world_gravity(world));
    const float slowest = gravity > 0 ? MEAN_FALL * sqrtf(gravity * size) : size / LONGEST_STAY;
    const float speed = max_float(vec_length(emitter->ball.velocity), slowest);
    return min_float(emitter->rate * size / speed, MOST_ABREAST);
}

typedef ARRAY(BodyId) Obstacles;

/* Tells whether the ball overlaps nothing, and no fixed body stands between it and `mouth`. */
static bool has_room(const World *world, const Obstacles *obstacles, const Body *ball, Vec2 mouth)
{
    const Outlines *outlines = &world->bodies.outlines;
    const Vec2 way = vec_sub(ball->position, mouth);
    const Ray ray = {.origin = mouth, .direction = vec_unit(way), .length = vec_length(way)};
    for (int32_t i = obstacles->count - 1; i >= 0; i--) {
        const Body *body = world_body(world, obstacles->items[i]);
        Vec2 normal;
        if ((ball->group == 0 || ball->group != body->group) &&
            (shape_distance(outlines, body, ball->position) < ball->radius ||
             (body->fixed && shape_cast_ray(outlines, body, ray, &normal) < ray.length))) {
            return false;
        }
    }
    return true;
}

/* Looks for room at the ball's own place first, and then further and further off, up to `reach`. */
static bool find_room(World *world, const Obstacles *obstacles, float reach, Body *ball)
{
    const Vec2 mouth = ball->position;
    const Bounds limits = def_limits(&world->def);
    const Vec2 margin = {ball->radius, ball->radius};
    for (int32_t tries = 0; tries < PLACING_TRIES; tries++) {
        const Vec2 aside = random_in_disc(&world->random, reach * (float)tries / PLACING_TRIES);
        ball->position = vec_clamp(vec_add(mouth, aside), vec_add(limits.low, margin),
                                   vec_sub(limits.high, margin));
        if (has_room(world, obstacles, ball, mouth)) {
            return true;
        }
    }
    return false;
}

/* Balls that began inside each other would be forced apart, with energy from nowhere. So the jet
 * widens as far as its rate needs, and a mouth that is buried gives nothing. */
static void emit_balls(World *world, const Emitter *emitter, int32_t count)
{
    const float diameter = 2 * emitter->ball.radius;
    const float reach = diameter * (1 + needed_abreast(world, emitter, diameter) / JET_PACKING / 2);
    const float travel = (vec_length(emitter->ball.velocity) + emitter->spread) * world_dt(world);
    const Disc surroundings = {emitter->device.position,
                               emitter->device.size.x / 2 + travel + reach + diameter};
    Obstacles obstacles = {0};
    FOR_EACH_BODY_IN (id, &world->bodies, surroundings) {
        *ARRAY_ADD(obstacles) = id;
    }
    for (; count > 0 && world->bodies.alive_count < MOST_BODIES_FOR_EMITTING; count--) {
        Body ball = next_ball(emitter, &world->random, world_dt(world));
        if (!find_room(world, &obstacles, reach, &ball)) {
            break;
        }
        *ARRAY_ADD(obstacles) = bodies_add(&world->bodies, &ball);
    }
    ARRAY_FREE(obstacles);
    if (emitter->ball.heat > background_heat(world->def.air) &&
        emitter->ball.material == NO_MATERIAL) {
        fire_kindle(&world->fire);
    }
}

static void emit_particles(World *world, const Emitter *emitter, int32_t count)
{
    for (; count > 0 && world->particles.count < PARTICLES_MAX; count--) {
        const Body ball = next_ball(emitter, &world->random, world_dt(world));
        const Particle particle = particle_like(&ball, emitter->emits, &world->random);
        particles_add(&world->particles, &particle);
    }
}

static bool emit_balls_or_particles(World *world, Device *device)
{
    Emitter *emitter = (Emitter *)device;
    if (emitter->emits == EMIT_LIQUID) {
        return true;
    }
    emitter->due += emitter->rate * world_dt(world);
    const int32_t count = floor_int(emitter->due);
    emitter->due -= (float)count;
    if (emitter->emits != EMIT_BALLS) {
        emit_particles(world, emitter, count);
    } else if (count > 0) {
        emit_balls(world, emitter, count);
    }
    return true;
}

/* Drops leave side by side in lanes, across a mouth that is wide enough to pass them all. A lane
 * gives nothing while a drop or a body fills it. */
static bool emit_drops(World *world, Device *device)
{
    Emitter *tap = (Emitter *)device;
    if (tap->emits != EMIT_LIQUID) {
        return true;
    }
    Random *random = &world->random;
    const float spacing = world_drop_spacing(world);
    const float width = device->size.x;
    const Vec2 velocity = tap->ball.velocity;
    const float needed = needed_abreast(world, tap, spacing);
    const int32_t lanes =
        clamp_int(max_int(floor_int(needed) + 1, floor_int(width / spacing)), 1, MOST_ABREAST);
    const float pitch = max_float(width / (float)lanes, spacing);
    const Vec2 across = width > 0 && fabsf(velocity.y) >= fabsf(velocity.x)
                            ? vec(1, 0)
                            : vec_left(vec_unit(velocity));
    const bool is_sparse = (float)lanes > 2 * needed + 1; /* as rain is */
    Drop drop = world_drop(world, tap->ball.material, device->position);
    drop.heat = tap->ball.heat;
    drop.name = device->name;
    tap->due += tap->rate * world_dt(world);
    for (int32_t left = floor_int(tap->due); left > 0; left--) {
        tap->due--;
        tap->lane = (tap->lane + 1) % lanes;
        const float lane = is_sparse
                               ? random_float(random, 0, (float)lanes - 1)
                               : (float)tap->lane + random_float(random, -LANE_JITTER, LANE_JITTER);
        const Vec2 mouth =
            vec_along(device->position, across, (lane - (float)(lanes - 1) / 2) * pitch);
        drop.position = vec_along(mouth, velocity, (tap->due - 1) / tap->rate);
        drop.velocity = vec_add(velocity, random_in_disc(random, tap->spread));
        if (liquid_has_room_at(&world->liquid, drop.position) &&
            bodies_clearance(&world->bodies, (Disc){drop.position, spacing}, ANY_BODY) >= 0) {
            drops_add(&world->liquid.drops, &world->def, &drop);
        }
    }
    return true;
}

ASSERT_DEVICE_FITS(Emitter);
const DeviceType emitter_type = {.size = sizeof(Emitter),
                                 .before_motion = emit_balls_or_particles,
                                 .after_motion = emit_drops,
                                 .is_restless = true};
