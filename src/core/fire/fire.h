/* The fire grid: a field of heat that rises, spreads and fades, and covers the whole world. Heat
 * runs from 0 to about 1. Lengths are in heights of the grid, so a fire scales with the screen. */
#ifndef KINETTY_CORE_FIRE_FIRE_H
#define KINETTY_CORE_FIRE_FIRE_H

#include "core/execution.h"
#include "core/fire/air.h"

#include <stdbool.h>

#define EDDY_RISE 0.6F /* the share of the flame's rise at which the air's eddies rise */

typedef struct FireDef {
    float fuel;       /* the heat of the bed along row 0; 0 for none */
    float bed_width;  /* the bed's share of the width; from 2, it has no taper */
    float rise;       /* heights a second */
    float buoyancy;   /* heights/s^2 with which heat lifts the air */
    float gusts;      /* heights/s^2 of random pushing */
    float swirl;      /* 1/s: the strength of vorticity confinement */
    float cooling;    /* heat lost a second, everywhere */
    float patchiness; /* heat lost a second in the coldest patches of the noise */
    float fading;     /* the share of its heat that a cell loses a second */
    float ceiling;    /* the height from which cooling grows, so that no flame tops the screen */
    Vec2 noise_frequency; /* noise cells in one height: across, and along the flame */
    float lift;           /* m/s^2 that full heat gives a body */
    bool falls;           /* row 0 is at the top */
} FireDef;

typedef struct Fire {
    FireDef def;
    bool burning; /* false while every cell is cold, and then a step costs nothing */
    int32_t columns, rows, stride;
    Vec2 size; /* m */
    float *heat;

    /* Private. */
    float *next_heat;
    float *flow_u, *flow_v; /* the air's rows, resampled to the width of the grid */
    float *noise;
    Air air;
    uint64_t seed;
    double time, unfed_time;
    float lean; /* the wind, in heights a second, as the flame has followed it */
} Fire;

FireDef fire_defaults(void);
void fire_init(Fire *fire, uint64_t seed);
void fire_free(Fire *fire);
/* `fire` must have no cells yet. */
void fire_copy(Fire *fire, const Fire *from);

/* Resamples the heat. Until this is called, the fire has no cells and nothing burns. */
void fire_resize(Fire *fire, int32_t columns, int32_t rows, Vec2 size);
/* Sizes the grid from the world's size alone, so that the screen cannot change the simulation. */
void fire_cover(Fire *fire, Vec2 size);
/* The flame leans with the wind, in N/kg, and with the breeze, in m/s. */
void fire_step(Fire *fire, Execution execution, float wind, float breeze, float dt);

void fire_put_out(Fire *fire);
/* Starts the simulation, or keeps it running. Returns false if the fire has no cells. */
bool fire_kindle(Fire *fire);

/* Makes the tile of noise, if there is none yet. Kindling does so too, but a copy starts without.
 */
void fire_make_noise(Fire *fire);
/* Reads that tile, for whatever flickers with the fire: from 0 to 1. x and y are in noise cells. */
float fire_noise_at(const Fire *fire, float x, float y);

/* Positions are in metres. */
float fire_heat_at(const Fire *fire, Vec2 position);
Vec2 fire_flow_at(const Fire *fire, Vec2 position); /* m/s */
/* Raises the disc, or at least one cell, to this heat. */
void fire_heat_disc(Fire *fire, Vec2 centre, float radius, float heat);
/* Heats a horizontal strip as the bed is heated: it flickers, and tapers at its ends. */
void fire_feed_strip(Fire *fire, Vec2 centre, float width, float heat);

/* Row 0 is where the flow begins. */
static inline float *fire_row(const Fire *fire, int32_t row)
{
    return &fire->heat[row * fire->stride];
}

/* A position as shares of the grid's width and height. */
static inline Vec2 fire_share(const Fire *fire, Vec2 position)
{
    const float up = position.y / fire->size.y;
    return vec(position.x / fire->size.x, fire->def.falls ? 1 - up : up);
}

/* The store is atomic, so that threads may quench the same cell at once. */
static inline void fire_quench_cell(const Fire *fire, int32_t column, int32_t row)
{
    float cold = 0;
    __atomic_store(&fire_row(fire, row)[column], &cold, __ATOMIC_RELAXED);
}

/* Zeroes the heat in a square, of which `half` is half the side. */
static inline void fire_quench(const Fire *fire, Vec2 centre, float half)
{
    const Vec2 share = fire_share(fire, centre);
    const Vec2 size = {(float)fire->columns, (float)fire->rows};
    const float reach = half * size.y / fire->size.y;
    const Bounds area =
        bounds_widened(bounds_of_point(vec(share.x * size.x, share.y * size.y)), reach);
    if (area.high.x < 0 || area.high.y < 0 || area.low.x >= size.x || area.low.y >= size.y) {
        return;
    }
    const int32_t left = (int32_t)max_float(area.low.x, 0);
    const int32_t right = (int32_t)min_float(area.high.x, size.x - 1);
    const int32_t bottom = (int32_t)max_float(area.low.y, 0);
    const int32_t top = (int32_t)min_float(area.high.y, size.y - 1);
    /* The corners of a small square are all of it, and the ends of short loops are hard to predict.
     */
    if (2 * reach < 1) {
        fire_quench_cell(fire, left, bottom);
        fire_quench_cell(fire, right, bottom);
        fire_quench_cell(fire, left, top);
        fire_quench_cell(fire, right, top);
        return;
    }
    for (int32_t y = bottom; y <= top; y++) {
        for (int32_t x = left; x <= right; x++) {
            fire_quench_cell(fire, x, y);
        }
    }
}

#endif
