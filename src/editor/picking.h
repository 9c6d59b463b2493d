/* Finds the things that lie under the pointer. */
#ifndef KINETTY_EDITOR_PICKING_H
#define KINETTY_EDITOR_PICKING_H

#include "kinds/things.h"

enum { DEEPEST_PILE = 12 };

/* The things that lie at one place, the likeliest first. */
typedef struct Pile {
    ThingId items[DEEPEST_PILE];
    int32_t count;
} Pile;

/* It adds none twice. */
void pile_add(Pile *pile, ThingId thing);
/* Returns -1 for a thing that is not in it. */
int32_t pile_index(const Pile *pile, ThingId thing);

/* A pin or a chip comes before the bodies, and a rope or the frame of an area after them. `pixel`
 * is in metres. */
Pile pick_things(const World *world, Vec2 point, float pixel);
/* Lists the bodies within `range` of the point. A movable one comes before a fixed one, and then
 * the one that is drawn on top. A ring is found in its hole too, after all else. */
Pile pick_bodies(const World *world, Vec2 point, float range);
/* Returns the first of those, or NO_BODY. */
BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than);
/* Finds the nearest joint or device within `range`, and returns whether there is one. */
bool pick_joint_or_device(const World *world, Vec2 point, float range, ThingId *found);

/* Finds the nearest rope, rod or the like, anywhere along it; or NULL. */
const Joint *pick_line(const World *world, Vec2 point, float range, bool only_ropes);

/* Such a joint as straight pieces, of which only a threaded rope has more than one. */
int32_t line_piece_count(const Joint *joint);
Capsule line_piece(const World *world, const Joint *joint, int32_t piece);

#endif
