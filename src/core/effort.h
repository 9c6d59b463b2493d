/* How a step is computed. None of it changes the result. */
#ifndef KINETTY_CORE_EFFORT_H
#define KINETTY_CORE_EFFORT_H

#include "base/interrupt.h"
#include "core/parallel/width.h"

#include <stdint.h>

typedef struct Effort {
    int32_t threads; /* the most that a step may use */
    VectorWidth width;
    const Interrupt *interrupt; /* or NULL */
} Effort;

#endif
