/* What the gas does to each body that it touches: its push, its pressure, and the dew on it. */
#ifndef KINETTY_CORE_GAS_SURFACES_H
#define KINETTY_CORE_GAS_SURFACES_H

#include "core/bodies.h"
#include "core/gas/molecules.h"
#include "core/gas/yielding.h"

/* An outline is divided into so many strips, to find the part that gas touches. */
enum { GAUGE_STRIPS = 64 };

typedef struct GasPush {
    Vec2 linear;   /* N s */
    float angular; /* N m s, about the body's centre */
} GasPush;

typedef struct GasSurface {
    BodyId body;
    GasPush push; /* of the molecules in the last turn, which the body gets in the next */
    Yielding moving, turning;
    Vec2 last_velocity; /* the body's, before that push */
    float last_spin;
    float inverse_mass, inverse_inertia;
    float dew;                  /* kg that have condensed on it, and make no drop yet */
    float idle_time;            /* s since a molecule hit it */
    float strips[GAUGE_STRIPS]; /* N on each: a moving average */
    float strips_weight;        /* of all turns in that average; it rises from 0 to 1 */
    int32_t last_blow;          /* in the list below, or -1 */
} GasSurface;

/* One molecule's hit on a body. */
typedef struct Blow {
    Vec2 point, normal;
    float impulse;    /* N s against the normal */
    int32_t previous; /* on the same body, or -1 */
} Blow;

/* Ready when zeroed. */
typedef struct GasSurfaces {
    ARRAY(GasSurface);

    /* Private: working memory. */
    ARRAY(int32_t) places; /* by body number: its surface's index plus 1, or 0 */
    ARRAY(Blow) blows;
} GasSurfaces;

void surfaces_free(GasSurfaces *surfaces);
/* Appends the pushes of the last turn, as forces that act for `dt`. */
void surfaces_list_loads(const GasSurfaces *surfaces, const Bodies *bodies, float dt, Loads *loads);

void surfaces_begin_turn(GasSurfaces *surfaces, const Bodies *bodies);
/* The pointer is valid until the next call. */
GasSurface *surfaces_touch(GasSurfaces *surfaces, const Bodies *bodies, BodyId id);
/* The velocity of a point as a molecule meets it, when this share of all have had their turn. */
Vec2 surface_velocity(const GasSurface *surface, const Body *body, Vec2 point, float share_done);
/* Adds a molecule's impulse. */
void surfaces_strike(GasSurfaces *surfaces, GasSurface *surface, const Body *body, Blow blow,
                     Vec2 impulse);
void surfaces_end_turn(GasSurfaces *surfaces, Bodies *bodies, const WorldDef *def, float dt);

/* In N/m, on the part of the body's outline that gas touches. */
float surface_pressure(const GasSurface *surface, const Bodies *bodies);
/* The same for any body; with NO_BODY, the highest on any. */
float surfaces_pressure(const GasSurfaces *surfaces, const Bodies *bodies, BodyId id);

#endif
