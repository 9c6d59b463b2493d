/* What the toolbar's buttons and the keys do. For a pair of them, `choice` is 0 or 1. */
#ifndef KINETTY_EDITOR_COMMANDS_H
#define KINETTY_EDITOR_COMMANDS_H

#include "editor/editor.h"

typedef void Command(Editor *editor, int32_t choice);

Command choose_tool, put_tools_away, focus_toolbar, toggle_pause, undo_or_redo, ask_where_to_save;
Command toggle_snap, zoom_view, toggle_arrows, reset_stopwatch, scoop_balls;
/* For the selection; with none, the last changes the brush. */
Command copy_or_paste, delete_selection, plot_selection, toggle_trail, toggle_follow,
    turn_selection, resize_selection;

/* In palette.c, sheet.c and dials.c. The sheet's choice is a Subject. */
Command open_palette, open_sheet, next_dial, turn_dial;

void ask(Editor *editor, const char *question, const char *offer, Answer *answer);

#endif
