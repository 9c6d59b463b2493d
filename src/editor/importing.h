/* Readies things for a world that may have groups and materials of the same names. Two cars of one
 * group would pass through each other, and a sensor must go on watching the group that it came
 * with. */
#ifndef KINETTY_EDITOR_IMPORTING_H
#define KINETTY_EDITOR_IMPORTING_H

#include "editor/selection.h"

/* Renames, in `from`, the materials that differ from the world's of that name, and the groups that
 * the world has too. If `copied` is not NULL, it is a copy within one world: then only a group of
 * several bodies is renamed, and only if all of them are copied. */
void import_prepare(World *from, const World *world, const Selection *copied);

#endif
