/* Turns the sections of a scene file into things in a world. */
#ifndef KINETTY_FILES_SCENE_ITEMS_H
#define KINETTY_FILES_SCENE_ITEMS_H

#include "files/sections.h"

/* The world's settings must be final, since defaults depend on its size. */
bool item_add(World *world, Item item, Message *error);

#endif
