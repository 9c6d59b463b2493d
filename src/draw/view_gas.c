#include "draw/view_gas.h"

/* The pressure at which half of the light is lost, in N/m for each metre of the world's height. */
#define HALF_OPAQUE 1.5F
#define THINNEST 0.12F   /* opacity: any gas at all shows this much */
#define THICKEST 0.8F    /* so that the vessel still stands out */
#define SMOOTHING 0.025F /* world heights, to each side, over which the pressure is averaged */
/* A pixel shows gas if this share of those round it have molecules. So strays make no speckles. */
#define SURROUNDED_IF_FILLED 0.25F
#define SURROUNDED_IF_EMPTY 0.36F
#define SHADES 16.0F           /* few, so that a steady gas sends little to the terminal */
enum { WIDEST_SMOOTHING = 3 }; /* pixels */

/* The molecules in one pixel. */
typedef struct GasPixel {
    float energy; /* J */
    const Molecule *last;
} GasPixel;

typedef struct GasPicture {
    GasPixel *pixels;
    int32_t left, top, width, height;
} GasPicture;

/* Air and steam have no colour of their own, and no soot that could glow. */
static bool is_clear(const View *view, int32_t row)
{
    return row == NO_MATERIAL || material_condenses(world_material(view->world, row));
}

static Rgb color_of(const View *view, int32_t row)
{
    /* Only greys come in fine steps on every terminal. */
    if (is_clear(view, row)) {
        return view->canvas->display.light ? RGB_FAINT : RGB_WHITE;
    }
    return world_material(view->world, row)->color;
}

/* Fumes glow if they are both hot and thick enough. */
static void paint(const View *view, int32_t x, int32_t y, const Molecule *sample, float pressure)
{
    Canvas *canvas = view->canvas;
    const float depth = pressure / (pressure + HALF_OPAQUE * view->world->def.height);
    if (canvas_is_rich(canvas)) {
        const float opacity =
            mix_float(THINNEST, THICKEST, (float)round_int(depth * SHADES) / SHADES);
        const Rgb haze = rgb_mix(canvas_paper(canvas), color_of(view, sample->material), opacity);
        canvas_pixel(canvas, x, y,
                     canvas_ink(canvas, view_glowing(haze, is_clear(view, sample->material)
                                                               ? 0
                                                               : sample->heat * sqrtf(depth))));
    } else {
        canvas_glyph(canvas, x, y / 2, GLYPH_LIGHT_SHADE + (depth > 0.5F), INK_DEFAULT);
    }
}

/* Returns the pixels of the view that an area covers, with none stored yet. */
static GasPicture picture_of(const View *view, Bounds bounds)
{
    const Area area = view->camera->area;
    const Vec2 least = {(float)area.column, (float)(2 * area.row)};
    const Vec2 most = vec_add(least, vec((float)area.columns, (float)(2 * area.rows)));
    const Vec2 from = vec_clamp(view_pixel(view, vec(bounds.low.x, bounds.high.y)), least, most);
    const Vec2 to = vec_clamp(view_pixel(view, vec(bounds.high.x, bounds.low.y)), least, most);
    return (GasPicture){.left = round_int(from.x),
                        .top = round_int(from.y),
                        .width = round_int(to.x) - round_int(from.x),
                        .height = round_int(to.y) - round_int(from.y)};
}

void view_fill_with_gas(const View *view, Bounds area, int32_t material, float pressure)
{
    const GasPicture picture = picture_of(view, area);
    for (int32_t y = picture.top; y < picture.top + picture.height; y++) {
        for (int32_t x = picture.left; x < picture.left + picture.width; x++) {
            paint(view, x, y, &(Molecule){.material = material}, pressure);
        }
    }
}

/* Pixels with no molecule may be walls, so only half of them count towards the area. That keeps the
 * haze even up to a wall, and a pixel beyond the wall, with little gas round it, stays clear. */
static void draw_pixel(const View *view, const GasPicture *picture, int32_t x, int32_t y,
                       int32_t reach)
{
    float energy = 0;
    int32_t filled = 0;
    const Molecule *molecule = picture->pixels[y * picture->width + x].last;
    const bool is_filled = molecule != NULL;
    for (int32_t row = max_int(y - reach, 0); row <= min_int(y + reach, picture->height - 1);
         row++) {
        for (int32_t column = max_int(x - reach, 0);
             column <= min_int(x + reach, picture->width - 1); column++) {
            const GasPixel *pixel = &picture->pixels[row * picture->width + column];
            energy += pixel->energy;
            filled += pixel->last != NULL;
            molecule = molecule != NULL ? molecule : pixel->last;
        }
    }
    const float all = square((float)(2 * reach + 1));
    if (molecule != NULL &&
        (float)filled >= all * (is_filled ? SURROUNDED_IF_FILLED : SURROUNDED_IF_EMPTY)) {
        const float area = (all + (float)filled) / 2 / square(view->camera->scale);
        paint(view, picture->left + x, picture->top + y, molecule, energy / area);
    }
}

void view_draw_gas(const View *view)
{
    const Molecules *molecules = &view->world->gas.molecules;
    if (molecules->count == 0) {
        return;
    }
    GasPicture picture =
        picture_of(view, bounds_widened(molecules_bounds(molecules), 1 / view->camera->scale));
    picture.pixels =
        memory_zeroed((size_t)picture.width * (size_t)picture.height + 1, sizeof *picture.pixels);
    for (const Molecule *molecule = molecules->items;
         molecule < molecules->items + molecules->count; molecule++) {
        const Vec2 at = vec_sub(view_pixel(view, molecule->position),
                                vec((float)picture.left, (float)picture.top));
        if (at.x >= 0 && at.x < (float)picture.width && at.y >= 0 && at.y < (float)picture.height) {
            GasPixel *pixel = &picture.pixels[(int32_t)at.y * picture.width + (int32_t)at.x];
            *pixel = (GasPixel){pixel->energy + molecule_energy(molecule), molecule};
        }
    }
    const int32_t reach = clamp_int(
        round_int(SMOOTHING * view->world->def.height * view->camera->scale), 1, WIDEST_SMOOTHING);
    for (int32_t y = 0; y < picture.height; y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            draw_pixel(view, &picture, x, y, reach);
        }
    }
    free(picture.pixels);
}
