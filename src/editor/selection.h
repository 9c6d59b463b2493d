/* Things that are picked, and what can be done to all of them at once. */
#ifndef KINETTY_EDITOR_SELECTION_H
#define KINETTY_EDITOR_SELECTION_H

#include "format/things.h"

typedef ARRAY(Ref) Selection;

/* See twins.h. */
int32_t *thing_tag(const World *world, Ref ref);

/* The uppermost there, and a loose one before a fixed one; or NO_BODY. */
BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than);
/* The nearest thing that is no body. */
bool pick_fitting(const World *world, Vec2 point, float range, Ref *found);

void selection_set(Selection *selection, Ref ref);
bool selection_has(const Selection *selection, Ref ref);
void selection_of_all(const World *world, Selection *selection);
/* All but joints, which go with their bodies. */
void selection_of_area(const World *world, Bounds area, Selection *selection);
/* Drops what is no longer there. */
void selection_tidy(const World *world, Selection *selection);
Vec2 selection_centre(const World *world, const Selection *selection);
/* Its one body, or NO_BODY. */
BodyId selection_body(const Selection *selection);

/* About the selection's centre. */
typedef struct Movement {
    Vec2 way;
    float turn, scale;
} Movement;

/* False, and nothing moves, if something would get too small or too large. */
bool selection_move(World *world, const Selection *selection, Movement movement);
void selection_delete(World *world, Selection *selection);
/* Adds copies of another world's things, with the joints that they have among them and to the
 * world, and selects those. */
void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre);

#endif
