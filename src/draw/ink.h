/* Colours as we mean them (Rgb), and as a terminal can show them (Ink). */
#ifndef KINETTY_DRAW_INK_H
#define KINETTY_DRAW_INK_H

#include "base/field.h"

typedef uint32_t Rgb; /* 0xRRGGBB, or RGB_TEXT */
typedef uint32_t Ink;

/* The terminal's own text colour, which is readable on any theme. */
#define RGB_TEXT FIELD_TEXT_COLOR

/* Mid tones, which show on dark and light backgrounds alike. */
enum {
    RGB_ACCENT = 0xff8700,
    RGB_FAINT = 0x808080,
    RGB_GOOD = 0x00af00,
    RGB_BAD = 0xff005f,
    RGB_INFO = 0x0087ff,
    RGB_GOLD = 0xd7af00,
    RGB_WHITE = 0xffffff,
    RGB_BLACK = 0x000000,
};

typedef enum ColorDepth { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_TRUE } ColorDepth;

#define INK_DEFAULT 0U         /* the terminal's own colour; as a pixel, empty */
#define INK_INDEXED 0x1000000U /* plus a palette number */
#define INK_DIRECT 0x2000000U  /* plus an Rgb */
#define INK_TEXT 0x4000000U    /* only while drawing: a pixel in the text colour */
/* Added to a foreground: the terminal swaps it with the background. */
#define INK_REVERSED 0x8000000U

Ink ink_from_rgb(Rgb color, ColorDepth depth);
/* As xterm shows it. INK_DEFAULT gives black. */
Rgb ink_to_rgb(Ink ink);

Rgb rgb_of_index(int32_t index);
/* The nearest of the colours 16 to 255, which themes leave alone. */
int32_t rgb_to_index(Rgb color);
Rgb rgb_mix(Rgb from, Rgb to, float share);
/* Darker, by a share. */
Rgb rgb_shade(Rgb color, float share);
/* Pale colours become deeper, and keep their hue. */
Rgb rgb_for_light_paper(Rgb color);
/* A bright colour, `turns` of the way round the colour wheel. */
Rgb rgb_rainbow(float turns);
/* 0 for black, 1 for white. */
float rgb_brightness(Rgb color);

static inline int32_t rgb_channel(Rgb color, int32_t channel)
{
    return (int32_t)(color >> (16 - 8 * channel)) & 0xff;
}

#endif
