#include "draw/heaps.h"

#define DENSE 0.52F /* of a pixel; a packed heap covers about 0.8 */

static HeapPixel *pixel_at(const Heaps *heaps, const Canvas *canvas, int32_t x, int32_t y)
{
    return &heaps->pixels[(y + 1) * (canvas->display.columns + 2) + x + 1];
}

/* A ball's area is shared among the four nearest pixels. */
void heaps_add(Heaps *heaps, const Canvas *canvas, Vec2 at, float area, Rgb color)
{
    if (!canvas_is_rich(canvas) || !canvas_has(canvas, floor_int(at.x), floor_int(at.y / 2))) {
        return;
    }
    if (heaps->pixels == NULL) {
        heaps->pixels = memory_zeroed((size_t)(canvas->display.columns + 2) *
                                          (size_t)(2 * canvas->display.rows + 2),
                                      sizeof *heaps->pixels);
    }
    const int32_t left = floor_int(at.x - 0.5F);
    const int32_t top = floor_int(at.y - 0.5F);
    for (int32_t y = top; y <= top + 1; y++) {
        for (int32_t x = left; x <= left + 1; x++) {
            const float share =
                (1 - fabsf(at.x - 0.5F - (float)x)) * (1 - fabsf(at.y - 0.5F - (float)y));
            HeapPixel *pixel = pixel_at(heaps, canvas, x, y);
            pixel->covered += share * area;
            if (share > pixel->largest_share) {
                pixel->color = color;
                pixel->largest_share = share;
            }
        }
    }
}

/* With its neighbours, so that one ball alone stays a dot, and a chance gap is no hole. */
static bool is_dense(const HeapPixel *pixel, int32_t stride)
{
    const float round_it =
        pixel[-1].covered + pixel[1].covered + pixel[-stride].covered + pixel[stride].covered;
    return pixel->covered > 0 && pixel->covered + round_it / 2 > 2.6F * DENSE;
}

void heaps_finish(Heaps *heaps, Canvas *canvas)
{
    for (int32_t y = 0; y < 2 * canvas->display.rows && heaps->pixels != NULL; y++) {
        for (int32_t x = 0; x < canvas->display.columns; x++) {
            const HeapPixel *pixel = pixel_at(heaps, canvas, x, y);
            if (is_dense(pixel, canvas->display.columns + 2)) {
                canvas_pixel(canvas, x, y, canvas_ink(canvas, pixel->color));
            }
        }
    }
    free(heaps->pixels);
}
