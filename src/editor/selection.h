/* The selection, and picking things with the pointer. */
#ifndef KINETTY_EDITOR_SELECTION_H
#define KINETTY_EDITOR_SELECTION_H

#include "kinds/things.h"

typedef ARRAY(ThingId) Selection;

/* Returns the body within `range` of the point, or NO_BODY. It prefers a movable one to a fixed
 * one, and then the one that is drawn on top. */
BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than);
/* Finds the nearest joint or device within `range`, and returns whether there is one. */
bool pick_joint_or_device(const World *world, Vec2 point, float range, ThingId *found);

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
