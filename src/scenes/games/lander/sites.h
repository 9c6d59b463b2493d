/* The lander's levels. Lengths are in metres. */
#ifndef KINETTY_SCENES_GAMES_LANDER_SITES_H
#define KINETTY_SCENES_GAMES_LANDER_SITES_H

#include "core/geometry/vec.h"

enum {
    SITE_WIDTH = 44,
    SITE_HEIGHT = 25,
    SITE_SEGMENTS = 22,
    SITES = 10,
    SITE_PADS = 2,
    MOST_CORNERS = 12
};

typedef struct Pad {
    int32_t first, segments; /* none for a pad that is not there */
} Pad;

/* Lists of points end with one whose y is 0. */
typedef struct Site {
    const char *name;
    const char *floor;   /* a height for each end of a segment, in base 36 */
    Pad pads[SITE_PADS]; /* the second is narrow, and scores more */
    float fuel;          /* s of the main engine */
    bool has_load;
    Vec2 roof[MOST_CORNERS];
    Vec2 route[MOST_CORNERS]; /* the start, and then autoplay's way to above the first pad */
} Site;

extern const Site sites[SITES];

#endif
