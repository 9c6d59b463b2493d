#include "editor/meters.h"

#include "draw/figures.h"

#define ARROW_TIME 0.3F    /* s of travel that a velocity's arrow shows */
#define WEIGHT_LENGTH 6.0F /* pixels, of a force that equals the body's weight */
enum { SAMPLE_RATE = 60, MOST_ARROWS = 200 };

static int32_t steps_a_sample(const World *world)
{
    return (world->def.rate + SAMPLE_RATE - 1) / SAMPLE_RATE;
}

double meters_interval(const World *world)
{
    return (double)steps_a_sample(world) / world->def.rate;
}

const Series *meters_series(const Meters *meters, Quantity quantity)
{
    for (const Series *series = meters->series.items;
         series < meters->series.items + meters->series.count; series++) {
        if (series->quantity.body == quantity.body &&
            series->quantity.measure == quantity.measure) {
            return series;
        }
    }
    return NULL;
}

/* One look at the world. Many notes may name one quantity, and the world's own take long to
 * measure, so each is measured once. */
typedef struct Observation {
    Roster roster;
    bool is_measured[MOST_SERIES];
} Observation;

/* After a step back, the samples that lie ahead are dropped. */
static void follow(Meters *meters, Observation *observation, Quantity quantity)
{
    const World *world = observation->roster.world;
    const int64_t sample = (world->steps + steps_a_sample(world) - 1) / steps_a_sample(world);
    const Series *known = meters_series(meters, quantity);
    const int32_t index =
        known != NULL ? (int32_t)(known - meters->series.items) : meters->series.count;
    if (index == MOST_SERIES || observation->is_measured[index]) {
        return;
    }
    observation->is_measured[index] = true;
    Series *series = known != NULL ? &meters->series.items[index] : ARRAY_ADD(meters->series);
    if (known == NULL || sample > series->end || sample < series->first) {
        series->quantity = quantity;
        series->first = sample;
    }
    series->end = sample + 1;
    series->first =
        series->end - series->first > SERIES_LENGTH ? series->end - SERIES_LENGTH : series->first;
    series->values[sample % SERIES_LENGTH] = quantity_value(world, quantity);
}

static void follow_list(Meters *meters, Observation *observation, const char *list,
                        bool is_in_braces)
{
    Quantity quantity;
    Message name;
    Message error;
    while (is_in_braces ? (list = strchr(list, '{')) != NULL : *list != '\0') {
        list += is_in_braces;
        if (quantity_parse(&observation->roster, &list, &quantity, &name, &error)) {
            follow(meters, observation, quantity);
        }
    }
}

static void find_forces(Meters *meters, const World *world)
{
    const int32_t known = meters->velocities.count;
    const int32_t count = meters->shows_arrows ? min_int(world->bodies.count, MOST_ARROWS) : 0;
    ARRAY_RESIZE(meters->velocities, count);
    ARRAY_RESIZE(meters->forces, count);
    for (int32_t number = 0; number < count; number++) {
        const Body *body = world_body(world, bodies_id(&world->bodies, number));
        const Vec2 change = vec_sub(
            body->velocity, number < known ? meters->velocities.items[number] : body->velocity);
        meters->forces.items[number] = vec_scale(change, body->mass / world_dt(world));
        meters->velocities.items[number] = body->velocity;
    }
}

void meters_observe(Meters *meters, const World *world)
{
    Observation observation = {.roster.world = world};
    for (const Note *note = world->notes.items; note < world->notes.items + world->notes.count;
         note++) {
        if (note->kind != NOTE_GOAL) {
            follow_list(meters, &observation, world_name(world, note->text),
                        note->kind == NOTE_LABEL);
            follow_list(meters, &observation, world_name(world, note->subject), false);
        }
    }
    roster_free(&observation.roster);
    find_forces(meters, world);
}

void meters_free(Meters *meters)
{
    ARRAY_FREE(meters->series);
    ARRAY_FREE(meters->velocities);
    ARRAY_FREE(meters->forces);
}

/* The time between the last two occasions on which it rose through the middle of its range. */
static float period_of(const Series *series, float middle, double interval)
{
    double crossings[2] = {NAN, NAN};
    for (int64_t i = series->first + 1; i < series->end; i++) {
        const float before = series->values[(i - 1) % SERIES_LENGTH];
        const float after = series->values[i % SERIES_LENGTH];
        if (before < middle && after >= middle) {
            crossings[0] = crossings[1];
            crossings[1] = (double)i - (double)((after - middle) / (after - before));
        }
    }
    return (float)((crossings[1] - crossings[0]) * interval);
}

float meters_value(const Meters *meters, const World *world, Quantity quantity)
{
    const Series *series = meters_series(meters, quantity);
    float low = quantity_value(world, quantity);
    float high = low;
    for (int64_t i = series != NULL ? series->first : 0;
         quantity.summary != SUMMARY_NOW && series != NULL && i < series->end; i++) {
        low = fminf(low, series->values[i % SERIES_LENGTH]);
        high = fmaxf(high, series->values[i % SERIES_LENGTH]);
    }
    if (quantity.summary == SUMMARY_PERIOD) {
        return series != NULL ? period_of(series, (low + high) / 2, meters_interval(world)) : NAN;
    }
    return quantity.summary == SUMMARY_MIN ? low : high;
}

typedef struct Reading {
    Quantity quantity;
    float value;
} Reading;

/* What the labels of one picture share. */
typedef struct Labelling {
    const Meters *meters;
    Roster roster;
    ARRAY(Reading) of_world; /* which are few, but take long to measure */
} Labelling;

static float read_meter(Labelling *labelling, Quantity quantity)
{
    for (int32_t i = 0; i < labelling->of_world.count && quantity.body == NO_BODY; i++) {
        const Reading *known = &labelling->of_world.items[i];
        if (known->quantity.measure == quantity.measure &&
            known->quantity.summary == quantity.summary) {
            return known->value;
        }
    }
    const float value = meters_value(labelling->meters, labelling->roster.world, quantity);
    if (quantity.body == NO_BODY) {
        *ARRAY_ADD(labelling->of_world) = (Reading){quantity, value};
    }
    return value;
}

static void draw_label(Labelling *labelling, const View *view, const Note *label)
{
    const Vec2 at = view_pixel(view, label->position);
    const Rgb color = label->color != BODY_ANY_COLOR ? label->color : RGB_TEXT;
    const int32_t row = floor_int(at.y / 2 + 0.01F);
    Pen pen = {view->canvas, floor_int(at.x + 0.01F),
               row == view->camera->area.row - 1 ? row + 1 : row};
    for (const char *text = world_name(view->world, label->text); *text != '\0';) {
        const size_t length = strcspn(text, "{");
        pen_print(&pen, color, "%.*s", (int)length, text);
        text += length;
        if (*text == '{') {
            Quantity quantity;
            Message name;
            Message error;
            text++;
            const float value = quantity_parse(&labelling->roster, &text, &quantity, &name, &error)
                                    ? read_meter(labelling, quantity)
                                    : NAN;
            pen_print(&pen, RGB_ACCENT, isnan(value) ? "?" : "%.2f",
                      (double)(fabsf(value) < 0.005F ? 0 : value));
        }
    }
}

static void draw_goal(const View *view, const Note *goal)
{
    static const Rgb colors[] = {
        [MUST_REACH] = RGB_GOOD, [MUST_LEAVE] = RGB_GOLD, [MUST_AVOID] = RGB_BAD};
    const Bounds area = bounds_round(goal->position, vec_scale(goal->size, 0.5F));
    if (goal->color != RGB_BLACK) {
        figure_frame(view->canvas, view_pixel(view, area.low), view_pixel(view, area.high),
                     goal->color != BODY_ANY_COLOR ? goal->color : colors[goal->must]);
    }
}

static void draw_arrow(const View *view, Vec2 from, Vec2 pixels, Rgb color)
{
    if (vec_length(pixels) > 1) {
        figure_arrow(
            view->canvas, from,
            vec_add(from, vec_limit(vec(pixels.x, -pixels.y), (float)view->camera->area.rows)),
            color);
    }
}

void meters_draw(const Meters *meters, const View *view)
{
    const World *world = view->world;
    for (int32_t number = 0;
         number < min_int(meters->forces.count, world->bodies.count) && meters->shows_arrows;
         number++) {
        const Body *body = world_body(world, bodies_id(&world->bodies, number));
        if (body_is_movable(body)) {
            const float weight = body->mass * max_float(vec_length(world_gravity(world)), 5);
            draw_arrow(view, view_body_pixel(view, body),
                       vec_scale(meters->forces.items[number], WEIGHT_LENGTH / weight), RGB_BAD);
            draw_arrow(view, view_body_pixel(view, body),
                       vec_scale(body->velocity, ARROW_TIME * view->camera->scale), RGB_GOOD);
        }
    }
    Labelling labelling = {.meters = meters, .roster.world = world};
    for (const Note *note = world->notes.items; note < world->notes.items + world->notes.count;
         note++) {
        if (note->kind == NOTE_LABEL) {
            draw_label(&labelling, view, note);
        } else if (note->kind == NOTE_GOAL) {
            draw_goal(view, note);
        }
    }
    roster_free(&labelling.roster);
    ARRAY_FREE(labelling.of_world);
    if (vec_distance(meters->ruler.from, meters->ruler.to) > 0) {
        figure_arrow(view->canvas, view_pixel(view, meters->ruler.from),
                     view_pixel(view, meters->ruler.to), RGB_INFO);
    }
}
