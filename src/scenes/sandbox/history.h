/* Undo for the sandbox. An edit is a list of things that were added or removed. */
#ifndef KINETTY_SCENES_SANDBOX_HISTORY_H
#define KINETTY_SCENES_SANDBOX_HISTORY_H

#include "core/world.h"

typedef enum ThingKind { THING_BODY, THING_EMITTER, THING_BURNER } ThingKind;

typedef struct Change {
    int32_t edit;
    bool added;
    ThingKind kind;
    union {
        Body body;
        Emitter emitter;
        Burner burner;
    };
} Change;

/* A thing is known by its `tag`, which it keeps when undo brings it back under another id. */
typedef struct History {
    ARRAY(Change) changes;
    int32_t edit, last_tag;
} History;

void history_begin_edit(History *history);
void history_free(History *history);

/* These change the world and note the change. */
void history_add(History *history, World *world, Change change);
void history_remove(History *history, World *world, ThingKind kind, int32_t index);

/* Takes back the last edit. Returns whether there was one. */
bool history_undo(History *history, World *world);

#endif
