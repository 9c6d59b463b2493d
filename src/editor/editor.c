/* Routes input to the current tool, or to the panel that has the focus. */
#include "editor/panels.h"
#include "editor/plots.h"
#include "editor/prompt.h"
#include "editor/tools/toolbox.h"

#define DEFAULT_BRUSH 0.05F       /* world heights */
#define FIRST_POINTER_HEIGHT 0.7F /* likewise */
#define SNAP_DEGREES 15.0F
#define FINEST_GRID 1.99F      /* pixels: just under a row, so that rounding does not skip a size */
#define PLACES_PER_PIXEL 12.0F /* at most, when not snapping */
enum { ROWS_PER_CURSOR_SPEED = 40 }; /* the cursor moves one more row at a time for each so many */

/* Without a cursor, a scoop of balls falls from a spout that sways along the top of the world. */
#define SWAY 0.3F               /* world widths each way */
#define SWAY_RATE 0.7F          /* rad/s */
#define SWAY_TIME_WRAP 1e4      /* s; it keeps the time small enough for a float */
#define NARROWEST_SPOUT 0.12F   /* world heights */
#define WIDEST_SPOUT 0.38F      /* world widths */
#define BALLS_PER_RADIUS 200.0F /* the spout is one radius wide for each so many that are left */

void editor_begin(Editor *editor, World *world, const Body *poured)
{
    editor->options = memory_zeroed(MOST_KINDS, sizeof *editor->options);
    for (int32_t i = 0; all_kinds[i] != NULL; i++) {
        editor->options[i] = default_options(all_kinds[i]);
    }
    toolbox_fill(editor);
    editor->world = world;
    editor->tool = editor->chosen_tool = &editor->tools.items[TOOL_GRAB];
    editor->pouring = (Pouring){.ball = *poured, .hue = random_float(&world->random, 0, 1)};
    editor->point = vec(0.5F * world->def.width, FIRST_POINTER_HEIGHT * world->def.height);
    editor->brush = share_of_height(editor, DEFAULT_BRUSH);
    editor->viewpoint = (Viewpoint){.zoom = 1, .centre = editor->point, .follows = NO_BODY};
    meters_observe(&editor->meters, world);
}

void editor_inherit(Editor *editor, const Editor *from)
{
    if (from->is_open) {
        editor->is_open = true;
        editor->page = from->page;
        editor->tool = editor->chosen_tool =
            &editor->tools.items[from->chosen_tool - from->tools.items];
    }
    editor->snaps = from->snaps;
    editor->meters.shows_arrows = from->meters.shows_arrows;
}

void editor_free(Editor *editor)
{
    for (int32_t i = 0; i < editor->texts.count; i++) {
        free(editor->texts.items[i]);
    }
    ARRAY_FREE(editor->texts);
    ARRAY_FREE(editor->corners);
    ARRAY_FREE(editor->selection);
    ARRAY_FREE(editor->tools);
    free(editor->options);
    document_free(&editor->document);
    meters_free(&editor->meters);
}

static void run(Editor *editor, EditorAction *action)
{
    if (action != NULL) {
        action(editor);
    }
}

static void pour_scoop(Editor *editor)
{
    Pouring *pouring = &editor->pouring;
    const WorldDef *def = &editor->world->def;
    const float sway =
        0.5F + SWAY * sinf(SWAY_RATE * (float)fmod(world_time(editor->world), SWAY_TIME_WRAP));
    const Vec2 top = {sway * def->width, def->height - 2 * pouring->ball.radius};
    const float width = max_float(NARROWEST_SPOUT * def->height,
                                  (float)pouring->left * pouring->ball.radius / BALLS_PER_RADIUS);
    const int32_t poured = pour_balls(editor, editor->has_cursor ? editor->point : top,
                                      min_float(width, WIDEST_SPOUT * def->width), pouring->left);
    pouring->left -= poured;
    pouring->blocked_steps = poured > 0 ? 0 : pouring->blocked_steps + 1;
    if (pouring->blocked_steps > def->rate) { /* The world has been full for a second. */
        pouring->left = 0;
    }
}

void editor_before_step(Editor *editor)
{
    const bool touches = editor_is_busy(editor) || editor->hand.holding;
    document_begin_run(&editor->document);
    if (editor->pressed) {
        run(editor, editor->tool->hold);
    }
    if (editor->pouring.left > 0) {
        pour_scoop(editor);
    }
    hand_step(&editor->hand, editor->world);
    if (touches) {
        editor_note_change(editor, CHANGE_TOUCHED);
    }
}

void editor_after_step(Editor *editor)
{
    selection_prune(editor->world, &editor->selection);
    if (editor->selection.count == 0 && editor->focus == FOCUS_SHEET &&
        editor->subject == SUBJECT_SELECTION) {
        editor_cancel(editor);
    }
    meters_observe(&editor->meters, editor->world);
}

bool editor_is_busy(const Editor *editor)
{
    return editor->pouring.left > 0 || (editor->pressed && editor->tool->hold != NULL);
}

bool editor_halts_time(const Editor *editor)
{
    return editor->prompt.answer != NULL || editor->focus == FOCUS_SHEET ||
           (editor->is_moving && editor->has_edited);
}

/* Rounds up to 1, 2 or 5 times a power of ten. */
static float round_length(float least)
{
    const float power = powf(10, floorf(log10f(least)));
    if (least <= 2 * power) {
        return least <= power ? power : 2 * power;
    }
    return least <= 5 * power ? 5 * power : 10 * power;
}

static float step_of_cursor(const Editor *editor)
{
    const int32_t pixels = 2 * (editor->layout.all.rows / ROWS_PER_CURSOR_SPEED + 1);
    return editor->snaps ? round_length(FINEST_GRID * editor_pixel(editor))
                         : (float)pixels * editor_pixel(editor);
}

/* Dividing by a whole number gives the float that is nearest to a decimal such as 0.3, which then
 * prints short. Adding 0 turns -0 into 0. */
static float rounded(float value, float step)
{
    const double steps_a_metre = step < 1 ? round(1 / (double)step) : 1 / (double)step;
    return (float)(round((double)value * steps_a_metre) / steps_a_metre) + 0.0F;
}

/* Positions are rounded even without snapping, so that a saved file is easy to read. */
static Vec2 snapped(const Editor *editor, Vec2 point)
{
    const Tool *tool = editor->tool;
    const bool snaps = editor->snaps && tool->snaps;
    const float step =
        snaps ? step_of_cursor(editor) : round_length(editor_pixel(editor) / PLACES_PER_PIXEL);
    point = vec(rounded(point.x, step), rounded(point.y, step));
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
    editor_lay_out(editor, editor->layout.all, editor->layout.hides_plots);
    if (editor->pressed) {
        release(editor);
    } else {
        move_pointer(editor, editor->point);
        press(editor);
        editor->pressed = tool->release != NULL || tool->hold != NULL;
    }
}

void editor_move_cursor(Editor *editor, Vec2 steps)
{
    editor->has_cursor = true;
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

/* Returns whether a panel has used the click, so that the tool must not get it. */
static bool click_panels(Editor *editor, const Input *input)
{
    const Area panel = editor->layout.panel;
    const Focus focus = editor->focus;
    editor->prompt.answer = NULL;
    if (focus == FOCUS_PALETTE) {
        palette_click(editor, input->column, input->row);
    } else if (input->row < editor->layout.all.row + editor->layout.toolbar_rows) {
        editor->focus = FOCUS_WORLD;
        toolbar_click(editor, input->column, input->row);
    } else if (area_has(panel, input->column, input->row)) {
        if (focus == FOCUS_SHEET) {
            sheet_click(editor, panel, input->row);
        } else {
            edit_plot(editor, panel, input->row);
        }
    } else {
        editor->focus = FOCUS_WORLD;
        return focus == FOCUS_SHEET ||
               input->row >= editor->layout.all.row + editor->layout.all.rows;
    }
    return true;
}

void editor_mouse(Editor *editor, const Input *input)
{
    const Camera camera = editor_camera(editor, 1);
    const Vec2 point = camera_cell_point(&camera, input->column, input->row);
    if (input->kind == INPUT_WHEEL) {
        if (editor->focus == FOCUS_SHEET) {
            sheet_key(editor, input->key);
        } else {
            if (!editor->pressed) {
                editor->point = vec_clamp(point, vec(0, 0), world_size(editor->world));
            }
            zoom_view(editor, input->key == INPUT_UP);
        }
    } else if (input->kind == INPUT_MOUSE_DOWN) {
        editor->pressed = editor->is_moving = editor->has_cursor = false;
        editor->tool = editor->chosen_tool;
        if (!click_panels(editor, input)) {
            editor->tool =
                input->other_button ? &editor->tools.items[TOOL_ERASE] : editor->chosen_tool;
            move_pointer(editor, point);
            press(editor);
        }
    } else if (editor->pressed) {
        move_pointer(editor, point);
        if (input->kind == INPUT_MOUSE_UP) {
            release(editor);
        }
    }
}

static bool has_something_to_cancel(const Editor *editor)
{
    return editor->pressed || editor->corners.count > 0 || editor->selection.count > 0 ||
           editor->focus != FOCUS_WORLD;
}

bool editor_captures(const Editor *editor, int32_t key)
{
    const bool steers = key > 0 && strchr(KEYS_ARROWS KEYS_BACKSPACE "\n hjklwasd", key) != NULL;
    return editor->prompt.answer != NULL ||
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
}

void editor_key(Editor *editor, const Input *input)
{
    static void (*const handlers[])(Editor *, int32_t) = {
        [FOCUS_TOOLBAR] = toolbar_key, [FOCUS_PALETTE] = palette_key, [FOCUS_SHEET] = sheet_key};
    const int32_t key = input->key;
    if (key == INPUT_ESCAPE) {
        escape(editor);
    } else if (editor->prompt.answer != NULL) {
        prompt_key(editor, input);
    } else {
        handlers[editor->focus](editor, key == ' ' ? INPUT_ENTER : input_plain_key(key));
    }
}
