/* Lists of whole worlds, within a bound on their memory: for undo, redo and stepping back. */
#ifndef KINETTY_EDITOR_SNAPSHOTS_H
#define KINETTY_EDITOR_SNAPSHOTS_H

#include "core/world.h"

enum { SNAPSHOT_BYTES = 64 << 20, MOST_SNAPSHOTS = 1000 }; /* of one list */

typedef struct Snapshot {
    World world;
    World *build; /* the build to restore with a run, or NULL */
    void *extra;  /* the caller's data, which is freed with it; or NULL */
    size_t bytes;
} Snapshot;

/* The oldest is first. A zeroed list is empty. */
typedef struct Snapshots {
    ARRAY(Snapshot);
    size_t bytes;
} Snapshots;

/* The list then owns the snapshot's memory. It drops the oldest ones to stay within its limits, but
 * never the new one. */
void snapshots_push(Snapshots *list, Snapshot snapshot);
/* Hands the newest over to the caller. */
Snapshot snapshots_pop(Snapshots *list);
void snapshots_forget_oldest(Snapshots *list);
void snapshots_forget_newest(Snapshots *list);
void snapshots_free(Snapshots *list);
void snapshot_free(Snapshot *snapshot);

static inline World copy_of_world(const World *world)
{
    World copy = {0};
    world_copy(&copy, world);
    return copy;
}

#endif
