/* The fire grid: a field of heat that rises, spreads and fades. It covers the whole world.
 * Heat runs from 0 to about 1. Rates are in grid heights, so that a fire scales with the screen. */
#ifndef KINETTY_CORE_FIRE_FIRE_H
#define KINETTY_CORE_FIRE_FIRE_H

#include "core/fire/air.h"
#include "core/parallel/width.h"

#include <stdbool.h>

typedef struct FireDef {
    float fuel;       /* the heat of the bed along row 0; 0 for none */
    float bed_width;  /* the share of the width that the bed fills; above 1, it is even */
    float rise;       /* heights a second */
    float buoyancy;   /* heights/s^2 with which heat lifts the air */
    float gusts;      /* heights/s^2 of random pushing */
    float swirl;      /* 1/s at which eddies spin themselves up */
    float cooling;    /* heat lost a second, everywhere */
    float patchiness; /* heat lost a second in the coldest patches of the noise */
    float fading;     /* the share of its heat that a cell loses a second */
    float ceiling;    /* the height from which cooling grows, so that no flame tops the screen */
    Vec2 bumps;       /* of the noise, in a height: across, and along the flame */
    float lift;       /* m/s^2 that full heat gives a body */
    bool falls;       /* row 0 is at the top */
} FireDef;

typedef struct Fire {
    FireDef def;
    bool burning; /* false while every cell is cold, and then a step costs nothing */
    int32_t columns, rows, stride;
    Vec2 size; /* m */
    float *heat;

    /* Private. */
    float *next_heat;
    float *flow_u, *flow_v; /* the air's rows, stretched to the width of the grid */
    float *noise;
    Air air;
    uint64_t seed;
    double time, unfed_time;
    float lean; /* heights a second of wind */
} Fire;

FireDef fire_defaults(void);
void fire_init(Fire *fire, uint64_t seed);
void fire_free(Fire *fire);
/* `fire` has no cells yet. */
void fire_copy(Fire *fire, const Fire *from);

/* Keeps the picture. Until this is called, the fire has no cells and nothing burns. */
void fire_resize(Fire *fire, int32_t columns, int32_t rows, Vec2 size);
/* Gives it cells that depend on the world's size alone, so that no screen changes what happens. */
void fire_cover(Fire *fire, Vec2 size);
void fire_step(Fire *fire, VectorWidth width, float wind, float dt);

void fire_put_out(Fire *fire);
/* Makes the fire run, if it has cells. Returns whether it has. */
bool fire_kindle(Fire *fire);

/* Smooth noise from 0 to 1, for whatever flickers with the fire; x and y are in bumps. */
float fire_noise_at(Fire *fire, float x, float y);

/* Places are in metres. */
float fire_heat_at(const Fire *fire, Vec2 position);
Vec2 fire_flow_at(const Fire *fire, Vec2 position); /* m/s */
/* Raises the disc, or at least one cell, to this heat. */
void fire_heat_disc(Fire *fire, Vec2 centre, float radius, float heat);
/* Leaves no heat in the square. */
void fire_quench(Fire *fire, Vec2 centre, float half);
/* Like a piece of the bed: flickering, and tapering at its ends. */
void fire_feed_strip(Fire *fire, Vec2 centre, float width, float heat);

/* Row 0 is where the flow begins. */
static inline float *fire_row(const Fire *fire, int32_t row)
{
    return &fire->heat[row * fire->stride];
}

/* A place as a share of the grid's width and height. */
static inline Vec2 fire_share(const Fire *fire, Vec2 position)
{
    const float up = position.y / fire->size.y;
    return vec(position.x / fire->size.x, fire->def.falls ? 1 - up : up);
}

#endif
