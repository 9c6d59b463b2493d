/* Small things that several games need. */
#ifndef KINETTY_SCENES_GAMES_ARCADE_H
#define KINETTY_SCENES_GAMES_ARCADE_H

#include "scenes/stage/stage.h"

/* What every game's Scene has in common. */
#define ARCADE_GAME .keeps_shape = true, .min_columns = 50, .min_rows = 16

/* The other body in a collision with this one, or NO_BODY if it took no part. */
BodyId arcade_other(const Collision *collision, BodyId id);
/* 0 for the bounds. */
int32_t arcade_tag(const World *world, BodyId id);

/* Makes the fire grid suit small, short flames that push nothing about. */
void arcade_calm_fire(World *world);
/* Gives a body a material that flame barely warms. It keeps its mass, surface and colour. */
void arcade_make_fireproof(World *world, Body *body);
/* Makes a fireball with smoke. It pushes nothing: the game decides what is harmed. */
void arcade_explode(World *world, Vec2 position, float radius);
/* A box bursts into crumbs of its colour, and is removed. */
void arcade_shatter(World *world, BodyId id);

/* For autoplay: holds Left or Right, or neither while `error` is within the tolerance. */
void arcade_steer(Stage *stage, float error, float tolerance);
/* The one of two keys that brings a value a `step` nearer its goal, or 0 if it is there. */
int32_t arcade_key_towards(float error, float step, const char keys[2]);
/* The first that is not 0; there must be one. */
int32_t arcade_first_key(const int32_t *keys);

/* Fills the pixel column at x from the ground up, with the first colour on top. */
void arcade_draw_ground(const View *view, int32_t x, float height, const Rgb colors[3]);

#endif
