/* Turns the sections of a scene file into the things of a world. */
#ifndef KINETTY_FILES_SCENE_ITEMS_H
#define KINETTY_FILES_SCENE_ITEMS_H

#include "files/sections.h"

/* How much a section adds, at most. */
typedef struct Census {
    int64_t bodies, joints, sources, attractors;
} Census;

Census item_census(const Item *item);

/* Any but a joint. `*added` is the body that a joint may name, or NO_BODY. */
bool item_add(World *world, const Item *item, BodyId *added, Message *error);

/* In scene_joints.c. */
bool item_add_joint(World *world, const Item *item, BodyId a, BodyId b, Message *error);
/* The section that gives this joint again, as it stands now, but for the names. */
Item item_of_joint(const Bodies *bodies, const Joint *joint);

#endif
