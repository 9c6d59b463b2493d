/* The platform game's levels. */
#ifndef KINETTY_SCENES_GAMES_PLATFORM_LEVELS_H
#define KINETTY_SCENES_GAMES_PLATFORM_LEVELS_H

enum { PLATFORM_COLUMNS = 40, PLATFORM_ROWS = 18, PLATFORM_LEVELS = 3, MOST_WAYPOINTS = 16 };

/* A tile is a square metre. A crate fills its tile, the next one and the two above. */
enum {
    TILE_LEDGE = '#',
    TILE_FIRE = '^',
    TILE_CRATE = 'C',
    TILE_BALL = 'o',
    TILE_COIN = '$',
    TILE_START = '@',
    TILE_GOAL = 'G',
};

typedef struct PlatformLevel {
    const char *tiles[PLATFORM_ROWS]; /* from the top */
    /* For autoplay: it runs to each place in turn and jumps there. Ends with the goal's, then 0. */
    float route[MOST_WAYPOINTS];
} PlatformLevel;

extern const PlatformLevel platform_levels[PLATFORM_LEVELS];

#endif
