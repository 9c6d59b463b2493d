#include "core/devices/emitter.h"

#include "core/devices/signal.h"
#include "core/queries.h"
#include "core/world.h"

#define PARTICLE_LIFETIME 1.5F /* s, where the emitter names none */
#define SHORTEST_LIFE 0.6F     /* of a particle, as a share of the longest */
#define LANE_JITTER 0.02F      /* lanes, so that a jet is not a perfect lattice */
/* What starts from rest falls its own size s at a mean speed of sqrt(g s / 2). */
#define MEAN_FALL 0.7F
#define LONGEST_STAY 1.0F /* s that it is expected to take to leave, where nothing falls */
#define JET_PACKING 0.3F  /* balls for each square diameter, that random placing finds room for */
/* A mouth that is no deeper in a body than this share of what it emits is on the surface. */
#define SKIN 0.01F
#define LEAST_STRIDE 0.1F /* of what is emitted, in the search for the end of a barrel */
enum { MOST_ABREAST = 2000, PLACING_TRIES = 24, MOST_STRIDES = 1000 };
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

/* Returns a ball that is somewhere in the emitter's mouth. */
static Body next_ball(const Emitter *emitter, Random *random)
{
    Body ball = emitter->ball;
    ball.velocity = vec_add(ball.velocity, random_in_disc(random, emitter->spread));
    ball.position = emitter->device.position;
    ball.position.x += emitter->device.size.x * random_float(random, -0.5F, 0.5F);
    return ball;
}

/* Each leaves at its own moment of the step, or they would come in clumps. */
static Vec2 head_start(World *world, const Body *ball)
{
    return vec_scale(ball->velocity, random_float(&world->random, 0, world_dt(world)));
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

static bool is_solid_to(const Emitter *emitter, const Body *body)
{
    return emitter->emits == EMIT_LIQUID || emitter->ball.group == 0 ||
           emitter->ball.group != body->group;
}

/* A barrel is scenery that holds the whole mouth, or the body that the emitter rides on. What has a
 * material, such as lava that has set in a vent, is a plug instead. */
static bool is_barrel(const World *world, const Emitter *emitter, const Body *body)
{
    const Outlines *outlines = &world->bodies.outlines;
    const Vec2 half = {emitter->device.size.x / 2, 0};
    const bool is_scenery = body->fixed && body->material == NO_MATERIAL;
    return (is_scenery || body == device_carrier(&emitter->device, &world->bodies)) &&
           is_solid_to(emitter, body) &&
           shape_distance(outlines, body, vec_sub(emitter->device.position, half)) < 0 &&
           shape_distance(outlines, body, vec_add(emitter->device.position, half)) < 0;
}

/* Returns the way from the mouth, along the line of fire, to where that is `margin` clear of the
 * barrel. It is zero if there is no barrel. `size` is that of what is emitted. */
static Vec2 way_out(const World *world, const Emitter *emitter, float size, float margin)
{
    const Vec2 mouth = emitter->device.position;
    const Vec2 velocity = emitter->ball.velocity;
    const Vec2 aim = vec_unit(vec_length(velocity) > 0 ? velocity : world_gravity(world));
    float length = 0;
    FOR_EACH_BODY_IN (id, &world->bodies, ((Disc){mouth, 0})) {
        const Body *body = world_body(world, id);
        if (!is_barrel(world, emitter, body)) {
            continue;
        }
        /* No surface is nearer than the depth, so a stride of that length cannot overshoot. */
        for (int32_t stride = 0; stride < MOST_STRIDES; stride++) {
            const Vec2 point = vec_along(mouth, aim, length);
            const float depth = margin - shape_distance(&world->bodies.outlines, body, point);
            if (depth < 0) {
                break;
            }
            length += max_float(depth, LEAST_STRIDE * size);
        }
    }
    const Bounds limits = def_limits(&world->def);
    const Vec2 end = vec_clamp(vec_along(mouth, aim, length), limits.low, limits.high);
    return length > 0 ? vec_sub(end, mouth) : vec(0, 0);
}

typedef ARRAY(BodyId) Obstacles;

static Obstacles obstacles_in(const World *world, const Emitter *emitter, Disc area)
{
    Obstacles obstacles = {0};
    FOR_EACH_BODY_IN (id, &world->bodies, area) {
        if (is_solid_to(emitter, world_body(world, id))) {
            *ARRAY_ADD(obstacles) = id;
        }
    }
    return obstacles;
}

/* Tells whether the mouth is buried, or a body stands between it and the centre of `thing`. Loose
 * balls do not count, since a jet is made of them. */
static bool is_walled_off(const World *world, const Obstacles *obstacles, Vec2 mouth, Disc thing)
{
    const Outlines *outlines = &world->bodies.outlines;
    const Vec2 way = vec_sub(thing.centre, mouth);
    const Ray ray = {.origin = mouth, .direction = vec_unit(way), .length = vec_length(way)};
    for (int32_t i = 0; i < obstacles->count; i++) {
        const Body *body = world_body(world, obstacles->items[i]);
        Vec2 normal;
        if ((body->fixed && shape_distance(outlines, body, mouth) < -SKIN * thing.radius) ||
            ((body->fixed || body->shape != SHAPE_BALL) &&
             shape_cast_ray(outlines, body, ray, &normal) < ray.length)) {
            return true;
        }
    }
    return false;
}

static bool overlaps_any(const World *world, const Obstacles *obstacles, Disc thing)
{
    for (int32_t i = obstacles->count - 1; i >= 0; i--) {
        const Body *body = world_body(world, obstacles->items[i]);
        if (shape_distance(&world->bodies.outlines, body, thing.centre) < thing.radius) {
            return true;
        }
    }
    return false;
}

/* Looks for room at the ball's own place first, and then further and further off, up to `reach`. */
static bool find_room(World *world, const Obstacles *obstacles, Vec2 mouth, float reach, Body *ball)
{
    const Vec2 place = ball->position;
    const Bounds limits = def_limits(&world->def);
    const Vec2 margin = {ball->radius, ball->radius};
    for (int32_t tries = 0; tries < PLACING_TRIES; tries++) {
        const Vec2 aside = random_in_disc(&world->random, reach * (float)tries / PLACING_TRIES);
        ball->position = vec_clamp(vec_add(place, aside), vec_add(limits.low, margin),
                                   vec_sub(limits.high, margin));
        const Disc disc = {ball->position, ball->radius};
        if (!overlaps_any(world, obstacles, disc) &&
            !is_walled_off(world, obstacles, mouth, disc)) {
            return true;
        }
    }
    return false;
}

/* Balls that began inside each other would be forced apart, with energy from nowhere. So the jet
 * widens as far as its rate needs, and a mouth that is buried gives nothing. Returns how many found
 * no room. */
static int32_t emit_balls(World *world, const Emitter *emitter, int32_t count)
{
    const float diameter = 2 * emitter->ball.radius;
    const float abreast = emitter->burst > 0
                              ? sqrtf((float)(count - 1))
                              : needed_abreast(world, emitter, diameter) / JET_PACKING / 2;
    const float reach = diameter * (1 + abreast);
    const float travel = (vec_length(emitter->ball.velocity) + emitter->spread) * world_dt(world);
    const Vec2 to_muzzle = way_out(world, emitter, diameter, 0);
    const Vec2 to_start = way_out(world, emitter, diameter, emitter->ball.radius);
    const Disc surroundings = {emitter->device.position, emitter->device.size.x / 2 +
                                                             vec_length(to_start) + travel + reach +
                                                             diameter};
    Obstacles obstacles = obstacles_in(world, emitter, surroundings);
    for (; count > 0 && world->bodies.alive_count < MOST_BODIES_FOR_EMITTING; count--) {
        Body ball = next_ball(emitter, &world->random);
        const Vec2 mouth = vec_add(ball.position, to_muzzle);
        const Vec2 start = vec_add(ball.position, to_start);
        const Disc ahead = {vec_add(start, head_start(world, &ball)), ball.radius};
        ball.position = is_walled_off(world, &obstacles, mouth, ahead) ? start : ahead.centre;
        if (!find_room(world, &obstacles, mouth, reach, &ball)) {
            break;
        }
        const BodyId id = bodies_add(&world->bodies, &ball);
        if (is_solid_to(emitter, &ball)) {
            *ARRAY_ADD(obstacles) = id;
        }
    }
    ARRAY_FREE(obstacles);
    if (emitter->ball.heat > background_heat(world->def.air) &&
        emitter->ball.material == NO_MATERIAL) {
        fire_kindle(&world->fire);
    }
    return count;
}

static void emit_particles(World *world, const Emitter *emitter, int32_t count)
{
    for (; count > 0 && world->particles.count < PARTICLES_MAX; count--) {
        Body ball = next_ball(emitter, &world->random);
        ball.position = vec_add(ball.position, head_start(world, &ball));
        const Particle particle = particle_like(&ball, emitter->emits, &world->random);
        particles_add(&world->particles, &particle);
    }
}

/* The jet of an emitter that rides turns with its body, and has that body's velocity too. */
static Emitter as_carried(const World *world, const Emitter *emitter)
{
    Emitter carried = *emitter;
    const Device *device = &emitter->device;
    const Body *carrier = device_carrier(device, &world->bodies);
    if (carrier != NULL) {
        const Vec2 jet =
            vec_rotate(emitter->ball.velocity, vec_polar(1, device_turn(device, &world->bodies)));
        const Vec2 own =
            vec_along(carrier->velocity, vec_left(vec_sub(device->position, carrier->position)),
                      carrier->spin);
        carried.ball.velocity = carrier->fixed ? jet : vec_add(jet, own);
    }
    return carried;
}

static bool is_flowing(const World *world, const Device *device)
{
    const Emitter *emitter = (const Emitter *)device;
    return emitter->burst > 0 ? emitter->owed > 0 : device_is_on(&world->devices, device);
}

static bool emit_balls_or_particles(World *world, Device *device)
{
    Emitter *emitter = (Emitter *)device;
    const int64_t asked =
        (int64_t)emitter->burst * signal_state(&world->devices, device->when).rises;
    emitter->owed =
        (int32_t)(emitter->owed + asked < MOST_OWED ? emitter->owed + asked : MOST_OWED);
    if (emitter->emits == EMIT_LIQUID || !is_flowing(world, device)) {
        return true;
    }
    emitter->due += emitter->rate * world_dt(world);
    const int32_t count =
        emitter->burst > 0 ? min_int(emitter->owed, MOST_ABREAST) : floor_int(emitter->due);
    emitter->due -= floorf(emitter->due);
    const Emitter carried = as_carried(world, emitter);
    int32_t left = 0;
    if (emitter->emits != EMIT_BALLS) {
        emit_particles(world, &carried, count);
    } else if (count > 0) {
        left = emit_balls(world, &carried, count);
    }
    emitter->owed = emitter->burst > 0 ? emitter->owed - count + left : 0;
    return true;
}

/* Drops leave side by side in lanes, across a mouth that is wide enough to pass them all. A lane
 * gives nothing while a drop or a body fills it, or if it lies beyond a wall. */
static bool emit_drops(World *world, Device *device)
{
    Emitter *tap = (Emitter *)device;
    if (tap->emits != EMIT_LIQUID || !is_flowing(world, device)) {
        return true;
    }
    tap->due += tap->rate * world_dt(world);
    if (tap->due < 1) {
        return true;
    }
    Random *random = &world->random;
    const float spacing = world_drop_spacing(world);
    const float width = device->size.x;
    const Emitter carried = as_carried(world, tap);
    const Vec2 velocity = carried.ball.velocity;
    const float needed = needed_abreast(world, &carried, spacing);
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
    const Vec2 muzzle = vec_add(device->position, way_out(world, &carried, spacing, 0));
    const float travel = vec_length(velocity) * world_dt(world);
    Obstacles obstacles =
        obstacles_in(world, tap, (Disc){muzzle, (float)lanes * pitch / 2 + travel + spacing});
    for (int32_t left = floor_int(tap->due); left > 0; left--) {
        tap->due--;
        tap->lane = (tap->lane + 1) % lanes;
        const float lane = is_sparse
                               ? random_float(random, 0, (float)lanes - 1)
                               : (float)tap->lane + random_float(random, -LANE_JITTER, LANE_JITTER);
        const float aside = (lane - (float)(lanes - 1) / 2) * pitch;
        const Vec2 mouth = vec_along(muzzle, across, clamp_float(aside, -width / 2, width / 2));
        const Vec2 start = vec_along(muzzle, across, aside);
        /* It has flown since the moment of the step at which it fell due. Where a wall cuts that
         * short, the start of a lane has room for only one: the last. */
        const float flown = min_float(tap->due / tap->rate, world_dt(world));
        Disc place = {vec_along(start, velocity, flown), spacing / 2};
        if (left <= lanes && is_walled_off(world, &obstacles, mouth, place)) {
            place.centre = start;
        }
        drop.position = place.centre;
        drop.velocity = vec_add(velocity, random_in_disc(random, tap->spread));
        if (is_flowing(world, device) && liquid_has_room_at(&world->liquid, drop.position) &&
            !overlaps_any(world, &obstacles, (Disc){drop.position, 0}) &&
            !is_walled_off(world, &obstacles, mouth, place)) {
            drops_add(&world->liquid.drops, &world->def, &drop);
            tap->owed = max_int(tap->owed - 1, 0);
        }
    }
    ARRAY_FREE(obstacles);
    return true;
}

ASSERT_DEVICE_FITS(Emitter);
const DeviceType emitter_type = {.size = sizeof(Emitter),
                                 .before_motion = emit_balls_or_particles,
                                 .after_motion = emit_drops,
                                 .is_restless = is_flowing};
