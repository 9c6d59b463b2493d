/* Keeps the contacts between discs and curves pointing the right way.
 *
 * Any other contact keeps its normal for a whole slice. On a curve that would be a path of straight
 * pieces, and a ball would lose speed at every corner. */
#ifndef KINETTY_CORE_SOLVER_CURVED_CONTACTS_H
#define KINETTY_CORE_SOLVER_CURVED_CONTACTS_H

#include "core/solver/contacts.h"

typedef struct CurvedContact {
    int32_t number; /* its lane, counted through all batches */
    int16_t part_a, part_b;
    Vec2 offset; /* b's centre from a's, at the start of the step */
} CurvedContact;

typedef ARRAY(CurvedContact) CurvedContacts;

/* Call it in each substep, before the contacts are solved. `were_applied` says that the bodies have
 * had the contacts' impulses already, along the old normals. */
void curved_contacts_follow(const CurvedContacts *curved, const Contacts *contacts,
                            const States *states, bool were_applied);

#endif
