/* Matches each thing of a run with its twin: the thing of the build that it is a copy of. Ids
 * cannot do that, since they drift apart as a run adds and removes things. So each thing gets a
 * tag, which its copy inherits. These tags are negative, since games use the positive ones. */
#ifndef KINETTY_EDITOR_TWINS_H
#define KINETTY_EDITOR_TWINS_H

#include "editor/selection.h"

/* Tags the things that have no tag, counting on from `tags_used`, and returns the new count. The
 * same things, added to two worlds, get the same tags. */
int32_t twins_tag_new(World *world, int32_t tags_used);
void twins_forget(World *world);

/* Lists the twins that things of a run have in the build, in the same order. */
void twins_find(const World *run, const Selection *things, const World *build, Selection *twins);
/* Tells whether each thing has a twin, at exactly the same position and angle. */
bool twins_are_unmoved(const World *run, const Selection *things, const World *build,
                       const Selection *twins);

#endif
