#include "scenes/sandbox/sandbox.h"

#include "draw/backdrop.h"
#include "editor/commands.h"

#define TILT_STEP (15 * DEGREE)
#define LEAST_TILT 1e-3F /* rad: less is a rounding error */

/* While a world runs, the arrows drive its motors, unless they are moving the cursor. */
static bool arrows_drive(const Stage *stage)
{
    const Editor *editor = stage->state;
    return !editor->has_cursor && !(stage->paused && editor->is_open) &&
           steering_has_arrow_motors(&stage->world);
}

void sandbox_step(Stage *stage)
{
    stage->needs_snapshot |= steering_run_motors(&stage->steering, &stage->world,
                                                 stage_editor(stage)->has_cursor ? 0 : 1);
}

/* Left and Right lean gravity a step that way; Down and Up point it straight there. */
static void tilt(Stage *stage, Vec2 arrow)
{
    WorldDef *def = &stage->world.def;
    document_begin_run(&stage_editor(stage)->document);
    const float strength = vec_length(world_gravity(&stage->world));
    const float lean = atan2f(def->tilt, fabsf(def->gravity));
    const float angle = arrow.x != 0 ? clamp_float(lean + arrow.x * TILT_STEP, -PI / 2, PI / 2) : 0;
    const float down = arrow.x != 0 ? copysignf(1, def->gravity) : -arrow.y;
    def->tilt = fabsf(angle) < LEAST_TILT ? 0 : strength * sinf(angle);
    def->gravity = down * strength * fabsf(cosf(angle));
    stage_notify(stage, "gravity %s, tilted %.0f°", down > 0 ? "↓" : "↑",
                 fabs((double)(angle / DEGREE)));
}

void sandbox_arrow(Stage *stage, int32_t choice)
{
    Editor *editor = stage->state;
    if (arrows_drive(stage)) {
        sandbox_step(stage); /* This wakes a world that is at rest. */
    } else if (editor->is_open) {
        editor_move_cursor(editor, choice_direction(choice));
    } else {
        tilt(stage, choice_direction(choice));
    }
}

void sandbox_pour(Stage *stage, int32_t choice)
{
    if (world_has_control(&stage->world, CONTROL_SPACE)) {
        sandbox_step(stage);
    } else {
        scoop_balls(stage->state, 0);
    }
}

static void take_tool(Stage *stage, int32_t choice)
{
    choose_tool(stage->state, choice);
    stage_editor(stage)->has_cursor = true;
}

static void click(Stage *stage, int32_t choice)
{
    editor_click(stage->state);
}

static void save(Stage *stage, int32_t choice)
{
    if (!stage->key_may_be_held) {
        stage->host->save_moment(stage->host->context);
    }
}

/* In these two bindings, the first pair of keys runs one command and the other keys another. */
static void turn_or_resize(Stage *stage, int32_t choice)
{
    (choice < 2 ? turn_selection : resize_selection)(stage->state, choice % 2);
}

static void edit_clipboard(Stage *stage, int32_t choice)
{
    (choice < 2 ? copy_or_paste : delete_selection)(stage->state, choice);
}

/* Defines a KeyBinding's `act` that runs one of the editor's commands. */
#define FORWARD(name, command)                                                                     \
    static void name(Stage *stage, int32_t choice)                                                 \
    {                                                                                              \
        command(stage->state, choice);                                                             \
    }

FORWARD(put_away, put_tools_away)
FORWARD(undo, undo_or_redo)
FORWARD(choose_value, next_dial)
FORWARD(turn_value, turn_dial)
FORWARD(toolbar, focus_toolbar)
FORWARD(materials, open_palette)
FORWARD(properties, open_sheet)
FORWARD(save_as, ask_where_to_save)
FORWARD(zoom, zoom_view)

static void redo(Stage *stage, int32_t choice)
{
    undo_or_redo(stage->state, 1);
}

const KeyBinding sandbox_keys[] = {
    {"t", "toolbar", toolbar},
    {"123456789", "tools", take_tool},
    {"\n", "use the tool at the cursor", click},
    {"0", "put the tools away", put_away},
    {"u", "undo", undo},
    {KEYS_REDO, "redo", redo},
    {"e", "edit properties", properties},
    {"b", "materials", materials},
    {"ynx" KEYS_BACKSPACE, "copy, paste, delete", edit_clipboard},
    {"(){}", "turn, resize", turn_or_resize},
    {"/*", "zoom out, in", zoom},
    {"v", "choose a value", choose_value},
    {"<>", "turn the value", turn_value},
    {"g", "play it as a level", stage_play_build},
    {"o", "save the world", save},
    {"f", "save under a name", save_as},
    {0},
};

void sandbox_draw_bounds(const Stage *stage, const View *view)
{
    const Editor *editor = stage_editor(stage);
    if (editor->is_open) {
        view_draw_room(view, editor->layout.world);
    } else {
        view_draw_bounds(view);
    }
}

void sandbox_write_hints(const Stage *stage, Pen *pen)
{
    const Editor *editor = stage_editor(stage);
    const bool is_running = document_is_running(&editor->document);
    if (editor->document.now.run_edits != 0) {
        pen_hint(pen, "z", "keep this run's edits");
    } else if (stage->paused) {
        pen_hint(pen, "p", is_running ? "resume" : "run");
    }
    if (is_running && editor->is_open && editor->document.now.run_edits == 0) {
        pen_hint(pen, "r", "back to the build");
    }
}
