/* The liquid and the gas that a selection holds. They go where it goes. */
#ifndef KINETTY_EDITOR_CONTENTS_H
#define KINETTY_EDITOR_CONTENTS_H

#include "editor/selection.h"

/* It is good until the world is stepped. */
typedef struct Contents {
    ARRAY(int32_t) drops, molecules; /* their indices */
} Contents;

/* Lists what has a selected body to its left, to its right and below it. */
Contents contents_of(const World *world, const Selection *selection);
Contents contents_of_world(const World *world);
void contents_free(Contents *contents);

void contents_move(World *world, const Contents *contents, const Movement *movement);
/* They only lose their mass, so that other lists stay good. Call contents_tidy afterwards. */
void contents_remove(World *world, const Contents *contents);
void contents_tidy(World *world);
/* Adds copies from another world, whose drops may be of another size. */
void contents_paste(World *world, const World *from, const Contents *contents, Vec2 shift);

#endif
