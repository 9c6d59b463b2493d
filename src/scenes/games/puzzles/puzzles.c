/* The game of puzzles, and the scene that plays a file as one: their keys, their mouse, and the
 * judging of a run. */
#include "core/devices/button.h"
#include "core/devices/controls.h"
#include "scenes/catalog.h"
#include "scenes/games/levels/level.h"
#include "scenes/games/puzzles/puzzle.h"

#define LONGEST_RUN 120.0F /* s beyond any time limit, for a goal that has none */
#define SHORTEST_RUN 1.5F  /* s, so that a player sees that nothing happens */
enum { PUZZLES = 24, ROWS_PER_CURSOR_SPEED = 40 };

static void start(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    if (stage->scene->plays_file) {
        stage_replace_world(stage, stage_played_build(stage));
    } else {
        level_load(stage);
    }
    stage->world.random = (Random){1}; /* so that the same setup always has the same outcome */
    contraption_init(&puzzle->contraption, &stage->world);
    puzzle->setup.is_solution = stage->options.autoplay;
    puzzle->chosen = NO_PART;
    puzzle_show_setup(stage);
    const Camera camera = stage_camera(stage, 1);
    puzzle->point = camera_cell_point(&camera, camera.area.column + camera.area.columns / 2,
                                      camera.area.row + camera.area.rows / 2);
}

/* A pause for placing parts must not carry over to the next scene. */
static void stop(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    stage->paused &= puzzle->is_running;
    contraption_free(&puzzle->contraption);
    referee_free(&puzzle->referee);
    ARRAY_FREE(puzzle->undo);
    ARRAY_FREE(puzzle->redo);
}

static void try_again(Stage *stage)
{
    puzzle_cancel(stage, 0);
}

static const World *whole_world(const Stage *stage)
{
    return &((const Puzzle *)stage->state)->contraption.solution;
}

static bool has_come_to_nothing(const Stage *stage, Message *reason)
{
    const Referee *referee = &((const Puzzle *)stage->state)->referee;
    bool is_waiting = false; /* for a goal to be held, or for the player's keys */
    for (int32_t i = 0; i < referee->watches.count; i++) {
        const Watch *watch = &referee->watches.items[i];
        is_waiting |= watch->goal.must == MUST_AVOID
                          ? referee->time < watch->goal.time
                          : watch->held > 0 && watch->held < watch->goal.hold;
    }
    for (int32_t control = CONTROL_NONE + 1; control < CONTROL_COUNT; control++) {
        is_waiting |= world_has_control(&stage->world, (Control)control);
    }
    is_waiting |= devices_count(&stage->world.devices, &button_type) > 0;
    const bool is_still =
        referee->time > SHORTEST_RUN && !is_waiting && world_is_still(&stage->world);
    message_set(reason, "%s", is_still ? "All has come to rest" : "Time is up");
    return is_still || referee->time > referee->time_allowed + LONGEST_RUN;
}

/* Whatever makes time pass begins a run. */
static void step(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    if (puzzle->grip != GRIP_NONE) {
        const bool paused = stage->paused;
        puzzle_cancel(stage, 0);
        stage->paused = paused;
    }
    puzzle->is_running = true;
    Message reason;
    const Verdict verdict = referee_judge(&puzzle->referee, &stage->world, &reason);
    if (verdict == VERDICT_WON) {
        stage->game.stars = max_int(MOST_STARS - puzzle->hints, 1);
        message_set(&reason, "It works, in %.1f seconds", (double)puzzle->referee.time);
    }
    if (verdict != VERDICT_OPEN || has_come_to_nothing(stage, &reason)) {
        game_end(stage, verdict == VERDICT_WON, reason.text);
    }
    steering_run_motors(&stage->steering, &stage->world, 1);
}

/* Autoplay's setup has no spots, so a person who takes a hand begins with a full tray. */
static void take_part(Stage *stage, int32_t part)
{
    ((Puzzle *)stage->state)->setup.is_solution = false;
    puzzle_take(stage, part);
}

static void use_cursor(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    puzzle->has_cursor = puzzle->is_pointing = true;
}

static void take_by_number(Stage *stage, int32_t choice)
{
    const int32_t part = puzzle_part_in_tray(stage->state, choice);
    if (part != NO_PART) {
        use_cursor(stage);
        take_part(stage, part);
    }
}

static void take_next(Stage *stage, int32_t choice)
{
    const Puzzle *puzzle = stage->state;
    if (puzzle->contraption.tray.count > 0) {
        use_cursor(stage);
        take_part(stage, (puzzle->chosen + 1) % puzzle->contraption.tray.count);
    }
}

/* The cursor goes from cell to cell, as the mouse does. */
static void move_cursor(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    if (!puzzle->is_running) {
        const Vec2 way = choice_direction(choice);
        const int32_t cells = stage->display.rows / ROWS_PER_CURSOR_SPEED + 1;
        use_cursor(stage);
        puzzle_point_at(stage,
                        vec_along(puzzle->point, vec(way.x, 2 * way.y),
                                  (float)cells / stage_camera(stage, 1).scale),
                        true);
    }
}

static void press_at_cursor(Stage *stage, int32_t choice)
{
    use_cursor(stage);
    puzzle_press(stage);
}

/* A part that is still in the hand is put down first. */
static void run_or_stop(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    if (puzzle->is_running) {
        try_again(stage);
        return;
    }
    if (puzzle->grip != GRIP_NONE) {
        puzzle_put_down(stage);
    }
    stage->paused = false;
}

static void give_hint(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    const Tray *tray = &puzzle->contraption.tray;
    try_again(stage);
    puzzle->hints = min_int(puzzle->hints + 1, tray->count);
    if (puzzle->hints > 0) {
        stage_notify(stage, "for a star, the pink dots show where %.12s goes",
                     tray->items[puzzle->hints - 1].name.text);
    }
}

static const KeyBinding keys[] = {
    {" ", "run, stop", run_or_stop},
    {"123456789", "take a part", take_by_number},
    {"t", "take the next part", take_next},
    {KEYS_ARROWS, "move", move_cursor},
    {"\n", "put down, pick up", press_at_cursor},
    {"()", "turn", puzzle_turn},
    {"x" KEYS_BACKSPACE, "put back", puzzle_put_back},
    {"u" KEYS_REDO, "undo, redo", puzzle_undo_or_redo},
    {"g", "hint, for a star", give_hint},
    {"e", "edit", stage_edit},
    {0},
};

static const KeyBinding level_keys[] = {
    {"<>", "level", game_choose_level},
    {0},
};

static void click_bar(Stage *stage, const ButtonBar *bar, const Mouse *mouse)
{
    const int32_t index = bar_button_at(bar, mouse->column, mouse->row);
    const int32_t choice = index >= 0 ? bar->buttons[index].choice : 0;
    if (choice < 0) {
        take_part(stage, -1 - choice);
    } else if (choice > 0) {
        keys_dispatch(keys, stage, choice);
    }
}

/* A part is dragged into place, or else clicked once to take it and once to put it down. */
static void on_mouse(Stage *stage, const Mouse *mouse)
{
    Puzzle *puzzle = stage->state;
    ButtonBar bar;
    puzzle_lay_out_bar(stage, &bar);
    const bool is_over_world = mouse->row > bar.row;
    const Vec2 before = puzzle->point;
    const bool was_over_world = puzzle->is_pointing;
    puzzle->has_cursor = false;
    puzzle_point_at(stage, mouse->point, is_over_world);
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        const bool was_gripping = puzzle->grip != GRIP_NONE;
        puzzle->drops_on_release = is_over_world && !was_gripping;
        if (!is_over_world) {
            click_bar(stage, &bar, mouse);
        } else if (!mouse->other_button) {
            puzzle_press(stage);
        } else if (was_gripping || (puzzle->chosen = puzzle_part_at(stage)) != NO_PART) {
            puzzle_put_back(stage, 0);
        }
        return;
    }
    const bool has_moved =
        vec_distance(before, puzzle->point) > 0 || is_over_world != was_over_world;
    puzzle->drops_on_release |= mouse->kind != INPUT_MOUSE_MOVE && has_moved && is_over_world;
    const bool needs_first_end =
        puzzle->grip == GRIP_CARRYING && part_has_two_ends(&puzzle->contraption, puzzle->chosen);
    if (mouse->kind == INPUT_MOUSE_UP && puzzle->grip != GRIP_NONE && puzzle->drops_on_release &&
        !needs_first_end) {
        puzzle_put_down(stage);
    }
}

#define PUZZLE_SCENE                                                                               \
    .keys = keys, .mouse = "drag parts; right puts back", .is_unscored = true,                     \
    .state_size = sizeof(Puzzle), .keeps_shape = true, .has_fixed_fire_grid = true,                \
    .follows_pointer = true, .area = puzzle_area, .start = start, .stop = stop,                    \
    .try_again = try_again, .whole_world = whole_world, .step = step, .on_mouse = on_mouse,        \
    .draw_under = puzzle_draw_under, .draw = puzzle_draw

const Scene puzzles_scene = {
    .name = "puzzles",
    .summary = "Finish a contraption with the parts in its tray",
    .goal = "",
    .level_count = PUZZLES,
    .more_keys = level_keys,
    PUZZLE_SCENE,
};

const Scene puzzle_scene = {
    .name = "puzzle",
    .summary = "A scene file whose goal has parts",
    .goal = "",
    .plays_file = true,
    PUZZLE_SCENE,
};
