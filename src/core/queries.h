/* Spatial queries: ray casts, and searches of an area for bodies and drops. Each one scans all
 * bodies or drops, so it is right even straight after an edit. The bounds are never found. */
#ifndef KINETTY_CORE_QUERIES_H
#define KINETTY_CORE_QUERIES_H

#include "core/liquid/drops.h"

/* Chooses the bodies that a query may find. */
typedef struct BodyFilter {
    bool (*accepts)(BodyId id, const Body *body, const void *context); /* NULL accepts all */
    const void *context;
} BodyFilter;

#define ANY_BODY ((BodyFilter){0})

typedef struct RayHit {
    BodyId body;    /* NO_BODY for a miss */
    Vec2 point;     /* on the body's surface */
    Vec2 normal;    /* out of the body */
    float distance; /* m that the ray has travelled; its whole length for a miss */
} RayHit;

/* Finds the nearest hit. See hull_cast_ray for a ray that starts in a body. */
RayHit bodies_cast_ray(const Bodies *bodies, Ray ray, BodyFilter filter);

/* Of the bodies that overlap the disc, finds the one with the least signed distance from its
 * centre. Returns NO_BODY if there is none. */
BodyId bodies_nearest(const Bodies *bodies, Disc area, BodyFilter filter);
/* Returns the distance from the disc's centre to the nearest body, but at most the disc's radius.
 * It is negative inside a body. */
float bodies_clearance(const Bodies *bodies, Disc area, BodyFilter filter);
int32_t drops_count_in(const Drops *drops, Disc area);

/* Returns the area that all drops fill, in m^2. */
static inline float drops_total_area(const Drops *drops)
{
    return (float)drops->count * square(drops->spacing);
}

/* These two are only for the loop macros below. */
BodyId bodies_next_in(const Bodies *bodies, Disc area, int32_t number);
Drop *drops_next_in(const Drops *drops, Disc area, int32_t index);

/* NOLINTBEGIN(bugprone-macro-parentheses): `id` and `drop` are names */

/* Runs its statement with the id of each body that overlaps the disc, in the order of their
 * numbers. The statement may remove bodies. */
#define FOR_EACH_BODY_IN(id, bodies, area)                                                         \
    for (BodyId id = bodies_next_in(bodies, area, 0); id != NO_BODY;                               \
         id = bodies_next_in(bodies, area, body_number(id) + 1))

/* Runs its statement with each drop whose centre is in the disc. It must not add drops. */
#define FOR_EACH_DROP_IN(drop, drops, area)                                                        \
    for (Drop *drop = drops_next_in(drops, area, 0); drop != NULL;                                 \
         drop = drops_next_in(drops, area, (int32_t)(drop - (drops)->items) + 1))

#define FOR_EACH_DROP(drop, drops) FOR_EACH_DROP_IN (drop, drops, ((Disc){.radius = INFINITY}))

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
