#include "draw/palette.h"

#include "base/scalar.h"

enum { FADING_STEPS = 4 };

const char *const palette_names[PALETTE_COUNT + 1] = {"fire",   "ember", "gas",   "toxic", "violet",
                                                      "sunset", "smoke", "water", NULL};

const Palette palettes[PALETTE_COUNT] = {
    [PALETTE_FIRE] = {{52, 88, 124, 160, 196, 202, 208, 214, 220, 221, 227, 228, 229, 230},
                      {1, 9, 11, 15},
                      {1, 3, 7},
                      {224, 223, 216, 209, 203, 202, 202, 208, 208, 214, 214, 220, 220, 221}},
    [PALETTE_EMBER] = {{52, 88, 124, 130, 166, 172, 208, 214, 215, 216, 222, 223},
                       {1, 3, 11},
                       {1, 3},
                       {224, 223, 216, 215, 209, 166, 166, 172, 208, 208, 214, 214}},
    [PALETTE_GAS] = {{17, 18, 19, 20, 21, 27, 33, 39, 45, 51, 87, 123, 159, 195},
                     {4, 12, 14, 15},
                     {4, 6, 7},
                     {195, 153, 117, 111, 69, 27, 27, 33, 33, 39, 39, 45, 45, 51}},
    [PALETTE_TOXIC] = {{22, 28, 34, 40, 76, 112, 118, 154, 190, 191, 192, 193, 230},
                       {2, 10, 11, 15},
                       {2, 3, 7},
                       {194, 157, 120, 77, 34, 34, 40, 76, 76, 112, 112, 148, 184}},
    [PALETTE_VIOLET] = {{53, 54, 55, 56, 92, 93, 129, 165, 171, 207, 213, 219, 225},
                        {5, 13, 15},
                        {5, 7},
                        {225, 183, 177, 135, 93, 93, 129, 129, 165, 171, 207, 207, 213}},
    [PALETTE_SUNSET] = {{17, 53, 54, 90, 126, 162, 198, 204, 209, 215, 221, 222, 229},
                        {4, 5, 9, 11, 15},
                        {4, 5, 3},
                        {189, 183, 176, 169, 162, 198, 204, 203, 209, 209, 215, 214, 220}},
    [PALETTE_SMOKE] = {{233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243,
                        244, 245, 246, 247, 248, 249, 250, 251, 252, 253},
                       {8, 7, 15},
                       {7},
                       {255, 254, 253, 252, 251, 250, 249, 248, 247, 246, 245, 244, 243, 242, 241,
                        240}},
    [PALETTE_WATER] = {{17, 18, 19, 25, 26, 32, 33, 39, 75, 81, 117, 153, 195, 231},
                       {4, 12, 14, 15},
                       {4, 6, 7},
                       {195, 153, 153, 117, 117, 81, 75, 39, 39, 33, 33, 75, 117, 153}},
};

Ramp palette_ramp(int32_t palette, bool light)
{
    Ramp ramp = {.paper = light ? RGB_WHITE : RGB_BLACK};
    const uint8_t *indices = light ? palettes[palette].ramp_on_white : palettes[palette].ramp;
    for (; indices[ramp.count] != 0; ramp.count++) {
        ramp.colors[ramp.count] = rgb_of_index(indices[ramp.count]);
    }
    return ramp;
}

Ramp ramp_spread(const Ramp *few, Rgb paper)
{
    Ramp ramp = {.count = MOST_RAMP_COLORS, .paper = paper};
    for (int32_t i = 0; i < ramp.count; i++) {
        const float share = (float)(i + 1 - FADING_STEPS) / (MOST_RAMP_COLORS - FADING_STEPS);
        const float place = max_float(share, 0) * (float)(few->count - 1);
        const int32_t step = (int32_t)place;
        const Rgb color = rgb_mix(few->colors[step], few->colors[min_int(step + 1, few->count - 1)],
                                  place - (float)step);
        ramp.colors[i] = rgb_mix(paper, color, (float)(i + 2) / (FADING_STEPS + 1));
    }
    return ramp;
}

Rgb ramp_color(const Ramp *ramp, float heat, bool smooth)
{
    const float place = clamp_float(heat, 0, 1) * (float)ramp->count;
    if (!smooth) {
        return ramp->colors[min_int((int32_t)place, ramp->count - 1)];
    }
    const int32_t step = floor_int(place - 0.5F);
    return rgb_mix(step < 0 ? ramp->paper : ramp->colors[step],
                   ramp->colors[min_int(step + 1, ramp->count - 1)], place - 0.5F - (float)step);
}
