/* Works out a shot. It misjudges the distance at first, and learns from where its shells fall. */
#ifndef KINETTY_SCENES_GAMES_ARTILLERY_GUNNER_H
#define KINETTY_SCENES_GAMES_ARTILLERY_GUNNER_H

#include "scenes/games/artillery/land.h"

enum { FULL_POWER = 100 };

typedef struct Aim {
    int32_t angle; /* degrees, anticlockwise from the right */
    int32_t power; /* percent */
} Aim;

typedef struct Gunner {
    float misjudgement; /* m by which it thinks the enemy further right than it is */
    float learning;     /* the share of a miss that it makes up for */
    float tremor;       /* m of chance in each shot */
} Gunner;

Vec2 aim_muzzle(Aim aim, Vec2 turret);
Vec2 aim_velocity(Aim aim, const World *world);

Aim gunner_plan(const Gunner *gunner, const Land *land, World *world, Vec2 turret, Vec2 enemy);
/* `miss` is how far to the right of the enemy its shell fell. */
void gunner_learn(Gunner *gunner, float miss);

#endif
