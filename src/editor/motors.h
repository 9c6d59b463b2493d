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

/* It goes to a target, and back when its key is let go, as a flipper or a piston does. */
static inline bool motor_springs_back(const Joint *joint)
{
    return !isnan(joint->motor.target);
}

void motor_reverse(World *world, JointId id);
void motor_toggle_springing(World *world, JointId id);
/* It then does what those keys suggest: Up or a flipper's key lifts an arm, Right sends a slider to
 * the right, and a pair of keys leaves it where it is let go. */
void motor_give_control(World *world, JointId id, Control control);

#endif
