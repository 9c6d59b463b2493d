#include "draw/palette.h"
#include "support/stages.h"

TEST(each_of_the_240_fixed_colours_maps_to_itself)
{
    for (int32_t index = 16; index < 256; index++) {
        ck_assert_int_eq(rgb_to_index(rgb_of_index(index)), index);
    }
}

TEST_EACH(a_palette_gets_brighter_in_even_steps, PALETTE_COUNT)
{
    const uint8_t *ramp = palettes[i].ramp;
    ck_assert_uint_ge(strlen((const char *)ramp), 12);
    for (int32_t k = 1; ramp[k] != 0; k++) {
        const float rise =
            rgb_brightness(rgb_of_index(ramp[k])) - rgb_brightness(rgb_of_index(ramp[k - 1]));
        ck_assert_msg(ramp[k] >= 16 && rise > 0 && rise < 0.25F, "step %d rises by %g", k,
                      (double)rise);
    }
}

TEST_EACH(a_red_flame_has_no_grey_or_green_band, 4)
{
    const Ramp ramp = palette_ramp(i % 2 == 0 ? PALETTE_FIRE : PALETTE_EMBER, i >= 2);
    for (int32_t k = 0; k <= 100; k++) {
        const Rgb color = ramp_color(&ramp, (float)k / 100, false);
        ck_assert(rgb_channel(color, 0) >= rgb_channel(color, 1) &&
                  rgb_channel(color, 0) > rgb_channel(color, 2) + 30);
    }
}

static int32_t backgrounds_in_fire(ColorDepth depth)
{
    Stage *stage = test_stage("fire", SEEDED(1), (Display){80, 24, depth, false, false, false});
    play_for(stage, 1.5F);
    const Canvas *canvas = picture_of(stage);
    ck_assert_uint_eq(canvas->cells.items[0].bg, INK_DEFAULT);
    int32_t count = 0;
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        int32_t first = 0;
        while (canvas->cells.items[first].bg != canvas->cells.items[i].bg) {
            first++;
        }
        count += first == i;
    }
    return count;
}

TEST(truecolor_has_a_far_smoother_ramp_and_empty_space_has_no_colour)
{
    ck_assert_int_gt(backgrounds_in_fire(DEPTH_TRUE), 4 * backgrounds_in_fire(DEPTH_256));
}
