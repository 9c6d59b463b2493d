/* The wire tool guesses what a wire is for. The toolbar then offers its other meanings. */
#ifndef KINETTY_EDITOR_TOOLS_WIRE_H
#define KINETTY_EDITOR_TOOLS_WIRE_H

#include "editor/commands.h"

/* It is 0 once the wire is no longer the last edit, and where it can only mean one thing. */
int32_t wire_meaning_count(const Editor *editor);
const char *wire_meaning(const Editor *editor, int32_t index);

Command choose_wire_meaning;

#endif
