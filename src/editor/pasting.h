/* Pastes copies of things, with the joints and wires between them. */
#ifndef KINETTY_EDITOR_PASTING_H
#define KINETTY_EDITOR_PASTING_H

#include "editor/selection.h"

/* Adds copies of things from another world, and selects them. Joints are copied too if they connect
 * two of those things, or one of them and the world. A name that is taken gets a number. */
void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre);

#endif
