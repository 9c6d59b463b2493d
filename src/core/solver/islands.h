/* Island sleeping. Bodies that touch or are joined form an island. It sleeps once all of them have
 * been still for a while, and wakes as a whole when anything comes near it. */
#ifndef KINETTY_CORE_SOLVER_ISLANDS_H
#define KINETTY_CORE_SOLVER_ISLANDS_H

#include "core/broad/pairs.h"
#include "core/joints/joint.h"
#include "core/solver/contact_cache.h"

typedef struct Islands {
    ARRAY(int32_t) parents; /* a union-find forest of the bodies' indices */
    ARRAY(bool) marks;
    ARRAY(float) powers; /* W */
} Islands;

/* Wakes every island that the bodies' disturbances affect, and clears the disturbances. */
void islands_wake_disturbed(Islands *islands, Bodies *bodies, const ContactCache *cache);

/* Call these in order. They build the islands afresh, from the pairs and the joints. */
void islands_begin(Islands *islands, int32_t count);
void islands_link(Islands *islands, const PairList *pairs);
void islands_put_to_sleep(Islands *islands, Bodies *bodies, const Joints *joints,
                          const States *states);
void islands_free(Islands *islands);

#endif
