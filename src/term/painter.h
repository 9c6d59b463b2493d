/* A painter puts a finished canvas on the screen. */
#ifndef KINETTY_TERM_PAINTER_H
#define KINETTY_TERM_PAINTER_H

#include "term/link.h"

typedef struct Painter Painter;

struct Painter {
    void (*paint)(Painter *painter, const Canvas *canvas);
    /* The screen may hold anything now. */
    void (*forget)(Painter *painter);
    void (*destroy)(Painter *painter);
};

#define SYNC_BEGIN "\033[?2026h"
#define SYNC_END "\033[?2026l"

/* Curses must be running. With `sync`, frames are marked for terminals that show them whole. */
Painter *curses_painter_create(Link *link, bool sync);
Painter *direct_painter_create(Link *link, bool sync);

#endif
