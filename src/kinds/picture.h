/* Draws a whole world, with each joint and device as its kind has it. */
#ifndef KINETTY_KINDS_PICTURE_H
#define KINETTY_KINDS_PICTURE_H

#include "kinds/kind.h"

void picture_draw_world(const View *view);
/* For the editor's marks and guides, which lie in front of that. */
void picture_draw_layer(const View *view, Layer layer);
/* Draws the labels and goals. `build` is the world at its start, and `history` may be empty. */
void picture_draw_notes(const View *view, const World *build, const History *history);
/* Draws all the things of a world that has not run, with no air round them. */
void picture_draw_still(const View *view);

#endif
