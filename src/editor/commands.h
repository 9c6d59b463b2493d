/* What the toolbar's buttons and the keys do. For a pair of them, `choice` is 0 or 1. */
#ifndef KINETTY_EDITOR_COMMANDS_H
#define KINETTY_EDITOR_COMMANDS_H

#include "editor/editor.h"

typedef void Command(Editor *editor, int32_t choice);

Command choose_tool, put_tools_away, focus_toolbar;
Command toggle_snap, zoom_view, toggle_arrows, reset_stopwatch;
/* For the selection; with none, the last changes the brush. */
Command copy_or_paste, delete_selection, plot_selection, toggle_trail, toggle_follow,
    turn_selection, resize_selection;

/* In build_commands.c. */
Command toggle_pause, return_to_build, keep_moment, undo_or_redo, new_build, ask_where_to_save;

/* In palette.c, sheet.c, dials.c and tools/pour.c. The sheet's choice is a Subject. */
Command open_palette, open_sheet, next_dial, turn_dial, scoop_balls;

#endif
