/* The keys that a world brings with it: those of its buttons and, in a level, of its motors. */
#ifndef KINETTY_SCENES_STAGE_WORLD_KEYS_H
#define KINETTY_SCENES_STAGE_WORLD_KEYS_H

#include "scenes/scene.h"

enum { MOST_LISTED_KEYS = 72, LONGEST_KEY_LABEL = 16, MOST_KEYS_OF_A_BINDING = 12 };

/* A table for showing, which holds its own texts. Its bindings have no `act`. */
typedef struct KeyList {
    KeyBinding bindings[MOST_LISTED_KEYS + 1];
    char keys[MOST_LISTED_KEYS][MOST_KEYS_OF_A_BINDING + 1];
    char labels[MOST_LISTED_KEYS][LONGEST_KEY_LABEL * 4 + 1];
    int32_t count;
} KeyList;

/* Returns the key of the button that this key presses, or 0. A letter that no button has may still
 * stand for an arrow. */
int32_t world_button_key(const World *world, int32_t key);

/* Lists all that the scene's keys now do: the world's first, and then what those leave of its own.
 */
void key_list_of_stage(const Stage *stage, KeyList *list);

#endif
