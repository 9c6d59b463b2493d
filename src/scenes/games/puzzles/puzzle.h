/* A puzzle: a half-built contraption, a tray of parts, and a goal. */
#ifndef KINETTY_SCENES_GAMES_PUZZLES_PUZZLE_H
#define KINETTY_SCENES_GAMES_PUZZLES_PUZZLE_H

#include "draw/button_bar.h"
#include "scenes/games/levels/referee.h"
#include "scenes/games/puzzles/contraption.h"
#include "scenes/stage/stage.h"

enum { NO_PART = -1 };
enum { PUZZLE_BAR_ROWS = 3 }; /* the tray, the goal, and what to do next */

/* What the pointer is doing with the chosen part. */
typedef enum Grip {
    GRIP_NONE,
    GRIP_CARRYING,   /* it follows the pointer, until that puts it down */
    GRIP_STRETCHING, /* its first end is down, and its second follows the pointer */
} Grip;

typedef ARRAY(Setup) Setups;

typedef struct Puzzle {
    Contraption contraption;
    Setup setup;
    Setups undo, redo;
    Referee referee;
    bool is_running;
    int32_t failed_runs, hints;

    int32_t chosen; /* a part, or NO_PART */
    Grip grip;
    Setup before_grip;
    Vec2 point, offset;    /* the pointer, and the way from it to the centre of what it carries */
    bool is_pointing;      /* the pointer is over the world */
    bool has_cursor;       /* the keys have moved it, so it must be shown */
    bool drops_on_release; /* the part is being dragged, and was not just clicked in the tray */
} Puzzle;

/* In setup.c: the changes that the player can make. Each ends a run first. */
void puzzle_show_setup(Stage *stage);
void puzzle_take(Stage *stage, int32_t part);
/* Moves the pointer, and with it what it holds. */
void puzzle_point_at(Stage *stage, Vec2 point, bool is_over_world);
void puzzle_press(Stage *stage);
void puzzle_put_down(Stage *stage);
/* Returns the placed part under the pointer, or NO_PART. */
int32_t puzzle_part_at(const Stage *stage);
/* These are a KeyBinding's `act`. */
void puzzle_cancel(Stage *stage, int32_t choice);
void puzzle_turn(Stage *stage, int32_t choice);
void puzzle_put_back(Stage *stage, int32_t choice);
void puzzle_undo_or_redo(Stage *stage, int32_t choice);

/* In puzzle_view.c. A button's `choice` is the key that it stands for. For a button that takes a
 * part, it is `-1 - part`. */
void puzzle_lay_out_bar(const Stage *stage, ButtonBar *bar);
/* Parts whose names differ only in their numbers share a place in the tray. This returns the part
 * that is taken from that place, or NO_PART if there is no such place. */
int32_t puzzle_part_in_tray(const Puzzle *puzzle, int32_t place);
Area puzzle_area(Area screen);
void puzzle_draw_under(const Stage *stage, const View *view);
void puzzle_draw(const Stage *stage, const View *view);

#endif
