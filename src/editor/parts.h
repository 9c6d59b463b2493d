/* A part is a small world of its own, whose things are placed in another. */
#ifndef KINETTY_EDITOR_PARTS_H
#define KINETTY_EDITOR_PARTS_H

#include "editor/document.h"

/* Fills `part`, which the caller frees, with copies of the selection, of what rides on it and of
 * what it holds. */
void part_extract(World *part, const World *world, const Selection *selection);
/* Returns the box round all that is in it. That is inside out if there is nothing. */
Bounds part_bounds(const World *part);
/* Renames those of its groups that the world has too, or two cars would pass through each other. */
void part_keep_groups_apart(World *part, const World *world);

typedef struct PartPlacing {
    const World *part;
    Vec2 shift;
} PartPlacing;

/* Puts its middle at this point, but keeps it inside the world as far as it fits. */
PartPlacing part_placing_at(const World *part, const World *world, Vec2 point);
/* Afterwards the targets are its things. */
Edit edit_placing(const PartPlacing *placing, Selection *targets);

#endif
