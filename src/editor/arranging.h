/* Moves and pastes a selection. Joints go with the bodies that they hold. */
#ifndef KINETTY_EDITOR_ARRANGING_H
#define KINETTY_EDITOR_ARRANGING_H

#include "editor/selection.h"

/* Moves, turns and scales the selection about its own centre; the movement's centre is ignored.
 * Returns false, and moves nothing, if something would get too small or too large. */
bool selection_move(World *world, const Selection *selection, Movement movement);
/* Adds copies of things from another world, and selects them. Joints are copied too if they connect
 * two of those things, or one of them and the world. */
void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre);

/* Returns a table that is indexed by body number and filled with NO_BODY. The caller frees it. */
BodyId *table_of_bodies(const World *world);

static inline BodyId look_up(const BodyId *table, BodyId id)
{
    return id != NO_BODY ? table[body_number(id)] : NO_BODY;
}

#endif
