/* Moves a selection. Joints go with the bodies that they hold. */
#ifndef KINETTY_EDITOR_ARRANGING_H
#define KINETTY_EDITOR_ARRANGING_H

#include "editor/selection.h"

/* Moves, turns and scales the selection about its own centre; the movement's centre is ignored.
 * Returns false, and moves nothing, if something would get too small or too large. */
bool selection_move(World *world, const Selection *selection, Movement movement);

#endif
