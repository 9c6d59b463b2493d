/* Palettes: the colours of heat, from the faintest glow to the hottest. */
#ifndef KINETTY_DRAW_PALETTE_H
#define KINETTY_DRAW_PALETTE_H

#include "draw/ink.h"

typedef enum PaletteId {
    PALETTE_FIRE,
    PALETTE_EMBER,
    PALETTE_GAS,
    PALETTE_TOXIC,
    PALETTE_VIOLET,
    PALETTE_SUNSET,
    PALETTE_SMOKE,
    PALETTE_WATER,
    PALETTE_COUNT,
} PaletteId;

/* Each list ends with a 0. */
typedef struct Palette {
    uint8_t ramp[25];   /* of the 256 colours */
    uint8_t ramp_16[6]; /* of the first 16 */
    uint8_t ramp_8[4];
    uint8_t ramp_on_white[25]; /* it begins pale, and never gets so again */
} Palette;

extern const char *const palette_names[PALETTE_COUNT + 1];
extern const Palette palettes[PALETTE_COUNT];

enum { MOST_RAMP_COLORS = 24 };

typedef struct Ramp {
    Rgb colors[MOST_RAMP_COLORS];
    int32_t count;
    Rgb paper; /* from which the first colour rises */
} Ramp;

Ramp palette_ramp(int32_t palette, bool light);
/* Blends a few colours into a full ramp, whose faint end fades into the paper. */
Ramp ramp_spread(const Ramp *few, Rgb paper);
/* For heat from 0 to 1: one of the ramp's steps or, if `smooth`, a blend of two. */
Rgb ramp_color(const Ramp *ramp, float heat, bool smooth);

#endif
