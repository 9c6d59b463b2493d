/* A material of a file: a new row of the world's table, or changes to a built-in one. */
#ifndef KINETTY_KINDS_MATERIAL_H
#define KINETTY_KINDS_MATERIAL_H

#include "kinds/kind.h"

extern const Kind material_kind;
/* Its ids are the rows. */
extern const ThingStore material_store;

/* Whether the world can have a new one of this name. */
bool check_new_material(const World *world, const char *name, Message *error);

#endif
