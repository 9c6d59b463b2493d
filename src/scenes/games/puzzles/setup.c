/* The player takes parts from the tray, carries them, turns them and puts them back. */
#include "editor/picking.h"
#include "scenes/games/puzzles/puzzle.h"

#define TURN_STEP (15 * DEGREE)
enum { MOST_UNDONE = 200 };

static float pixel_of(const Stage *stage)
{
    return 1 / stage_camera(stage, 1).scale;
}

void puzzle_show_setup(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    contraption_assemble(&puzzle->contraption, &puzzle->setup, &stage->world);
    stage_aim_camera(stage, stage->display);
    referee_free(&puzzle->referee);
    referee_begin(&puzzle->referee, &stage->world, 1);
    if (puzzle->is_running) {
        puzzle->failed_runs++;
        stage_note_return(stage);
        inspector_forget(&stage->inspector);
    }
    puzzle->is_running = false;
    stage->takes_escape = puzzle->grip != GRIP_NONE;
    stage->paused = stage->options.is_interactive && !stage->options.autoplay;
    game_enter(&stage->game, GAME_PLAYING);
}

static bool is_same_setup(const Setup *a, const Setup *b)
{
    bool is_same = true;
    for (int32_t i = 0; i < MOST_PARTS; i++) {
        const Spot *one = &a->spots[i];
        const Spot *other = &b->spots[i];
        is_same &= one->is_placed == other->is_placed &&
                   (!one->is_placed ||
                    (vec_distance(one->at, other->at) == 0 &&
                     vec_distance(one->to, other->to) == 0 && one->turn == other->turn));
    }
    return is_same;
}

/* Ends a change that began from this setup. */
static void commit(Stage *stage, Setup before)
{
    Puzzle *puzzle = stage->state;
    puzzle->grip = GRIP_NONE;
    if (!is_same_setup(&before, &puzzle->setup)) {
        if (puzzle->undo.count == MOST_UNDONE) {
            memmove(puzzle->undo.items, puzzle->undo.items + 1,
                    sizeof(Setup) * (size_t)--puzzle->undo.count);
        }
        *ARRAY_ADD(puzzle->undo) = before;
        puzzle->redo.count = 0;
    }
    puzzle_show_setup(stage);
}

void puzzle_cancel(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    if (puzzle->grip != GRIP_NONE) {
        puzzle->setup = puzzle->before_grip;
        puzzle->chosen = puzzle->setup.spots[puzzle->chosen].is_placed ? puzzle->chosen : NO_PART;
    }
    puzzle->grip = GRIP_NONE;
    puzzle_show_setup(stage);
}

static void grip(Stage *stage, int32_t part, Vec2 offset)
{
    Puzzle *puzzle = stage->state;
    puzzle->before_grip = puzzle->setup;
    puzzle->chosen = part;
    puzzle->grip = GRIP_CARRYING;
    puzzle->offset = offset;
    stage->takes_escape = true;
}

void puzzle_take(Stage *stage, int32_t part)
{
    Puzzle *puzzle = stage->state;
    puzzle_cancel(stage, 0);
    grip(stage, part, vec(0, 0));
    Spot *spot = &puzzle->setup.spots[part];
    if (!spot->is_placed) {
        spot->turn = puzzle->contraption.tray.items[part].turn;
    }
    puzzle_point_at(stage, puzzle->point, puzzle->is_pointing);
}

void puzzle_point_at(Stage *stage, Vec2 point, bool is_over_world)
{
    Puzzle *puzzle = stage->state;
    puzzle->point = vec_clamp(point, vec(0, 0), world_size(&stage->world));
    puzzle->is_pointing = is_over_world;
    if (puzzle->grip == GRIP_NONE) {
        return;
    }
    Spot *spot = &puzzle->setup.spots[puzzle->chosen];
    const bool is_stretched = puzzle->grip == GRIP_STRETCHING;
    spot->to = vec_add(puzzle->point, puzzle->offset);
    spot->at = is_stretched ? spot->at : spot->to;
    spot->pixel = pixel_of(stage);
    spot->is_placed =
        is_over_world && (is_stretched || !part_has_two_ends(&puzzle->contraption, puzzle->chosen));
    puzzle_show_setup(stage);
}

int32_t puzzle_part_at(const Stage *stage)
{
    const Puzzle *puzzle = stage->state;
    const Pile pile = pick_things(&stage->world, puzzle->point, pixel_of(stage));
    int32_t part = NO_PART;
    for (int32_t i = 0; i < pile.count && part == NO_PART && puzzle->is_pointing; i++) {
        part = tray_find(&puzzle->contraption.tray, pile.items[i]);
    }
    return part;
}

void puzzle_put_down(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    Spot *spot = &puzzle->setup.spots[puzzle->chosen];
    const TrayPart *part = &puzzle->contraption.tray.items[puzzle->chosen];
    const bool has_two_ends = part_has_two_ends(&puzzle->contraption, puzzle->chosen);
    if (has_two_ends && puzzle->grip == GRIP_CARRYING && puzzle->is_pointing) {
        puzzle->grip = GRIP_STRETCHING;
    } else if (spot->is_placed && !thing_exists(&stage->world, part->things.items[0])) {
        stage_notify(
            stage, "%s",
            has_two_ends
                ? part_joining(&puzzle->contraption, puzzle->chosen, spot, &stage->world).lack
                : "it must go on a body");
        puzzle->grip = GRIP_CARRYING;
        puzzle_point_at(stage, puzzle->point, true);
    } else {
        puzzle->chosen = spot->is_placed ? puzzle->chosen : NO_PART;
        commit(stage, puzzle->before_grip);
    }
}

/* A rope or the like is only chosen, since to carry it would lose its ends. */
void puzzle_press(Stage *stage)
{
    Puzzle *puzzle = stage->state;
    if (puzzle->grip != GRIP_NONE) {
        puzzle_put_down(stage);
        return;
    }
    if (puzzle->is_running) {
        puzzle_show_setup(stage);
    }
    const int32_t part = puzzle->chosen = puzzle_part_at(stage);
    if (part != NO_PART && !part_has_two_ends(&puzzle->contraption, part)) {
        grip(stage, part, vec_sub(puzzle->setup.spots[part].at, puzzle->point));
    }
}

static bool has_chosen(Stage *stage)
{
    const Puzzle *puzzle = stage->state;
    if (puzzle->chosen == NO_PART) {
        stage_notify(stage, "take a part first, or click one that you have placed");
    }
    return puzzle->chosen != NO_PART;
}

void puzzle_turn(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    if (has_chosen(stage)) {
        const Setup before = puzzle->setup;
        puzzle->setup.spots[puzzle->chosen].turn -= choice_sign(choice) * TURN_STEP;
        if (puzzle->grip == GRIP_NONE) {
            commit(stage, before);
        } else {
            puzzle_show_setup(stage);
        }
    }
}

void puzzle_put_back(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    if (has_chosen(stage)) {
        const Setup before = puzzle->grip != GRIP_NONE ? puzzle->before_grip : puzzle->setup;
        puzzle->setup.spots[puzzle->chosen].is_placed = false;
        puzzle->chosen = NO_PART;
        commit(stage, before);
    }
}

void puzzle_undo_or_redo(Stage *stage, int32_t choice)
{
    Puzzle *puzzle = stage->state;
    Setups *from = choice == 0 ? &puzzle->undo : &puzzle->redo;
    Setups *to = choice == 0 ? &puzzle->redo : &puzzle->undo;
    if (puzzle->grip != GRIP_NONE || puzzle->is_running) {
        puzzle_cancel(stage, 0);
    } else if (from->count == 0) {
        stage_notify(stage, "nothing to %s", choice == 0 ? "undo" : "redo");
    } else {
        *ARRAY_ADD(*to) = puzzle->setup;
        puzzle->setup = from->items[--from->count];
        puzzle->chosen = NO_PART;
        puzzle_show_setup(stage);
    }
}
