/* Routes input to the key tables, and defines the keys that all scenes share. */
#include "draw/palette.h"
#include "editor/commands.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "scenes/stage/world_keys.h"

#define QUIT_WARNING "Esc again quits; your build is not saved, and f saves it"
#define LONGEST_REPEAT_DELAY 1.0F /* s from a press to its first repeat */
#define SHORTEST_REPEAT 0.004F    /* s between the repeats of a held key */
#define LONGEST_REPEAT 0.15F
enum { SLOWEST = -4, FASTEST = 3 }; /* in doublings of the normal speed */

/* The repeats of these keys are ignored, or holding one would switch something on and off. */
#define SWITCH_KEYS "?pmi\n2\x1btebfg#@" KEYS_NEW

/* Once the key that steps back has repeated this often, each repeat undoes a tenth of a second. */
enum { REPEATS_TO_REWIND = 8, REPEATS_PER_REWOUND_SECOND = 10 };

static void quit(Stage *stage, int32_t choice)
{
    stage->wants_quit = true;
}

static void toggle_help(Stage *stage, int32_t choice)
{
    stage->overlay = stage->overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
}

static void open_menu(Stage *stage, int32_t choice)
{
    menu_open(stage);
}

static void pause_or_go_on(Stage *stage, int32_t choice)
{
    stage_set_paused(stage, !stage->paused);
}

static void single_step(Stage *stage, int32_t choice)
{
    stage->paused = true;
    stage->steps_asked++;
}

static void step_back(Stage *stage, int32_t choice)
{
    stage_step_back(stage, stage->repeats < REPEATS_TO_REWIND
                               ? 1
                               : max_int(stage->world.def.rate / REPEATS_PER_REWOUND_SECOND, 1));
}

static void restart(Stage *stage, int32_t choice)
{
    if (stage->scene->has_editor) {
        return_to_build(stage->state, 0);
    } else if (stage->scene->try_again != NULL && stage->game.phase != GAME_WON) {
        stage->scene->try_again(stage);
    } else {
        stage_restart(stage, stage->scene);
    }
}

/* In the cycle of scenes, an open file comes between the last scene and the first. */
static void change_scene(Stage *stage, int32_t choice)
{
    const Scene *file = stage_file_scene(stage);
    const int32_t index =
        catalog_index(stage->scene) >= 0 ? catalog_index(stage->scene) : catalog_count;
    const int32_t next = wrap_int(index + (choice == 0 ? 1 : -1), catalog_count + (file != NULL));
    stage->notice_time = 0;
    stage_open(stage, next < catalog_count ? catalog[next] : file);
}

static void change_speed(Stage *stage, int32_t choice)
{
    stage->speed = clamp_int(stage->speed + (int32_t)choice_sign(choice), SLOWEST, FASTEST);
}

static void inspect(Stage *stage, int32_t choice)
{
    inspector_turn_page(&stage->inspector, &stage->world);
    inspector_forget(&stage->inspector);
    inspector_observe(&stage->inspector, &stage->world);
}

static void next_palette(Stage *stage, int32_t choice)
{
    int32_t *palette = &stage->world.def.palette;
    /* With colours from --palette, the first press only goes back to the world's own palette. */
    if (stage->options.own_colors.count == 0) {
        *palette = (*palette + 1) % PALETTE_COUNT;
    }
    stage->options.own_colors.count = 0;
    if (stage->scene->has_editor) { /* The build gets it too, but not as an edit to undo. */
        stage_editor(stage)->document.build.def.palette = *palette;
    }
    stage_notify(stage, "palette: %s", palette_names[*palette]);
}

static void redraw(Stage *stage, int32_t choice)
{
    stage->wants_redraw = true;
}

const KeyBinding common_keys[] = {
    {"q\x1b", "quit", quit},
    {"?", "help", toggle_help},
    {"p", "pause", pause_or_go_on},
    {".", "single step", single_step},
    {",", "step back", step_back},
    {"r", "restart", restart},
    {"\t" KEYS_BACK_TAB, "change scene", change_scene},
    {"m", "menu of scenes", open_menu},
    {"[]", "slower, faster", change_speed},
    {"i", "inspector", inspect},
    {"c", "next palette", next_palette},
    {"\f", "redraw", redraw},
    {0},
};

static void keep_as_build(Stage *stage, int32_t choice)
{
    keep_moment(stage->state, 0);
}

static void start_new_build(Stage *stage, int32_t choice)
{
    new_build(stage->state, 0);
}

static void share(Stage *stage, int32_t choice)
{
    share_build(stage->state, 0);
}

static void list_parts(Stage *stage, int32_t choice)
{
    open_shelf(stage->state, 0);
}

const KeyBinding build_keys[] = {
    {"#", "parts", list_parts},
    {"@", "share the build", share},
    {"z", "keep as build", keep_as_build},
    {KEYS_NEW, "new world", start_new_build},
    {0},
};

/* Esc closes so many things that one too many is easily pressed. */
static bool would_warn_of_quitting(const Stage *stage)
{
    const Editor *editor = stage_editor(stage);
    const bool has_warned = stage->notice_time > 0 && strcmp(stage->notice.text, QUIT_WARNING) == 0;
    return editor != NULL && editor->is_open && document_is_unsaved(&editor->document) &&
           !has_warned;
}

static void route_key(Stage *stage, const Input *input, int32_t key)
{
    if (stage->overlay != OVERLAY_NONE && key == INPUT_ESCAPE) {
        stage->overlay = OVERLAY_NONE;
        return;
    }
    if (key == INPUT_ESCAPE && stage->takes_escape) {
        stage->scene->try_again(stage);
        return;
    }
    if (key == INPUT_ESCAPE && would_warn_of_quitting(stage)) {
        stage_notify(stage, QUIT_WARNING);
        return;
    }
    if (keys_dispatch(common_keys, stage, key)) {
        return;
    }
    stage->overlay = OVERLAY_NONE;
    if (!stage->scene->has_editor || !keys_dispatch(build_keys, stage, key)) {
        stage_press_scene_key(stage, key, input->will_release);
    }
}

static void route_mouse(Stage *stage, const Input *input)
{
    const bool down = input->kind == INPUT_MOUSE_DOWN;
    if (stage->overlay != OVERLAY_NONE && down) {
        stage->overlay = OVERLAY_NONE;
    } else if (stage->scene->has_editor) {
        if (down) {
            stage->notice_time = 0;
        }
        editor_mouse(stage->state, input);
    } else if (input->kind != INPUT_WHEEL && !(down && game_takes_key(stage, INPUT_ENTER)) &&
               game_is_on(stage) && !game_is_computers_turn(stage) &&
               stage->scene->on_mouse != NULL) {
        const Camera camera = stage_camera(stage, 1);
        const Vec2 at = camera_cell_point(&camera, input->column, input->row);
        stage->needs_snapshot = true;
        stage->scene->on_mouse(
            stage, &(Mouse){input->kind, at, input->column, input->row, input->other_button});
    }
}

static bool is_for_editor(const Stage *stage, const Input *input)
{
    return input_is_key_press(input) && stage->scene->has_editor &&
           stage->overlay == OVERLAY_NONE && editor_captures(stage->state, input->key);
}

static bool is_for_menu(const Stage *stage, const Input *input)
{
    return stage->overlay == OVERLAY_MENU && menu_captures(&stage->menu, input);
}

/* Returns the key of the button that this presses, or 0. Only a running world has any. */
static int32_t button_pressed_by(const Stage *stage, const Input *input)
{
    const bool is_running = !stage->paused && game_is_on(stage) && stage->overlay != OVERLAY_MENU;
    return input_is_key_press(input) && is_running ? world_button_key(&stage->world, input->key)
                                                   : 0;
}

/* The same key may also run motors. */
static void press_button(Stage *stage, const Input *input, int32_t key)
{
    const float last_pause = stage->steering.last_pause; /* both presses learn from the same one */
    steering_press(&stage->steering, key, input->will_release);
    stage->steering.last_pause = last_pause;
    steering_press_button(&stage->steering, key, input->will_release);
    stage->overlay = OVERLAY_NONE;
}

static void paste(Stage *stage, const char *text)
{
    if (text == NULL || !stage->scene->has_editor || !editor_paste(stage->state, text)) {
        stage_open_pasted(stage, text);
    }
}

static void route(Stage *stage, const Input *input)
{
    stage_sync_with_editor(stage);
    if (is_for_editor(stage, input)) {
        stage->notice_time = 0;
        editor_key(stage->state, input);
    } else if (button_pressed_by(stage, input) != 0) {
        press_button(stage, input, button_pressed_by(stage, input));
    } else if (is_for_menu(stage, input)) {
        menu_input(stage, input);
    } else if (input_is_mouse(input) || input->kind == INPUT_WHEEL) {
        route_mouse(stage, input);
    } else if (input->kind == INPUT_RELEASE) {
        steering_release(&stage->steering, input_lower_key(input->key));
        steering_release(&stage->steering, input_plain_key(input->key));
    } else if (input->kind == INPUT_FOCUS_LOST) {
        steering_release_all(&stage->steering);
    } else if (input->kind == INPUT_PASTE) {
        paste(stage, input->text);
    } else if (input->kind == INPUT_PRESS ||
               strchr(SWITCH_KEYS, input_plain_key(input->key)) == NULL) {
        route_key(stage, input, input_plain_key(input->key));
    }
    stage_sync_with_editor(stage);
}

static void note_repetition(Stage *stage, const Input *input)
{
    const bool same = input->key == stage->last_key && stage->last_key_age < LONGEST_REPEAT_DELAY;
    stage->key_may_be_held = input->kind == INPUT_REPEAT || (same && !input->will_release);
    if (input_is_key_press(input)) {
        const bool repeats = input->key == stage->last_key && stage->last_key_age < LONGEST_REPEAT;
        if (!repeats) {
            stage->repeats = 0;
        } else if (stage->last_key_age > SHORTEST_REPEAT) {
            stage->repeats++;
        }
    }
    stage->last_key = input->key;
    stage->last_key_age = 0;
}

bool stage_would_quit(const Stage *stage, const Input *input, bool after_others)
{
    if (stage->options.screensaver) {
        return input->kind == INPUT_PRESS || input->kind == INPUT_MOUSE_DOWN;
    }
    const Editor *editor = stage_editor(stage);
    if (is_for_editor(stage, input) || is_for_menu(stage, input) ||
        (after_others && stage->overlay == OVERLAY_MENU) ||
        (after_others && editor != NULL && editor->is_open)) {
        return false; /* It may be typed into a name. */
    }
    const bool escapes = input->key == INPUT_ESCAPE && stage->overlay == OVERLAY_NONE &&
                         !stage->takes_escape && !would_warn_of_quitting(stage) && !after_others;
    return input->kind == INPUT_PRESS && (input_plain_key(input->key) == 'q' || escapes);
}

bool stage_follows_pointer(const Stage *stage)
{
    const Editor *editor = stage_editor(stage);
    if (stage->overlay != OVERLAY_NONE) {
        return stage->overlay == OVERLAY_MENU;
    }
    return !stage->options.screensaver &&
           (editor != NULL ? editor->is_open : stage->scene->follows_pointer);
}

void stage_input(Stage *stage, const Input *input)
{
    if (stage->options.screensaver) {
        stage->wants_quit |= stage_would_quit(stage, input, false);
    } else if (input->kind == INPUT_MOUSE_MOVE) {
        if (stage_follows_pointer(stage)) {
            (stage->overlay == OVERLAY_MENU ? menu_input : route_mouse)(stage, input);
        }
    } else {
        note_repetition(stage, input);
        route(stage, input);
    }
}
