#include "draw/heaps.h"

#include "draw/figures.h"

#define DENSE 0.52F       /* of a pixel; a packed heap covers about 0.8 */
#define DOTTED_SHARE 0.8F /* of a speck's radius, that its dots fill */

typedef struct HeapPixel {
    float covered, largest_share;
    Rgb color; /* of the speck with the largest share */
    bool is_dense;
} HeapPixel;

typedef struct Heaps {
    Canvas *canvas;
    HeapPixel *pixels; /* with a border of one */
    int32_t stride;
} Heaps;

static HeapPixel *pixel_at(const Heaps *heaps, int32_t x, int32_t y)
{
    return &heaps->pixels[(y + 1) * heaps->stride + x + 1];
}

/* Which speck is nearest is a matter of chance, so a branch would often be guessed wrong. */
static void add_share(HeapPixel *pixel, const Speck *speck, float share)
{
    const Rgb colors[] = {pixel->color, speck->color};
    pixel->covered += share * (PI * square(speck->radius));
    pixel->color = colors[share > pixel->largest_share];
    pixel->largest_share = max_float(share, pixel->largest_share);
}

/* The lower right of the four pixels that are nearest to it, or NULL off the canvas. */
static HeapPixel *last_pixel_of(const Heaps *heaps, const Speck *speck)
{
    const Display *display = &heaps->canvas->display;
    const Vec2 at = speck->centre;
    const bool is_shown =
        at.x >= 0 && at.x < (float)display->columns && at.y >= 0 && at.y < 2 * (float)display->rows;
    const Vec2 place = vec_add(at, vec(0.5F, 0.5F));
    return is_shown ? pixel_at(heaps, (int32_t)place.x, (int32_t)place.y) : NULL;
}

/* A speck's area is shared among its four pixels. */
static void add_speck(const Heaps *heaps, const Speck *speck)
{
    HeapPixel *last = last_pixel_of(heaps, speck);
    if (last == NULL) {
        return;
    }
    const Vec2 place = vec_add(speck->centre, vec(0.5F, 0.5F));
    const float across = place.x - (float)(int32_t)place.x;
    const float down = place.y - (float)(int32_t)place.y;
    add_share(last - heaps->stride - 1, speck, (1 - across) * (1 - down));
    add_share(last - heaps->stride, speck, across * (1 - down));
    add_share(last - 1, speck, (1 - across) * down);
    add_share(last, speck, across * down);
}

/* With its neighbours, so that one ball alone stays a dot, and a chance gap is no hole. */
static void mark_dense_pixels(const Heaps *heaps)
{
    const Display *display = &heaps->canvas->display;
    const int32_t stride = heaps->stride;
    for (int32_t y = 0; y < 2 * display->rows; y++) {
        HeapPixel *row = pixel_at(heaps, 0, y);
        for (HeapPixel *pixel = row; pixel < row + display->columns; pixel++) {
            if (pixel->covered > 0) {
                const float round_it = pixel[-1].covered + pixel[1].covered +
                                       pixel[-stride].covered + pixel[stride].covered;
                pixel->is_dense = pixel->covered + round_it / 2 > 2.6F * DENSE;
            }
        }
    }
}

/* Its dots can only reach its four pixels. If those will all be filled in, they need no drawing. */
static bool is_buried(const Heaps *heaps, const Speck *speck)
{
    const HeapPixel *last = last_pixel_of(heaps, speck);
    return last != NULL && last->is_dense && last[-1].is_dense && last[-heaps->stride].is_dense &&
           last[-heaps->stride - 1].is_dense;
}

static void draw_dots(Canvas *canvas, const Speck *speck)
{
    figure_dotted_disc(canvas, speck->centre, DOTTED_SHARE * speck->radius,
                       canvas_ink(canvas, speck->color));
}

static void fill_dense_pixels(const Heaps *heaps)
{
    Canvas *canvas = heaps->canvas;
    for (int32_t y = 0; y < 2 * canvas->display.rows; y++) {
        for (int32_t x = 0; x < canvas->display.columns; x++) {
            const HeapPixel *pixel = pixel_at(heaps, x, y);
            if (pixel->is_dense) {
                canvas_pixel(canvas, x, y, canvas_ink(canvas, pixel->color));
            }
        }
    }
}

void heaps_draw(Canvas *canvas, const Speck *specks, int32_t count)
{
    if (count == 0 || !canvas_is_rich(canvas)) {
        for (int32_t i = 0; i < count; i++) {
            draw_dots(canvas, &specks[i]);
        }
        return;
    }
    Heaps heaps = {.canvas = canvas, .stride = canvas->display.columns + 2};
    heaps.pixels = memory_zeroed((size_t)heaps.stride * (size_t)(2 * canvas->display.rows + 2),
                                 sizeof *heaps.pixels);
    for (int32_t i = 0; i < count; i++) {
        add_speck(&heaps, &specks[i]);
    }
    mark_dense_pixels(&heaps);
    for (int32_t i = 0; i < count; i++) {
        if (!is_buried(&heaps, &specks[i])) {
            draw_dots(canvas, &specks[i]);
        }
    }
    fill_dense_pixels(&heaps);
    free(heaps.pixels);
}
