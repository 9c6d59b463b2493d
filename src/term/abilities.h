/* What terminfo says that the terminal can do, and what we therefore use. */
#ifndef KINETTY_TERM_ABILITIES_H
#define KINETTY_TERM_ABILITIES_H

#include "base/text.h"
#include "draw/ink.h"

enum { COLORS_AUTO = DEPTH_TRUE + 1 };
typedef enum PainterChoice { PAINTER_AUTO, PAINTER_CURSES, PAINTER_DIRECT } PainterChoice;
typedef enum Theme { THEME_AUTO, THEME_DARK, THEME_LIGHT } Theme;

typedef struct TerminalWishes {
    int32_t colors;  /* a ColorDepth, or COLORS_AUTO */
    int32_t painter; /* a PainterChoice */
    int32_t theme;   /* a Theme */
    bool ascii;
} TerminalWishes;

typedef struct Abilities {
    ColorDepth depth;
    bool coarse; /* as in Display */
    bool direct;
    bool modern;    /* it ignores private modes and questions that it does not know */
    Message eraser; /* leaves the screen empty, the colours plain and the cursor at the top left */
    Message farewell; /* the terminal's own sequences that undo what curses did */
} Abilities;

/* What --colors or NO_COLOR asks for; else `usual`. */
ColorDepth abilities_wanted_depth(const TerminalWishes *wishes, ColorDepth usual);

/* Reads terminfo, and writes nothing to the terminal. */
bool abilities_find(Abilities *abilities, const TerminalWishes *wishes, Message *error);

#endif
