/* Draws smoke and steam, behind all else. */
#include "draw/view.h"

/* kg/m^2 at which half of the light is lost. */
#define SMOKE_DEPTH 0.03F
#define STEAM_DEPTH 0.035F
#define FAINTEST 0.1F
enum { LEVELS = 20, BLENDS = 3 };

static float opacity_of(Puff puff, float *steam_share)
{
    const float steam = puff.amounts[HAZE_STEAM] / STEAM_DEPTH;
    const float depth = steam + puff.amounts[HAZE_SMOKE] / SMOKE_DEPTH;
    *steam_share = depth > 0 ? steam / depth : 0;
    return depth / (1 + depth);
}

static Puff puff_at(const View *view, float x, float y)
{
    return haze_at(&view->world->haze, camera_point(view->camera, vec(x + 0.5F, y + 0.5F)));
}

static void draw_pixels(const View *view)
{
    /* From smoke to steam, on a dark background and on a light one. */
    static const Rgb colors[2][BLENDS] = {{0x707070, 0xa8a8a8, 0xf0f0f0},
                                          {0x606060, 0x888888, 0xb0b0b0}};
    const Rgb *thickest = colors[view->canvas->display.light];
    Ink inks[BLENDS][LEVELS];
    for (int32_t i = 0; i < BLENDS * LEVELS; i++) {
        const float opacity = ((float)(i % LEVELS) + 0.5F) / LEVELS;
        inks[i / LEVELS][i % LEVELS] = canvas_ink(
            view->canvas, rgb_mix(canvas_paper(view->canvas), thickest[i / LEVELS], opacity));
    }
    const Area area = view->camera->area;
    for (int32_t y = 2 * area.row; y < 2 * (area.row + area.rows); y++) {
        for (int32_t x = area.column; x < area.column + area.columns; x++) {
            float steam = 0;
            const float opacity = opacity_of(puff_at(view, (float)x, (float)y), &steam);
            if (opacity > FAINTEST) {
                canvas_pixel(view->canvas, x, y,
                             inks[round_int(steam * (BLENDS - 1))]
                                 [min_int((int32_t)(opacity * LEVELS), LEVELS - 1)]);
            }
        }
    }
}

static void draw_shades(const View *view)
{
    const Area area = view->camera->area;
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            float steam = 0;
            const float opacity =
                opacity_of(puff_at(view, (float)column, 2 * (float)row + 0.5F), &steam);
            if (opacity > 3 * FAINTEST) {
                canvas_glyph(view->canvas, column, row, GLYPH_LIGHT_SHADE + (opacity > 0.7F),
                             INK_DEFAULT);
            }
        }
    }
}

void view_draw_haze(const View *view)
{
    if (view->world->haze.cells.count > 0) {
        (canvas_is_rich(view->canvas) ? draw_pixels : draw_shades)(view);
    }
}
