/* Moves a selection as a person expects: with what is pinned on it, with what it holds, and with
 * the ends of the chains that hang from it. */
#ifndef KINETTY_EDITOR_CARRYING_H
#define KINETTY_EDITOR_CARRYING_H

#include "editor/selection.h"

/* Adds the bodies that would go along with it. */
void selection_add_carried(const World *world, Selection *selection);
/* It turns and scales about its own centre; the movement's is ignored. The world may be left half
 * changed if it fails. */
bool selection_carry(World *world, const Selection *selection, Movement movement, Message *error);

#endif
