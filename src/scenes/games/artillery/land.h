/* The ground between the guns: a row of fixed columns, which shells dig into. */
#ifndef KINETTY_SCENES_GAMES_ARTILLERY_LAND_H
#define KINETTY_SCENES_GAMES_ARTILLERY_LAND_H

#include "draw/view.h"

enum { LAND_COLUMNS = 120 };

typedef struct Land {
    BodyId columns[LAND_COLUMNS];
} Land;

/* The hill's height and the places that are to be flat are shares of the world's size. */
void land_build(Land *land, World *world, float hill, const float *flats, int32_t flat_count);
float land_height(const Land *land, const World *world, float x);
/* The earth above the hole drops into it. */
void land_dig(const Land *land, World *world, Vec2 centre, float radius);
void land_draw(const Land *land, const View *view);
/* Posts, a beam and a roof, which stand by their own weight. */
void land_add_hut(const Land *land, World *world, float x, int32_t material);

#endif
