/* Breakout's walls, and what each kind of brick does when it is hit. */
#ifndef KINETTY_SCENES_GAMES_BREAKOUT_BRICKS_H
#define KINETTY_SCENES_GAMES_BREAKOUT_BRICKS_H

#include "core/world.h"

enum { WALL_COLUMNS = 11, WALL_ROWS = 5, WALLS = 12 };

enum {
    BRICK_PLAIN = '#',
    BRICK_STONE = 'S',    /* takes two hits, and then tumbles */
    BRICK_WOOD = 'W',     /* burns, or is knocked loose */
    BRICK_GLASS = 'G',    /* shatters */
    BRICK_ICE = 'I',      /* shatters, or melts */
    BRICK_COAL = 'C',     /* catches fire */
    BRICK_DYNAMITE = 'D', /* blows up */
    BRICK_MULTIBALL = 'M',
    BRICK_FIRE = 'F',
};

/* A brick is a fixed body with its kind for a tag. `pixel` is in metres. */
void bricks_build(World *world, int32_t wall, float pixel);
/* Returns how many stand. It gives loose bricks and shards `group` and a short life. */
int32_t bricks_tend(World *world, int32_t group);
/* A brittle brick never gets here: the core has shattered it already. */
void brick_hit(World *world, BodyId id, Vec2 velocity, bool by_fire);

#endif
