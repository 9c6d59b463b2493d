/* How a step is executed: its threads and vector width. Neither changes the result. */
#ifndef KINETTY_CORE_EXECUTION_H
#define KINETTY_CORE_EXECUTION_H

#include "base/interrupt.h"
#include "core/parallel/width.h"
#include "core/parallel/workers.h"

#include <stdint.h>

typedef struct Execution {
    int32_t threads; /* the most that a step may use */
    VectorWidth width;
    const Interrupt *interrupt; /* or NULL */
    Workers *workers;           /* those of this step, or NULL; only the world sets this */
} Execution;

#endif
