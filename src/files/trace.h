/* The trace: every movable body's state, as CSV. */
#ifndef KINETTY_FILES_TRACE_H
#define KINETTY_FILES_TRACE_H

#include "core/world.h"
#include "files/outlet.h"

void trace_write_header(const Outlet *outlet);
/* Fails as the outlet does. An interrupt ends it after a whole row. */
bool trace_write_step(Outlet *outlet, const World *world, int64_t step, double time);

#endif
