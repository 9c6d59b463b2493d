#include "draw/flames.h"

#include "draw/palette.h"

#include <string.h>

#define FAINTEST 0.03F /* less heat than this is not drawn */
#define HOTTEST 1.08F
enum { LEVELS = 128, SHADES = 4 };

static int32_t level_of(float heat)
{
    return (int32_t)min_float(heat * (LEVELS / HOTTEST), LEVELS - 1);
}

/* A level's place on the palette; negative for one that is not drawn. */
static float share_of(int32_t level)
{
    return ((float)level * (HOTTEST / LEVELS) - FAINTEST) / (HOTTEST - FAINTEST);
}

/* The heat of each pixel in one row of the camera's area. Where the grid is coarser than the
 * pixels, its cells are blended. */
static void sample_row(const Fire *fire, const Camera *camera, int32_t y, float *heats)
{
    const Area area = camera->area;
    const Vec2 first =
        camera_point(camera, vec((float)area.column + 0.5F, (float)(2 * area.row + y) + 0.5F));
    const Vec2 share = fire_share(fire, first);
    const float step = (float)fire->columns / (fire->size.x * camera->scale);
    const float start = share.x * (float)fire->columns - 0.5F;
    const float height = clamp_float(share.y * (float)fire->rows - 0.5F, 0, (float)fire->rows - 1);
    const float *below = fire_row(fire, (int32_t)height);
    const float up = height - (float)(int32_t)height;
    memset(heats, 0, sizeof *heats * (size_t)area.columns);
    if (share.y < 0 || share.y > 1) {
        return;
    }
    const int32_t end = min_int(floor_int(((float)fire->columns - start) / step) + 1, area.columns);
    const int32_t begin = max_int(-floor_int((start + 0.5F) / step), 0);
    if (fabsf(step - 1) < 1e-4F && fabsf(start) < 0.01F) { /* a cell to a pixel */
        memcpy(heats, below + (up > 0.51F) * fire->stride,
               sizeof *heats * (size_t)min_int(fire->columns, area.columns));
        return;
    }
    for (int32_t x = begin; x < end; x++) {
        const float place = clamp_float(start + (float)x * step, 0, (float)fire->columns - 1);
        const float *cell = below + (int32_t)place;
        const float across = place - (float)(int32_t)place;
        heats[x] =
            step > 0.99F
                ? cell[(across > 0.51F) + (up > 0.51F) * fire->stride]
                : mix_float(mix_float(cell[0], cell[1], across),
                            mix_float(cell[fire->stride], cell[fire->stride + 1], across), up);
    }
}

static void draw_pixels(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette)
{
    const Ramp ramp = canvas_ramp(canvas, palette);
    Ink inks[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++) {
        const Rgb color = ramp_color(&ramp, share_of(level), canvas->display.depth == DEPTH_TRUE);
        inks[level] = share_of(level) < 0 ? INK_DEFAULT : canvas_ink(canvas, color);
    }
    const Area area = camera->area;
    float top[DISPLAY_MAX_COLUMNS];
    float bottom[DISPLAY_MAX_COLUMNS];
    for (int32_t row = 0; row < area.rows; row++) {
        sample_row(fire, camera, 2 * row, top);
        sample_row(fire, camera, 2 * row + 1, bottom);
        Cell *cells = canvas_row(canvas, area.row + row) + area.column;
        for (int32_t x = 0; x < area.columns; x++) {
            if (top[x] + bottom[x] < FAINTEST) {
                continue;
            }
            const Ink upper = inks[level_of(top[x])];
            const Ink lower = inks[level_of(bottom[x])];
            if ((upper | lower) != INK_DEFAULT) {
                const Cell behind = cells[x].glyph == GLYPH_PIXELS
                                        ? cells[x]
                                        : (Cell){.fg = cells[x].bg, .bg = cells[x].bg};
                cells[x] = (Cell){.fg = upper != INK_DEFAULT ? upper : behind.fg,
                                  .bg = lower != INK_DEFAULT ? lower : behind.bg};
            }
        }
    }
}

typedef struct Inks {
    Ink items[SHADES + 1];
    int32_t count;
} Inks;

/* On a light background the last of a palette's few colours, white, is left out. */
static Inks few_inks(const Canvas *canvas, int32_t palette)
{
    const Display *display = &canvas->display;
    const Ramp *own = &canvas->own_colors;
    const uint8_t *numbers =
        display->depth == DEPTH_8 ? palettes[palette].ramp_8 : palettes[palette].ramp_16;
    if (display->depth == DEPTH_NONE) {
        return (Inks){{INK_DEFAULT}, 1};
    }
    Inks inks = {.count = own->count > 0 ? min_int(own->count, COUNT_OF(inks.items))
                                         : (int32_t)strlen((const char *)numbers)};
    inks.count -= display->light && own->count == 0 && inks.count > 2;
    for (int32_t i = 0; i < inks.count; i++) {
        inks.items[i] = own->count > 0
                            ? canvas_ink(canvas, own->colors[i * own->count / inks.count])
                            : INK_INDEXED + numbers[i];
    }
    return inks;
}

/* With few colours, shade characters mix each colour of the ramp into the one before. */
static Cell shade_for(const Display *display, const Ramp *ramp, const Inks *inks, float share)
{
    static const char strokes[] = ".:-=+*x%#@";
    /* The last colour is kept for the very hottest. */
    const float span = inks->count > 2 ? (float)inks->count - 0.6F : (float)inks->count;
    const int32_t step = min_int((int32_t)(share * span * SHADES), inks->count * SHADES - 1);
    const Ink ink = inks->items[step / SHADES];
    if (display->ascii) {
        const int32_t stroke = min_int((int32_t)(share * (sizeof strokes - 1)), sizeof strokes - 2);
        const Ink fine = ink_from_rgb(ramp_color(ramp, 0.15F + share, false), display->depth);
        return (Cell){.glyph = (uint32_t)strokes[stroke],
                      .fg = display->depth >= DEPTH_256 ? fine : ink};
    }
    return (Cell){.glyph = step % SHADES == SHADES - 1
                               ? GLYPH_FULL
                               : GLYPH_LIGHT_SHADE + (uint32_t)(step % SHADES),
                  .fg = ink,
                  .bg = step < SHADES ? INK_DEFAULT : inks->items[step / SHADES - 1]};
}

static void draw_shades(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette)
{
    const Ramp ramp = canvas_ramp(canvas, palette);
    const Inks inks = few_inks(canvas, palette);
    Cell shades[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++) {
        shades[level] = share_of(level) < 0
                            ? (Cell){0}
                            : shade_for(&canvas->display, &ramp, &inks, share_of(level));
    }
    const Area area = camera->area;
    float top[DISPLAY_MAX_COLUMNS];
    float bottom[DISPLAY_MAX_COLUMNS];
    for (int32_t row = 0; row < area.rows; row++) {
        sample_row(fire, camera, 2 * row, top);
        sample_row(fire, camera, 2 * row + 1, bottom);
        for (int32_t x = 0; x < area.columns; x++) {
            const Cell *shade = &shades[level_of((top[x] + bottom[x]) / 2)];
            if (shade->glyph != 0) {
                canvas_row(canvas, area.row + row)[area.column + x] = *shade;
            }
        }
    }
}

void flames_draw(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette)
{
    if (fire->burning) {
        (canvas_is_rich(canvas) ? draw_pixels : draw_shades)(canvas, camera, fire, palette);
    }
}
