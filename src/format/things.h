/* Any one thing of a world, and the section that would make it again as it now is. */
#ifndef KINETTY_FORMAT_THINGS_H
#define KINETTY_FORMAT_THINGS_H

#include "format/scene_items.h"

typedef enum Family {
    FAMILY_BODY,
    FAMILY_JOINT,
    FAMILY_EMITTER,
    FAMILY_BURNER,
    FAMILY_DRAIN,
    FAMILY_NOTE,
    FAMILIES
} Family;

typedef struct Ref {
    Family family;
    int32_t index; /* in the family's array; of a body, its id */
} Ref;

/* Of the family's array, which for bodies has gaps. */
int32_t family_size(const World *world, Family family);
bool thing_exists(const World *world, Ref ref);
int32_t *thing_name(const World *world, Ref ref);
bool name_is_taken(const World *world, const char *name);
/* Where it is picked: a joint, by its pin or its middle. NaN for a plot. */
Vec2 thing_place(const World *world, Ref ref);
/* Later ones of its family move down, unless it is a body or a joint. */
void thing_remove(World *world, Ref ref);

/* Its texts are good until the world stores a name, but for a polygon's points: the caller frees
 * those with item_free. A joint's has no names for its bodies. */
Item item_of_thing(const World *world, Ref ref);
void item_free(Item *item);
/* The same but for the points, which take long to write out. */
Item item_without_points(const World *world, Ref ref);
/* What a section of this kind and material need not say. */
Item item_defaults_for(const World *world, const Item *item);

/* Changes one key, as if a file had said so. */
bool thing_set(World *world, Ref ref, const Field *key, const char *value, Message *error);

#endif
