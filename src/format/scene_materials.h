/* From a material's section to a row of the table, and back; and materials by name. */
#ifndef KINETTY_FORMAT_SCENE_MATERIALS_H
#define KINETTY_FORMAT_SCENE_MATERIALS_H

#include "format/sections.h"

/* Before anything is made of them. On failure, `*line` is the section's at fault. */
bool items_add_materials(World *world, const Item *items, int32_t count, int32_t *line,
                         Message *error);
/* The section that gives this row again; and, in `defaults`, what it need not say. */
Item item_of_material(const World *world, int32_t row, Item *defaults);

/* For the editor: whether there can be a new one of this name; and a change to one key of a row. */
bool check_new_material(const World *world, const char *name, Message *error);
bool material_set(World *world, int32_t row, const Field *key, const char *value, Message *error);

typedef enum Use { USE_FOR_BODY, USE_FOR_DROPS, USE_FOR_ANY } Use;
bool material_suits(const World *world, int32_t row, Use use, Message *error);
/* With NULL for a name, it is none, or for drops water. */
bool material_named(const World *world, const char *name, Use use, int32_t *row, Message *error);

#endif
