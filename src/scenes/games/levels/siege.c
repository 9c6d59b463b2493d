/* The game of slinging missiles at forts. */
#include "scenes/games/levels/level.h"

enum { SIEGE_LEVELS = 16 };

const Scene siege_scene = {
    .name = "siege",
    .summary = "Sling stones, fire and bombs at forts",
    .goal = "Rid the fort of its green imps: crush them, burn them or sweep them off. Few shots "
            "earn stars.",
    .level_count = SIEGE_LEVELS,
    .keys = sling_keys,
    .more_keys = game_keys,
    .mouse = "drag to aim, let go to throw",
    LEVEL_GAME,
    .start = level_start,
    .step = level_step,
    .on_collision = sling_on_collision,
    .on_mouse = sling_on_mouse,
};
