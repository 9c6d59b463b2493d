/* The ways that bodies took in the last step, for the devices that watch an area. They go by these
 * rather than by where a body ended, or a fast one could skip the area. */
#ifndef KINETTY_CORE_DEVICES_PASSAGES_H
#define KINETTY_CORE_DEVICES_PASSAGES_H

#include "core/world.h"

/* Chooses things by one name, which may be a body's, a group's and a material's. */
typedef struct Filter {
    int32_t text; /* see world_name; with 0, it chooses all bodies that can move */
    BodyId body;
    int32_t group, material;
} Filter;

bool filter_takes(const Filter *filter, const World *world, BodyId id);

typedef struct Passage {
    BodyId body;
    Bounds reach;       /* round all that the body has covered */
    int32_t first_turn; /* the first of its collisions; or -1 */
} Passage;

/* Where a body's centre was when it met another. */
typedef struct Turn {
    Vec2 centre;
    BodyId other;
    int32_t next; /* or -1 */
} Turn;

typedef struct Passages {
    ARRAY(Passage);
    ARRAY(Turn) turns;
    float widest; /* m, of any reach; infinite unless they are sorted from left to right */
} Passages;

/* `searches` is how many areas will be searched. */
Passages passages_list(const World *world, int32_t searches);
void passages_free(Passages *passages);

/* Returns the next one whose reach touches the area, or NULL. Begin with NULL for `last`. */
const Passage *passages_next(const Passages *passages, Bounds area, const Passage *last);

#define FOR_EACH_PASSAGE(passage, passages, area)                                                  \
    for (const Passage *passage = NULL; /* NOLINT(bugprone-macro-parentheses): a name */           \
         ((passage) = passages_next(passages, area, passage)) != NULL;)

typedef enum Visit { VISIT_NONE, VISIT_GOES_ON, VISIT_BEGINS } Visit;

/* Whether a point that went from one place to another was in the area, and whether that is new. */
Visit line_visits(Vec2 from, Vec2 to, Bounds area);

/* The same for a body's centre. The area has itself moved by `shift` in the step. */
Visit passage_visits(const Passages *passages, const Passage *passage, const World *world,
                     Bounds area, Vec2 shift);
bool passage_hits(const Passages *passages, const Passage *passage, BodyId other);

/* How far a device has moved in the step, with the body that it rides on. */
Vec2 device_shift(const World *world, const Device *device);

#endif
