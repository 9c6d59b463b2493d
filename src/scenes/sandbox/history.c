#include "scenes/sandbox/history.h"

#include <string.h>

enum { MOST_CHANGES = 200000 }; /* beyond this, the older half is forgotten */

void history_begin_edit(History *history)
{
    history->edit++;
}

void history_free(History *history)
{
    ARRAY_FREE(history->changes);
}

static void note(History *history, Change change)
{
    if (history->changes.count == MOST_CHANGES) {
        history->changes.count = MOST_CHANGES / 2;
        memcpy(history->changes.items, history->changes.items + MOST_CHANGES / 2,
               sizeof(Change) * (MOST_CHANGES / 2));
    }
    change.edit = history->edit;
    *ARRAY_ADD(history->changes) = change;
}

static int32_t *tag_of(Change *change)
{
    if (change->kind == THING_BURNER) {
        return &change->burner.tag;
    }
    return change->kind == THING_BODY ? &change->body.tag : &change->emitter.ball.tag;
}

static void put_in(World *world, const Change *change)
{
    if (change->kind == THING_BODY) {
        world_add(world, &change->body);
    } else if (change->kind == THING_EMITTER) {
        *ARRAY_ADD(world->emitters) = change->emitter;
    } else {
        *ARRAY_ADD(world->burners) = change->burner;
    }
}

static Change take_out(World *world, ThingKind kind, int32_t index)
{
    Change change = {.kind = kind};
    if (kind == THING_BODY) {
        change.body = *world_body(world, index);
        world_remove(world, index);
    } else if (kind == THING_EMITTER) {
        change.emitter = world->emitters.items[index];
        world->emitters.items[index] = world->emitters.items[--world->emitters.count];
    } else {
        change.burner = world->burners.items[index];
        world->burners.items[index] = world->burners.items[--world->burners.count];
    }
    return change;
}

void history_add(History *history, World *world, Change change)
{
    change.added = true;
    *tag_of(&change) = ++history->last_tag;
    put_in(world, &change);
    note(history, change);
}

void history_remove(History *history, World *world, ThingKind kind, int32_t index)
{
    note(history, take_out(world, kind, index));
}

/* Tags only grow, so all that the last edit added has a tag of at least its first. An emitter's
 * balls inherit its tag, and go with it. */
static void take_out_from(World *world, int32_t first_tag)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (world_body(world, id)->tag >= first_tag) {
            world_remove(world, id);
        }
    }
    for (int32_t i = world->emitters.count - 1; i >= 0; i--) {
        if (world->emitters.items[i].ball.tag >= first_tag) {
            take_out(world, THING_EMITTER, i);
        }
    }
    for (int32_t i = world->burners.count - 1; i >= 0; i--) {
        if (world->burners.items[i].tag >= first_tag) {
            take_out(world, THING_BURNER, i);
        }
    }
}

bool history_undo(History *history, World *world)
{
    if (history->changes.count == 0) {
        return false;
    }
    const int32_t edit = history->changes.items[history->changes.count - 1].edit;
    int32_t first_tag = INT32_MAX;
    while (history->changes.count > 0 &&
           history->changes.items[history->changes.count - 1].edit == edit) {
        Change *change = &history->changes.items[--history->changes.count];
        if (change->added) {
            first_tag = *tag_of(change);
        } else {
            put_in(world, change);
        }
    }
    take_out_from(world, first_tag);
    return true;
}
