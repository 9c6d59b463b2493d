/* A gas is a swarm of molecules, each of which stands for very many real ones. They fly straight,
 * since the air bears their weight, and bounce off solids and drops, but not off each other. By the
 * kinetic theory of gases, their pressure in two dimensions is their kinetic energy over the area
 * that they fill. */
#ifndef KINETTY_CORE_GAS_MOLECULES_H
#define KINETTY_CORE_GAS_MOLECULES_H

#include "core/material.h"
#include "core/world_def.h"

/* Past this many, the gas gets coarser; see coarsening.h. */
enum { MOST_MOLECULES = 20000 };

/* Sizes are in world heights, as a flame's are, so that a world behaves alike at any scale. */
#define MOLECULE_RADIUS 0.00125F /* so no gas leaks through a gap that is too thin to see */
#define JET_RANGE 0.05F          /* that a molecule flies into the open air */
/* A molecule's speed at room temperature, in units of sqrt(g * height): 56 m/s on the usual stage.
 * That is far above a piston's speed, and yet only a metre in a step. */
#define ROOM_SPEED 4.0F
#define ZERO_CELSIUS 273.15F /* K */

typedef struct Molecule {
    Vec2 position, velocity;
    float mass;       /* kg; 0 once it has gone */
    float heat;       /* as in Body */
    float range;      /* m that it may still fly in the open, before it is a part of the air */
    int32_t material; /* a gas, or NO_MATERIAL for compressed air */
} Molecule;

typedef ARRAY(Molecule) Molecules;

/* The speed of a molecule goes with the root of its absolute temperature. */
static inline float thermal_speed(const WorldDef *def, float heat)
{
    const float kelvins = max_float(temperature_of(heat) + ZERO_CELSIUS, 1);
    return ROOM_SPEED *
           sqrtf(EARTH_GRAVITY * def->height * kelvins / (ROOM_TEMPERATURE + ZERO_CELSIUS));
}

/* World heights that a molecule at room temperature flies in a turn. A body gets its push one turn
 * late, and in longer turns that would make a piston flutter. */
#define FLIGHT_IN_A_TURN 0.05F

/* Returns how many such flights a step takes. */
static inline float flight_in_a_step(const WorldDef *def)
{
    return thermal_speed(def, 0) * def_dt(def) / (FLIGHT_IN_A_TURN * def->height);
}

static inline float molecule_energy(const Molecule *molecule)
{
    return molecule->mass * vec_dot(molecule->velocity, molecule->velocity) / 2;
}

static inline void molecules_tidy(Molecules *molecules)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < molecules->count; i++) {
        if (molecules->items[i].mass > 0) {
            molecules->items[kept++] = molecules->items[i];
        }
    }
    molecules->count = kept;
}

#endif
