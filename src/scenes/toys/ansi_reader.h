/* Reads a program's coloured output: it keeps characters and colours, and drops all else. */
#ifndef KINETTY_SCENES_TOYS_ANSI_READER_H
#define KINETTY_SCENES_TOYS_ANSI_READER_H

#include "draw/ink.h"

#include <wchar.h>

typedef enum AnsiState {
    ANSI_TEXT,
    ANSI_ESCAPE,
    ANSI_ESCAPE_MORE,
    ANSI_SEQUENCE,
    ANSI_STRING
} AnsiState;

/* Ready when zeroed. */
typedef struct AnsiReader {
    Ink fg, bg;
    bool bold;

    AnsiState state;
    mbstate_t decoder;
    char parameters[96];
    int32_t length;
} AnsiReader;

/* Returns the character that this byte completes: a printable one, a newline, a tab or a
 * backspace; else 0. A byte that is not UTF-8 gives '?'. */
uint32_t ansi_read(AnsiReader *reader, char byte);

/* The colour for the next character; bold makes the first eight bright. */
Ink ansi_foreground(const AnsiReader *reader);

#endif
