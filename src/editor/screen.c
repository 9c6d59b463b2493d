/* Lays the editor's screen out so that nothing covers the world, and draws it. */
#include "editor/panels.h"
#include "editor/plots.h"
#include "editor/prompt.h"
#include "editor/tools/tool.h"
#include "kinds/picture.h"

#define PANEL_SHARE 0.34F                                               /* of the editor's width */
enum { NARROWEST_PANEL = 26, WIDEST_PANEL = 60, NARROWEST_WORLD = 20 }; /* columns */

/* A selected body gets a dotted outline. */
#define OUTLINE_GAP 1.3F /* pixels */
enum { FEWEST_DOTS = 8, MOST_DOTS = 400, MOST_OUTLINED = 500 };

static int32_t panel_columns(const Editor *editor)
{
    const int32_t room = editor->layout.all.columns;
    const int32_t wanted =
        clamp_int(round_int(PANEL_SHARE * (float)room), NARROWEST_PANEL, WIDEST_PANEL);
    const bool shows_plots = devices_count(&editor->world->devices, &plot_type) > 0 &&
                             !editor->layout.hides_plots && room >= wanted + NARROWEST_WORLD;
    return editor->focus == FOCUS_SHEET || shows_plots ? min_int(wanted, room - 1) : 0;
}

/* If the toolbar would take more than half of the rows, it covers the world instead. */
void editor_lay_out(Editor *editor, Area area, bool hides_plots)
{
    Layout *layout = &editor->layout;
    *layout = (Layout){.all = area, .hides_plots = hides_plots};
    layout->toolbar_rows = toolbar_rows(editor);
    const int32_t above = layout->toolbar_rows <= area.rows / 2 ? layout->toolbar_rows : 0;
    const int32_t beside = panel_columns(editor);
    layout->world = (Area){area.column, area.row + above, area.columns - beside, area.rows - above};
    layout->panel =
        (Area){area.column + layout->world.columns, layout->world.row, beside, layout->world.rows};
}

static void mark_selected(const View *view, ThingId thing)
{
    const World *world = view->world;
    const Vec2 place = thing_place(world, thing);
    if (thing.store == &body_store) {
        Rim rim;
        shape_rim(&world->bodies.outlines, world_body(world, thing.id), &rim);
        const int32_t dots = clamp_int(floor_int(rim.length * view->camera->scale) + FEWEST_DOTS,
                                       FEWEST_DOTS, MOST_DOTS);
        for (int32_t i = 0; i < dots; i++) {
            figure_dot(view->canvas,
                       view_pixel(view, rim_point(&rim, (float)i / (float)dots,
                                                  OUTLINE_GAP / view->camera->scale)),
                       canvas_ink(view->canvas, RGB_ACCENT));
        }
    }
    if (isfinite(place.x)) {
        Cell *cell = figure_glyph(view->canvas, view_pixel(view, place),
                                  thing.store == &body_store ? '*' : 'o', RGB_BLACK);
        if (cell != NULL) {
            cell->bg = canvas_ink(view->canvas, RGB_ACCENT);
        }
    }
}

static void draw_pointer(const Editor *editor, const View *view)
{
    const Tool *tool = editor->tool;
    const Vec2 at = view_pixel(view, editor->point);
    if ((editor->pressed || editor->corners.count > 0) && tool->preview != NULL) {
        tool->preview(editor, view);
    }
    if (tool->has_brush) {
        figure_circle(view->canvas, at, editor->brush * view->camera->scale, RGB_FAINT);
    }
    if (editor->has_cursor) {
        const Area area = view->camera->area;
        Pen pen = {view->canvas, min_int(floor_int(at.x), area.column + area.columns - 1),
                   min_int(floor_int(at.y / 2), area.row + area.rows - 1)};
        pen_write(&pen, RGB_TEXT, editor->pressed ? "×" : "+");
    }
}

void editor_draw(const Editor *editor, const View *view)
{
    Canvas *canvas = view->canvas;
    picture_draw_layer(view, LAYER_MARKS);
    if (editor->is_open) {
        picture_draw_layer(view, LAYER_GUIDES);
    }
    meters_draw(&editor->meters, &editor->document.build, view);
    for (int32_t i = 0; i < min_int(editor->selection.count, MOST_OUTLINED); i++) {
        mark_selected(view, editor->selection.items[i]);
    }
    draw_pointer(editor, view);
    const Area panel = editor->layout.panel;
    lettering_clear(canvas, panel);
    if (editor->focus == FOCUS_SHEET) {
        sheet_draw(editor, canvas, panel);
    } else if (panel.columns > 0) {
        plots_draw(&editor->meters.history, view->world, canvas, panel);
    }
    if (editor->is_open) {
        toolbar_draw(editor, canvas);
    }
    if (editor->shows_dials) {
        dials_draw(editor, (Pen){canvas, 0, editor->layout.world.row});
    }
    if (editor->focus == FOCUS_PALETTE) {
        palette_draw(editor, canvas);
    }
}

/* Keeps a tiny negative value from being printed as -0.00. */
static double shown(float value)
{
    return fabsf(value) < 0.005F ? 0 : (double)value;
}

static void write_readout(const World *world, const Body *body, Pen *pen)
{
    pen_print(pen, RGB_TEXT, "  %.12s%s(%.2f, %.2f) m  %.2f m/s  %.0f°  %.3g kg  %.4g J",
              world_name(world, body->name), body->name != 0 ? " " : "", shown(body_centre(body).x),
              shown(body_centre(body).y), shown(vec_length(body->velocity)),
              shown(roundf(degrees_of(body_angle(body)))), (double)body->mass,
              shown((float)world_kinetic_energy_of(world, body)));
    if (body->material != NO_MATERIAL || body->heat != 0) {
        pen_print(pen, RGB_TEXT, "  %.0f°C", (double)temperature_of(body->heat));
    }
}

bool editor_write_status(const Editor *editor, Pen *pen)
{
    const Vec2 span = editor->pressed && editor->tool->snaps
                          ? drag_of(editor)
                          : vec_sub(editor->meters.ruler.to, editor->meters.ruler.from);
    const BodyId picked = selection_body(&editor->selection);
    const BodyId id = editor->hand.holding ? editor->hand.body : picked;
    if (editor->prompt.answer != NULL) {
        prompt_write(&editor->prompt, pen);
    } else if (editor->focus == FOCUS_SHEET) {
        sheet_write_help(editor, pen);
    } else if (editor->focus != FOCUS_WORLD) {
        pen_write(pen, RGB_TEXT, PANEL_HINT);
    } else if (bodies_has(&editor->world->bodies, id) && !editor->is_moving) {
        write_readout(editor->world, world_body(editor->world, id), pen);
    } else if (vec_length(span) > 0) {
        pen_print(pen, RGB_TEXT, "  %.2f m at %.0f°: %.2f across, %.2f up",
                  (double)vec_length(span), shown(vec_angle(span) / DEGREE), shown(span.x),
                  shown(span.y));
    } else {
        pen_print(pen, RGB_TEXT, " %d", editor->world->bodies.alive_count);
        return false;
    }
    return true;
}
