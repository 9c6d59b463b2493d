/* What makes a level look like a place: far hills behind it, and turf on its ground. */
#ifndef KINETTY_SCENES_GAMES_SCENERY_H
#define KINETTY_SCENES_GAMES_SCENERY_H

#include "scenes/scene.h"

/* A Scene's `draw_under`. */
void scenery_draw_hills(const Stage *stage, const View *view);
/* On the upper edges of the polygons in the group "ground". */
void scenery_draw_turf(const View *view);

#endif
