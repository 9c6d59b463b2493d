/* The trace: every movable body's state, as CSV. */
#ifndef KINETTY_FILES_TRACE_H
#define KINETTY_FILES_TRACE_H

#include "core/world.h"

#include <stdio.h>

/* Errors show in ferror(file). */
void trace_write_header(FILE *file);
void trace_write_step(FILE *file, const World *world, int64_t step, double time);

#endif
