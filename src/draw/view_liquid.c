/* Draws drops as one body of liquid. Each adds a soft blob to a field of pixels, and the liquid is
 * wherever that is above a level. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "draw/view.h"
#include "draw/view_false_colors.h"

#define BLOB_RADIUS 1.5F    /* spacings */
#define SMALLEST_BLOB 1.35F /* pixels */
#define LEVEL 0.36F         /* of the field inside a liquid */
#define DEPTH_STEP 0.075F   /* of the world's height, from one tone to the next */
#define DEPTH_SLOPE 0.4F    /* how far depth may differ between pixels side by side */
#define FOAM_SPEED 5.0F     /* ripple speeds */
#define TINT 0.3F           /* of the liquid's colour, on what is under it */
#define LEAST_HILL 0.25F    /* its radius, in the world's widths */
#define SPRAY_DENSITY 0.7F  /* of that inside a liquid: a drop below it may be spray */
#define GLOWING_HEAT 0.35F
enum { DEPTH_TONES = 3 };

typedef struct Texel {
    float field, foam, heat; /* the last two are weighted by the first */
    float votes;             /* for `material` */
    float depth;             /* in pixels; 0 outside */
    uint8_t material;
    bool is_solid, is_sunken;
} Texel;

typedef struct Sheet {
    const View *view;
    Texel *texels;
    int32_t left, top, width, height; /* in pixels */
    ARRAY(BodyId) hills;
} Sheet;

static Texel *texel_at(const Sheet *sheet, int32_t x, int32_t y)
{
    return &sheet->texels[clamp_int(y, 0, sheet->height - 1) * sheet->width +
                          clamp_int(x, 0, sheet->width - 1)];
}

static Vec2 place_of(const Sheet *sheet, const Drop *drop)
{
    const View *view = sheet->view;
    const float lag = (view->blend - 1) * world_dt(view->world);
    return vec_sub(view_pixel(view, vec_along(drop->position, drop->velocity, lag)),
                   vec((float)sheet->left + 0.5F, (float)sheet->top + 0.5F));
}

/* What a drop adds to the pixels round it. */
typedef struct Blob {
    Vec2 centre;             /* pixels */
    float radius;            /* pixels */
    float field, foam, heat; /* as in a Texel, at the centre */
    uint8_t material;
} Blob;

/* The material with most weight in a pixel wins it, by Boyer and Moore's majority vote. */
static void add_weight(Texel *texel, Blob blob, float weight)
{
    const float vote = texel->material == blob.material ? 1 : -1;
    texel->field += weight * blob.field;
    texel->foam += weight * blob.foam;
    texel->heat += weight * blob.heat;
    texel->votes += weight * vote;
    if (texel->votes < 0) {
        texel->votes = -texel->votes;
        texel->material = blob.material;
    }
}

/* Every blob goes over a square of the same size, corners and all. That is quicker than to test
 * each pixel, as the processor can foresee its branches. */
static void add_blob(const Sheet *sheet, Blob blob)
{
    const int32_t side = floor_int(2 * blob.radius) + 1;
    const int32_t left = floor_int(blob.centre.x - blob.radius) + 1;
    const int32_t top = floor_int(blob.centre.y - blob.radius) + 1;
    const int32_t end = min_int(left + side, sheet->width);
    const float falloff = 1 / square(blob.radius);
    for (int32_t y = max_int(top, 0); y < min_int(top + side, sheet->height); y++) {
        Texel *row = &sheet->texels[y * sheet->width];
        const float in_line = 1 - falloff * square((float)y - blob.centre.y);
        for (int32_t x = max_int(left, 0); x < end; x++) {
            const float near = in_line - falloff * square((float)x - blob.centre.x);
            const float inside = (near + fabsf(near)) / 2; /* 0 beyond the radius */
            add_weight(&row[x], blob, square(inside));
        }
    }
}

static void add_blobs(const Sheet *sheet)
{
    const World *world = sheet->view->world;
    const Drops *drops = &world->liquid.drops;
    const float spacing = drops->spacing * sheet->view->camera->scale;
    const float radius = max_float(BLOB_RADIUS * spacing, SMALLEST_BLOB);
    const float peak = 3 * square(spacing) / (PI * square(radius));
    const float foam_speed =
        FOAM_SPEED * sqrtf(max_float(vec_length(world_gravity(world)), 1) * drops->spacing);
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        const float foam = clamp_float(3 * (0.95F - drop->density), 0, 1) *
                           min_float(vec_length(drop->velocity) / foam_speed, 1) /
                           max_float(world_material(world, drop->material)->viscosity, 1);
        add_blob(sheet, (Blob){.centre = place_of(sheet, drop),
                               .radius = radius,
                               .field = peak,
                               .foam = peak * foam,
                               .heat = peak * (drop->heat + 0.2F * min_float(drop->progress, 0)),
                               .material = (uint8_t)drop->material});
    }
}

static void mark_solids(const Sheet *sheet, const Canvas *bodies)
{
    for (int32_t y = 0; y < sheet->height; y++) {
        Texel *row = texel_at(sheet, 0, y);
        for (int32_t x = 0; x < sheet->width; x++) {
            row[x].is_solid =
                canvas_pixel_at(bodies, sheet->left + x, sheet->top + y) != INK_DEFAULT;
        }
    }
}

static bool is_wet(const Texel *texel)
{
    return texel->field > LEVEL;
}

static void list_hills(Sheet *sheet)
{
    const World *world = sheet->view->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->fixed && body->shape == SHAPE_POLYGON &&
            body->outline_radius > LEAST_HILL * world->def.width) {
            *ARRAY_ADD(sheet->hills) = id;
        }
    }
}

/* Water that runs down both sides of a hill does not put it under water. */
static bool is_in_hill(const Sheet *sheet, int32_t x, int32_t y)
{
    const Bodies *bodies = &sheet->view->world->bodies;
    const Vec2 point = camera_point(
        sheet->view->camera, vec((float)(sheet->left + x) + 0.5F, (float)(sheet->top + y) + 0.5F));
    for (int32_t i = 0; i < sheet->hills.count; i++) {
        if (shape_distance(&bodies->outlines, bodies_at(bodies, sheet->hills.items[i]), point) <
            0) {
            return true;
        }
    }
    return false;
}

/* A body with liquid on both sides of it is under that, and the liquid goes on behind it. */
static void flood_row(const Sheet *sheet, int32_t y)
{
    Texel *row = texel_at(sheet, 0, y);
    for (int32_t first = 1, end = 1; first < sheet->width; first = end + 1) {
        for (end = first; end < sheet->width && row[end].is_solid;) {
            end++;
        }
        const bool is_wet_before = !row[first - 1].is_solid && is_wet(&row[first - 1]);
        const bool is_wet_after = end < sheet->width && is_wet(&row[end]);
        if (end == first || !(is_wet_before || is_wet_after) ||
            is_in_hill(sheet, (first + end) / 2, y)) {
            continue;
        }
        for (int32_t x = first; x < end; x++) {
            if ((is_wet_before && is_wet_after && row[first - 1].material == row[end].material) ||
                (end - first < sheet->width / 4 && texel_at(sheet, x, y - 1)->is_sunken)) {
                row[x] =
                    row[is_wet_before && (2 * x < first + end || !is_wet_after) ? first - 1 : end];
                row[x].is_solid = row[x].is_sunken = true;
            }
        }
    }
}

static float depth_beside(const Texel *texel, const Texel *neighbour)
{
    return neighbour->material == texel->material ? neighbour->depth - DEPTH_SLOPE : 0;
}

/* Depth counts down from the surface. A wall or a hull overhead is no surface, so it spreads
 * sideways too. */
static void sound_row(const Sheet *sheet, int32_t y)
{
    Texel *row = texel_at(sheet, 0, y);
    for (int32_t x = 0; x < sheet->width; x++) {
        const Texel *above = texel_at(sheet, x, y - 1);
        const float fall =
            above->is_solid && !above->is_sunken
                ? max_float(above->depth, 2)
                : (above->material == row[x].material ? above->depth : min_float(above->depth, 2));
        row[x].depth =
            is_wet(&row[x]) ? max_float(fall + 1, depth_beside(&row[x], &row[x - (x > 0)])) : 0;
    }
    for (int32_t x = sheet->width - 2; x >= 0; x--) {
        row[x].depth =
            is_wet(&row[x]) ? max_float(row[x].depth, depth_beside(&row[x], &row[x + 1])) : 0;
    }
}

static Rgb color_at(const Sheet *sheet, int32_t x, int32_t y)
{
    const View *view = sheet->view;
    const Texel *texel = texel_at(sheet, x, y);
    const Texel *above = texel_at(sheet, x, y - 1);
    const Rgb own = world_material(view->world, texel->material)->color;
    const float heat = texel->heat / max_float(texel->field, 1e-6F);
    const bool is_surface =
        above->field < 0.75F && !above->is_solid && !is_wet(texel_at(sheet, x, y - 2));
    if (heat > GLOWING_HEAT && !material_is_fuel(world_material(view->world, texel->material))) {
        return view_glowing(own, MATERIAL_GLOW * heat + (is_surface ? -0.04F : 0.02F));
    }
    if (!canvas_is_rich(view->canvas) || own == RGB_TEXT) {
        return own;
    }
    const float foam = texel->foam / max_float(texel->field, 1e-6F);
    if (foam > 0.2F || is_surface) {
        return rgb_mix(own, RGB_WHITE, foam > 0.45F ? 0.75F : (foam > 0.2F ? 0.55F : 0.33F));
    }
    const float step = max_float(DEPTH_STEP * view->world->def.height * view->camera->scale, 2);
    const float tone = min_float(sqrtf(texel->depth / step) * 1.3F - 0.5F, DEPTH_TONES - 1);
    return rgb_shade(own, 0.135F * (view->canvas->display.depth == DEPTH_TRUE
                                        ? max_float(tone, 0)
                                        : floorf(max_float(tone, 0))));
}

/* The samples of the upper or lower half of a cell where the blended field is above the level. */
static Coverage coverage_at(const Sheet *sheet, int32_t x, int32_t y)
{
    float near[3][3];
    int32_t wet = 0;
    for (int32_t i = 0; i < 9; i++) {
        const Texel *texel = texel_at(sheet, x + i % 3 - 1, y + i / 3 - 1);
        const bool is_shore = texel->is_solid && !texel->is_sunken;
        near[i / 3][i % 3] =
            is_shore ? max_float(texel->field, texel_at(sheet, x, y)->field) : texel->field;
        wet += near[i / 3][i % 3] > LEVEL;
    }
    Coverage coverage = wet == 9 ? COVERS_TOP : 0;
    for (int32_t i = 0; i < SAMPLES * SAMPLES / 2 && wet % 9 != 0; i++) {
        const int32_t line = i / SAMPLES;
        const float across = ((float)(i % SAMPLES) + 0.5F) / SAMPLES + 0.5F;
        const float down = ((float)line + 0.5F) * 2 / SAMPLES + 0.5F;
        const float *upper = &near[(int32_t)down][(int32_t)across];
        const float *lower = &near[(int32_t)down + 1][(int32_t)across];
        const float share = across - floorf(across);
        const float field = mix_float(mix_float(upper[0], upper[1], share),
                                      mix_float(lower[0], lower[1], share), down - floorf(down));
        coverage |= (Coverage)(field > LEVEL) << i;
    }
    return y % 2 == 0 ? coverage : coverage << SAMPLES * SAMPLES / 2;
}

static void draw_cell(const Sheet *sheet, int32_t x, int32_t y)
{
    Canvas *canvas = sheet->view->canvas;
    const int32_t column = sheet->left + x;
    const int32_t row = (sheet->top + y) / 2;
    const Coverage upper = coverage_at(sheet, x, y);
    const Coverage lower = coverage_at(sheet, x, y + 1);
    if ((upper | lower) == 0) {
        return;
    }
    const Ink low_ink =
        canvas_ink(canvas, color_at(sheet, x, texel_at(sheet, x, y + 1)->field > 0 ? y + 1 : y));
    if (canvas->display.ascii || canvas->display.depth == DEPTH_NONE) {
        if (coverage_count(upper | lower) > SAMPLES * SAMPLES / 3) {
            canvas_glyph(canvas, column, row, '~', low_ink);
        }
    } else if ((upper | lower) == COVERS_ALL) {
        canvas_pixel(canvas, column, 2 * row, canvas_ink(canvas, color_at(sheet, x, y)));
        canvas_pixel(canvas, column, 2 * row + 1, low_ink);
    } else { /* an edge has only one colour to spare */
        canvas_cover(canvas, column, row, upper | lower,
                     is_wet(texel_at(sheet, x, y)) ? canvas_ink(canvas, color_at(sheet, x, y))
                                                   : low_ink);
    }
}

/* Drops that are too few to reach the level. */
static void draw_spray(const Sheet *sheet)
{
    const World *world = sheet->view->world;
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (drop->density >= SPRAY_DENSITY) {
            continue;
        }
        const Vec2 at = place_of(sheet, drop);
        if (texel_at(sheet, round_int(at.x), round_int(at.y))->field < 1.15F * LEVEL &&
            at.y > -0.5F && at.y < (float)sheet->height - 0.5F) {
            const Rgb color = world_material(world, drop->material)->color;
            const Vec2 pixel =
                vec_add(at, vec((float)sheet->left + 0.5F, (float)sheet->top + 0.5F));
            if (drop->heat > GLOWING_HEAT) {
                solid_disc(sheet->view->canvas, pixel, 0.65F,
                           view_glowing(color, MATERIAL_GLOW * drop->heat));
            } else {
                figure_dot(sheet->view->canvas, pixel,
                           canvas_ink(sheet->view->canvas,
                                      color == RGB_TEXT ? color : rgb_mix(color, RGB_WHITE, 0.3F)));
            }
        }
    }
}

static void tint_the_sunken(const Sheet *sheet)
{
    Canvas *canvas = sheet->view->canvas;
    for (int32_t y = 0; y < sheet->height && canvas_is_rich(canvas); y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            const Texel *texel = texel_at(sheet, x, y);
            if (texel->is_sunken && texel->depth > 1) {
                canvas_tint(canvas, sheet->left + x, sheet->top + y, color_at(sheet, x, y), TINT);
            }
        }
    }
}

static void draw_bodies(const View *view)
{
    (view->false_colors != NULL ? view_draw_false_bodies : view_draw_bodies)(view);
}

void view_draw_liquid_and_bodies(const View *view)
{
    if (view->world->liquid.drops.count == 0) {
        draw_bodies(view);
        return;
    }
    const Area area = view->camera->area;
    Sheet sheet = {.view = view,
                   .left = area.column,
                   .top = 2 * area.row,
                   .width = area.columns,
                   .height = 2 * area.rows};
    sheet.texels = memory_zeroed((size_t)sheet.width * (size_t)sheet.height, sizeof(Texel));
    add_blobs(&sheet);
    Canvas bodies = {0};
    if (view->world->bodies.alive_count > 0) {
        View alone = *view;
        alone.canvas = &bodies;
        canvas_begin(&bodies, view->canvas->display);
        draw_bodies(&alone);
        mark_solids(&sheet, &bodies);
        list_hills(&sheet);
    }
    for (int32_t y = 0; y < sheet.height; y++) {
        flood_row(&sheet, y);
        sound_row(&sheet, y);
    }
    for (int32_t y = 0; y < sheet.height; y += 2) {
        for (int32_t x = 0; x < sheet.width; x++) {
            if (texel_at(&sheet, x, y)->field + texel_at(&sheet, x, y + 1)->field > 0) {
                draw_cell(&sheet, x, y);
            }
        }
    }
    draw_spray(&sheet);
    /* The first picture of the bodies serves again, unless they or the liquid are characters. How
     * those look depends on what they meet in their cell. */
    if (canvas_is_rich(view->canvas) && !canvas_has_characters(&bodies)) {
        canvas_overlay(view->canvas, &bodies);
    } else {
        draw_bodies(view);
    }
    tint_the_sunken(&sheet);
    canvas_free(&bodies);
    ARRAY_FREE(sheet.hills);
    free(sheet.texels);
}
