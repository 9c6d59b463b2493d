/* A part is a small world of its own, whose things are placed in another. */
#ifndef KINETTY_EDITOR_PARTS_H
#define KINETTY_EDITOR_PARTS_H

#include "editor/document.h"

/* Fills `part`, which the caller frees, with copies of the selection, of what is pinned or rides on
 * it, and of what it holds. */
void part_extract(World *part, const World *world, const Selection *selection);
/* Returns the box round all that is in it. That is inside out if there is nothing. */
Bounds part_bounds(const World *part);

/* Returns the shift that puts its middle at this point, but keeps it inside the world as far as it
 * fits. */
Vec2 part_shift_to(const World *part, const World *world, Vec2 point);

typedef struct PartPlacing {
    const World *part;
    Vec2 point;
} PartPlacing;

/* A part keeps its size, or it would work otherwise. So the world grows if it must, and an empty
 * one shrinks round a part that would be a speck. Afterwards the targets are the part's things. */
Edit edit_placing(const PartPlacing *placing, Selection *targets);
bool part_is_a_speck(const World *part, const World *world);

#endif
