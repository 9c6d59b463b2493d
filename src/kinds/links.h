/* The wires between things, and the bodies that devices ride on or watch. */
#ifndef KINETTY_KINDS_LINKS_H
#define KINETTY_KINDS_LINKS_H

#include "kinds/things.h"

/* A body has none. */
Links thing_links(const World *world, ThingId thing);

static inline Signal *thing_signal(const World *world, ThingId thing)
{
    return thing.store == &device_store ? signals_find(&world->devices, thing.id) : NULL;
}

/* Call this after an edit. It takes away the wires of signals that have gone, and those that have
 * been set to 0, has all signals look at the world again, and fits gears to their axles. */
void links_tidy(World *world);

/* Call this before a save describes any body: it asks for the names that devices refer to. */
void links_require_names(const Describer *describer);

#endif
