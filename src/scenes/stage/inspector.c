#include "scenes/stage/inspector.h"

#include "draw/figures.h"
#include "draw/lettering.h"

#define ARROW_TIME 0.25F   /* s of travel that a velocity arrow shows */
#define NORMAL_LENGTH 2.0F /* pixels */
#define NUDGE 0.1F         /* pixels, to keep a point on a cell's edge in the cell that is meant */
enum { PANEL_COLUMNS = 27, FRAMED_COLUMNS = PANEL_COLUMNS + 4 }; /* without and with its border */
enum { TEXT_ROWS = 7, FEWEST_PLOT_ROWS = 2, MOST_PLOT_ROWS = 14 };
enum { CELLS_PER_MARK = 24 };

static const struct {
    const char *name;
    Rgb color;
    double kinetic, potential; /* how much of each the curve shows */
} curves[] = {
    {"kinetic", RGB_GOOD, 1, 0}, {"potential", RGB_INFO, 0, 1}, {"total", RGB_ACCENT, 1, 1}};

WorldView inspector_view(const Inspector *inspector, const World *world)
{
    return inspector->has_chosen_view ? inspector->view : (WorldView)world->def.view;
}

void inspector_turn_page(Inspector *inspector, const World *world)
{
    const WorldView view = inspector_view(inspector, world);
    if (view == VIEW_PLAIN) {
        inspector->view = inspector->shown ? VIEW_STRESS : VIEW_PLAIN;
    } else {
        inspector->view = view == VIEW_STRESS ? VIEW_TEMPERATURE : VIEW_PLAIN;
    }
    inspector->shown = view == VIEW_PLAIN && !inspector->shown;
    inspector->has_chosen_view = inspector->view != (WorldView)world->def.view;
}

bool inspector_prepare(const Inspector *inspector, World *world)
{
    Bending *bending = world_bending(world);
    const bool before = bending->gauges_all;
    bending->gauges_all = inspector_view(inspector, world) == VIEW_STRESS;
    return bending->gauges_all != before;
}

bool inspector_needs_steps(const Inspector *inspector, const World *world)
{
    return inspector->shown ||
           (inspector_view(inspector, world) == VIEW_STRESS && !world_bending(world)->gauges_all);
}

void inspector_forget(Inspector *inspector)
{
    inspector->samples = 0;
    inspector->contacts.count = 0;
}

void inspector_free(Inspector *inspector)
{
    ARRAY_FREE(inspector->contacts);
}

void inspector_observe(Inspector *inspector, const World *world)
{
    if (inspector->shown) {
        inspector->history[inspector->samples++ % INSPECTOR_HISTORY] = world_energy(world);
        world_list_contacts(world, &inspector->contacts);
    }
}

/* In a crowd only every nth is marked, or the marks would hide everything. Returns n. */
static int32_t stride_for(const View *view, int32_t count)
{
    return count / (view->canvas->cells.count / CELLS_PER_MARK + 1) + 1;
}

static void mark_bodies(const View *view)
{
    const World *world = view->world;
    const int32_t stride = stride_for(view, world->bodies.alive_count);
    for (int32_t number = 0; number < world->bodies.count; number += stride) {
        const Body *body = world_body(world, bodies_id(&world->bodies, number));
        const Vec2 at = view_body_pixel(view, body);
        const Vec2 ahead =
            vec_scale(vec(body->velocity.x, -body->velocity.y), ARROW_TIME * view->camera->scale);
        if (body_is_movable(body) && body->asleep) {
            pen_write(&(Pen){view->canvas, floor_int(at.x), floor_int(at.y / 2)}, RGB_INFO, "z");
        } else if (body_is_movable(body) && vec_length(ahead) > 1) {
            figure_arrow(view->canvas, at, vec_add(at, ahead), RGB_GOOD);
        }
    }
}

static void mark_contacts(const View *view, const CollisionList *contacts)
{
    for (int32_t i = 0; i < contacts->count; i += stride_for(view, contacts->count)) {
        const Collision *contact = &contacts->items[i];
        const Vec2 at = view_pixel(view, contact->point);
        const Vec2 normal = {-contact->normal.x, contact->normal.y};
        figure_line(view->canvas, at, vec_along(at, normal, NORMAL_LENGTH), RGB_TEXT);
        figure_glyph(view->canvas, vec_along(at, normal, NUDGE), '+', RGB_BAD);
    }
}

static double curve_value(const Inspector *inspector, int32_t curve, int64_t sample)
{
    const Energy energy = inspector->history[sample % INSPECTOR_HISTORY];
    return curves[curve].kinetic * energy.kinetic + curves[curve].potential * energy.potential;
}

static void plot_energy(const Inspector *inspector, Canvas *canvas, Area area)
{
    const int64_t first =
        inspector->samples > INSPECTOR_HISTORY ? inspector->samples - INSPECTOR_HISTORY : 0;
    double low = 0;
    double high = 1e-9; /* J: above `low`, so that the scale never divides by 0 */
    for (int32_t curve = 0; curve < COUNT_OF(curves); curve++) {
        for (int64_t sample = first; sample < inspector->samples; sample++) {
            low = fmin(low, curve_value(inspector, curve, sample));
            high = fmax(high, curve_value(inspector, curve, sample));
        }
    }
    for (int32_t curve = 0; curve < COUNT_OF(curves); curve++) {
        for (int64_t sample = first; sample < inspector->samples; sample++) {
            const float across = (float)(sample - first) / INSPECTOR_HISTORY;
            const float down =
                (float)((high - curve_value(inspector, curve, sample)) / (high - low));
            const Vec2 at = {(float)area.column + across * (float)area.columns,
                             2 * (float)area.row + down * (2 * (float)area.rows - NUDGE)};
            figure_dot(canvas, at, canvas_ink(canvas, curves[curve].color));
        }
    }
}

void inspector_draw_panel(const Inspector *inspector, Canvas *canvas, const World *world)
{
    if (!inspector->shown) {
        return;
    }
    const int32_t plot_rows = clamp_int(canvas->display.rows / 3, FEWEST_PLOT_ROWS, MOST_PLOT_ROWS);
    const Area area = {canvas->display.columns - PANEL_COLUMNS - 2, 1, PANEL_COLUMNS,
                       TEXT_ROWS + plot_rows};
    lettering_panel(canvas, area, "inspector");
    int32_t asleep = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        asleep += world_body(world, id)->asleep;
    }
    Pen lines[TEXT_ROWS];
    for (int32_t i = 0; i < TEXT_ROWS; i++) {
        lines[i] = (Pen){canvas, area.column, area.row + i};
    }
    pen_print(&lines[0], RGB_TEXT, "bodies %d, asleep %d", world->bodies.alive_count, asleep);
    pen_print(&lines[1], RGB_TEXT, "contacts %d", world_contact_count(world));
    pen_print(&lines[2], RGB_TEXT, "particles %d", world->particles.count);
    pen_print(&lines[3], RGB_TEXT, "step %.2f ms frame %.2f ms", (double)inspector->step_ms,
              (double)inspector->frame_ms);
    for (int32_t curve = 0; curve < COUNT_OF(curves) && inspector->samples > 0; curve++) {
        pen_print(&lines[4 + curve], curves[curve].color, "%-9s energy %8.4g J", curves[curve].name,
                  curve_value(inspector, curve, inspector->samples - 1));
    }
    plot_energy(inspector, canvas,
                (Area){area.column, area.row + TEXT_ROWS, area.columns, plot_rows});
}

int32_t inspector_columns(const Inspector *inspector, int32_t columns)
{
    return inspector->shown && columns >= 2 * FRAMED_COLUMNS ? FRAMED_COLUMNS : 0;
}

void inspector_mark(const Inspector *inspector, const View *view)
{
    if (inspector->shown) {
        mark_bodies(view);
        mark_contacts(view, &inspector->contacts);
        mark_contacts(view, &view->world->collisions);
    }
}
