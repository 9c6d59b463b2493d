/* All of a world's bodies. Callers know a body by its id. A step knows it by its index in the
 * array, which changes when a large world is sorted for locality. */
#ifndef KINETTY_CORE_BODIES_H
#define KINETTY_CORE_BODIES_H

#include "core/load.h"
#include "core/slices.h"

enum { MOST_BODIES = 1100000 };
enum { BODIES_PER_SHARE = 128 }; /* the fewest that are worth handing to a thread */
enum { MOST_ATTRACTORS = 1000 }; /* bodies that pull: each costs a pass over all the others */

/* The edits since the last step that may have to wake sleeping bodies. */
typedef struct Disturbances {
    ARRAY(BodyId) islands;      /* of the sleeping bodies that were edited */
    ARRAY(Bounds) areas;        /* where fixed bodies were before they were edited */
    ARRAY(BodyId) fixed_bodies; /* the same bodies, to wake what is at their new places */
    bool everywhere;            /* every body must wake */
} Disturbances;

typedef struct Bodies {
    ARRAY(Body);            /* removed bodies stay here, with `alive` false */
    ARRAY(BodyId) ids;      /* the id of the body at each index */
    ARRAY(int32_t) indices; /* the index for each body_number */
    Outlines outlines;
    int32_t alive_count, awake_count;
    /* These count the bodies that have a limited life, a trail and a material. */
    int32_t expiring_count, trailing_count, material_count;
    int32_t swimmer_count;
    Disturbances disturbances;

    /* Private. */
    ARRAY(BodyId) removed_ids; /* not reused before the next step, as events may name them */
    ARRAY(BodyId) free_ids;
    Loads forces;           /* to act in the next step; see forces.h */
    ARRAY(Slices) profiles; /* with some that no body has any more */
    int32_t kept_profiles;  /* how many were left when those were last cleared out */
} Bodies;

void bodies_copy(Bodies *bodies, const Bodies *from);
/* Removes all bodies and frees their memory. Their numbers start from 0 again. */
void bodies_clear(Bodies *bodies);

/* Returns NO_BODY when there is no room. */
BodyId bodies_add(Bodies *bodies, const Body *body);
void bodies_remove(Bodies *bodies, BodyId id);
void bodies_replace(Bodies *bodies, BodyId id, const Body *body);
/* Returns the body for changing, and wakes it so that the change takes effect. */
Body *bodies_edit(Bodies *bodies, BodyId id);
void bodies_set_fixed(Bodies *bodies, BodyId id, bool fixed);

/* Stores a new profile for a body, which need not have been added yet. See profile.h. */
void bodies_give_profile(Bodies *bodies, Body *body, const Slices *slices);

/* Frees the numbers of removed bodies for reuse, and removes bodies whose life is over. */
void bodies_age(Bodies *bodies, float dt);
/* Sorts the first `count` bodies: `order[i]` is the old index of the one that gets index i. */
void bodies_reorder(Bodies *bodies, const int32_t *order, int32_t count);
bool bodies_are_disturbed(const Bodies *bodies);
int32_t bodies_count_attractors(const Bodies *bodies);

static inline int32_t bodies_index(const Bodies *bodies, BodyId id)
{
    return bodies->indices.items[body_number(id)];
}

/* Unlike bodies_edit, this does not wake the body. */
static inline Body *bodies_at(const Bodies *bodies, BodyId id)
{
    return &bodies->items[bodies_index(bodies, id)];
}

static inline bool bodies_has(const Bodies *bodies, BodyId id)
{
    return id >= 0 && body_number(id) < bodies->count &&
           bodies->ids.items[bodies_index(bodies, id)] == id && bodies_at(bodies, id)->alive;
}

static inline bool bodies_has_profile(const Bodies *bodies, const Body *body)
{
    return body->profile != 0 && (int32_t)body->profile <= bodies->profiles.count;
}

static inline Slices *bodies_profile(const Bodies *bodies, const Body *body)
{
    return &bodies->profiles.items[body->profile - 1];
}

/* Returns the id of the body that has, or last had, this number. */
static inline BodyId bodies_id(const Bodies *bodies, int32_t number)
{
    return bodies->ids.items[bodies->indices.items[number]];
}

/* Returns the first living body whose number is at least this one, or NO_BODY. */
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
