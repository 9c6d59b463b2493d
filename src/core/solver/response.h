/* The bounce of a jointed body. Its whole mechanism takes the impulse at that instant, at every
 * point that hits something then, so that a cart that lands level also leaves level. */
#ifndef KINETTY_CORE_SOLVER_RESPONSE_H
#define KINETTY_CORE_SOLVER_RESPONSE_H

#include "core/solver/impact.h"
#include "core/solver/mechanisms.h"

/* Returns the normal impulse at all points together. The bodies that it has moved are the system's
 * members. It is 0, and nothing moves, if the joints leave the pair no way to part. */
float bounce_mechanism(Mechanisms *mechanisms, const BouncePairs *bounce_pairs, Prediction when,
                       Span span);

#endif
