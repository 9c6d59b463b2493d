#include "core/particles.h"

#include "core/aero/flow.h"

typedef struct Traits {
    float weight;    /* its gravity scale; with a negative one it rises */
    float drag;      /* 1/s: how fast it takes on the air's velocity */
    float air_drag;  /* 1/s more, in a world that has an atmosphere */
    float windage;   /* its scale for the wind's force */
    float heat;      /* that it gives the fire grid at age 0 */
    float smoke;     /* the chance that it leaves smoke */
    bool rides_fire; /* the fire's flow carries it */
} Traits;

static const Traits traits[PARTICLE_KINDS] = {
    [PARTICLE_SPARK] = {.weight = 1, .air_drag = 0.8F, .windage = 1},
    [PARTICLE_STAR] = {.weight = 0.35F, .drag = 1.6F, .windage = 1, .smoke = 0.25F},
    [PARTICLE_EMBER] = {.weight = 0.1F, .drag = 3, .windage = 0.5F, .rides_fire = true},
    [PARTICLE_FLAME] = {.weight = -0.6F, .drag = 2, .windage = 2, .heat = 1.25F},
    [PARTICLE_SMOKE] = {.weight = -0.08F, .drag = 1.2F, .windage = 1.5F},
};

#define SHORTEST_LIFE 0.6F /* in a spray, as a share of the longest */
#define SMOKE_COLOR 0x6c6c6cU
#define SMOKE_LIFETIME 1.8F /* s */

void particles_add(Particles *particles, const Particle *particle)
{
    if (particles->count < PARTICLES_MAX) {
        *ARRAY_ADD(*particles) = *particle;
    }
}

void particles_mark(Particles *particles, Vec2 position, float lifetime, uint32_t color)
{
    particles_add(particles, &(Particle){.position = position,
                                         .lifetime = lifetime,
                                         .color = color,
                                         .kind = PARTICLE_MARK});
}

void particles_spray(Particles *particles, Random *random, const Spray *spray)
{
    for (int32_t left = random_count(random, spray->count); left > 0; left--) {
        Particle particle = spray->like;
        particle.position = vec_add(particle.position, random_in_disc(random, spray->radius));
        particle.velocity = vec_add(particle.velocity, random_in_disc(random, spray->scatter));
        particle.lifetime *= random_float(random, SHORTEST_LIFE, 1);
        particles_add(particles, &particle);
    }
}

/* This integration is exact for constant acceleration, so a spark stays on its parabola. */
static void fly(Particle *particle, Vec2 acceleration, float dt)
{
    const Vec2 mean_velocity = vec_along(particle->velocity, acceleration, dt / 2);
    particle->position = vec_along(particle->position, mean_velocity, dt);
    particle->velocity = vec_along(particle->velocity, acceleration, dt);
    particle->age += dt;
}

void particles_step(Particles *particles, Fire *fire, Random *random, const WorldDef *def)
{
    const float dt = def_dt(def);
    const float floor = def_limits(def).low.y;
    Vec2 accelerations[PARTICLE_KINDS];
    float drags[PARTICLE_KINDS];
    float drifts[PARTICLE_KINDS]; /* m/s to the right */
    for (int32_t kind = 0; kind < PARTICLE_KINDS; kind++) {
        accelerations[kind] = vec_along(vec(def->wind * traits[kind].windage, 0), def_gravity(def),
                                        traits[kind].weight);
        const float own_drag =
            traits[kind].drag + (def->atmosphere > 0 ? traits[kind].air_drag : 0);
        drags[kind] = min_float(own_drag + def->drag, 1 / dt);
        /* The world's `drag` pulls towards rest, and only its own towards the breeze. */
        drifts[kind] = own_drag > 0 ? flow_breeze(def) * own_drag / (own_drag + def->drag) : 0;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        Particle particle = particles->items[i];
        const Traits *kind = &traits[particle.kind];
        const Vec2 air = kind->rides_fire && fire->burning ? fire_flow_at(fire, particle.position)
                                                           : vec(drifts[particle.kind], 0);
        fly(&particle,
            vec_along(accelerations[particle.kind], vec_sub(air, particle.velocity),
                      drags[particle.kind]),
            dt);
        if (kind->heat > 0) {
            const float heat = kind->heat * (1 - particle.age / particle.lifetime);
            fire_heat_disc(fire, particle.position, 0, heat);
        }
        if (particle.age >= particle.lifetime && kind->smoke > 0 &&
            random_chance(random, kind->smoke)) {
            particle = (Particle){.position = particle.position,
                                  .velocity = particle.velocity,
                                  .lifetime = SMOKE_LIFETIME,
                                  .color = SMOKE_COLOR,
                                  .kind = PARTICLE_SMOKE};
        }
        if (particle.age < particle.lifetime && particle.position.y >= floor) {
            particles->items[kept++] = particle;
        }
    }
    particles->count = kept;
}
