/* Treats the members of a chain, net, stack or jelly as one thing. */
#ifndef KINETTY_EDITOR_MEMBERS_H
#define KINETTY_EDITOR_MEMBERS_H

#include "editor/selection.h"

/* Selects all the members of an assembly. */
void selection_of_assembly(const World *world, Assembly assembly, Selection *selection);
/* Selects the assembly that was made last. */
void selection_of_newest_assembly(const World *world, Selection *selection);
/* Returns the assembly of which it has every member, and nothing else; or one of FORM_NONE. */
Assembly selection_assembly(const World *world, const Selection *selection);
/* Tells whether it is a joint between two members of one assembly. */
bool is_inner_joint(const World *world, ThingId thing);

/* Fills the blueprint for a selection that is an assembly. Returns false if it cannot be laid out
 * anew. */
bool assembly_describe(Describer *describer, const Selection *members, Blueprint *blueprint);
bool blueprint_set(Blueprint *blueprint, const char *key, const char *value, Message *error);
/* Builds the blueprint in place of the members, and selects what it makes. The name, joints and
 * devices of an old member go to the nearest new one. The world may be left half changed if it
 * fails. */
bool assembly_replace(World *world, Selection *members, Blueprint *blueprint, Message *error);

#endif
