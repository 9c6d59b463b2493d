/* Smoke and steam: two more fields in the air, beside the fire's heat. */
#ifndef KINETTY_CORE_FIRE_HAZE_H
#define KINETTY_CORE_FIRE_HAZE_H

#include "base/memory.h"
#include "core/fire/fire.h"

enum { HAZE_ROWS = 56 };
typedef enum HazeKind { HAZE_SMOKE, HAZE_STEAM, HAZE_KINDS } HazeKind;

/* What a cell holds, in kg. For smoke, this is only the visible part. */
typedef struct Puff {
    float amounts[HAZE_KINDS];
} Puff;

/* Ready when zeroed. It covers what the fire grid covers, with a margin of one cell. */
typedef struct Haze {
    ARRAY(Puff) cells, next; /* empty while the air is clear */
    int32_t columns;
    Vec2 cell; /* m */
} Haze;

void haze_add(Haze *haze, Fire *fire, HazeKind kind, Vec2 position, float amount);
/* Removes this share of what is in the cell at a position, and returns the amount. */
float haze_take(Haze *haze, HazeKind kind, Vec2 position, float share);
void haze_step(Haze *haze, Fire *fire, float dt);
/* The densities in kg/m^2, interpolated between the cells. */
Puff haze_at(const Haze *haze, Vec2 position);
void haze_free(Haze *haze);

#endif
