/* Routes input to the current tool, or to the panel that has the focus. */
#include "editor/again.h"
#include "editor/naming.h"
#include "editor/panels.h"
#include "editor/plots.h"
#include "editor/prompt.h"
#include "editor/tools/toolbox.h"

#define SNAP_DEGREES 15.0F
#define FINEST_GRID 1.99F      /* pixels: just under a row, so that rounding does not skip a size */
#define PLACES_PER_PIXEL 12.0F /* at most, when not snapping */
enum { ROWS_PER_CURSOR_SPEED = 40 }; /* the cursor moves one more row at a time for each so many */

static void run(Editor *editor, EditorAction *action)
{
    if (action != NULL) {
        action(editor);
    }
}

static float step_of_cursor(const Editor *editor)
{
    const int32_t pixels = 2 * (editor->layout.all.rows / ROWS_PER_CURSOR_SPEED + 1);
    return editor->snaps ? round_up_nicely(FINEST_GRID * editor_pixel(editor))
                         : (float)pixels * editor_pixel(editor);
}

/* Positions are rounded even without snapping, so that a saved file is easy to read. */
static Vec2 snapped(const Editor *editor, Vec2 point)
{
    const Tool *tool = editor->tool;
    const bool snaps = editor->snaps && tool->snaps && editor->prompt.answer == NULL;
    const float step =
        snaps ? step_of_cursor(editor) : round_up_nicely(editor_pixel(editor) / PLACES_PER_PIXEL);
    point = vec(round_to_step(point.x, step), round_to_step(point.y, step));
    if (snaps && editor->pressed && tool->snaps_angle) {
        const Vec2 drag = vec_sub(point, editor->anchor);
        return vec_along(
            editor->anchor,
            direction_of(SNAP_DEGREES * roundf(vec_angle(drag) / (SNAP_DEGREES * DEGREE))),
            vec_length(drag));
    }
    return point;
}

static void move_pointer(Editor *editor, Vec2 point)
{
    editor->last = editor->point;
    editor->point = snapped(editor, vec_clamp(point, vec(0, 0), world_size(editor->world)));
    if (editor->pressed) {
        run(editor, editor->tool->move);
    }
}

static void press(Editor *editor)
{
    editor->pressed = true;
    editor->again.action = NULL;
    editor->picks_again = vec_distance(editor->point, editor->anchor) == 0;
    editor->has_edited = editor->hand.holding = false;
    editor->anchor = editor->point;
    if (editor->tool != &editor->tools.items[TOOL_SELECT]) {
        editor->selection.count = 0;
    }
    run(editor, editor->tool->press);
}

static void release(Editor *editor)
{
    if (editor->pressed) {
        editor->pressed = false;
        run(editor, editor->tool->release);
    }
    editor->tool = editor->chosen_tool;
}

void editor_click(Editor *editor)
{
    const Tool *tool = editor->tool;
    editor->is_open = editor->has_cursor = true;
    editor->hovers = false;
    editor_lay_out(editor);
    if (editor->pressed) {
        release(editor);
    } else if (again_is_offered(editor, editor->point)) {
        again_repeat(editor, editor->again.turn + 1);
    } else {
        move_pointer(editor, editor->point);
        press(editor);
        editor->pressed = tool->release != NULL || tool->hold != NULL;
        if (tool->needs_no_drag) {
            release(editor);
        }
    }
}

void editor_move_cursor(Editor *editor, Vec2 steps)
{
    editor->has_cursor = true;
    editor->hovers = false;
    move_pointer(editor, vec_along(editor->point, steps, step_of_cursor(editor)));
    const Camera camera = editor_camera(editor, 1);
    const Vec2 pixel = camera_pixel(&camera, editor->point);
    if (!area_has(camera.area, floor_int(pixel.x), floor_int(pixel.y / 2))) {
        editor->viewpoint.centre = editor->point;
        editor->viewpoint.follows = NO_BODY;
    }
}

static void edit_plot(Editor *editor, Area area, int32_t row)
{
    const Plot *plot = plots_at(editor->world, area, row);
    if (plot != NULL) {
        selection_set(&editor->selection, (ThingId){&device_store, plot->device.id});
        open_sheet(editor, SUBJECT_SELECTION);
    }
}

/* Returns whether the mouse is on the panel that has the focus, which has then taken the input. */
static bool give_to_panel(Editor *editor, const Input *input)
{
    if (editor->focus == FOCUS_SHELF && editor->prompt.answer == NULL) {
        return shelf_mouse(editor, input);
    }
    return editor->focus == FOCUS_SHEET && sheet_mouse(editor, input);
}

static bool is_over_world(const Editor *editor, const Input *input)
{
    const Layout *layout = &editor->layout;
    return input->row >= layout->all.row + layout->toolbar_rows &&
           input->row < layout->all.row + layout->all.rows &&
           !area_has(layout->panel, input->column, input->row);
}

/* Returns whether the click was for a question or a panel, so that the tool must not get it. A
 * click beside a panel only closes that. */
static bool click_beside_tool(Editor *editor, const Input *input, Vec2 point)
{
    const Focus focus = editor->focus;
    const bool has_panel = focus != FOCUS_WORLD && focus != FOCUS_TOOLBAR;
    const bool is_asking = editor->prompt.answer != NULL;
    const bool is_pointing = is_over_world(editor, input) && !input->other_button;
    if (give_to_panel(editor, input) ||
        (is_asking && is_pointing && naming_answer(editor, point))) {
        return true;
    }
    if (is_asking && is_pointing && editor->prompt.wish.picks != PICKS_NOTHING &&
        focus == FOCUS_WORLD) {
        message_set(&editor->prompt.error,
                    "nothing is there to pick; Esc or the right button gives up");
        return true;
    }
    editor->prompt.answer = NULL;
    if (is_pointing &&
        (again_is_offered(editor, point) || again_is_offered(editor, snapped(editor, point)))) {
        again_repeat(editor, editor->again.turn + 1);
    } else if (input->row < editor->layout.all.row + editor->layout.toolbar_rows) {
        toolbar_click(editor, input->column, input->row);
    } else if (focus == FOCUS_PALETTE) {
        palette_click(editor, input->column, input->row);
    } else if (area_has(editor->layout.panel, input->column, input->row) &&
               focus != FOCUS_SHARING) {
        edit_plot(editor, editor->layout.panel, input->row);
    } else if (has_panel || !is_over_world(editor, input) || (is_asking && input->other_button)) {
        editor_cancel(editor);
    } else {
        editor->focus = FOCUS_WORLD;
        return false;
    }
    return true;
}

static void turn_wheel(Editor *editor, const Input *input, Vec2 point)
{
    if (editor->prompt.answer != NULL) {
        prompt_key(editor, input);
    } else if (editor->focus == FOCUS_SHEET || editor->focus == FOCUS_SHELF) {
        (editor->focus == FOCUS_SHEET ? sheet_key : shelf_key)(editor, input->key);
    } else {
        if (!editor->pressed) {
            editor->hover = editor->point = point;
        }
        zoom_view(editor, input->key == INPUT_UP);
    }
}

void editor_mouse(Editor *editor, const Input *input)
{
    const Camera camera = editor_camera(editor, 1);
    const Vec2 point = vec_clamp(camera_cell_point(&camera, input->column, input->row), vec(0, 0),
                                 world_size(editor->world));
    if (input->kind == INPUT_WHEEL) {
        turn_wheel(editor, input, point);
    } else if (input->kind == INPUT_MOUSE_MOVE) {
        editor->hovers = !give_to_panel(editor, input) && is_over_world(editor, input);
        editor->hover = editor->pressed ? point : snapped(editor, point);
    } else if (input->kind == INPUT_MOUSE_DOWN) {
        editor->pressed = editor->is_moving = editor->has_cursor = false;
        editor->joins_edits = editor->sheet.is_dragging = false;
        editor->hovers &= is_over_world(editor, input);
        editor->tool = editor->chosen_tool;
        if (!click_beside_tool(editor, input, point)) {
            editor->tool =
                input->other_button ? &editor->tools.items[TOOL_ERASE] : editor->chosen_tool;
            move_pointer(editor, point);
            press(editor);
        }
    } else if (editor->sheet.is_dragging) {
        sheet_drag(editor, input);
    } else if (editor->pressed) {
        move_pointer(editor, point);
        editor->hover = editor->point;
        if (input->kind == INPUT_MOUSE_UP) {
            release(editor);
        }
    }
}

static bool has_something_to_cancel(const Editor *editor)
{
    return editor->pressed || editor->corners.count > 0 || editor->selection.count > 0 ||
           editor->focus != FOCUS_WORLD || tool_places_part(editor->chosen_tool);
}

bool editor_captures(const Editor *editor, int32_t key)
{
    const bool steers = key > 0 && strchr(KEYS_ARROWS KEYS_BACKSPACE "\n hjklwasd", key) != NULL;
    return editor->prompt.answer != NULL || editor->focus == FOCUS_SHARING ||
           (key == INPUT_ESCAPE && has_something_to_cancel(editor)) ||
           (steers && editor->focus != FOCUS_WORLD);
}

static void escape(Editor *editor)
{
    if (editor->prompt.answer != NULL) {
        editor->prompt.answer = NULL;
        return;
    }
    if (editor->pressed && editor->has_edited) {
        undo_or_redo(editor, 0);
    } else if (!editor->pressed && editor->corners.count == 0 && editor->focus == FOCUS_WORLD) {
        editor->selection.count = 0;
    }
    editor_cancel(editor);
    if (tool_places_part(editor->chosen_tool)) {
        open_group(editor, (int32_t)editor->group);
    }
}

/* Where a prompt takes a click on a thing, the arrows move the cursor, and Enter is that click. */
static void answer_with_key(Editor *editor, const Input *input)
{
    Prompt *prompt = &editor->prompt;
    const int32_t key = input->key;
    if (prompt->wish.picks != PICKS_NOTHING && !prompt->has_choices && input_is_arrow(key)) {
        prompt->is_pointing = true;
        prompt->error.text[0] = '\0';
        editor_move_cursor(editor, vec((float)((key == INPUT_RIGHT) - (key == INPUT_LEFT)),
                                       (float)((key == INPUT_UP) - (key == INPUT_DOWN))));
    } else if (key != INPUT_ENTER || !prompt->is_pointing) {
        prompt_key(editor, input);
    } else if (!naming_answer(editor, editor->point)) {
        message_set(&prompt->error, "nothing is there to pick; Esc gives up");
    }
}

bool editor_paste(Editor *editor, const char *text)
{
    if (editor->prompt.answer != NULL) {
        prompt_paste(editor, text);
    }
    return editor->prompt.answer != NULL;
}

void editor_key(Editor *editor, const Input *input)
{
    static void (*const handlers[])(Editor *, int32_t) = {[FOCUS_TOOLBAR] = toolbar_key,
                                                          [FOCUS_PALETTE] = palette_key,
                                                          [FOCUS_SHEET] = sheet_key,
                                                          [FOCUS_SHELF] = shelf_key};
    const int32_t key = input->key;
    if (key == INPUT_ESCAPE || editor->focus == FOCUS_SHARING) {
        escape(editor);
    } else if (editor->prompt.answer != NULL) {
        answer_with_key(editor, input);
    } else {
        handlers[editor->focus](editor, key == ' ' ? INPUT_ENTER : input_plain_key(key));
    }
}
