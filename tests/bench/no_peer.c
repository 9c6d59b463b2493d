/* Linked instead of peer.c where Chipmunk is not installed. */
#include "bench/peer.h"

Peer *peer_create(const World *world, bool hashed)
{
    return NULL;
}

void peer_step(Peer *peer)
{
}

void peer_finish(Peer *peer, World *world)
{
}
