/* All of a world's bodies. Callers know a body by its id. A step knows it by its index in the
 * array, which changes when a large world is put in order. */
#ifndef KINETTY_CORE_BODIES_H
#define KINETTY_CORE_BODIES_H

#include "core/shapes.h"

enum { MOST_BODIES = 1100000 };
enum { MOST_ATTRACTORS = 1000 }; /* bodies that pull: each costs a pass over all the others */

/* What has changed since the last step, and may concern a body that sleeps. */
typedef struct Disturbances {
    ARRAY(BodyId) islands;
    ARRAY(Bounds) areas;        /* where a fixed body was */
    ARRAY(BodyId) fixed_bodies; /* ... and those whose new place counts too */
    bool everywhere;
} Disturbances;

typedef struct Bodies {
    ARRAY(Body);            /* skip those that are not alive */
    ARRAY(BodyId) ids;      /* by index */
    ARRAY(int32_t) indices; /* by number */
    Outlines outlines;
    int32_t alive_count, awake_count, mortal_count, trailing_count, material_count;
    Disturbances disturbances;

    /* Private. */
    ARRAY(BodyId) removed_ids; /* not reused before the next step, as events may name them */
    ARRAY(BodyId) free_ids;
} Bodies;

void bodies_free(Bodies *bodies);
void bodies_copy(Bodies *bodies, const Bodies *from);
/* Numbers start from 0 again. */
void bodies_clear(Bodies *bodies);

/* Returns NO_BODY when there is no room. */
BodyId bodies_add(Bodies *bodies, const Body *body);
void bodies_remove(Bodies *bodies, BodyId id);
void bodies_replace(Bodies *bodies, BodyId id, const Body *body);
/* The body, woken so that a change to it takes effect. */
Body *bodies_edit(Bodies *bodies, BodyId id);
void bodies_set_fixed(Bodies *bodies, BodyId id, bool fixed);

/* Frees the numbers of those that have gone, and removes those whose life is over. */
void bodies_age(Bodies *bodies, float dt);
/* `order` gives the old index for each of the first `count` new ones. */
void bodies_reorder(Bodies *bodies, const int32_t *order, int32_t count);
bool bodies_are_disturbed(const Bodies *bodies);
int32_t bodies_count_attractors(const Bodies *bodies);

static inline int32_t bodies_index(const Bodies *bodies, BodyId id)
{
    return bodies->indices.items[body_number(id)];
}

/* Changing the result wakes nothing. */
static inline Body *bodies_at(const Bodies *bodies, BodyId id)
{
    return &bodies->items[bodies_index(bodies, id)];
}

static inline bool bodies_has(const Bodies *bodies, BodyId id)
{
    return id >= 0 && body_number(id) < bodies->count &&
           bodies->ids.items[bodies_index(bodies, id)] == id && bodies_at(bodies, id)->alive;
}

/* Of the body that has, or last had, this number. */
static inline BodyId bodies_id(const Bodies *bodies, int32_t number)
{
    return bodies->ids.items[bodies->indices.items[number]];
}

/* The living body with the lowest number from this one on, or NO_BODY. */
static inline BodyId bodies_from(const Bodies *bodies, int32_t number)
{
    for (; number < bodies->count; number++) {
        if (bodies->items[bodies->indices.items[number]].alive) {
            return bodies_id(bodies, number);
        }
    }
    return NO_BODY;
}

/* Runs its statement with each living body's id, in the order of their numbers. */
#define FOR_EACH_BODY(id, bodies)                                                                  \
    for (BodyId id = bodies_from(bodies, 0); /* NOLINT(bugprone-macro-parentheses): a name */      \
         (id) != NO_BODY; (id) = bodies_from(bodies, body_number(id) + 1))

#endif
