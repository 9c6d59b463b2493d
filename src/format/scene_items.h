/* Turns the sections of a scene file into the things of a world. */
#ifndef KINETTY_FORMAT_SCENE_ITEMS_H
#define KINETTY_FORMAT_SCENE_ITEMS_H

#include "format/census.h"
#include "format/roster.h"
#include "format/sections.h"

/* Of its length. A body further off than this is moved to the end of its own rod. */
#define ROD_MISFIT 0.01F

/* How much a section adds, at most. */
Census item_census(const Item *item);

/* Whether a thing can be given this name; the empty one too. Whether it is free is for
 * name_is_taken to say. */
bool check_thing_name(const char *name, Message *error);

/* The group that a file would mean by this name, or 0 if nothing is in such a one. */
int32_t group_find(const World *world, const char *name);
/* The same, but a new one if there is none; 0 for the empty name. */
int32_t group_named(World *world, const char *name);

/* For the sections before [liquid]. `*added` is the body that a joint may name, or NO_BODY. */
bool item_add(World *world, const Item *item, BodyId *added, Message *error);

/* In scene_liquids.c: a liquid, a drop or a drain. The bodies must be there already. */
bool item_add_liquid(World *world, const Item *item, Message *error);
Item item_of_drop(const World *world, const Drop *drop);

/* In scene_notes.c: a plot, a label or a goal. What it names must be there already, unless it has
 * gone. The first does what the next two do in turn. */
bool item_add_note(World *world, const Item *item, Message *error);
bool item_check_note(Roster *roster, const Item *item, Message *error);
void item_store_note(World *world, const Item *item);
Item item_of_note(const World *world, const Note *note);
/* Whether a body that it names is not there. */
bool note_has_lost_body(Roster *roster, const Note *note);

/* In scene_joints.c. */
bool item_add_joint(World *world, const Item *item, BodyId a, BodyId b, Message *error);
/* Whether its keys agree with each other. */
bool link_check(const Link *link, BodyId a, BodyId b, Message *error);
/* The section that gives this joint again, as it stands now, but for the names. */
Item item_of_joint(const World *world, const Joint *joint);

#endif
