/* The commands behind the toolbar's buttons and the keys. Where a command does one of two things,
 * `choice` is 0 for the first and 1 for the second: zoom out or in, copy or paste, turn left or
 * right, shrink or grow, undo or redo, reverse a motor or toggle its springing back, and turn a
 * dial down or up. */
#ifndef KINETTY_EDITOR_COMMANDS_H
#define KINETTY_EDITOR_COMMANDS_H

#include "editor/editor.h"

typedef void Command(Editor *editor, int32_t choice);

/* The choice of the first is an index in Editor.tools, and that of the second a ToolGroup. */
Command choose_tool, open_group, put_tools_away, focus_toolbar;
Command toggle_snap, zoom_view, toggle_arrows, reset_stopwatch, play_build;
/* These act on the selection. With none, resize_selection resizes the brush. The choice of the last
 * is a Control. */
Command copy_or_paste, delete_selection, toggle_trail, toggle_follow, turn_selection,
    resize_selection, toggle_in_tray, alter_motor, choose_control;

/* In build_commands.c. */
Command toggle_pause, return_to_build, keep_moment, undo_or_redo, new_build, ask_where_to_save;

/* In the files of their panels, and in tools/pour.c. The sheet's choice is a Subject. */
Command open_palette, open_sheet, open_shelf, keep_selection, share_build, next_dial, turn_dial,
    scoop_balls;

#endif
