/* Routes input to the tool in hand, or to whatever has the focus. */
#include "editor/panels.h"
#include "editor/tools/tool.h"

#include <stdarg.h>
#include <stdio.h>

#define USUAL_BRUSH 0.05F /* world heights */
#define SNAP_ANGLE (15 * DEGREE)
enum { LONGEST_ANSWER = 900 };

void editor_begin(Editor *editor, World *world, const Body *poured)
{
    if (editor->world == NULL) {
        for (int32_t kind = SECTION_BALL; kind < SECTION_KINDS; kind++) {
            editor->models[kind] = item_defaults((SectionKind)kind);
        }
        Message unused;
        item_set(&editor->models[SECTION_WHEEL], field_find(section_keys[SECTION_WHEEL], "keys"),
                 "left-right", &unused);
    }
    editor->world = world;
    editor_cancel(editor);
    editor->selection.count = editor->meters.series.count = 0;
    editor->material =
        editor->material < world->matter.materials.count ? editor->material : NO_MATERIAL;
    editor->pouring = (Pouring){.ball = *poured, .hue = random_float(&world->random, 0, 1)};
    editor->point = vec(0.5F * world->def.width, 0.7F * world->def.height);
    editor->brush = share_of_height(editor, USUAL_BRUSH);
    editor->viewpoint = (Viewpoint){1, editor->point, NO_BODY};
    editor->meters.stopwatch_start = 0;
    meters_observe(&editor->meters, world);
}

void editor_free(Editor *editor)
{
    for (int32_t i = 0; i < editor->texts.count; i++) {
        free(editor->texts.items[i]);
    }
    ARRAY_FREE(editor->texts);
    ARRAY_FREE(editor->corners);
    ARRAY_FREE(editor->selection);
    ARRAY_FREE(editor->copied);
    world_free(&editor->clipboard);
    snapshots_free(&editor->undo);
    snapshots_free(&editor->redo);
    meters_free(&editor->meters);
}

void editor_note(Editor *editor, Change change)
{
    snapshots_push(&editor->undo, editor->world);
    snapshots_free(&editor->redo);
    editor->work += change == CHANGE_WORK;
    editor->wishes.has_touched = true;
}

void editor_cancel(Editor *editor)
{
    editor->pressed = editor->erasing = editor->is_moving = editor->hand.holding = false;
    editor->corners.count = editor->pouring.left = 0;
    editor->prompt.answer = NULL;
    editor->focus = FOCUS_WORLD;
}

void editor_notify(Editor *editor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->wishes.notice.text, sizeof editor->wishes.notice.text, format, arguments);
    va_end(arguments);
}

static void run(Editor *editor, ToolAction *action)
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
    editor->wishes.has_touched |= editor_is_busy(editor) || editor->hand.holding;
    if (editor->pressed) {
        run(editor, tool_in_use(editor)->hold);
    }
    if (editor->pouring.left > 0) {
        pour_scoop(editor);
    }
    hand_step(&editor->hand, editor->world);
    /* The step is about to close the gaps in their array. */
    if (editor->selection.count == 1 && editor->selection.items[0].family == FAMILY_JOINT &&
        joints_count(&editor->world->joints, &editor->world->bodies) <
            editor->world->joints.count) {
        editor->selection.count = 0;
    }
}

bool editor_is_busy(const Editor *editor)
{
    return editor->pouring.left > 0 || (editor->pressed && tool_in_use(editor)->hold != NULL);
}

bool editor_halts_time(const Editor *editor)
{
    return editor->prompt.answer != NULL || editor->focus == FOCUS_SHEET ||
           (editor->is_moving && editor->has_noted);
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
    const int32_t pixels = 2 * (editor->area.rows / 40 + 1);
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
    const Tool *tool = tool_in_use(editor);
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
        run(editor, tool_in_use(editor)->move);
    }
}

static void press(Editor *editor)
{
    editor->pressed = true;
    editor->has_noted = editor->hand.holding = false;
    editor->anchor = editor->point;
    if (editor->tool != TOOL_SELECT) {
        editor->selection.count = 0;
    }
    run(editor, tool_in_use(editor)->press);
}

static void release(Editor *editor)
{
    if (editor->pressed) {
        editor->pressed = false;
        run(editor, tool_in_use(editor)->release);
    }
    editor->erasing = false;
}

void editor_click(Editor *editor)
{
    const Tool *tool = tool_in_use(editor);
    editor->is_open = editor->has_cursor = true;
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
    const Camera camera = editor_camera(editor, editor->area, 1);
    const Vec2 pixel = camera_pixel(&camera, editor->point);
    if (!area_has(camera.area, floor_int(pixel.x), floor_int(pixel.y / 2))) {
        editor->viewpoint = (Viewpoint){editor->viewpoint.zoom, editor->point, NO_BODY};
    }
}

/* Returns whether some panel has taken it. */
static bool click_panels(Editor *editor, const Input *input)
{
    const Area panel = editor_panel(editor, editor->area);
    const Focus focus = editor->focus;
    editor->prompt.answer = NULL;
    if (focus == FOCUS_PALETTE) {
        palette_click(editor, input->column, input->row);
    } else if (input->row < editor->area.row + toolbar_rows(editor, editor->area.columns)) {
        editor->focus = FOCUS_WORLD;
        toolbar_click(editor, input->column, input->row);
    } else if (area_has(panel, input->column, input->row)) {
        (focus == FOCUS_SHEET ? sheet_click : plots_click)(editor, panel, input->row);
    } else {
        editor->focus = FOCUS_WORLD;
        return focus == FOCUS_SHEET || input->row >= editor->area.row + editor->area.rows;
    }
    return true;
}

void editor_mouse(Editor *editor, const Input *input)
{
    const Camera camera = editor_camera(editor, editor->area, 1);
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
        if (!click_panels(editor, input)) {
            editor->erasing = input->other_button;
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

void ask(Editor *editor, const char *question, const char *offer, Answer *answer)
{
    editor->prompt = (Prompt){.answer = answer, .is_fresh = true};
    message_set(&editor->prompt.question, "%s", question);
    message_set(&editor->prompt.text, "%.*s", LONGEST_ANSWER, offer);
}

/* As a file would have it: with no blanks round it. */
static void tidy_answer(const char *typed, Message *text)
{
    message_set(text, "%s", typed + strspn(typed, " "));
    size_t length = strlen(text->text);
    while (length > 0 && text->text[length - 1] == ' ') {
        text->text[--length] = '\0';
    }
}

static void type(Editor *editor, int32_t key)
{
    Prompt *prompt = &editor->prompt;
    char *text = prompt->text.text;
    size_t length = prompt->is_fresh && key >= ' ' && key != INPUT_BACKSPACE ? 0 : strlen(text);
    prompt->error.text[0] = '\0';
    prompt->is_fresh = false;
    if (key == INPUT_ENTER) {
        Message answer;
        tidy_answer(text, &answer);
        prompt->answer =
            prompt->answer(editor, answer.text, &prompt->error) ? NULL : prompt->answer;
        prompt->is_fresh = true;
    } else if (key == INPUT_BACKSPACE) {
        while (length > 0 && (text[--length] & 0xc0) == 0x80) {
        }
        text[length] = '\0';
    } else if (key >= ' ' && length < LONGEST_ANSWER) {
        text[length] = (char)key;
        text[length + 1] = '\0';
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
    if (editor->pressed && editor->has_noted) {
        snapshots_swap(&editor->undo, &editor->redo, editor->world);
        editor->wishes.has_jumped = true;
    } else if (!editor->pressed && editor->corners.count == 0 && editor->focus == FOCUS_WORLD) {
        editor->selection.count = 0;
    }
    editor_cancel(editor);
}

void editor_key(Editor *editor, int32_t key)
{
    static void (*const takers[])(Editor *, int32_t) = {
        [FOCUS_TOOLBAR] = toolbar_key, [FOCUS_PALETTE] = palette_key, [FOCUS_SHEET] = sheet_key};
    if (key == INPUT_ESCAPE) {
        escape(editor);
    } else if (editor->prompt.answer != NULL) {
        type(editor, key);
    } else {
        takers[editor->focus](editor, key == ' ' ? INPUT_ENTER : input_plain_key(key));
    }
}
