/* An output that is written as a run goes on.
 *
 * A FILE drops its buffer when a signal cuts a write short, and blocks for as long as a pipe is
 * full. So what is printed gathers in memory, and is passed on by writes that can wait and retry.
 */
#ifndef KINETTY_FILES_OUTLET_H
#define KINETTY_FILES_OUTLET_H

#include "base/interrupt.h"
#include "files/destination.h"

#include <stdio.h>

/* It must stay where it is while it is open. */
typedef struct Outlet {
    FILE *file; /* print here; NULL while it is closed */
    const Interrupt *interrupt;

    /* Private. */
    Destination destination;
    int descriptor;
    char *bytes;
    size_t size;
} Outlet;

/* On failure errno tells why. It is ECANCELED if the interrupt ended a wait for the reader. */

/* Leaves what a file holds as it is, until outlet_begin. */
bool outlet_open(Outlet *outlet, const Destination *destination, const Interrupt *interrupt);
bool outlet_begin(const Outlet *outlet);
/* Writes what has been printed, once that is enough to be worth it. */
bool outlet_pass_on(Outlet *outlet);
bool outlet_close(Outlet *outlet);
/* Closes one that never began, and removes its file if that is new. */
void outlet_withdraw(Outlet *outlet);

#endif
