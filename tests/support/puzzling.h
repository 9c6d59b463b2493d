/* Plays a puzzle with the mouse, as a person would who knew the solution. */
#ifndef KINETTY_TESTS_SUPPORT_PUZZLING_H
#define KINETTY_TESTS_SUPPORT_PUZZLING_H

#include "scenes/games/puzzles/puzzle.h"

/* How one part is placed otherwise than in the solution. */
typedef struct Slip {
    int32_t part;          /* or NO_PART */
    int32_t columns, rows; /* by which it is off */
    bool is_of_second_end; /* of a rope or the like */
    bool is_left_out;
} Slip;

#define NO_SLIP ((Slip){.part = NO_PART})

/* Every part must be in the tray. */
void place_solution(Stage *stage, Slip slip);
/* Runs it until the round ends, and returns whether it was won. */
bool run_puzzle(Stage *stage);

#endif
