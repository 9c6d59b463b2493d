#include "editor/snapshots.h"

void snapshot_free(Snapshot *snapshot)
{
    world_free(&snapshot->world);
    if (snapshot->build != NULL) {
        world_free(snapshot->build);
    }
    free(snapshot->build);
    free(snapshot->extra);
}

Snapshot snapshots_pop(Snapshots *list)
{
    list->bytes -= list->items[--list->count].bytes;
    return list->items[list->count];
}

void snapshots_forget_oldest(Snapshots *list)
{
    list->bytes -= list->items[0].bytes;
    snapshot_free(&list->items[0]);
    memmove(list->items, list->items + 1, sizeof(Snapshot) * (size_t)--list->count);
}

void snapshots_forget_newest(Snapshots *list)
{
    Snapshot newest = snapshots_pop(list);
    snapshot_free(&newest);
}

void snapshots_push(Snapshots *list, Snapshot snapshot)
{
    snapshot.bytes =
        world_bytes(&snapshot.world) + (snapshot.build != NULL ? world_bytes(snapshot.build) : 0);
    while (list->count > 0 &&
           (list->bytes + snapshot.bytes > SNAPSHOT_BYTES || list->count >= MOST_SNAPSHOTS)) {
        snapshots_forget_oldest(list);
    }
    *ARRAY_ADD(*list) = snapshot;
    list->bytes += snapshot.bytes;
}

void snapshots_free(Snapshots *list)
{
    while (list->count > 0) {
        snapshots_forget_newest(list);
    }
    ARRAY_FREE(*list);
}
