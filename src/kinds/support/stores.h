/* The stores that several kinds share. */
#ifndef KINETTY_KINDS_SUPPORT_STORES_H
#define KINETTY_KINDS_SUPPORT_STORES_H

#include "kinds/kind.h"

extern const ThingStore body_store, joint_store, device_store, drop_store, molecule_store;
extern const Limit body_limit, joint_limit;

#endif
