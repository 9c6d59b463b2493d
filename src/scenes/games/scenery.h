/* What makes a level look like a place: turf on its ground. */
#ifndef KINETTY_SCENES_GAMES_SCENERY_H
#define KINETTY_SCENES_GAMES_SCENERY_H

#include "scenes/scene.h"

/* On the upper edges of the polygons in the group "ground". Those in the group "moon" get pale
 * dust there instead, and pits within. */
void scenery_draw_turf(const View *view);

#endif
