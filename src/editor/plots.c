#include "editor/plots.h"

#include "draw/figures.h"
#include "draw/lettering.h"

#define SHORTEST_TIME 4.0 /* s across a plot */
#define LONGEST_TIME 20.0
#define LAST_SHARE 0.999F  /* of an axis: 1 would fall just outside the plot */
#define SHORTEST_LINE 0.4F /* pixels: a nearer sample would add no dot */
enum { SCALE_COLUMNS = 6, FEWEST_ROWS = 5 };

/* An axis spans at least this much, so that it does not magnify rounding errors. */
#define LEAST_SPAN 0.01F
#define LEAST_RELATIVE_SPAN 0.05F /* as a share of its largest value */
#define TICK_TOLERANCE 0.01F      /* ticks by which a value may pass the end of an axis */

static const Rgb colors[MOST_CURVES] = {RGB_ACCENT, RGB_INFO, RGB_GOOD, RGB_BAD};

typedef struct Chart {
    const Series *curves[MOST_CURVES], *against; /* `against` is the x axis; NULL for time */
    int32_t count;
    int64_t first, end; /* of the samples */
    double interval;    /* s between samples */
    Bounds range;
} Chart;

static Vec2 point_of(const Chart *chart, const Series *curve, int64_t sample)
{
    const Series *against = chart->against;
    if (sample < curve->first || sample >= curve->end ||
        (against != NULL && (sample < against->first || sample >= against->end))) {
        return vec(NAN, NAN);
    }
    return vec(against != NULL ? against->values[sample % SERIES_LENGTH]
                               : (float)((double)sample * chart->interval),
               curve->values[sample % SERIES_LENGTH]);
}

/* Widens a range to round numbers, so that the axis does not change with every sample. */
static void round_out(float *low, float *high)
{
    const float span = max_float(
        max_float(*high - *low, LEAST_RELATIVE_SPAN * max_float(fabsf(*low), fabsf(*high))),
        LEAST_SPAN);
    const float power = powf(10, floorf(log10f(span)));
    const float step = span < 2.5F * power ? power / 2 : power;
    *low = step * floorf(*low / step + TICK_TOLERANCE) + 0.0F; /* Adding 0 turns -0 into 0. */
    *high = max_float(step * ceilf(*high / step - TICK_TOLERANCE), *low + step) + 0.0F;
}

static void find_range(Chart *chart)
{
    chart->range = NO_BOUNDS;
    for (int32_t i = 0; i < chart->count; i++) {
        for (int64_t sample = chart->first; sample < chart->end; sample++) {
            const Vec2 point = point_of(chart, chart->curves[i], sample);
            if (isfinite(point.x + point.y)) {
                chart->range = bounds_union(chart->range, bounds_of_point(point));
            }
        }
    }
    if (!isfinite(chart->range.low.x)) {
        chart->range = (Bounds){0};
    }
    round_out(&chart->range.low.y, &chart->range.high.y);
    if (chart->against != NULL) {
        round_out(&chart->range.low.x, &chart->range.high.x);
    } else {
        chart->range.high.x =
            max_float(chart->range.high.x, chart->range.low.x + (float)SHORTEST_TIME);
    }
}

static void draw_curves(const Chart *chart, Canvas *canvas, Area area)
{
    const Vec2 span = vec_sub(chart->range.high, chart->range.low);
    for (int32_t i = chart->count - 1; i >= 0; i--) {
        Vec2 last = {NAN, NAN};
        for (int64_t sample = chart->first; sample < chart->end; sample++) {
            const Vec2 point = vec_sub(point_of(chart, chart->curves[i], sample), chart->range.low);
            const Vec2 at = {
                (float)area.column +
                    clamp_float(point.x / span.x, 0, LAST_SHARE) * (float)area.columns,
                2 * ((float)area.row +
                     clamp_float(1 - point.y / span.y, 0, LAST_SHARE) * (float)area.rows)};
            if (isfinite(point.x + point.y) && !(vec_distance(at, last) < SHORTEST_LINE)) {
                figure_line(canvas, isnan(last.x) ? at : last, at, colors[i]);
                last = at;
            }
        }
    }
}

static void draw_axes(const Chart *chart, Canvas *canvas, Area area, const char *name,
                      const char *unit)
{
    const int32_t left = area.column - SCALE_COLUMNS;
    const int32_t bottom = area.row + area.rows;
    for (int32_t row = area.row; row < bottom; row++) {
        pen_write(&(Pen){canvas, area.column - 1, row}, RGB_FAINT, "│");
    }
    pen_print(&(Pen){canvas, left, area.row}, RGB_FAINT, "%5.4g", (double)chart->range.high.y);
    pen_print(&(Pen){canvas, left, bottom - 1}, RGB_FAINT, "%5.4g", (double)chart->range.low.y);
    Pen axis = {canvas, area.column - 1, bottom};
    pen_print(&axis, RGB_FAINT, "╰%.3g", (double)chart->range.low.x);
    Message end;
    message_set(&end, "%s %.3g %s", name, (double)chart->range.high.x, unit);
    while (axis.column < area.column + area.columns - text_width(end.text) - 1) {
        pen_write(&axis, RGB_FAINT, "─");
    }
    pen_print(&axis, RGB_FAINT, " %s", end.text);
}

/* Values get three digits, but large ones are whole numbers and tiny ones 0, to avoid exponents. */
static void format_legend(Message *entry, const char *name, float value, const char *unit)
{
    if (fabsf(value) < 999) {
        message_set(entry, "%s %.3g %s ", name, fabsf(value) < 1e-3F ? 0 : (double)value, unit);
    } else {
        message_set(entry, "%s %.6g %s ", name, (double)roundf(value), unit);
    }
}

static void draw_plot(Readings *readings, const Plot *plot, Canvas *canvas, Area area)
{
    Roster *roster = &readings->roster;
    const World *world = roster->world;
    Chart chart = {.interval = series_interval(world)};
    Quantity quantity;
    Message name;
    Message error;
    Pen legend = {canvas, area.column + 1, area.row};
    for (const char *list = world_name(world, plot->show);
         *list != '\0' && chart.count < MOST_CURVES;) {
        const Series *series = quantity_parse(roster, &list, &quantity, &name, &error)
                                   ? history_series(readings->history, quantity)
                                   : NULL;
        if (series != NULL) {
            Message entry;
            format_legend(&entry, name.text, readings_value(readings, quantity),
                          quantity_unit(quantity));
            const bool wraps = chart.count > 0 && legend.column + text_width(entry.text) - 1 >
                                                      area.column + area.columns;
            if (wraps) {
                legend = (Pen){canvas, area.column + 1, legend.row + 1};
            }
            pen_write(&legend, colors[chart.count], entry.text);
            chart.curves[chart.count++] = series;
            chart.end = series->end;
        }
    }
    if (chart.count == 0) { /* Its bodies have gone, but it can still be clicked. */
        pen_print(&legend, RGB_FAINT, "%s ?", world_name(world, plot->show));
    }
    const char *against = world_name(world, plot->against);
    const bool has_against =
        *against != '\0' && quantity_parse(roster, &against, &quantity, &name, &error);
    chart.against = has_against ? history_series(readings->history, quantity) : NULL;
    chart.first = chart.end - (chart.against != NULL ? SERIES_LENGTH
                                                     : (int64_t)(LONGEST_TIME / chart.interval));
    const Area inside = {area.column + SCALE_COLUMNS, legend.row + 1, area.columns - SCALE_COLUMNS,
                         area.row + area.rows - legend.row - 2};
    if (inside.rows > 0 && chart.count > 0) {
        find_range(&chart);
        draw_curves(&chart, canvas, inside);
        draw_axes(&chart, canvas, inside, chart.against != NULL ? name.text : "t",
                  chart.against != NULL ? quantity_unit(quantity) : "s");
    }
}

/* Returns the plot at this place in the panel, or NULL, and writes its area to `own`. If not all
 * plots fit, the newest are shown. */
static const Plot *plot_in_place(const World *world, Area area, int32_t place, Area *own)
{
    const int32_t all = devices_count(&world->devices, &plot_type);
    const int32_t shown = min_int(all, max_int(area.rows / FEWEST_ROWS, 1));
    const int32_t rows = min_int(area.rows / max_int(shown, 1), area.columns / 2);
    *own = (Area){area.column, area.row + rows * place, area.columns, rows};
    int32_t earlier = all - shown + place;
    FOR_EACH_DEVICE (const Plot, plot, &world->devices, &plot_type) {
        if (earlier-- == 0) {
            return plot;
        }
    }
    return NULL;
}

const Plot *plots_at(const World *world, Area area, int32_t row)
{
    for (int32_t place = 0;; place++) {
        Area own;
        const Plot *plot = plot_in_place(world, area, place, &own);
        if (plot == NULL || area_has(own, area.column, row)) {
            return plot;
        }
    }
}

void plots_draw(const History *history, const World *world, Canvas *canvas, Area area)
{
    Readings readings = {.history = history, .roster.world = world};
    const Plot *plot = NULL;
    Area own;
    for (int32_t place = 0; (plot = plot_in_place(world, area, place, &own)) != NULL; place++) {
        draw_plot(&readings, plot, canvas, own);
    }
    readings_free(&readings);
}
