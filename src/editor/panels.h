/* The parts of the editor's screen. Those that can have the focus take keys and clicks. */
#ifndef KINETTY_EDITOR_PANELS_H
#define KINETTY_EDITOR_PANELS_H

#include "editor/commands.h"

#define PANEL_HINT "  arrows move, Enter chooses, Esc closes"

/* In toolbar.c. */
int32_t toolbar_rows(const Editor *editor);
void toolbar_draw(const Editor *editor, Canvas *canvas);
void toolbar_key(Editor *editor, int32_t key);
void toolbar_click(Editor *editor, int32_t column, int32_t row);

/* In palette.c. */
void palette_draw(const Editor *editor, Canvas *canvas);
void palette_key(Editor *editor, int32_t key);
void palette_click(Editor *editor, int32_t column, int32_t row);

/* In sheet.c. */
void sheet_draw(const Editor *editor, Canvas *canvas, Area area);
/* Writes the unit and meaning of the focused key in the status line. */
void sheet_write_help(const Editor *editor, Pen *pen);
void sheet_key(Editor *editor, int32_t key);
void sheet_click(Editor *editor, Area area, int32_t row);

/* In dials.c. */
void dials_draw(const Editor *editor, Pen pen);

#endif
