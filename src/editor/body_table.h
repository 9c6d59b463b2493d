/* A table that gives a body for each of a world's bodies, by its number. */
#ifndef KINETTY_EDITOR_BODY_TABLE_H
#define KINETTY_EDITOR_BODY_TABLE_H

#include "editor/selection.h"

/* It is filled with NO_BODY. The caller frees it. */
static inline BodyId *table_of_bodies(const World *world)
{
    BodyId *ids = memory_zeroed((size_t)world->bodies.count + 1, sizeof *ids);
    for (int32_t number = 0; number < world->bodies.count; number++) {
        ids[number] = NO_BODY;
    }
    return ids;
}

/* It gives each selected body itself. */
static inline BodyId *table_of_selected(const World *world, const Selection *selection)
{
    BodyId *ids = table_of_bodies(world);
    for (int32_t i = 0; i < selection->count; i++) {
        if (selection->items[i].store == &body_store) {
            ids[body_number(selection->items[i].id)] = selection->items[i].id;
        }
    }
    return ids;
}

static inline BodyId look_up(const BodyId *table, BodyId id)
{
    return id != NO_BODY ? table[body_number(id)] : NO_BODY;
}

#endif
