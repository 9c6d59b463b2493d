/* Solves the contacts that bear a load, a batch at a time. */
#ifndef KINETTY_CORE_SOLVER_CONTACT_SOLVER_H
#define KINETTY_CORE_SOLVER_CONTACT_SOLVER_H

#include "core/solver/contacts.h"

typedef struct Pushing {
    float per_h;         /* 1 / the substep */
    float limit;         /* m/s: the fastest that an overlap is undone */
    bool may_repeat_all; /* false in a world of several bands */
} Pushing;

/* Applies the impulses that the contacts ended the last step with. */
DECLARE_WIDE(warm_start_contacts, const Contacts *contacts, const States *states);
/* Before the bodies move: stops their approach, undoes overlap, and rubs. */
DECLARE_WIDE(solve_contacts, Contacts *contacts, const States *states, Pushing pushing);
/* After they have moved: takes back the speed that only served to undo overlap. */
DECLARE_WIDE(relax_contacts, Contacts *contacts, const States *states, Pushing pushing);

#endif
