/* Draws the fire grid. */
#ifndef KINETTY_DRAW_FLAMES_H
#define KINETTY_DRAW_FLAMES_H

#include "core/fire/fire.h"
#include "draw/camera.h"
#include "draw/canvas.h"

/* Cold cells leave the canvas as it is. Draw this before any text. */
void flames_draw(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette);

/* The grid's cells to a pixel, each way. On a small screen one each would blur the flame. */
static inline int32_t flames_detail(const Camera *camera)
{
    return camera->area.rows < 36 ? 2 : 1;
}

#endif
