/* What can be done to any one thing of a world, whatever its kind. */
#ifndef KINETTY_KINDS_THINGS_H
#define KINETTY_KINDS_THINGS_H

#include "kinds/support/stores.h"
#include "kinds/table.h"

static inline ThingId body_thing(BodyId id)
{
    return (ThingId){&body_store, id};
}

static inline bool thing_exists(const World *world, ThingId thing)
{
    return thing.store->find(world, thing.id) != NULL;
}

/* Goes through a world's things, in the order of their stores. Begin with only `world` set, and
 * perhaps `only_selectable`. */
typedef struct ThingWalk {
    const World *world;
    bool only_selectable;
    int32_t store, slot; /* of the next one */
    ThingId thing;
} ThingWalk;

/* False once there are no more. */
bool things_next(ThingWalk *walk);

/* Runs its statement for each thing that can be selected, which is then `walk.thing`. */
#define FOR_EACH_THING(walk, world_)                                                               \
    for (ThingWalk walk = {.world = (world_),                                                      \
                          .only_selectable =                                                       \
                               true}; /* NOLINT(bugprone-macro-parentheses): a name */             \
         things_next(&(walk));)

/* Tells whether it has nothing that can be selected, and no liquid or gas. */
bool world_is_empty(const World *world);

/* The rest is for things that exist. */
const Kind *thing_kind(const World *world, ThingId thing);
/* Fills the section that would make it again as it now is. Its texts, and `describer->name`, are
 * good until the next call. It returns false if another thing's section says all that. */
bool thing_describe(Describer *describer, ThingId thing, Section *section);
/* What a save of the section that was described last can leave out. */
Section usual_section(const Describer *describer, const Section *section);
/* Changes one key, as if a file had said so. The world may be left half changed if it fails. */
bool thing_set(World *world, ThingId thing, const Key *key, const char *value, Message *error);
/* Builds a section outside a file. `a` and `b` are the bodies of a joint, or NO_BODY; a device
 * rides on `a`. If it makes one joint or device, that is `*added`; else its id is NO_THING. */
bool things_add(World *world, Section section, BodyId a, BodyId b, ThingId *added, Message *error);

/* And these, for those that can be selected. */
static inline Identity thing_identity(const World *world, ThingId thing)
{
    return thing.store->identity(world, thing.id);
}

/* NaN for one that has no place, such as a plot. */
static inline Vec2 thing_place(const World *world, ThingId thing)
{
    return thing.store->place(world, thing.id);
}

/* Labels and plots that name it follow. The world may be left half changed if it fails. */
bool thing_rename(World *world, ThingId thing, const char *name, Message *error);
/* A joint stays, as it can only go with its bodies. */
void thing_move(World *world, ThingId thing, const Movement *movement);
/* Adds a copy of a body or a device of another world, with no name. The id is NO_THING if it
 * cannot. */
ThingId thing_paste(World *world, const World *from, ThingId thing);

/* Returns whether there is a thing of this name. The closest match wins. */
bool things_find(const World *world, const char *name, ThingId *found);
bool name_is_taken(const World *world, const char *name);
/* A name such as ball3 that neither world has. */
Message free_name(const World *world, const World *other, const Kind *kind);

/* Gives it such a name, if it has none. */
void thing_ensure_name(World *world, ThingId thing);

/* Whether a thing can be given this name, or the empty one, if it is free. */
bool check_thing_name(const char *name, Message *error);

#endif
