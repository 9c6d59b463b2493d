/* What puts things into a world over time: emitters and burners; and drains. */
#ifndef KINETTY_CORE_SOURCES_H
#define KINETTY_CORE_SOURCES_H

#include "base/interrupt.h"
#include "core/liquid/liquid.h"
#include "core/particles.h"

/* Balls, one kind of particle, or drops of the ball's material. */
typedef enum Emission {
    EMIT_BALLS,
    EMIT_SPARKS,
    EMIT_EMBERS,
    EMIT_FLAME,
    EMIT_SMOKE,
    EMIT_LIQUID
} Emission;

typedef struct Emitter {
    Body ball;     /* what it emits, with the place, mean velocity, colour and life */
    int32_t emits; /* an Emission */
    float rate;    /* a second */
    float spread;  /* m/s added in any direction, at most */
    float width;   /* m of its mouth */
    float due;     /* the fraction of an emission carried over from the last step */
    int32_t turn;  /* the place in its mouth of the last drop */
} Emitter;

/* A strip that feeds the fire grid. */
typedef struct Burner {
    Vec2 position;
    float width;       /* m */
    float heat;        /* 1 is a good fire */
    float life;        /* s left; 0 means for ever */
    int32_t name, tag; /* as in Body */
} Burner;

/* Takes away the drops that get into it. */
typedef struct Drain {
    Vec2 position, size;
    int32_t name, tag;
} Drain;

typedef ARRAY(Drain) Drains;
typedef ARRAY(Emitter) Emitters;
typedef ARRAY(Burner) Burners;

Emitter emitter_at(Vec2 position);

void emitters_step(Emitters *emitters, Bodies *bodies, Particles *particles, Fire *fire,
                   Random *random, float dt);
/* For the emitters of liquid, and after the liquid's own step. */
void taps_step(Emitters *emitters, Liquid *liquid, const LiquidStep *step, Random *random);
void drains_step(const Drains *drains, Liquid *liquid);
void burners_step(Burners *burners, Fire *fire, float dt, const Interrupt *interrupt);

#endif
