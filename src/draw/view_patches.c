/* A grid of patches lies on the body and turns with it. Each takes its colour from the slices at
 * its place. On a fuel, each is also a little ahead of or behind its neighbours, so that char
 * spreads raggedly and embers glow and fade in turn. */
#include "draw/view_patches.h"

#include "core/geometry/shards.h"
#include "core/profile.h"
#include "draw/solids.h"
#include "draw/view_lines.h"

#define PATCH_LENGTH 2.2F      /* pixels along the grain, at least */
#define PATCH_BREADTH 1.3F     /* pixels across it */
#define PATCH_OVERLAP 0.1F     /* pixels, so that no seam shows */
#define THINNEST_PATCHED 1.0F  /* pixels: a thinner body is drawn over as a line */
#define SMALLEST_PATCHED 1.75F /* pixels across: a smaller body has room for no patch or spot */
#define MOST_PATCHES 48.0F     /* along a body; they grow when the camera comes near */

#define RAGGEDNESS 0.7F    /* the most by which a patch's progress differs, as a share */
#define FIRST_EMBERS 0.1F  /* the share of the patches that glow when it has just caught */
#define EMBER_SPREAD 0.75F /* the share that is added by the time that it has burnt */
#define DULLEST_EMBER 0.3F /* heats for view_glowing */
#define BRIGHTEST_EMBER 0.62F
enum { MOST_EMBERS = 60 };

typedef struct Patches {
    const View *view;
    const Body *body;
    BodyId id;
    Slices slices;
    Rgb ground;
} Patches;

static bool is_fuel(const View *view, const Body *body)
{
    return material_is_fuel(world_material(view->world, body->material));
}

Rgb view_ground_color(const View *view, const Body *body, BodyId id)
{
    if (body->profile == 0) {
        return view_shown_color(view, body, id);
    }
    Slices slices;
    body_read_slices(&view->world->bodies, body, &slices);
    Body least = *body;
    least.heat = slices.heat[slices_lowest(&slices, slices.heat)];
    least.progress = slices.progress[slices_lowest(&slices, slices.progress)];
    return view_shown_color(view, &least, id);
}

/* From -1 to 1, at a pace of its own. */
static float flicker(const View *view, Random *random)
{
    const float pace = random_float(random, 1, 4);
    return sinf((float)fmod(world_time(view->world), 1e3) * pace + random_float(random, 0, 2 * PI));
}

static Rgb patch_color(const Patches *patches, Vec2 point, int32_t column, int32_t row)
{
    const View *view = patches->view;
    const Slices *slices = &patches->slices;
    Body patch = *patches->body;
    patch.heat = slices_value_at(slices, slices->heat, point);
    patch.progress = slices_value_at(slices, slices->progress, point);
    if (is_fuel(view, &patch)) {
        Random random = {(uint64_t)patches->id << 32 ^ (uint64_t)(uint16_t)column << 16 ^
                         (uint16_t)row};
        const float embers = FIRST_EMBERS + EMBER_SPREAD * patch.progress;
        const float depth = 1 - random_float(&random, 0, 1) / embers;
        if (depth > 0 &&
            material_is_alight(world_material(view->world, patch.material), patch.heat)) {
            const float glow = 0.5F * depth + 0.25F * (1 + flicker(view, &random));
            return view_glowing(EMBER_COLOR, mix_float(DULLEST_EMBER, BRIGHTEST_EMBER, glow));
        }
        patch.progress *= 1 + random_float(&random, -RAGGEDNESS, RAGGEDNESS);
        patch.heat = -INFINITY; /* Only its embers glow. */
    }
    return view_shown_color(view, &patch, patches->id);
}

/* Finds the part of a convex shape that is within `half` of a place along a direction. */
static bool clip_to_band(const Shard *whole, Vec2 direction, float middle, float half, Shard *band)
{
    Shard beyond;
    return shard_clip(whole, vec_scale(direction, middle - half), direction, &beyond) &&
           shard_clip(&beyond, vec_scale(direction, middle + half), vec_negate(direction), band);
}

/* `part` is relative to the body's centre, and turned as that is now. */
static void draw_part(const Patches *patches, const Hull *part, ViewPose pose)
{
    const float pixel = 1 / pose.scale;
    const Beam *span = &patches->slices.span;
    const Vec2 along = span->axis;
    const Vec2 across = vec_left(along);
    const float length = max_float(PATCH_LENGTH * pixel, span->length / MOST_PATCHES);
    const float breadth = is_fuel(patches->view, patches->body)
                              ? length * PATCH_BREADTH / PATCH_LENGTH
                              : 2 * span->length;
    Shards shape;
    shape.count = 0;
    shards_add_hull(&shape, part);
    for (int32_t column = round_int(-hull_support(part, vec_negate(along)) / length);
         column <= round_int(hull_support(part, along) / length); column++) {
        Shard band;
        if (!clip_to_band(shape.items, along, (float)column * length,
                          length / 2 + PATCH_OVERLAP * pixel, &band)) {
            continue;
        }
        const Vec2 place = vec_along(body_centre(patches->body), along, (float)column * length);
        for (int32_t row = floor_int(-hull_support(part, vec_negate(across)) / breadth);
             row <= floor_int(hull_support(part, across) / breadth); row++) {
            const Rgb color = patch_color(patches, place, column, row);
            Shard patch;
            if (color == patches->ground ||
                !clip_to_band(&band, across, ((float)row + 0.5F) * breadth,
                              breadth / 2 + PATCH_OVERLAP * pixel, &patch)) {
                continue;
            }
            for (int32_t i = 0; i < patch.count; i++) {
                patch.corners[i] = pose_pixel(pose, patch.corners[i]);
            }
            solid_polygon(patches->view->canvas, patch.corners, patch.count, color);
        }
    }
}

static void draw_slices_as_lines(const Patches *patches, ViewPose pose)
{
    const Slices *slices = &patches->slices;
    const Vec2 half = vec_scale(slices->span.axis, slice_length(slices) / 2);
    for (int32_t i = 0; i < slices->count; i++) {
        const Rgb color = patch_color(patches, slice_centre(slices, i), i, 0);
        const Vec2 arm = vec_sub(slice_centre(slices, i), body_centre(patches->body));
        const Vec2 from = pose_pixel(pose, vec_sub(arm, half));
        const Vec2 to = pose_pixel(pose, vec_add(arm, half));
        if (color != patches->ground && patches->body->shape == SHAPE_WALL) {
            view_draw_line(patches->view, from, to, slices->span.thickness, color);
        } else if (color != patches->ground) {
            solid_bar(patches->view->canvas, from, to, THINNEST_PATCHED / 2, color);
        }
    }
}

static void draw_round_ends(const Patches *patches, ViewPose pose)
{
    for (int32_t end = 0; end < 2; end++) {
        const Vec2 point = beam_point(&patches->slices.span, (float)end);
        solid_disc(patches->view->canvas, view_pixel(patches->view, point),
                   patches->body->radius * pose.scale, patch_color(patches, point, end, 0));
    }
}

/* On what has no span, spots glow and fade in turn. They are more as it burns on. */
static void draw_spots(const View *view, const Body *body, BodyId id)
{
    const Outlines *outlines = &view->world->bodies.outlines;
    const Measures measures = shape_measures(outlines, body);
    const float scale = view->camera->scale;
    const int32_t count = min_int(
        round_int(measures.area * square(scale) * (0.04F + 0.16F * body->progress)), MOST_EMBERS);
    Rim rim;
    shape_rim(outlines, body, &rim);
    Random random = {(uint64_t)id};
    for (int32_t i = 0; i < count; i++) {
        const Vec2 at = rim_point(&rim, random_float(&random, 0, 1),
                                  -measures.size * random_float(&random, 0.2F, 1));
        const float pulse = flicker(view, &random);
        if (shape_distance(outlines, body, at) < 0) {
            solid_disc(view->canvas, view_pixel(view, at), 0.62F,
                       view_glowing(EMBER_COLOR, 0.5F + 0.14F * pulse));
        }
    }
}

void view_draw_patches(const View *view, const Body *body, BodyId id)
{
    const Bodies *bodies = &view->world->bodies;
    const bool is_alight =
        material_is_alight(world_material(view->world, body->material), body->heat);
    if (body->profile == 0 && !is_alight && (body->progress == 0 || !is_fuel(view, body))) {
        return;
    }
    if (2 * shape_measures(&bodies->outlines, body).radius * view->camera->scale <
        SMALLEST_PATCHED) {
        return;
    }
    Patches patches = {
        .view = view, .body = body, .id = id, .ground = view_ground_color(view, body, id)};
    body_read_slices(bodies, body, &patches.slices);
    Beam *span = &patches.slices.span;
    if (!find_span(&bodies->outlines, body, span)) {
        if (is_alight) {
            draw_spots(view, body, id);
        }
        return;
    }
    /* The span is turned as the body is now, and the picture may be a little behind that. */
    const Vec2 rotation = body_rotation(body);
    ViewPose pose = view_pose(view, body);
    pose.rotation = vec_unrotate(pose.rotation, rotation);
    if (body->shape == SHAPE_WALL) {
        pose.centre = view_pixel(view, body_centre(body));
    }
    if (span->length * pose.scale < PATCH_LENGTH) {
        return;
    }
    if (span->thickness * pose.scale < THINNEST_PATCHED) {
        draw_slices_as_lines(&patches, pose);
        return;
    }
    if (body->shape == SHAPE_WALL) {
        draw_round_ends(&patches, pose);
    }
    for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
        Hull part;
        shape_part(&bodies->outlines, body, i, rotation, &part);
        draw_part(&patches, &part, pose);
    }
}
