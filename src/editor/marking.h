/* Makes a puzzle of a build, by marking the things that are to start in its tray. */
#ifndef KINETTY_EDITOR_MARKING_H
#define KINETTY_EDITOR_MARKING_H

#include "editor/document.h"

/* Adds the targets to the parts of the world's goal or, if the first is among them, takes them
 * out. */
Edit edit_marking(Selection *targets);

#endif
