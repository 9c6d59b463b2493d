/* The platform game's levels, and the worlds that they make. */
#ifndef KINETTY_SCENES_GAMES_PLATFORM_COURSES_H
#define KINETTY_SCENES_GAMES_PLATFORM_COURSES_H

#include "core/world.h"

enum { COURSES = 10, MOST_ROWS = 18, MOST_WAYPOINTS = 16, MOST_COINS = 16 };

/* A tile is a square metre. */
enum {
    TILE_LEDGE = '#',
    TILE_FIRE = '^',
    TILE_WATER = '~',
    TILE_CRATE = 'C',  /* fills the next tile too, and the two above */
    TILE_SEESAW = '=', /* a plank that turns on its middle */
    TILE_BRIDGE = '-', /* hangs between the tiles at its ends */
    TILE_RAFT = '_',
    TILE_ROPE = '|', /* hangs from its top tile ... */
    TILE_KNOT = '*', /* ... down to this, by which it is held */
    TILE_BALL = 'o',
    TILE_COIN = '$',
    TILE_START = '@',
    TILE_GOAL = 'G',
};

typedef struct Course {
    const char *hint;
    const char *tiles[MOST_ROWS + 1]; /* from the top, all equally wide */
    /* Autoplay runs to each x in turn and jumps there. The last is the goal's. */
    float route[MOST_WAYPOINTS];
} Course;

extern const Course courses[COURSES];

typedef struct Coins {
    Vec2 places[MOST_COINS];
    int32_t count;
} Coins;

/* In builder.c. Clears the world, and sizes it to fit. Bodies have their tile for a tag. Returns
 * the hero. */
BodyId course_build(const Course *course, World *world, Coins *coins);

#endif
