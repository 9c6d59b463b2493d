#include "draw/ink.h"

#include "base/scalar.h"

enum { FIRST_CUBE = 16, FIRST_GREY = 232 };

static Rgb rgb(int32_t red, int32_t green, int32_t blue)
{
    return (Rgb)(red << 16 | green << 8 | blue);
}

static int32_t cube_level(int32_t step)
{
    return step == 0 ? 0 : 55 + 40 * step;
}

static int32_t cube_step(int32_t level)
{
    return level < 48 ? 0 : max_int((level - 35) / 40, 1);
}

Rgb rgb_of_index(int32_t index)
{
    static const Rgb basic[FIRST_CUBE] = {
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
        0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    if (index < FIRST_CUBE) {
        return basic[index];
    }
    if (index >= FIRST_GREY) {
        return 0x010101U * (Rgb)(8 + 10 * (index - FIRST_GREY));
    }
    const int32_t cube = index - FIRST_CUBE;
    return rgb(cube_level(cube / 36), cube_level(cube / 6 % 6), cube_level(cube % 6));
}

typedef struct Channels {
    int32_t red, green, blue, brightest, dimmest;
} Channels;

static Channels channels_of(Rgb color)
{
    const int32_t red = rgb_channel(color, 0);
    const int32_t green = rgb_channel(color, 1);
    const int32_t blue = rgb_channel(color, 2);
    return (Channels){red, green, blue, max_int(red, max_int(green, blue)),
                      min_int(red, min_int(green, blue))};
}

/* Only what is nearly grey may become grey: a dark red must stay red. */
int32_t rgb_to_index(Rgb color)
{
    const Channels c = channels_of(color);
    const int32_t cube =
        FIRST_CUBE + 36 * cube_step(c.red) + 6 * cube_step(c.green) + cube_step(c.blue);
    const bool grey = c.brightest - c.dimmest < 20 || cube == FIRST_CUBE;
    if (!grey || rgb_of_index(cube) == color || c.dimmest > 246) {
        return cube;
    }
    return FIRST_GREY + clamp_int(((c.red + c.green + c.blue) / 3 - 3) / 10, 0, 23);
}

/* By hue rather than by distance, so that nothing fades into the background. */
static Ink basic_ink(Rgb color, bool has_bright)
{
    const Channels c = channels_of(color);
    if (c.brightest - c.dimmest < 40) {
        if (c.brightest < 24) {
            return INK_INDEXED;
        }
        return has_bright && c.brightest < 170 ? INK_INDEXED + 8 : INK_TEXT;
    }
    const int32_t middle = (c.brightest + c.dimmest) / 2;
    const int32_t hue = (c.red > middle) + 2 * (c.green > middle) + 4 * (c.blue > middle);
    return INK_INDEXED + (Ink)(hue + (has_bright && c.brightest > 220 ? 8 : 0));
}

Ink ink_from_rgb(Rgb color, ColorDepth depth)
{
    if (color == RGB_TEXT || depth == DEPTH_NONE) {
        return INK_TEXT;
    }
    if (depth == DEPTH_TRUE) {
        return INK_DIRECT | color;
    }
    return depth == DEPTH_256 ? INK_INDEXED + (Ink)rgb_to_index(color)
                              : basic_ink(color, depth == DEPTH_16);
}

Rgb ink_to_rgb(Ink ink)
{
    if (ink == INK_TEXT) {
        return rgb_of_index(7);
    }
    return ink & INK_INDEXED ? rgb_of_index((int32_t)(ink & 0xff)) : ink & 0xffffff;
}

Rgb rgb_mix(Rgb from, Rgb to, float share)
{
    const Rgb weight = (Rgb)(256 * clamp_float(share, 0, 1));
    const Rgb red_blue = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >> 8;
    const Rgb green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >> 8;
    return (red_blue & 0xff00ff) | (green & 0xff00);
}

/* Darkened plainly, yellow turns olive; so warm colours shade towards red. */
Rgb rgb_shade(Rgb color, float share)
{
    const Channels c = channels_of(color);
    const bool warm = c.red > c.blue + 40 && c.red >= c.green;
    return rgb_mix(color, warm ? rgb(c.red / 3, 0, 0) : RGB_BLACK, share);
}

Rgb rgb_for_light_paper(Rgb color)
{
    const float excess = rgb_brightness(color) - 0.74F;
    if (color == RGB_TEXT || excess <= 0) {
        return color;
    }
    const Channels c = channels_of(color);
    const int32_t drained = min_int(c.dimmest, round_int(330 * excess)); /* of its white */
    return rgb_shade(rgb(c.red - drained * c.dimmest / max_int(c.red, 1),
                         c.green - drained * c.dimmest / max_int(c.green, 1),
                         c.blue - drained * c.dimmest / max_int(c.blue, 1)),
                     0.6F * excess);
}

Rgb rgb_rainbow(float turns)
{
    static const Rgb wheel[] = {0xff3f3f, 0xff8700, 0xffd700, 0x5fd700, 0x00d7af,
                                0x00afff, 0x875fff, 0xff5fd7, 0xff3f3f};
    const float place = (turns - floorf(turns)) * 8;
    const int32_t index = min_int((int32_t)place, 7);
    return rgb_mix(wheel[index], wheel[index + 1], place - (float)index);
}

float rgb_brightness(Rgb color)
{
    const Channels c = channels_of(color);
    return (0.299F * (float)c.red + 0.587F * (float)c.green + 0.114F * (float)c.blue) / 255;
}
