/* Lays the editor's screen out, and draws it. */
#include "editor/motors.h"
#include "editor/naming.h"
#include "editor/panels.h"
#include "editor/plots.h"
#include "editor/prompt.h"
#include "editor/tools/tool.h"
#include "kinds/picture.h"

#define PANEL_SHARE 0.34F                                               /* of the editor's width */
enum { NARROWEST_PANEL = 26, WIDEST_PANEL = 60, NARROWEST_WORLD = 20 }; /* columns */

enum { MOST_MARKED = 8 }; /* selected bodies that get a mark at their centres too */

static int32_t panel_columns(const Editor *editor)
{
    const int32_t room = editor->layout.all.columns;
    const int32_t wanted =
        clamp_int(round_int(PANEL_SHARE * (float)room), NARROWEST_PANEL, WIDEST_PANEL);
    const bool shows_plots = devices_count(&editor->world->devices, &plot_type) > 0 &&
                             !editor->layout.hides_plots && room >= wanted + NARROWEST_WORLD;
    return shows_plots ? wanted : 0;
}

/* If the toolbar would take more than half of the rows, it covers the world instead. Else there is
 * a row for the ground too. */
void editor_lay_out(Editor *editor)
{
    Layout *layout = &editor->layout;
    const Area area = layout->all;
    layout->toolbar_rows = toolbar_rows(editor);
    const int32_t above = layout->toolbar_rows <= area.rows / 2 ? layout->toolbar_rows : 0;
    const int32_t beside = panel_columns(editor);
    const int32_t below = above > 0;
    layout->world =
        (Area){area.column, area.row + above, area.columns - beside, area.rows - above - below};
    layout->panel = (Area){area.column + layout->world.columns, layout->world.row, beside,
                           layout->world.rows + below};
}

static void mark_selection(const Editor *editor, const View *view)
{
    const Selection *selection = &editor->selection;
    highlight_things(view, selection, RGB_ACCENT);
    for (int32_t i = 0; i < selection->count && selection->count <= MOST_MARKED; i++) {
        if (selection->items[i].store == &body_store) {
            highlight_point(view, thing_place(view->world, selection->items[i]), '*', RGB_ACCENT);
        }
    }
}

static void light_up(const Editor *editor, const View *view)
{
    if (!editor->is_open || !editor_is_pointing(editor) || naming_mark_taken(editor, view)) {
        return;
    }
    if (editor->prompt.answer != NULL) {
        naming_light_up(editor, view, editor->prompt.wish.picks);
    } else if (editor->focus == FOCUS_WORLD && editor->tool->light_up != NULL) {
        editor->tool->light_up(editor, view);
    }
}

/* The area that a prompt is about stays in sight while a body is picked for it. */
static void draw_pointer(const Editor *editor, const View *view)
{
    const Tool *tool = editor->tool;
    const Vec2 at = view_pixel(view, editor->point);
    if (editor->prompt.answer != NULL && editor->focus == FOCUS_WORLD && tool->placement != NULL &&
        tool->placement->picks != PICKS_NOTHING && editor->prompt.wish.picks != PICKS_NOTHING) {
        view_figure(view, figure_frame, editor->sketched[0], editor->sketched[1], RGB_ACCENT);
    }
    if ((editor->pressed || editor->corners.count > 0) && tool->preview != NULL) {
        tool->preview(editor, view);
    }
    if (tool->has_brush) {
        figure_circle(view->canvas, view_pixel(view, editor_aim(editor)),
                      editor->brush * view->camera->scale, RGB_FAINT);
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
        guides_draw_welcome(editor, canvas);
    }
    meters_draw(&editor->meters, &editor->document.build, view);
    mark_selection(editor, view);
    light_up(editor, view);
    if (editor->is_open) {
        guides_draw(editor, view);
    }
    draw_pointer(editor, view);
    const Area panel = editor->layout.panel;
    if (panel.columns > 0) {
        lettering_clear(canvas, panel);
        plots_draw(&editor->meters.history, view->world, canvas, panel);
    }
    if (editor->is_open) {
        toolbar_draw(editor, canvas);
    }
    if (editor->shows_dials) {
        dials_draw(editor, (Pen){canvas, 0, editor->layout.world.row});
    }
    static void (*const panels[])(const Editor *, Canvas *) = {[FOCUS_PALETTE] = palette_draw,
                                                               [FOCUS_SHEET] = sheet_draw,
                                                               [FOCUS_SHELF] = shelf_draw,
                                                               [FOCUS_SHARING] = sharing_draw};
    if (panels[editor->focus] != NULL) {
        panels[editor->focus](editor, canvas);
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
    const ThingId first =
        editor->selection.count == 1 ? editor->selection.items[0] : body_thing(NO_BODY);
    const BodyId picked = selection_body(&editor->selection);
    const BodyId id = editor->hand.holding ? editor->hand.body : picked;
    if (editor->prompt.answer != NULL) {
        prompt_write(&editor->prompt, pen);
    } else if (editor->focus == FOCUS_SHEET) {
        pen_write(pen, RGB_TEXT, "  drag a number or press ←→; click or Enter to type; Esc closes");
    } else if (editor->focus != FOCUS_WORLD) {
        pen_write(pen, RGB_TEXT,
                  editor->focus == FOCUS_SHARING ? "  any key or a click goes back"
                                                 : "  arrows move, Enter chooses, Esc closes");
    } else if (first.store == &joint_store && motor_control(editor->world, first) >= 0) {
        pen_print(pen, RGB_TEXT, "  %s",
                  motor_words(editor->world, world_joint(editor->world, first.id)).text);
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
