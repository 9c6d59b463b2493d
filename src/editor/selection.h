/* The selection, and picking things with the pointer. */
#ifndef KINETTY_EDITOR_SELECTION_H
#define KINETTY_EDITOR_SELECTION_H

#include "kinds/things.h"

typedef ARRAY(ThingId) Selection;

/* Returns the body within `range` of the point, or NO_BODY. It prefers a movable one to a fixed
 * one, and then the one that is drawn on top. A ring is found in its hole too, if nothing else is.
 */
BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than);
/* Finds the nearest joint or device within `range`, and returns whether there is one. */
bool pick_joint_or_device(const World *world, Vec2 point, float range, ThingId *found);

/* Finds the nearest rope, rod or the like, anywhere along it; or NULL. */
const Joint *pick_line(const World *world, Vec2 point, float range, bool only_ropes);

/* Such a joint as straight pieces, of which only a threaded rope has more than one. */
int32_t line_piece_count(const Joint *joint);
Capsule line_piece(const World *world, const Joint *joint, int32_t piece);

void selection_set(Selection *selection, ThingId thing);
bool selection_has(const Selection *selection, ThingId thing);
/* Selects the things in an area, except joints, which go with their bodies. */
void selection_of_area(const World *world, Bounds area, Selection *selection);
/* Removes the things that no longer exist. */
void selection_prune(const World *world, Selection *selection);
Vec2 selection_centre(const World *world, const Selection *selection);
/* Returns the body if just one body is selected, and otherwise NO_BODY. */
BodyId selection_body(const Selection *selection);

#endif
