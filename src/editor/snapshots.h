/* Lists of whole worlds, within a bound on their memory: for undo, redo and stepping back. */
#ifndef KINETTY_EDITOR_SNAPSHOTS_H
#define KINETTY_EDITOR_SNAPSHOTS_H

#include "core/world.h"

enum { SNAPSHOT_BYTES = 64 << 20, MOST_SNAPSHOTS = 1000 }; /* of one list */

typedef struct Snapshot {
    World world;
    void *extra; /* the keeper's own, or NULL; it is freed with the snapshot */
    size_t bytes;
} Snapshot;

/* The oldest is first. Ready when zeroed. */
typedef struct Snapshots {
    ARRAY(Snapshot);
    size_t bytes;
} Snapshots;

/* Forgets the oldest to stay within the bounds, but never the new one. */
Snapshot *snapshots_push(Snapshots *list, const World *world);
void snapshots_forget_oldest(Snapshots *list);
void snapshots_forget_newest(Snapshots *list);
void snapshots_free(Snapshots *list);

/* Takes the newest of `from` for the world, and leaves the world as it was on `to`. */
bool snapshots_swap(Snapshots *from, Snapshots *to, World *world);

#endif
