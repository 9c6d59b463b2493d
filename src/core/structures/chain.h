/* A rope that has mass and collides: a row of thin boxes, hinged end to end. */
#ifndef KINETTY_CORE_STRUCTURES_CHAIN_H
#define KINETTY_CORE_STRUCTURES_CHAIN_H

#include "core/world.h"

/* Adds it in place of `rope`, whose ends, length, thickness, colour and strength it takes. With a
 * `mass` of 0 its links get theirs by area. */
void chain_add(World *world, const Joint *rope, int32_t links, float mass);

#endif
