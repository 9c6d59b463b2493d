/* Chipmunk, the engine that the benchmark compares with. */
#ifndef KINETTY_TESTS_BENCH_PEER_H
#define KINETTY_TESTS_BENCH_PEER_H

#include "core/world.h"

typedef struct Peer Peer;

/* A copy of the world's bodies and bounds. `hashed` picks the spatial hash over the tree.
 * NULL where Chipmunk is not installed. */
Peer *peer_create(const World *world, bool hashed);
void peer_step(Peer *peer);
/* Writes the bodies back into the world, to be judged there, and frees the peer. */
void peer_finish(Peer *peer, World *world);

#endif
