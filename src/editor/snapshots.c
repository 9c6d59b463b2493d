#include "editor/snapshots.h"

static void forget(Snapshots *list, Snapshot *snapshot)
{
    list->bytes -= snapshot->bytes;
    list->count--;
    world_free(&snapshot->world);
    free(snapshot->extra);
}

void snapshots_forget_oldest(Snapshots *list)
{
    forget(list, &list->items[0]);
    memmove(list->items, list->items + 1, sizeof(Snapshot) * (size_t)list->count);
}

void snapshots_forget_newest(Snapshots *list)
{
    forget(list, &list->items[list->count - 1]);
}

Snapshot *snapshots_push(Snapshots *list, const World *world)
{
    const size_t bytes = world_bytes(world);
    while (list->count > 0 &&
           (list->bytes + bytes > SNAPSHOT_BYTES || list->count >= MOST_SNAPSHOTS)) {
        snapshots_forget_oldest(list);
    }
    Snapshot *snapshot = ARRAY_ADD(*list);
    *snapshot = (Snapshot){.bytes = bytes};
    world_copy(&snapshot->world, world);
    list->bytes += bytes;
    return snapshot;
}

void snapshots_free(Snapshots *list)
{
    while (list->count > 0) {
        snapshots_forget_newest(list);
    }
    ARRAY_FREE(*list);
}

bool snapshots_swap(Snapshots *from, Snapshots *to, World *world)
{
    if (from->count == 0) {
        return false;
    }
    snapshots_push(to, world);
    world_copy(world, &from->items[from->count - 1].world);
    snapshots_forget_newest(from);
    return true;
}
