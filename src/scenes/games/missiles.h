/* What slings and guns throw. Once one has burst, the rules of matter do the rest. */
#ifndef KINETTY_SCENES_GAMES_MISSILES_H
#define KINETTY_SCENES_GAMES_MISSILES_H

#include "core/world.h"
#include "kinds/goal.h"

uint32_t missile_color(Missile missile);
Body missile_body(const World *world, Missile missile, Vec2 position, Vec2 velocity);
/* Lets those that burn trail flame, and the rest a line of dots. */
void missile_trail(World *world, BodyId id);
/* A pot spills, and a bomb is lit. `away` points out of what it has hit. */
void missile_strike(World *world, BodyId id, Vec2 away);

#endif
