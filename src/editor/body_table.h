/* A table that gives a body for each of a world's bodies, by its number. */
#ifndef KINETTY_EDITOR_BODY_TABLE_H
#define KINETTY_EDITOR_BODY_TABLE_H

#include "core/world.h"

/* It is filled with NO_BODY. The caller frees it. */
static inline BodyId *table_of_bodies(const World *world)
{
    BodyId *ids = memory_zeroed((size_t)world->bodies.count + 1, sizeof *ids);
    for (int32_t number = 0; number < world->bodies.count; number++) {
        ids[number] = NO_BODY;
    }
    return ids;
}

static inline BodyId look_up(const BodyId *table, BodyId id)
{
    return id != NO_BODY ? table[body_number(id)] : NO_BODY;
}

#endif
