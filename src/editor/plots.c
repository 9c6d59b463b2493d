/* Plots in Braille dots, one above the other. */
#include "draw/figures.h"
#include "editor/meters.h"

#define SHORTEST_TIME 4.0 /* s across a plot */
#define LONGEST_TIME 20.0
enum { SCALE_COLUMNS = 6, FEWEST_ROWS = 5 };

static const Rgb colors[MOST_CURVES] = {RGB_ACCENT, RGB_INFO, RGB_GOOD, RGB_BAD};

typedef struct Plot {
    const Series *curves[MOST_CURVES], *against; /* the last is NULL for time */
    int32_t count;
    int64_t first, end; /* of the samples */
    double interval;
    Bounds range;
} Plot;

int32_t plots_count(const World *world)
{
    int32_t count = 0;
    for (int32_t i = 0; i < world->notes.count; i++) {
        count += world->notes.items[i].kind == NOTE_PLOT;
    }
    return count;
}

static Vec2 point_of(const Plot *plot, const Series *curve, int64_t sample)
{
    const Series *against = plot->against;
    if (sample < curve->first || sample >= curve->end ||
        (against != NULL && (sample < against->first || sample >= against->end))) {
        return vec(NAN, NAN);
    }
    return vec(against != NULL ? against->values[sample % SERIES_LENGTH]
                               : (float)((double)sample * plot->interval),
               curve->values[sample % SERIES_LENGTH]);
}

/* Out to round numbers, so that the axis does not twitch, nor blow rounding errors up. */
static void round_out(float *low, float *high)
{
    const float span =
        max_float(max_float(*high - *low, 0.05F * max_float(fabsf(*low), fabsf(*high))), 0.01F);
    const float power = powf(10, floorf(log10f(span)));
    const float step = span < 2.5F * power ? power / 2 : power;
    *low = step * floorf(*low / step + 0.01F) + 0.0F;
    *high = max_float(step * ceilf(*high / step - 0.01F), *low + step) + 0.0F;
}

static void find_range(Plot *plot)
{
    plot->range = (Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t i = 0; i < plot->count; i++) {
        for (int64_t sample = plot->first; sample < plot->end; sample++) {
            const Vec2 point = point_of(plot, plot->curves[i], sample);
            plot->range = isfinite(point.x + point.y)
                              ? bounds_union(plot->range, bounds_of_point(point))
                              : plot->range;
        }
    }
    plot->range = isfinite(plot->range.low.x) ? plot->range : (Bounds){0};
    round_out(&plot->range.low.y, &plot->range.high.y);
    if (plot->against != NULL) {
        round_out(&plot->range.low.x, &plot->range.high.x);
    } else {
        plot->range.high.x =
            max_float(plot->range.high.x, plot->range.low.x + (float)SHORTEST_TIME);
    }
}

static void draw_curves(const Plot *plot, Canvas *canvas, Area area)
{
    const Vec2 span = vec_sub(plot->range.high, plot->range.low);
    for (int32_t i = plot->count - 1; i >= 0; i--) {
        Vec2 last = {NAN, NAN};
        for (int64_t sample = plot->first; sample < plot->end; sample++) {
            const Vec2 point = vec_sub(point_of(plot, plot->curves[i], sample), plot->range.low);
            const Vec2 at = {(float)area.column +
                                 clamp_float(point.x / span.x, 0, 0.999F) * (float)area.columns,
                             2 * ((float)area.row +
                                  clamp_float(1 - point.y / span.y, 0, 0.999F) * (float)area.rows)};
            if (isfinite(point.x + point.y) && !(vec_distance(at, last) < 0.4F)) {
                figure_line(canvas, isnan(last.x) ? at : last, at, colors[i]);
                last = at;
            }
        }
    }
}

static void draw_axes(const Plot *plot, Canvas *canvas, Area area, const char *name,
                      const char *unit)
{
    const int32_t left = area.column - SCALE_COLUMNS;
    const int32_t bottom = area.row + area.rows;
    for (int32_t row = area.row; row < bottom; row++) {
        pen_write(&(Pen){canvas, area.column - 1, row}, RGB_FAINT, "│");
    }
    pen_print(&(Pen){canvas, left, area.row}, RGB_FAINT, "%5.4g", (double)plot->range.high.y);
    pen_print(&(Pen){canvas, left, bottom - 1}, RGB_FAINT, "%5.4g", (double)plot->range.low.y);
    Pen axis = {canvas, area.column - 1, bottom};
    pen_print(&axis, RGB_FAINT, "╰%.3g", (double)plot->range.low.x);
    Message end;
    message_set(&end, "%s %.3g %s", name, (double)plot->range.high.x, unit);
    while (axis.column < area.column + area.columns - text_width(end.text) - 1) {
        pen_write(&axis, RGB_FAINT, "─");
    }
    pen_print(&axis, RGB_FAINT, " %s", end.text);
}

static void draw_plot(const Meters *meters, Roster *roster, const Note *note, Canvas *canvas,
                      Area area)
{
    const World *world = roster->world;
    Plot plot = {.interval = meters_interval(world)};
    Quantity quantity;
    Message name;
    Message error;
    Pen legend = {canvas, area.column + 1, area.row};
    for (const char *list = world_name(world, note->text);
         *list != '\0' && plot.count < MOST_CURVES;) {
        const Series *series = quantity_parse(roster, &list, &quantity, &name, &error)
                                   ? meters_series(meters, quantity)
                                   : NULL;
        if (series != NULL) {
            Message entry;
            const float value = meters_value(meters, world, quantity);
            message_set(
                &entry, "%s %.*g %s ", name.text, fabsf(value) < 999 ? 3 : 6,
                (double)(fabsf(value) < 1e-3F ? 0 : (fabsf(value) < 999 ? value : roundf(value))),
                quantity_unit(quantity));
            const bool wraps = plot.count > 0 && legend.column + text_width(entry.text) - 1 >
                                                     area.column + area.columns;
            legend = wraps ? (Pen){canvas, area.column + 1, legend.row + 1} : legend;
            pen_write(&legend, colors[plot.count], entry.text);
            plot.curves[plot.count++] = series;
            plot.end = series->end;
        }
    }
    if (plot.count == 0) { /* its bodies have gone, but it can still be seen and picked */
        pen_print(&legend, RGB_FAINT, "%s ?", world_name(world, note->text));
    }
    const char *against = world_name(world, note->subject);
    const bool has_against =
        *against != '\0' && quantity_parse(roster, &against, &quantity, &name, &error);
    plot.against = has_against ? meters_series(meters, quantity) : NULL;
    plot.first =
        plot.end - (plot.against != NULL ? SERIES_LENGTH : (int64_t)(LONGEST_TIME / plot.interval));
    const Area inside = {area.column + SCALE_COLUMNS, legend.row + 1, area.columns - SCALE_COLUMNS,
                         area.row + area.rows - legend.row - 2};
    if (inside.rows > 0 && plot.count > 0) {
        find_range(&plot);
        draw_curves(&plot, canvas, inside);
        draw_axes(&plot, canvas, inside, plot.against != NULL ? name.text : "t",
                  plot.against != NULL ? quantity_unit(quantity) : "s");
    }
}

/* If there are too many for the room, the latest are shown. Returns the note's index, or -1. */
static int32_t plot_in_place(const World *world, Area area, int32_t place, Area *own)
{
    const int32_t count = min_int(plots_count(world), max_int(area.rows / FEWEST_ROWS, 1));
    const int32_t rows = min_int(area.rows / max_int(count, 1), area.columns / 2);
    *own = (Area){area.column, area.row + rows * place, area.columns, rows};
    for (int32_t i = world->notes.count - 1, later = count - 1 - place; i >= 0 && later >= 0; i--) {
        if (world->notes.items[i].kind == NOTE_PLOT && later-- == 0) {
            return i;
        }
    }
    return -1;
}

int32_t plots_at(const World *world, Area area, int32_t row)
{
    Area own;
    int32_t index = 0;
    for (int32_t place = 0; (index = plot_in_place(world, area, place, &own)) >= 0 &&
                            !area_has(own, area.column, row);) {
        place++;
    }
    return index;
}

void plots_draw(const Meters *meters, const World *world, Canvas *canvas, Area area)
{
    Roster roster = {.world = world};
    Area own;
    for (int32_t place = 0, index = 0; (index = plot_in_place(world, area, place, &own)) >= 0;
         place++) {
        draw_plot(meters, &roster, &world->notes.items[index], canvas, own);
    }
    roster_free(&roster);
}
