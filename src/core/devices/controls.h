/* Finds out which of the user's controls a world answers to. */
#ifndef KINETTY_CORE_DEVICES_CONTROLS_H
#define KINETTY_CORE_DEVICES_CONTROLS_H

#include "core/world.h"

/* Whether it runs a motor or a thruster. */
bool world_has_control(const World *world, Control control);

#endif
