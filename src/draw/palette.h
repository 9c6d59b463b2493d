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
} Palette;

extern const char *const palette_names[PALETTE_COUNT + 1];
extern const Palette palettes[PALETTE_COUNT];

/* For heat from 0 to 1: one of the ramp's steps or, if `smooth`, a blend of two. */
Rgb palette_color(int32_t palette, float heat, bool smooth);

#endif
