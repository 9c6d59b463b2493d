#include "draw/palette.h"

#include "base/scalar.h"

#include <string.h>

const char *const palette_names[PALETTE_COUNT + 1] = {"fire",   "ember", "gas",   "toxic", "violet",
                                                      "sunset", "smoke", "water", NULL};

const Palette palettes[PALETTE_COUNT] = {
    [PALETTE_FIRE] = {{52, 88, 124, 160, 196, 202, 208, 214, 220, 221, 227, 228, 229, 230},
                      {1, 9, 11, 15},
                      {1, 3, 7}},
    [PALETTE_EMBER] = {{52, 88, 124, 130, 166, 172, 208, 214, 215, 216, 222, 223},
                       {1, 3, 11},
                       {1, 3}},
    [PALETTE_GAS] = {{17, 18, 19, 20, 21, 27, 33, 39, 45, 51, 87, 123, 159, 195},
                     {4, 12, 14, 15},
                     {4, 6, 7}},
    [PALETTE_TOXIC] = {{22, 28, 34, 40, 76, 112, 118, 154, 190, 191, 192, 193, 230},
                       {2, 10, 11, 15},
                       {2, 3, 7}},
    [PALETTE_VIOLET] = {{53, 54, 55, 56, 92, 93, 129, 165, 171, 207, 213, 219, 225},
                        {5, 13, 15},
                        {5, 7}},
    [PALETTE_SUNSET] = {{17, 53, 54, 90, 126, 162, 198, 204, 209, 215, 221, 222, 229},
                        {4, 5, 9, 11, 15},
                        {4, 5, 3}},
    [PALETTE_SMOKE] = {{233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243,
                        244, 245, 246, 247, 248, 249, 250, 251, 252, 253},
                       {8, 7, 15},
                       {7}},
    [PALETTE_WATER] = {{17, 18, 19, 25, 26, 32, 33, 39, 75, 81, 117, 153, 195, 231},
                       {4, 12, 14, 15},
                       {4, 6, 7}},
};

Rgb palette_color(int32_t palette, float heat, bool smooth)
{
    const uint8_t *ramp = palettes[palette].ramp;
    const int32_t count = (int32_t)strlen((const char *)ramp);
    const float place = clamp_float(heat, 0, 1) * (float)count;
    if (!smooth) {
        return rgb_of_index(ramp[min_int((int32_t)place, count - 1)]);
    }
    const int32_t step = floor_int(place - 0.5F);
    const Rgb from = step < 0 ? RGB_BLACK : rgb_of_index(ramp[step]);
    return rgb_mix(from, rgb_of_index(ramp[min_int(step + 1, count - 1)]),
                   place - 0.5F - (float)step);
}
