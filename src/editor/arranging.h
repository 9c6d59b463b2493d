/* Moves a selection. Joints go with the bodies that they hold. */
#ifndef KINETTY_EDITOR_ARRANGING_H
#define KINETTY_EDITOR_ARRANGING_H

#include "editor/selection.h"

/* What becomes of the places at which ropes, rods and springs tie the selection to the world. */
typedef enum Mooring { MOORINGS_STAY, MOORINGS_GO_ALONG } Mooring;

/* Returns false, and moves nothing, if something would get too small or too large. */
bool selection_move(World *world, const Selection *selection, Movement movement, Mooring mooring);

/* Tells whether a pin brings this body of its two along with the other. */
typedef bool PinFilter(const World *world, const Joint *pin, BodyId body, const void *context);

/* Adds the bodies that hinges, welds, wheels and sliders join to it, and those joined to them. */
void selection_add_pinned(const World *world, Selection *selection, PinFilter *is_followed,
                          const void *context);
/* Adds the devices that ride on its bodies. */
void selection_add_riders(const World *world, Selection *selection);

/* Returns the shift that brings its movable bodies inside the world, and lifts them out of what
 * they are sunk in, if a small lift can. */
Vec2 selection_way_clear(const World *world, const Selection *selection);

#endif
