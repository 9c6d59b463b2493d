/* Which way a motor or a thruster goes, and by which keys. */
#ifndef KINETTY_EDITOR_MOTORS_H
#define KINETTY_EDITOR_MOTORS_H

#include "editor/selection.h"

/* Returns the Control that runs it, or -1 for a thing that has no power of its own. */
int32_t motor_control(const World *world, ThingId thing);
/* Returns a sign such as "←↺ →↻": each key, and then the way that it makes body a go. */
Message motor_sign(const World *world, const Joint *joint);
/* Returns the same in words. */
Message motor_words(const World *world, const Joint *joint);
/* Makes it go the other way. */
void motor_reverse(World *world, ThingId thing);

#endif
