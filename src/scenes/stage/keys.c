/* Routes input to the key tables, and holds the keys of every scene. */
#include "draw/palette.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_REPEAT_DELAY 1.0F /* s from a press to its first repeat */
#define SWITCH_KEYS "?pmi\n2\x1b" /* held, these would flicker on and off */
enum { SLOWEST = -4, FASTEST = 3 };

static void quit(Stage *stage, int32_t choice)
{
    stage->wants_quit = true;
}

static void toggle_help(Stage *stage, int32_t choice)
{
    stage->overlay = stage->overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
}

static void toggle_menu(Stage *stage, int32_t choice)
{
    stage->overlay = stage->overlay == OVERLAY_MENU ? OVERLAY_NONE : OVERLAY_MENU;
    stage->menu_choice = max_int(catalog_index(stage->scene), 0);
}

static void toggle_pause(Stage *stage, int32_t choice)
{
    stage->paused = !stage->paused;
}

static void single_step(Stage *stage, int32_t choice)
{
    stage->paused = true;
    stage->steps_asked++;
}

static void restart(Stage *stage, int32_t choice)
{
    stage_open(stage, stage->scene);
}

static void change_scene(Stage *stage, int32_t choice)
{
    const int32_t index = catalog_index(stage->scene);
    const int32_t next = choice == 0 ? index + 1 : max_int(index, 0) - 1;
    stage_open(stage, catalog[wrap_int(next, catalog_count)]);
}

static void change_speed(Stage *stage, int32_t choice)
{
    stage->speed = clamp_int(stage->speed + (int32_t)either_way(choice), SLOWEST, FASTEST);
}

static void toggle_inspector(Stage *stage, int32_t choice)
{
    stage->inspector.shown = !stage->inspector.shown;
    inspector_forget(&stage->inspector);
    inspector_observe(&stage->inspector, &stage->world);
}

static void next_palette(Stage *stage, int32_t choice)
{
    int32_t *palette = &stage->world.def.palette;
    *palette = (*palette + 1) % PALETTE_COUNT;
    stage_notify(stage, "palette: %s", palette_names[*palette]);
}

static void redraw(Stage *stage, int32_t choice)
{
    stage->wants_redraw = true;
}

const KeyBinding common_keys[] = {
    {"q\x1b", "quit", quit},
    {"?", "help", toggle_help},
    {"p", "pause", toggle_pause},
    {".", "single step", single_step},
    {"r", "restart", restart},
    {"\t" KEYS_BACK_TAB, "change scene", change_scene},
    {"m", "menu of scenes", toggle_menu},
    {"[]", "slower, faster", change_speed},
    {"i", "inspector", toggle_inspector},
    {"c", "next palette", next_palette},
    {"\f", "redraw", redraw},
    {0},
};

void keys_name(const char *keys, Message *name)
{
    static const char *const names[] = {
        [INPUT_TAB] = "Tab", [INPUT_ENTER] = "Enter", [INPUT_REDRAW] = "Ctrl-L",
        [INPUT_LEFT] = "←",  [INPUT_RIGHT] = "→",     [INPUT_DOWN] = "↓",
        [INPUT_UP] = "↑",    [INPUT_ESCAPE] = "Esc",  [INPUT_BACK_TAB] = "Shift-Tab",
        [' '] = "Space",
    };
    const size_t count = strlen(keys);
    if (count > 2 && isdigit((unsigned char)keys[0])) {
        message_set(name, "%c-%c", keys[0], keys[count - 1]);
        return;
    }
    name->text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const unsigned char key = (unsigned char)keys[i];
        const bool arrow = key >= INPUT_LEFT && key <= INPUT_UP;
        const char plain[] = {keys[i], '\0'};
        message_add(name, "%s%s", i > 0 && !arrow ? " " : "", key <= ' ' ? names[key] : plain);
    }
}

/* hjkl and wasd are arrows too, and neither Caps Lock nor Shift should matter. */
static int32_t plain_key(int32_t key)
{
    static const char aliases[] = "hljkadsw=_";
    static const char meanings[] = KEYS_ARROWS KEYS_ARROWS "+-";
    const char *alias = key > 0 ? strchr(aliases, tolower(key)) : NULL;
    return alias != NULL ? meanings[alias - aliases] : tolower(key);
}

static bool dispatch(const KeyBinding *table, Stage *stage, int32_t key)
{
    for (const KeyBinding *binding = table; binding != NULL && binding->keys != NULL; binding++) {
        const char *match = key > 0 ? strchr(binding->keys, key) : NULL;
        if (match != NULL) {
            if (binding->act != NULL) {
                binding->act(stage, (int32_t)(match - binding->keys));
            }
            return true;
        }
    }
    return false;
}

static bool menu_key(Stage *stage, int32_t key)
{
    if (key == INPUT_UP || key == INPUT_DOWN) {
        stage->menu_choice =
            wrap_int(stage->menu_choice + (key == INPUT_UP ? -1 : 1), catalog_count);
    } else if (key == INPUT_ENTER || key == ' ') {
        stage_open(stage, catalog[stage->menu_choice]);
    } else {
        return false;
    }
    return true;
}

static void press(Stage *stage, const Input *input, int32_t key)
{
    if (stage->overlay == OVERLAY_MENU && menu_key(stage, key)) {
        return;
    }
    if (stage->overlay != OVERLAY_NONE && key == INPUT_ESCAPE) {
        stage->overlay = OVERLAY_NONE;
        return;
    }
    if (dispatch(common_keys, stage, key)) {
        return;
    }
    stage->overlay = OVERLAY_NONE;
    if (!game_takes_key(stage, key)) {
        steering_press(&stage->steering, key, input->will_release);
        (void)(dispatch(stage->keys, stage, key) || dispatch(stage->scene->more_keys, stage, key));
    }
}

static void point(Stage *stage, const Input *input)
{
    const bool down = input->kind == INPUT_MOUSE_DOWN;
    if (stage->overlay != OVERLAY_NONE && down) {
        const int32_t choice = hud_menu_choice_at(stage, input->row);
        if (stage->overlay == OVERLAY_MENU && choice >= 0) {
            stage_open(stage, catalog[choice]);
        }
        stage->overlay = OVERLAY_NONE;
    } else if (!(down && game_takes_key(stage, INPUT_ENTER)) && game_is_on(stage) &&
               !game_is_computers_turn(stage) && stage->scene->on_mouse != NULL) {
        const Vec2 at = camera_cell_point(&stage->camera, input->column, input->row);
        stage->scene->on_mouse(stage, &(Mouse){input->kind, at, input->other_button});
    }
}

static void route(Stage *stage, const Input *input)
{
    if (input_is_mouse(input)) {
        point(stage, input);
    } else if (input->kind == INPUT_RELEASE) {
        steering_release(&stage->steering, plain_key(input->key));
    } else if (input->kind == INPUT_FOCUS_LOST) {
        steering_let_go(&stage->steering);
    } else if (input->kind == INPUT_PASTE) {
        stage_notify(stage, "pasted text is ignored");
    } else if (input->kind == INPUT_PRESS || strchr(SWITCH_KEYS, plain_key(input->key)) == NULL) {
        press(stage, input, plain_key(input->key));
    }
}

static void note_repetition(Stage *stage, const Input *input)
{
    const bool same = input->key == stage->last_key && stage->last_key_age < LONGEST_REPEAT_DELAY;
    stage->key_may_be_held = input->kind == INPUT_REPEAT || (same && !input->will_release);
    stage->last_key = input->key;
    stage->last_key_age = 0;
}

bool stage_would_quit(const Stage *stage, const Input *input, bool after_others)
{
    if (stage->options.screensaver) {
        return input->kind == INPUT_PRESS || input->kind == INPUT_MOUSE_DOWN;
    }
    const bool escapes =
        input->key == INPUT_ESCAPE && stage->overlay == OVERLAY_NONE && !after_others;
    return input->kind == INPUT_PRESS && (plain_key(input->key) == 'q' || escapes);
}

void stage_input(Stage *stage, const Input *input)
{
    if (stage->options.screensaver) {
        stage->wants_quit |= stage_would_quit(stage, input, false);
    } else {
        note_repetition(stage, input);
        route(stage, input);
    }
}

void stage_hold(Stage *stage, int32_t key, bool down)
{
    if (down != steering_is_down(&stage->steering, key)) {
        const Overlay overlay = stage->overlay; /* the user's, which autoplay must not work */
        stage->overlay = OVERLAY_NONE;
        route(
            stage,
            &(Input){.kind = down ? INPUT_PRESS : INPUT_RELEASE, .key = key, .will_release = true});
        stage->overlay = overlay;
    }
}

void stage_tap(Stage *stage, int32_t key)
{
    stage_hold(stage, key, false);
    stage_hold(stage, key, true);
    stage_hold(stage, key, false);
}
