/* Particles: short-lived points that collide with nothing. */
#ifndef KINETTY_CORE_PARTICLES_H
#define KINETTY_CORE_PARTICLES_H

#include "core/fire/fire.h"
#include "core/random.h"
#include "core/world_def.h"

enum { PARTICLES_MAX = 400000 };

typedef enum ParticleKind {
    PARTICLE_SPARK, /* flies on a parabola */
    PARTICLE_STAR,  /* a spark that the air holds back, and that ends in smoke */
    PARTICLE_EMBER, /* floats on the fire's air */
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

/* Instead of a colour: it cools through the fire's palette. */
#define PARTICLE_GLOWS 0xff000000U

typedef ARRAY(Particle) Particles;

/* Particles thrown out from a point. */
typedef struct Spray {
    Particle like; /* its velocity is the mean; lifetimes are 60% to 100% of its own */
    float scatter; /* m/s added in any direction, at most */
    float radius;  /* m round the point */
    float count;   /* a fraction is a chance */
} Spray;

/* Does nothing once there are PARTICLES_MAX. */
void particles_add(Particles *particles, const Particle *particle);
void particles_spray(Particles *particles, Random *random, const Spray *spray);
void particles_step(Particles *particles, Fire *fire, Random *random, const WorldDef *def);

#endif
