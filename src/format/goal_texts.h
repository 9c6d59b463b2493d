/* The lists in a [goal]: what its sling is loaded with, and how autoplay wins it. */
#ifndef KINETTY_FORMAT_GOAL_TEXTS_H
#define KINETTY_FORMAT_GOAL_TEXTS_H

#include "base/field.h"
#include "core/geometry/vec.h"

typedef enum Missile {
    MISSILE_STONE,
    MISSILE_FIRE,
    MISSILE_BOMB,
    MISSILE_WATER,
    MISSILE_KINDS
} Missile;
extern const char *const missile_names[MISSILE_KINDS + 1];

enum { MOST_SHOTS = 40 };

typedef struct Ammo {
    int32_t missiles[MOST_SHOTS], count;
} Ammo;

/* For a sling, each shot's angle and power. For a vehicle, a place and the speed from there on. */
typedef struct Solution {
    Vec2 pairs[MOST_SHOTS];
    int32_t count;
} Solution;

/* Spaces, commas or semicolons separate the words. */
bool ammo_parse(const char *text, Ammo *ammo, Message *error);
bool solution_parse(const char *text, Solution *solution, Message *error);

#endif
