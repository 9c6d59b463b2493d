/* Which thing of a run is which of its build. Ids and indices drift apart as a run makes and loses
 * things, so each thing gets a tag, which its copy in a run inherits. These tags are negative, as
 * games use the positive ones. */
#ifndef KINETTY_EDITOR_TWINS_H
#define KINETTY_EDITOR_TWINS_H

#include "editor/selection.h"

/* Tags the things that have no tag, counting on from `tags_used`, and returns the new count. The
 * same things, added to two worlds, get the same tags. */
int32_t twins_tag_new(World *world, int32_t tags_used);
void twins_forget(World *world);

/* Lists the twins that things of a run have in the build, in the same order. */
void twins_find(const World *run, const Selection *things, const World *build, Selection *twins);
/* Whether each thing has a twin, and stands exactly where that does. */
bool twins_stand_alike(const World *run, const Selection *things, const World *build,
                       const Selection *twins);

#endif
