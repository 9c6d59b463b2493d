#include "draw/false_colors.h"

#include "core/profile.h"
#include "draw/lettering.h"

/* The colours of what has nothing to show. */
#define BLANK_COLOR 0x9e9e9eU
#define BLANK_FIXED_COLOR 0x585858U

/* A few bands are easier to read off than a smooth ramp, and survive in few colours. */
enum { BANDS = 8 };
static const Rgb band_colors[BANDS] = {0x005fff, 0x00afd7, 0x00af5f, 0x87d700,
                                       0xffd700, 0xff8700, 0xff0000, 0xff5fff};
/* Where each band ends and the next begins. */
static const float percentages[BANDS - 1] = {2, 5, 15, 30, 50, 70, 90};
static const float temperatures[BANDS - 1] = {0, 40, 100, 200, 300, 600, 1000};

static Rgb band_color(const float *edges, float value)
{
    int32_t band = 0;
    while (band < BANDS - 1 && value > edges[band]) {
        band++;
    }
    return band_colors[band];
}

static Rgb color_of_share(float share)
{
    return band_color(percentages, 100 * share);
}

FalseColors false_colors_for(const World *world, WorldView shows)
{
    FalseColors colors = {.shows = shows, .is_relative = true};
    if (shows != VIEW_STRESS) {
        return colors;
    }
    const Bending *bending = world_bending(world);
    for (int32_t i = 0; i < bending->count; i++) {
        colors.is_relative &= !bending->items[i].can_snap;
        colors.highest_stress = max_float(colors.highest_stress, bending->items[i].peak);
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        colors.is_relative &= isnan(joint_utilisation(joint)) != 0;
        colors.highest_load = max_float(colors.highest_load, joint->load);
    }
    return colors;
}

static float share_of(float value, float highest)
{
    return highest > 0 ? value / highest : 0;
}

static Rgb color_of_stress(const FalseColors *colors, const World *world, BodyId id, Vec2 point)
{
    const Gauge *gauge = bending_gauge(world_bending(world), id);
    const Body *body = world_body(world, id);
    const bool has_toughness = world_material(world, body->material)->toughness > 0;
    Beam beam;
    if (body->fixed) {
        return BLANK_FIXED_COLOR;
    }
    if (body->driven || !(has_toughness || colors->is_relative) ||
        !beam_of(&world->bodies.outlines, body, &beam)) {
        return BLANK_COLOR;
    }
    if (gauge == NULL) { /* it is new, and has borne nothing yet */
        return shape_is_shard(&world->bodies.outlines, body) ? BLANK_COLOR : color_of_share(0);
    }
    const int32_t station = round_int(beam_share(&beam, point) * (STATIONS - 1));
    if (colors->is_relative) {
        return color_of_share(share_of(gauge_stress(gauge, station), colors->highest_stress));
    }
    return gauge->can_snap ? color_of_share(gauge_utilisation(gauge, &world->bodies,
                                                              &world->matter.materials, station))
                           : BLANK_COLOR;
}

Rgb false_color_of_body(const FalseColors *colors, const World *world, BodyId id, Vec2 point)
{
    const Body *body = world_body(world, id);
    if (colors->shows == VIEW_STRESS) {
        return color_of_stress(colors, world, id, point);
    }
    return body_takes_heat(body)
               ? band_color(temperatures, temperature_of(body_heat_at(&world->bodies, body, point)))
               : BLANK_FIXED_COLOR;
}

bool false_color_of_joint(const FalseColors *colors, const Joint *joint, Rgb *color)
{
    *color = BLANK_COLOR;
    if (colors->shows == VIEW_TEMPERATURE) {
        if (joint->material != NO_MATERIAL) {
            *color = band_color(temperatures, temperature_of(joint->heat));
        }
    } else if (colors->is_relative) {
        *color = color_of_share(share_of(joint->load, colors->highest_load));
    } else if (!isnan(joint_utilisation(joint))) {
        *color = color_of_share(joint_utilisation(joint));
    }
    return *color != BLANK_COLOR;
}

void false_colors_draw_legend(const FalseColors *colors, Canvas *canvas, Area area)
{
    const bool is_stress = colors->shows == VIEW_STRESS;
    const float *edges = is_stress ? percentages : temperatures;
    lettering_clear(canvas, (Area){area.column, area.row, area.columns, 1});
    Pen pen = {canvas, area.column, area.row};
    if (is_stress) {
        pen_print(&pen, RGB_TEXT,
                  " stress, %% of %s: ", colors->is_relative ? "the highest" : "breaking");
    } else {
        pen_write(&pen, RGB_TEXT, " temperature, °C: ");
    }
    /* Each number stands where two colours meet, and touches both. */
    for (int32_t band = 0; band < BANDS; band++) {
        pen_write(&pen, canvas_legible(canvas, band_colors[band]), "███");
        if (band < BANDS - 1) {
            pen_print(&pen, RGB_TEXT, "%g", (double)edges[band]);
        }
    }
}
