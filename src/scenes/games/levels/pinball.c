/* Pinball. Each table has its own rules, keys and autoplay, in data/levels/pinball/. */
#include "scenes/games/levels/level.h"

enum { PINBALL_TABLES = 3 };

const Scene pinball_scene = {
    .name = "pinball",
    .summary = "Three tables: one in space, one with fire and one with water",
    .goal = "Reach the table's mark with three balls. The arrows work the flippers; hold one to "
            "trap the ball. Hold Space to launch harder.",
    .level_count = PINBALL_TABLES,
    .keys = machine_keys,
    .more_keys = game_keys,
    LEVEL_GAME,
    .start = level_start,
    .step = level_step,
};
