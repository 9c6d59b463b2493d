/* The user's own parts: scene files in $XDG_DATA_HOME/kinetty/parts. */
#ifndef KINETTY_APP_KEPT_PARTS_H
#define KINETTY_APP_KEPT_PARTS_H

#include "editor/editor.h"

extern const PartStore kept_parts;

#endif
