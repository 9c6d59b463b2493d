/* What puts things into a world: crowds of balls at once, emitters and burners over time. */
#ifndef KINETTY_CORE_SOURCES_H
#define KINETTY_CORE_SOURCES_H

#include "core/body.h"

/* Balls, or one kind of particle. */
typedef enum Emission { EMIT_BALLS, EMIT_SPARKS, EMIT_EMBERS, EMIT_FLAME, EMIT_SMOKE } Emission;

typedef struct Emitter {
    Body ball;     /* what it emits, with the place, mean velocity, colour and life */
    int32_t emits; /* an Emission */
    float rate;    /* a second */
    float spread;  /* m/s added in any direction, at most */
    float width;   /* m of its mouth */
    float due;     /* the fraction of an emission carried over from the last step */
} Emitter;

/* A strip that feeds the fire grid. */
typedef struct Burner {
    Vec2 position;
    float width;       /* m */
    float heat;        /* 1 is a good fire */
    float life;        /* s left; 0 means for ever */
    int32_t name, tag; /* as in Body */
} Burner;

typedef struct Crowd {
    Body ball; /* each is like this one, whose position is the centre of the area */
    int32_t count;
    float width, height; /* m */
    float speed;         /* m/s, added in a random direction */
} Crowd;

struct World;

Emitter emitter_at(Vec2 position);

/* How many balls fit in the crowd's area without overlap. */
int32_t crowd_capacity(const Crowd *crowd);
/* Adds the balls, evenly spread; they overlap only if they are more than fit. */
void crowd_add(struct World *world, const Crowd *crowd);

void sources_step(struct World *world);

#endif
