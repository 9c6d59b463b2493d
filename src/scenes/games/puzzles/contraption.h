/* A puzzle's world, with its parts wherever the player has put them. That world is always made
 * afresh from the file's, in which they stand in their solution. So a part keeps its joints and its
 * wires, and to put it back needs no undoing. */
#ifndef KINETTY_SCENES_GAMES_PUZZLES_CONTRAPTION_H
#define KINETTY_SCENES_GAMES_PUZZLES_CONTRAPTION_H

#include "editor/contents.h"
#include "editor/joining.h"
#include "editor/tray.h"

/* Where one part is. Zeroed, it is in the tray. */
typedef struct Spot {
    bool is_placed;
    Vec2 at;     /* its centre; for a joint, where its gesture began */
    Vec2 to;     /* where that ended */
    float turn;  /* rad, from how it stands in the solution */
    float pixel; /* m: how exact the pointer was */
} Spot;

typedef struct Setup {
    Spot spots[MOST_PARTS];
    bool is_solution; /* in place of the spots */
} Setup;

typedef struct Contraption {
    World solution;
    Tray tray;
    Contents contents[MOST_PARTS];
} Contraption;

void contraption_init(Contraption *contraption, const World *solution);
void contraption_free(Contraption *contraption);

/* Makes `world` show the setup. A part that needs a body and finds none is left out. */
void contraption_assemble(const Contraption *contraption, const Setup *setup, World *world);

/* Returns NULL for a part that is no joint. */
const Joint *part_joint(const Contraption *contraption, int32_t part);
/* Tells whether a part is placed by a drag from one point to another, as a rope is. */
bool part_has_two_ends(const Contraption *contraption, int32_t part);
/* For a joint: the bodies that it would join in this world. */
Joining part_joining(const Contraption *contraption, int32_t part, const Spot *spot,
                     const World *world);
/* Returns where a part is in the solution. */
Spot part_solution(const Contraption *contraption, int32_t part);

#endif
