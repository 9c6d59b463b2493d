/* Lays the editor's screen out so that nothing covers the world, and draws it. */
#include "editor/panels.h"
#include "editor/tools/tool.h"

#define PANEL_SHARE 0.34F
enum { NARROWEST_PANEL = 26, WIDEST_PANEL = 60, NARROWEST_WORLD = 20, MOST_OUTLINED = 500 };

/* A screen that is too small for both has the toolbar over the world. */
static Area under_toolbar(const Editor *editor, Area area)
{
    const int32_t rows = toolbar_rows(editor, area.columns);
    return rows <= area.rows / 2
               ? (Area){area.column, area.row + rows, area.columns, area.rows - rows}
               : area;
}

Area editor_panel(const Editor *editor, Area area)
{
    const bool is_wanted =
        editor->focus == FOCUS_SHEET || (plots_count(editor->world) > 0 && !editor->lacks_panel);
    const int32_t wanted =
        clamp_int(round_int(PANEL_SHARE * (float)area.columns), NARROWEST_PANEL, WIDEST_PANEL);
    const int32_t columns =
        !is_wanted ? 0
                   : (editor->focus == FOCUS_SHEET || area.columns >= wanted + NARROWEST_WORLD
                          ? min_int(wanted, area.columns - 1)
                          : 0);
    const Area rest = under_toolbar(editor, area);
    return (Area){rest.column + rest.columns - columns, rest.row, columns, rest.rows};
}

Camera editor_camera(const Editor *editor, Area area, float blend)
{
    const World *world = editor->world;
    const Viewpoint *viewpoint = &editor->viewpoint;
    Area rest = under_toolbar(editor, area);
    rest.columns -= editor_panel(editor, area).columns;
    const Camera whole = camera_fit(world_size(world), rest);
    if (viewpoint->zoom == 1) {
        return whole;
    }
    Vec2 centre = viewpoint->centre;
    if (bodies_has(&world->bodies, viewpoint->follows)) {
        const Body *body = world_body(world, viewpoint->follows);
        centre = vec_mix(body->previous, body->position, blend);
    }
    return camera_round(world_size(world), rest, centre, viewpoint->zoom * whole.scale);
}

float editor_pixel(const Editor *editor)
{
    return 1 / editor_camera(editor, editor->area, 1).scale;
}

static void draw_fittings(const Editor *editor, const View *view)
{
    const World *world = view->world;
    for (int32_t i = 0; i < world->emitters.count; i++) {
        if (world->emitters.items[i].emits == EMIT_BALLS || editor->is_open) {
            figure_glyph(view->canvas, view_pixel(view, world->emitters.items[i].ball.position),
                         U'○', RGB_FAINT);
        }
    }
    for (const Burner *burner = world->burners.items;
         editor->is_open && burner < world->burners.items + world->burners.count; burner++) {
        const Vec2 half = {burner->width / 2, 0};
        figure_line(view->canvas, view_pixel(view, vec_sub(burner->position, half)),
                    view_pixel(view, vec_add(burner->position, half)), RGB_ACCENT);
    }
    for (const Drain *drain = world->drains.items;
         editor->is_open && drain < world->drains.items + world->drains.count; drain++) {
        const Bounds area = bounds_round(drain->position, vec_scale(drain->size, 0.5F));
        figure_frame(view->canvas, view_pixel(view, area.low), view_pixel(view, area.high),
                     RGB_FAINT);
    }
    for (Ref ref = {FAMILY_JOINT, 0}; editor->is_open && ref.index < world->joints.count;
         ref.index++) {
        const Joint *joint = &world->joints.items[ref.index];
        if (joint->kind == JOINT_WELD && !joint->hidden && thing_exists(world, ref)) {
            figure_glyph(view->canvas, view_pixel(view, thing_place(world, ref)), '#', RGB_TEXT);
        }
    }
}

static void mark_selected(const View *view, Ref ref)
{
    const World *world = view->world;
    const Vec2 place = thing_place(world, ref);
    if (ref.family == FAMILY_BODY) {
        Rim rim;
        shape_rim(&world->bodies.outlines, world_body(world, ref.index), &rim);
        const int32_t dots = clamp_int(floor_int(rim.length * view->camera->scale) + 8, 8, 400);
        for (int32_t i = 0; i < dots; i++) {
            figure_dot(view->canvas,
                       view_pixel(view, rim_point(&rim, (float)i / (float)dots,
                                                  1.3F / view->camera->scale)),
                       canvas_ink(view->canvas, RGB_ACCENT));
        }
    }
    if (isfinite(place.x)) {
        Cell *cell = figure_glyph(view->canvas, view_pixel(view, place),
                                  ref.family == FAMILY_BODY ? '*' : 'o', RGB_BLACK);
        if (cell != NULL) {
            cell->bg = canvas_ink(view->canvas, RGB_ACCENT);
        }
    }
}

static void draw_pointer(const Editor *editor, const View *view)
{
    const Tool *tool = tool_in_use(editor);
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
    draw_fittings(editor, view);
    meters_draw(&editor->meters, view);
    for (int32_t i = 0; i < min_int(editor->selection.count, MOST_OUTLINED); i++) {
        mark_selected(view, editor->selection.items[i]);
    }
    draw_pointer(editor, view);
    const Area panel = editor_panel(editor, editor->area);
    lettering_clear(canvas, panel);
    if (editor->focus == FOCUS_SHEET) {
        sheet_draw(editor, canvas, panel);
    } else if (panel.columns > 0) {
        plots_draw(&editor->meters, view->world, canvas, panel);
    }
    if (editor->is_open) {
        toolbar_draw(editor, canvas);
    }
    if (editor->shows_dials) {
        dials_draw(editor, (Pen){canvas, 0, under_toolbar(editor, editor->area).row});
    }
    if (editor->focus == FOCUS_PALETTE) {
        palette_draw(editor, canvas);
    }
}

static void write_prompt(const Prompt *prompt, Pen *pen)
{
    const int32_t columns = pen->canvas->display.columns;
    if (prompt->error.text[0] != '\0') {
        lettering_clear(pen->canvas, (Area){0, pen->row - 2, columns, 2});
        lettering_paragraph(
            pen->canvas,
            (Area){0, pen->row - 1 - (text_width(prompt->error.text) > columns), columns, 2},
            RGB_BAD, prompt->error.text);
    }
    lettering_clear(pen->canvas, (Area){0, pen->row, columns, 1});
    pen->column =
        min_int(columns - text_width(prompt->question.text) - text_width(prompt->text.text) - 3, 0);
    pen_print(pen, RGB_ACCENT, "%s ", prompt->question.text);
    pen_write(pen, prompt->is_fresh ? RGB_INFO : RGB_TEXT, prompt->text.text);
    pen_write(pen, RGB_TEXT, "█");
}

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
    const Vec2 span = editor->pressed && tool_in_use(editor)->snaps
                          ? drag_of(editor)
                          : vec_sub(editor->meters.ruler.to, editor->meters.ruler.from);
    const BodyId picked = selection_body(&editor->selection);
    const BodyId id = editor->hand.holding ? editor->hand.body : picked;
    if (editor->prompt.answer != NULL) {
        write_prompt(&editor->prompt, pen);
    } else if (editor->focus != FOCUS_WORLD) {
        pen_write(pen, RGB_TEXT, "  arrows move, Enter chooses, Esc closes");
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
