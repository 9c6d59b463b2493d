/* The editor's life, and its part in each step. */
#include "editor/tools/toolbox.h"

#define DEFAULT_BRUSH 0.05F       /* world heights */
#define FIRST_POINTER_HEIGHT 0.7F /* likewise */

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
    editor->is_open |= from->is_open;
    if (from->is_open && !tool_places_part(from->chosen_tool)) {
        editor->group = from->group;
        editor->tool = editor->chosen_tool =
            &editor->tools.items[from->chosen_tool - from->tools.items];
    }
    editor->snaps = from->snaps;
    editor->meters.shows_arrows = from->meters.shows_arrows;
}

void editor_free(Editor *editor)
{
    if (editor->clipboard != NULL && editor->clipboard->source == editor) {
        editor->clipboard->source = NULL;
    }
    for (int32_t i = 0; i < editor->texts.count; i++) {
        free(editor->texts.items[i]);
    }
    ARRAY_FREE(editor->texts);
    ARRAY_FREE(editor->corners);
    ARRAY_FREE(editor->selection);
    ARRAY_FREE(editor->tools);
    ARRAY_FREE(editor->shelf.files);
    world_free(&editor->shelf.part);
    free(editor->sharing.line);
    free(editor->options);
    document_free(&editor->document);
    meters_free(&editor->meters);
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
    if (editor->pressed && editor->tool->hold != NULL) {
        editor->tool->hold(editor);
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
        editor->sheet.subject == SUBJECT_SELECTION) {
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
           editor->focus == FOCUS_SHELF || editor->focus == FOCUS_SHARING ||
           (editor->is_moving && editor->has_edited);
}
