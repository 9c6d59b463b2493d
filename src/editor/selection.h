/* A selection: some of the things of one world. */
#ifndef KINETTY_EDITOR_SELECTION_H
#define KINETTY_EDITOR_SELECTION_H

#include "kinds/things.h"

typedef ARRAY(ThingId) Selection;

void selection_set(Selection *selection, ThingId thing);
bool selection_has(const Selection *selection, ThingId thing);
/* Selects the things in an area, except joints, which go with their bodies. */
void selection_of_area(const World *world, Bounds area, Selection *selection);
void selection_of_all(const World *world, Selection *selection);
/* Removes the things that no longer exist. */
void selection_prune(const World *world, Selection *selection);
Vec2 selection_centre(const World *world, const Selection *selection);
/* Returns the box round it, or round its movable bodies. With nothing in it, that is inside out. */
Bounds selection_bounds(const World *world, const Selection *selection, bool only_movable);
/* Returns the body if just one body is selected, and otherwise NO_BODY. */
BodyId selection_body(const Selection *selection);

#endif
