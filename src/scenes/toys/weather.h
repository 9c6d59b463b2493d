/* The wind and the strength of the fire, which many scenes put on the arrows. */
#ifndef KINETTY_SCENES_TOYS_WEATHER_H
#define KINETTY_SCENES_TOYS_WEATHER_H

#include "scenes/stage/stage.h"

/* These two are a KeyBinding's `act`. */
void weather_blow(Stage *stage, int32_t choice);
void weather_feed(Stage *stage, int32_t choice);

/* Sparks that drift up from the fire; `rate` is a second, for each metre of the width. */
void weather_shed_embers(Stage *stage, float rate);
/* A Scene's `on_mouse`. */
void weather_paint_flame(Stage *stage, const Mouse *mouse);

#endif
