/* Particles: short-lived points that collide with nothing. */
#ifndef KINETTY_CORE_PARTICLES_H
#define KINETTY_CORE_PARTICLES_H

#include "core/fire/fire.h"
#include "core/random.h"
#include "core/world_def.h"

enum { PARTICLES_MAX = 400000 };

typedef enum ParticleKind {
    PARTICLE_SPARK, /* flies on a parabola */
    PARTICLE_STAR,  /* of fireworks: slowed by the air, and may end in smoke */
    PARTICLE_EMBER, /* is carried by the fire grid's air */
    PARTICLE_FLAME, /* rises and heats the fire grid */
    PARTICLE_SMOKE, /* rises slowly */
    PARTICLE_MARK,  /* stays where it is put */
    PARTICLE_KINDS,
} ParticleKind;

typedef struct Particle {
    Vec2 position, velocity;
    float age, lifetime; /* s */
    uint32_t color;      /* 0xRRGGBB, or PARTICLE_GLOWS */
    int32_t kind;        /* a ParticleKind */
} Particle;

/* A particle with this colour runs through the fire's palette as it ages. */
#define PARTICLE_GLOWS 0xff000000U

typedef ARRAY(Particle) Particles;

/* A burst of particles from a point. */
typedef struct Spray {
    Particle like; /* has the mean velocity, and the longest lifetime */
    float scatter; /* m/s added in any direction, at most */
    float radius;  /* m: they start anywhere in this disc */
    float count;   /* on average, so it need not be whole */
} Spray;

/* Does nothing once there are PARTICLES_MAX. */
void particles_add(Particles *particles, const Particle *particle);
void particles_mark(Particles *particles, Vec2 position, float lifetime, uint32_t color);
void particles_spray(Particles *particles, Random *random, const Spray *spray);
void particles_step(Particles *particles, Fire *fire, Random *random, const WorldDef *def);

/* Runs its statement with each particle, the oldest first. */
#define FOR_EACH_PARTICLE(particle, particles)                                                     \
    for (const Particle *(particle) = (particles)->items;                                          \
         (particle) < (particles)->items + (particles)->count; (particle)++)

#endif
