/* The contact solver: non-penetration and Coulomb friction, a batch at a time. */
#ifndef KINETTY_CORE_SOLVER_CONTACT_SOLVER_H
#define KINETTY_CORE_SOLVER_CONTACT_SOLVER_H

#include "core/solver/contacts.h"

/* The share of an overlap at one point that a substep pushes out; see contact_solver.c. */
#define POINT_BIAS 0.0707F

typedef struct ContactSettings {
    float inverse_h;     /* 1 / the substep */
    float push_speed;    /* m/s: the fastest that an overlap is pushed out */
    int32_t batch_count; /* in the whole world */
} ContactSettings;

/* Applies the impulses that the contacts ended the last step with. */
DECLARE_WIDE(warm_start_contacts, const Contacts *contacts, const States *states);
/* Runs before the bodies move: stops their approach, pushes overlaps out, and applies friction. */
DECLARE_WIDE(solve_contacts, Contacts *contacts, const States *states, ContactSettings pushing);
/* Runs after they have moved: solves again without the bias, to remove the speed that it added. */
DECLARE_WIDE(relax_contacts, Contacts *contacts, const States *states, ContactSettings pushing);

#endif
