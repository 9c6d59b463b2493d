/* Draws a whole world, with each joint and device as its kind has it. */
#ifndef KINETTY_KINDS_PICTURE_H
#define KINETTY_KINDS_PICTURE_H

#include "kinds/kind.h"

void picture_draw_world(const View *view);
/* For the layers that lie in front of that. `history` gives the labels their past; it may be empty.
 */
void picture_draw_layer(const View *view, Layer layer, const History *history);

#endif
