/* Turns the constraints in the batches into equations for the direct solver. An equation's impulse
 * is in addition to the one that its constraint has applied in this substep. */
#ifndef KINETTY_CORE_SOLVER_EQUATIONS_H
#define KINETTY_CORE_SOLVER_EQUATIONS_H

#include "core/solver/contacts.h"
#include "core/solver/direct.h"
#include "core/solver/joint_batches.h"

typedef struct Situation {
    const States *states;
    float h;
    float gravity; /* of the natural units */
} Situation;

/* Each of these appends to the system's equations. */

/* Two for a pin, and one for a row. */
void equations_add_joint(System *system, const JointBatches *batches, Packed packed,
                         const Situation *now);
/* The same for the instant of a bounce, and for changes of motion. A limit that is not reached
 * takes no part in that. */
void equations_add_joint_at_impact(System *system, const JointBatches *batches, Packed packed,
                                   const Situation *now);
/* Up to three that steady a joint under the tension that its equations have found. */
void equations_add_damping(System *system, const JointBatches *batches, Packed packed, Vec2 impulse,
                           const Situation *now);
/* One for friction, and then one for each point. `number` is the lane, through all batches. */
void equations_add_contact(System *system, const Contacts *contacts, int32_t number,
                           const Situation *now);

/* Sets the bounds of a contact's friction from the impulses of its points, which follow it in the
 * list. Returns whether the friction that was found no longer fits them. */
bool equations_bound_friction(Equation *friction, int32_t point_count, const Contacts *contacts,
                              int32_t number);

#endif
