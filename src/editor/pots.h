/* A body with no material passes no heat, so water in a pot of such walls would never boil. */
#ifndef KINETTY_EDITOR_POTS_H
#define KINETTY_EDITOR_POTS_H

#include "editor/editor.h"

/* Call it after a tool's edit. If that was a fire or a pool, the plain bodies between a fire and a
 * liquid become iron, as a part of the same change. */
void pots_provide(Editor *editor);

#endif
