/* The rules of eight-ball, and a player who knows them. Sets of balls have a bit for each. */
#ifndef KINETTY_SCENES_GAMES_BILLIARDS_EIGHT_BALL_H
#define KINETTY_SCENES_GAMES_BILLIARDS_EIGHT_BALL_H

#include "scenes/games/billiards/table.h"

enum { SOLIDS = 0x00fe, THE_EIGHT = 0x0100, STRIPES = 0xfe00 };

typedef struct Shot {
    uint32_t on_table; /* before it */
    uint32_t group;    /* the player's: SOLIDS, STRIPES, or 0 while the table is open */
    bool is_break;
    BodyId first_hit; /* or NO_BODY */
    bool cushion_after_hit;
    uint32_t pocketed;
} Shot;

typedef struct Ruling {
    const char *foul; /* or NULL */
    uint32_t group;   /* the player's, from now on */
    bool plays_on, respots_eight, wins, loses;
} Ruling;

/* The balls that may be hit first. */
uint32_t eight_ball_targets(uint32_t on_table, uint32_t group);
/* Notes a collision in the shot, and pockets or slows the ball. */
void eight_ball_watch(World *world, Shot *shot, const Collision *hit);
Ruling eight_ball_judge(const Shot *shot);

typedef struct Stroke {
    float angle, speed; /* rad, m/s */
} Stroke;

/* The easiest pot; else a plain hit that avoids a foul. */
Stroke eight_ball_plan(const World *world, uint32_t targets);

/* Plays the stroke on a copy of the table. */
Ruling eight_ball_rehearse(const World *world, Shot shot, Stroke stroke);

#endif
