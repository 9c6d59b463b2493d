/* The materials that every world starts with. Scenes may name them; the rules never do. */
#ifndef KINETTY_CORE_MATTER_TABLE_H
#define KINETTY_CORE_MATTER_TABLE_H

#include "core/material.h"

typedef enum BuiltInMaterial {
    MATERIAL_NONE,
    MATERIAL_WATER,
    MATERIAL_ICE,
    MATERIAL_SNOW,
    MATERIAL_STEAM,
    MATERIAL_OIL,
    MATERIAL_HONEY,
    MATERIAL_ACID,
    MATERIAL_WOOD,
    MATERIAL_PAPER,
    MATERIAL_HEMP,
    MATERIAL_CORK,
    MATERIAL_COAL,
    MATERIAL_ASH,
    MATERIAL_SMOKE,
    MATERIAL_WAX,
    MATERIAL_MOLTEN_WAX,
    MATERIAL_STONE,
    MATERIAL_LAVA,
    MATERIAL_SAND,
    MATERIAL_GLASS,
    MATERIAL_MOLTEN_GLASS,
    MATERIAL_IRON,
    MATERIAL_MOLTEN_IRON,
    MATERIAL_RUBBER,
    MATERIAL_BALLOON,
    MATERIAL_GUNPOWDER,
    MATERIAL_DYNAMITE,
    BUILT_IN_MATERIALS
} BuiltInMaterial;

extern const Material built_in_materials[BUILT_IN_MATERIALS];

/* Ignores letter case. NO_MATERIAL if there is none. */
int32_t materials_find(const Materials *materials, const char *name);

/* Adds a row, unless there is one of that name. Returns its number. */
int32_t materials_share(Materials *materials, const Material *material);

static inline Material *materials_edit(Materials *materials, int32_t row)
{
    return &materials->items[row];
}

#endif
