/* The pool table. Ball number n is body n, the cue ball being 0. */
#ifndef KINETTY_SCENES_GAMES_BILLIARDS_TABLE_H
#define KINETTY_SCENES_GAMES_BILLIARDS_TABLE_H

#include "core/queries.h"
#include "draw/view.h"

/* Lengths in metres. The balls are large for the table, so that their numbers fit on them. */
#define TABLE_LENGTH 40.0F
#define TABLE_WIDTH 20.0F
#define RAIL 2.0F
#define BALL_RADIUS 0.9F
#define CLOTH_FRICTION 2.6F /* m/s^2 */
#define CLOTH_SLIDE 13.0F   /* m/s^2 */
#define CLOTH_DRAG 0.2F     /* 1/s */
#define HEAD_SPOT vec(RAIL + 0.25F * TABLE_LENGTH, RAIL + TABLE_WIDTH / 2)
#define FOOT_SPOT vec(RAIL + 0.68F * TABLE_LENGTH, RAIL + TABLE_WIDTH / 2)

enum { CUE_BALL = 0, EIGHT_BALL = 8, POOL_BALLS = 16, POCKETS = 6 };
enum { TAG_CUSHION = 1, TAG_POCKET };

void table_build(World *world);
/* Gives the balls their full bounce, once the rack has come apart. */
void table_end_break(World *world);
/* The middle of a pocket's mouth, which is what a player aims at. */
Vec2 table_pocket_mouth(int32_t pocket);

/* `tip` is where the cue meets the ball, from -1 to 1: right of the middle, and above it. */
void table_strike(World *world, Vec2 velocity, Vec2 tip);
/* A ball that only spins on the spot counts as at rest. */
bool table_is_at_rest(const World *world);

/* A pocketed ball waits off the table, fixed. */
bool table_has(const World *world, BodyId ball);
void table_pocket(World *world, BodyId ball);
/* Puts the ball on the free place nearest to this one, along the table. */
void table_spot(World *world, BodyId ball, Vec2 place);
bool table_is_free(const World *world, BodyId ball, Vec2 place);

/* Finds the object ball that this one would meet first. A miss ends at the edge of the table. */
RayHit table_roll(const World *world, BodyId ball, Vec2 direction);

void table_draw(const View *view);
void table_draw_balls(const View *view);

#endif
