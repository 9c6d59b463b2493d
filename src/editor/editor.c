/* Routes input to the tool in hand, or to whatever has the focus. */
#include "editor/panels.h"
#include "editor/prompt.h"
#include "editor/tools/toolbox.h"

#define USUAL_BRUSH 0.05F /* world heights */
#define SNAP_ANGLE (15 * DEGREE)

void editor_begin(Editor *editor, World *world, const Body *poured)
{
    for (int32_t kind = SECTION_BALL; kind < SECTION_KINDS; kind++) {
        editor->models[kind] = item_defaults((SectionKind)kind);
    }
    Message unused;
    item_set(&editor->models[SECTION_WHEEL], field_find(section_keys[SECTION_WHEEL], "keys"),
             "left-right", &unused);
    editor->world = world;
    editor->tool = editor->chosen_tool = tools[TOOL_GRAB];
    editor->pouring = (Pouring){.ball = *poured, .hue = random_float(&world->random, 0, 1)};
    editor->point = vec(0.5F * world->def.width, 0.7F * world->def.height);
    editor->brush = share_of_height(editor, USUAL_BRUSH);
    editor->viewpoint = (Viewpoint){1, editor->point, NO_BODY};
    meters_observe(&editor->meters, world);
}

void editor_inherit(Editor *editor, const Editor *from)
{
    if (from->is_open) {
        editor->is_open = true;
        editor->tool = editor->chosen_tool = from->chosen_tool;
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
    ARRAY_FREE(editor->selected_tags);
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
    const float sway = 0.5F + 0.3F * sinf(0.7F * (float)fmod(world_time(editor->world), 1e4));
    const Vec2 top = {sway * def->width, def->height - 2 * pouring->ball.radius};
    const float width =
        max_float(0.12F * def->height, (float)pouring->left * pouring->ball.radius / 200);
    const int32_t poured = pour_balls(editor, editor->has_cursor ? editor->point : top,
                                      min_float(width, 0.38F * def->width), pouring->left);
    pouring->left -= poured;
    pouring->dry_steps = poured > 0 ? 0 : pouring->dry_steps + 1;
    pouring->left = pouring->dry_steps > def->rate ? 0 : pouring->left;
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
        editor_announce(editor, CHANGE_TOUCHED);
    }
    ARRAY_RESIZE(editor->selected_tags, editor->selection.count);
    for (int32_t i = 0; i < editor->selection.count; i++) {
        editor->selected_tags.items[i] = *thing_tag(editor->world, editor->selection.items[i]);
    }
}

/* A step closes the gaps that broken joints and spent fires leave, so others move down. */
static bool find_again(const World *world, Ref *ref, int32_t tag)
{
    if (ref->family == FAMILY_BODY) {
        return thing_exists(world, *ref);
    }
    ref->index = min_int(ref->index, family_size(world, ref->family) - 1);
    while (ref->index >= 0 && *thing_tag(world, *ref) != tag) {
        ref->index--;
    }
    return ref->index >= 0 && thing_exists(world, *ref);
}

void editor_after_step(Editor *editor)
{
    Selection *selection = &editor->selection;
    int32_t kept = 0;
    for (int32_t i = 0; i < selection->count; i++) {
        if (find_again(editor->world, &selection->items[i], editor->selected_tags.items[i])) {
            selection->items[kept++] = selection->items[i];
        }
    }
    selection->count = kept;
    if (kept == 0 && editor->focus == FOCUS_SHEET && editor->subject == SUBJECT_SELECTION) {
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

/* 1, 2 or 5 times a power of ten, and at least this. */
static float round_length(float least)
{
    const float power = powf(10, floorf(log10f(least)));
    return power * (least <= power
                        ? 1.0F
                        : (least <= 2 * power ? 2.0F : (least <= 5 * power ? 5.0F : 10.0F)));
}

static float step_of_cursor(const Editor *editor)
{
    const int32_t pixels = 2 * (editor->layout.all.rows / 40 + 1);
    return editor->snaps ? round_length(1.99F * editor_pixel(editor))
                         : (float)pixels * editor_pixel(editor);
}

static float rounded(float value, float step)
{
    const double steps_a_metre = step < 1 ? round(1 / (double)step) : 1 / (double)step;
    return (float)(round((double)value * steps_a_metre) / steps_a_metre) + 0.0F;
}

/* Even with no grid, places are rounded, so that a saved file is easy to read. */
static Vec2 snapped(const Editor *editor, Vec2 point)
{
    const Tool *tool = editor->tool;
    const bool snaps = editor->snaps && tool->snaps;
    const float step = snaps ? step_of_cursor(editor) : round_length(editor_pixel(editor) / 12);
    point = vec(rounded(point.x, step), rounded(point.y, step));
    if (snaps && editor->pressed &&
        (tool->kind == SECTION_WALL || tool->kind == SECTION_EMITTER ||
         tool->kind == SECTION_SLIDER)) {
        const Vec2 drag = vec_sub(point, editor->anchor);
        return vec_along(editor->anchor, direction_of(15 * roundf(vec_angle(drag) / SNAP_ANGLE)),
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
    if (editor->tool != tools[TOOL_SELECT]) {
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
    editor_lay_out(editor, editor->layout.all, editor->layout.lacks_panel);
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
        editor->viewpoint = (Viewpoint){editor->viewpoint.zoom, editor->point, NO_BODY};
    }
}

static void edit_plot(Editor *editor, Area area, int32_t row)
{
    const int32_t index = plots_at(editor->world, area, row);
    if (index >= 0) {
        selection_set(&editor->selection, (Ref){FAMILY_NOTE, index});
        open_sheet(editor, SUBJECT_SELECTION);
    }
}

/* Returns whether some panel has taken it. */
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
        (focus == FOCUS_SHEET ? sheet_click : edit_plot)(editor, panel, input->row);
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
            editor->point = editor->pressed
                                ? editor->point
                                : vec_clamp(point, vec(0, 0), world_size(editor->world));
            zoom_view(editor, input->key == INPUT_UP);
        }
    } else if (input->kind == INPUT_MOUSE_DOWN) {
        editor->pressed = editor->is_moving = editor->has_cursor = false;
        editor->tool = editor->chosen_tool;
        if (!click_panels(editor, input)) {
            editor->tool = input->other_button ? tools[TOOL_ERASE] : editor->chosen_tool;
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

static bool has_in_hand(const Editor *editor)
{
    return editor->pressed || editor->corners.count > 0 || editor->selection.count > 0 ||
           editor->focus != FOCUS_WORLD;
}

bool editor_captures(const Editor *editor, int32_t key)
{
    const bool steers = key > 0 && strchr(KEYS_ARROWS KEYS_BACKSPACE "\n hjklwasd", key) != NULL;
    return editor->prompt.answer != NULL || (key == INPUT_ESCAPE && has_in_hand(editor)) ||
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
    static void (*const takers[])(Editor *, int32_t) = {
        [FOCUS_TOOLBAR] = toolbar_key, [FOCUS_PALETTE] = palette_key, [FOCUS_SHEET] = sheet_key};
    const int32_t key = input->key;
    if (key == INPUT_ESCAPE) {
        escape(editor);
    } else if (editor->prompt.answer != NULL) {
        prompt_key(editor, input);
    } else {
        takers[editor->focus](editor, key == ' ' ? INPUT_ENTER : input_plain_key(key));
    }
}
