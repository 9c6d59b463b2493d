#include "core/devices/emitter.h"

#include "core/world.h"

#define PARTICLE_LIFETIME 1.5F /* s, where the emitter names none */
#define SHORTEST_LIFE 0.6F     /* of a particle, as a share of the longest */
#define LANE_JITTER 0.02F      /* lanes, so that a jet is not a perfect lattice */
/* A drop that starts from rest falls its own spacing s at a mean speed of sqrt(g s / 2). */
#define MEAN_FALL 0.7F
enum { MOST_ABREAST = 2000 };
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

static bool emit_balls_or_particles(World *world, Device *device)
{
    Emitter *emitter = (Emitter *)device;
    if (emitter->emits == EMIT_LIQUID) {
        return true;
    }
    const bool emits_balls = emitter->emits == EMIT_BALLS;
    emitter->due += emitter->rate * world_dt(world);
    const int32_t room = emits_balls ? MOST_BODIES_FOR_EMITTING - world->bodies.alive_count
                                     : PARTICLES_MAX - world->particles.count;
    for (int32_t left = min_int(floor_int(emitter->due), room); left > 0; left--) {
        const Body ball = next_ball(emitter, &world->random, world_dt(world));
        if (emits_balls) {
            bodies_add(&world->bodies, &ball);
        } else {
            const Particle particle = particle_like(&ball, emitter->emits, &world->random);
            particles_add(&world->particles, &particle);
        }
    }
    if (emits_balls && emitter->ball.heat > background_heat(world->def.air) &&
        emitter->ball.material == NO_MATERIAL) {
        fire_kindle(&world->fire);
    }
    emitter->due -= floorf(emitter->due);
    return true;
}

/* Drops leave side by side in lanes, across a mouth that is wide enough to pass them all. */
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
    const float speed = max_float(vec_length(velocity),
                                  MEAN_FALL * sqrtf(vec_length(world_gravity(world)) * spacing));
    const float needed = min_float(tap->rate * spacing / max_float(speed, spacing), MOST_ABREAST);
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
        if (liquid_has_room_at(&world->liquid, drop.position)) {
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
