/* Turns the sections of a scene file into the things of a world. */
#ifndef KINETTY_FORMAT_SCENE_ITEMS_H
#define KINETTY_FORMAT_SCENE_ITEMS_H

#include "format/sections.h"

/* How much a section adds, at most. */
typedef struct Census {
    int64_t bodies, joints, sources, attractors, pools, notes;
} Census;

Census item_census(const Item *item);

/* For the sections before [liquid]. `*added` is the body that a joint may name, or NO_BODY. */
bool item_add(World *world, const Item *item, BodyId *added, Message *error);

/* In scene_liquids.c: a liquid, a drop or a drain. The bodies must be there already. */
bool item_add_liquid(World *world, const Item *item, Message *error);
Item item_of_drop(const World *world, const Drop *drop);

/* In things.c: a plot, a label or a goal. What it names must be there already. */
bool item_add_note(World *world, const Item *item, Message *error);
/* Whether it can stand as a name or a text. */
bool check_name(const char *name, Message *error);

/* In scene_joints.c. */
bool item_add_joint(World *world, const Item *item, BodyId a, BodyId b, Message *error);
/* The section that gives this joint again, as it stands now, but for the names. */
Item item_of_joint(const World *world, const Joint *joint);

#endif
