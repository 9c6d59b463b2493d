/* Turns canvases into ANSI bytes, sending only what changed. For terminals and recordings. */
#ifndef KINETTY_DRAW_ENCODER_H
#define KINETTY_DRAW_ENCODER_H

#include "draw/canvas.h"

/* A short string of fixed size, which is copied with a single move. */
typedef struct Snippet {
    char bytes[15];
    uint8_t length;
} Snippet;

typedef ARRAY(char) Bytes;

enum { ENCODER_GLYPHS = 0x380 }; /* from the half blocks to the last Braille pattern */

typedef struct Encoder {
    /* What goes between CSI and m to choose each of the 256 colours. */
    Snippet foregrounds[256], backgrounds[256];
    bool shuns_last_cell; /* writing there would scroll this terminal */

    /* Private. */
    Snippet numbers[256], glyphs[ENCODER_GLYPHS];
    Canvas shown;
    bool knows_screen;
    Ink fg, bg;
} Encoder;

/* Sets the standard strings, which a terminal's own may then replace. */
void encoder_init(Encoder *encoder);
void encoder_free(Encoder *encoder);
/* Makes the next frame clear the screen and send everything. */
void encoder_forget(Encoder *encoder);
/* Appends nothing if nothing changed. */
void encoder_encode(Encoder *encoder, const Canvas *canvas, Bytes *output);

void bytes_append(Bytes *bytes, const char *text);

#endif
