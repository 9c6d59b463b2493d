/* The parts of the editor's screen. Those that can have the focus take keys and clicks. */
#ifndef KINETTY_EDITOR_PANELS_H
#define KINETTY_EDITOR_PANELS_H

#include "editor/commands.h"

/* In toolbar.c. */
int32_t toolbar_rows(const Editor *editor);
void toolbar_draw(const Editor *editor, Canvas *canvas);
void toolbar_key(Editor *editor, int32_t key);
void toolbar_click(Editor *editor, int32_t column, int32_t row);

/* In palette.c. */
void palette_draw(const Editor *editor, Canvas *canvas);
void palette_key(Editor *editor, int32_t key);
void palette_click(Editor *editor, int32_t column, int32_t row);

/* In sheet.c. The mouse functions here and below take a click or a move, and return whether that is
 * on their panel. */
void sheet_key(Editor *editor, int32_t key);
bool sheet_mouse(Editor *editor, const Input *input);
/* It takes the rest of a press on a number. */
void sheet_drag(Editor *editor, const Input *input);

/* What lies at one cell of the screen. */
typedef struct SheetSpot {
    int32_t row; /* of the sheet or of the choices, or the first of the next page; -1 for none */
    bool is_outside, closes, turns_page;
} SheetSpot;

/* In sheet_view.c. */
SheetSpot sheet_spot_at(const Editor *editor, int32_t column, int32_t row);
void sheet_draw(const Editor *editor, Canvas *canvas);

/* In shelf.c. */
void shelf_key(Editor *editor, int32_t key);
bool shelf_mouse(Editor *editor, const Input *input);
void shelf_draw(const Editor *editor, Canvas *canvas);

/* In sharing.c. */
void sharing_draw(const Editor *editor, Canvas *canvas);

/* In guides.c. They draw what helps only to build, and the advice for an empty world. */
void guides_draw(const Editor *editor, const View *view);
void guides_draw_welcome(const Editor *editor, Canvas *canvas);

/* In dials.c. */
void dials_draw(const Editor *editor, Pen pen);

#endif
