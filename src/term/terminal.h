/* The terminal: taken over through curses, and given back as it was found. */
#ifndef KINETTY_TERM_TERMINAL_H
#define KINETTY_TERM_TERMINAL_H

#include "base/input.h"
#include "draw/canvas.h"
#include "term/abilities.h"
#include "term/limiter.h"

typedef struct Terminal Terminal;

/* NULL on failure, with the screen untouched. Waits while the program is in the background. */
Terminal *terminal_open(const TerminalWishes *wishes, Message *error);
void terminal_close(Terminal *terminal);

Display terminal_display(const Terminal *terminal);
bool terminal_is_gone(const Terminal *terminal);

/* Acts on Ctrl-Z, `fg` and resizes. Returns whether the screen must be drawn again. */
bool terminal_attend(Terminal *terminal);
/* Returns false when no input is waiting. */
bool terminal_read(Terminal *terminal, Input *input);
/* Says whether INPUT_MOUSE_MOVE is wanted. Call it in every frame. */
void terminal_report_hover(Terminal *terminal, bool is_wanted);
/* Offers a text to the clipboard, and returns whether it has. No terminal tells if it took it. */
bool terminal_copy(Terminal *terminal, const char *base64);
/* Sleeps until there is input, a signal or something to read from `other_fd` (-1 for none). */
void terminal_wait(Terminal *terminal, int other_fd, Nanoseconds longest);

/* Sends on what is left of the last frame. Returns whether the line is free for the next. */
bool terminal_catch_up(Terminal *terminal);
void terminal_paint(Terminal *terminal, const Canvas *canvas);
bool terminal_is_sent(const Terminal *terminal);
/* Makes the next paint a full one. */
void terminal_forget(Terminal *terminal);

#endif
