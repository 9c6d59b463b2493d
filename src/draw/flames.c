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

static const float *heats_at(const Fire *fire, const Camera *camera, int32_t y)
{
    const int32_t from_top = y * fire->rows / (2 * camera->area.rows);
    return fire_row(fire, fire->def.falls ? from_top : fire->rows - 1 - from_top);
}

static void draw_pixels(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette)
{
    Ink inks[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++) {
        const Rgb color =
            palette_color(palette, share_of(level), canvas->display.depth == DEPTH_TRUE);
        inks[level] = share_of(level) < 0 ? INK_DEFAULT : canvas_ink(canvas, color);
    }
    const Area area = camera->area;
    const int32_t detail = fire->columns / area.columns;
    for (int32_t row = 0; row < area.rows; row++) {
        const float *top = heats_at(fire, camera, 2 * row);
        const float *bottom = heats_at(fire, camera, 2 * row + 1);
        Cell *cells = canvas_row(canvas, area.row + row) + area.column;
        for (int32_t x = 0; x < area.columns; x++) {
            const Ink upper = inks[level_of(top[x * detail])];
            const Ink lower = inks[level_of(bottom[x * detail])];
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

/* With few colours, shade characters mix each colour of the ramp into the one before. */
static Cell shade_for(const Display *display, int32_t palette, float share)
{
    static const char strokes[] = ".:-=+*x%#@";
    const uint8_t *ramp =
        display->depth == DEPTH_8 ? palettes[palette].ramp_8 : palettes[palette].ramp_16;
    const int32_t count = display->depth == DEPTH_NONE ? 1 : (int32_t)strlen((const char *)ramp);
    /* The last colour, white, is kept for the very hottest. */
    const float span = count > 2 ? (float)count - 0.6F : (float)count;
    const int32_t step = min_int((int32_t)(share * span * SHADES), count * SHADES - 1);
    const Ink ink = display->depth == DEPTH_NONE ? INK_DEFAULT : INK_INDEXED + ramp[step / SHADES];
    if (display->ascii) {
        const int32_t stroke = min_int((int32_t)(share * (sizeof strokes - 1)), sizeof strokes - 2);
        const Ink fine = ink_from_rgb(palette_color(palette, 0.15F + share, false), display->depth);
        return (Cell){.glyph = (uint32_t)strokes[stroke],
                      .fg = display->depth >= DEPTH_256 ? fine : ink};
    }
    return (Cell){.glyph = step % SHADES == SHADES - 1
                               ? GLYPH_FULL
                               : GLYPH_LIGHT_SHADE + (uint32_t)(step % SHADES),
                  .fg = ink,
                  .bg = step < SHADES ? INK_DEFAULT : INK_INDEXED + ramp[step / SHADES - 1]};
}

static void draw_shades(Canvas *canvas, const Camera *camera, const Fire *fire, int32_t palette)
{
    Cell shades[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++) {
        shades[level] =
            share_of(level) < 0 ? (Cell){0} : shade_for(&canvas->display, palette, share_of(level));
    }
    const Area area = camera->area;
    const int32_t detail = fire->columns / area.columns;
    for (int32_t row = 0; row < area.rows; row++) {
        const float *top = heats_at(fire, camera, 2 * row);
        const float *bottom = heats_at(fire, camera, 2 * row + 1);
        for (int32_t x = 0; x < area.columns; x++) {
            const Cell *shade = &shades[level_of((top[x * detail] + bottom[x * detail]) / 2)];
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
