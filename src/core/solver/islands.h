/* Sleep. Bodies that touch or are joined form an island, which sleeps once all of them have been
 * still for a while, and wakes as one when anything comes near it. */
#ifndef KINETTY_CORE_SOLVER_ISLANDS_H
#define KINETTY_CORE_SOLVER_ISLANDS_H

#include "core/broad/pairs.h"
#include "core/joints/joint.h"
#include "core/solver/contact_cache.h"

typedef struct Islands {
    ARRAY(int32_t) parents; /* by index */
    ARRAY(bool) marks;
} Islands;

/* Wakes all that the bodies' disturbances concern, and clears these. */
void islands_wake_disturbed(Islands *islands, Bodies *bodies, const ContactCache *cache);

/* To find those that may sleep: begin, link every pair that acts on each other, and end. */
void islands_begin(Islands *islands, int32_t count);
void islands_link(Islands *islands, const PairList *pairs);
void islands_put_to_sleep(Islands *islands, Bodies *bodies, const Joints *joints);
void islands_free(Islands *islands);

#endif
