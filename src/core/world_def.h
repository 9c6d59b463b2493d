/* A world's settings. Any of them may change between steps. */
#ifndef KINETTY_CORE_WORLD_DEF_H
#define KINETTY_CORE_WORLD_DEF_H

#include "core/body.h"

#define EARTH_GRAVITY 9.81F /* m/s^2 */

/* Which bounds the world has. A cup has all but the ceiling. */
typedef enum Walls { WALLS_BOX, WALLS_FLOOR, WALLS_NONE, WALLS_CUP } Walls;
/* RULES_EXACT is the solver. The others are beginners' rules; see solver/classic.h. */
typedef enum Rules { RULES_EXACT, RULES_SWAP, RULES_AXIS } Rules;

/* What is drawn behind a world. BACKDROP_AUTO is hills in a level, and else none. */
typedef enum Backdrop { BACKDROP_AUTO, BACKDROP_NONE, BACKDROP_HILLS, BACKDROP_STARS } Backdrop;

/* What the colours of bodies and joints show. */
typedef enum WorldView { VIEW_PLAIN, VIEW_STRESS, VIEW_TEMPERATURE } WorldView;

typedef struct WorldDef {
    float width, height;    /* m */
    float gravity, tilt;    /* m/s^2, downwards and to the right */
    float wind;             /* N/kg, to the right */
    float turbulence;       /* N/kg: the strength of the gusts that travel with it */
    float drag;             /* 1/s: the rate at which the air takes speed away */
    float atmosphere;       /* kg/m^2: the air's density, for drag and lift; 0 is none */
    float breeze;           /* m/s at which that air moves to the right */
    float bounce, friction; /* of the bounds */
    float rolling;          /* m/s^2 lost by a ball that rolls on something */
    float cloth;            /* m/s^2 lost by every body, as on a table seen from above */
    float slide;            /* m/s^2 lost by a ball that slides on that table; see rolling.h */
    float drop;             /* m between drops; 0 derives it from the world's size */
    float air;              /* its temperature, in degrees Celsius */
    float playback;         /* its seconds that are shown in a real one; the core only stores it */
    int32_t rate;           /* steps a second */
    int32_t walls;          /* Walls */
    int32_t rules;          /* Rules */
    int32_t palette;        /* a PaletteId; the core only stores it */
    int32_t backdrop;       /* a Backdrop; likewise */
    int32_t view;           /* a WorldView; likewise */
    bool sleep;             /* bodies at rest may fall asleep */
} WorldDef;

static inline float def_dt(const WorldDef *def)
{
    return 1 / (float)def->rate;
}

static inline Vec2 def_gravity(const WorldDef *def)
{
    return vec(def->tilt, -def->gravity);
}

static inline bool def_has_bound(const WorldDef *def, BodyId bound)
{
    return def->walls == WALLS_BOX || (def->walls == WALLS_CUP && bound != BOUND_CEILING) ||
           (def->walls == WALLS_FLOOR && bound == BOUND_FLOOR);
}

/* Returns the box inside the bounds. It is infinite on each side that has no bound. */
static inline Bounds def_limits(const WorldDef *def)
{
    const bool sides = def_has_bound(def, BOUND_LEFT);
    return (Bounds){{sides ? 0 : -INFINITY, def_has_bound(def, BOUND_FLOOR) ? 0 : -INFINITY},
                    {sides ? def->width : INFINITY,
                     def_has_bound(def, BOUND_CEILING) ? def->height : INFINITY}};
}

/* Returns a bound's outward normal. */
static inline Vec2 bound_normal(BodyId bound)
{
    static const Vec2 normals[BOUND_COUNT] = {[BOUND_INDEX(BOUND_FLOOR)] = {0, -1},
                                              [BOUND_INDEX(BOUND_LEFT)] = {-1, 0},
                                              [BOUND_INDEX(BOUND_RIGHT)] = {1, 0},
                                              [BOUND_INDEX(BOUND_CEILING)] = {0, 1}};
    return normals[BOUND_INDEX(bound)];
}

/* Returns how far inside a bound a point is: negative if it is outside. */
static inline float bound_distance(Bounds limits, BodyId bound, Vec2 point)
{
    const float distances[BOUND_COUNT] = {[BOUND_INDEX(BOUND_FLOOR)] = point.y - limits.low.y,
                                          [BOUND_INDEX(BOUND_LEFT)] = point.x - limits.low.x,
                                          [BOUND_INDEX(BOUND_RIGHT)] = limits.high.x - point.x,
                                          [BOUND_INDEX(BOUND_CEILING)] = limits.high.y - point.y};
    return distances[BOUND_INDEX(bound)];
}

#endif
