/* The inspector's views of stress and temperature, and the example that starts in one. */
#include "support/stages.h"
#include "support/worlds.h"

enum { BLUE = 0x005fff, CYAN = 0x00afd7, YELLOW = 0xffd700, ORANGE = 0xff8700, RED = 0xff0000 };

static Stage *stage_of(const char *text)
{
    return test_stage_of_file(test_write("view.ini", text));
}

static Rgb color_shown_at(const Stage *stage, Vec2 point)
{
    const Camera camera = stage_camera(stage, 1);
    const Vec2 at = camera_pixel(&camera, point);
    const Cell cell = canvas_row(picture_of(stage), floor_int(at.y / 2))[floor_int(at.x)];
    return ink_to_rgb(cell.glyph == ' ' ? cell.bg : cell.fg);
}

/* Its own weight gives a cantilever the stress 3 m g L (1 - u)^2 / t^2, at the share u of it. */
#define CANTILEVER(world, material)                                                                \
    "[world]\nformat = 2\ngravity = 10\n" world "[material trial]\n" material                      \
    "[box arm]\nx = 20\ny = 10\nwidth = 30\nheight = 3\nmass = 10\nmaterial = trial\n"             \
    "[weld]\na = arm\nx = 5\ny = 10\n"

TEST(i_goes_through_the_panel_and_both_views)
{
    Stage *stage = test_stage("balls", SEEDED(1), USUAL_DISPLAY);
    static const char *const pages[] = {"contacts", " stress, ", " temperature, "};
    for (int32_t page = 0; page <= COUNT_OF(pages); page++) {
        type_keys(stage, "i");
        for (int32_t k = 0; k < COUNT_OF(pages); k++) {
            ck_assert((strstr(text_of(stage), pages[k]) != NULL) == (k == page));
        }
    }
}

TEST(a_beam_is_coloured_along_its_length_by_its_share_of_breaking)
{
    Stage *stage = stage_of(CANTILEVER("view = stress\n", "toughness = 1000.5\n"));
    play_for(stage, 4);
    assert_contains(text_of(stage), "% of breaking");
    ck_assert_uint_eq(color_shown_at(stage, vec(8.5F, 10)), RED);  /* 78% */
    ck_assert_uint_eq(color_shown_at(stage, vec(16, 10)), YELLOW); /* 40% */
    ck_assert_uint_eq(color_shown_at(stage, vec(33, 10)), BLUE);   /* 0.4% */
}

TEST(a_sleeping_beam_that_never_snaps_is_shown_against_the_highest_stress)
{
    Stage *stage = stage_of(CANTILEVER("", "toughness = 0\n"));
    play_for(stage, 4);
    ck_assert(stage_is_idle(stage));
    type_keys(stage, "ii");
    ck_assert(!stage_is_idle(stage));
    play_for(stage, 4);
    assert_contains(text_of(stage), "% of the highest");
    ck_assert_uint_eq(color_shown_at(stage, vec(12, 10)), ORANGE); /* 63% of the first station's */
    ck_assert_uint_eq(color_shown_at(stage, vec(33, 10)), BLUE);
}

TEST(a_joint_is_coloured_by_the_nearer_of_its_two_limits)
{
    const FalseColors colors = {.shows = VIEW_STRESS};
    Rgb color;
    ck_assert(!false_color_of_joint(&colors, &(Joint){.load = 4}, &color));
    ck_assert(false_color_of_joint(
        &colors, &(Joint){.load = 4, .breaks = 10, .torque = 8, .breaks_torque = 10}, &color));
    ck_assert_uint_eq(color, RED);
}

TEST(bodies_are_coloured_by_their_temperature)
{
    Stage *stage = stage_of("[world]\nformat = 2\ngravity = 0\nview = temperature\n"
                            "[box]\nx = 10\ny = 10\nwidth = 4\nheight = 4\nmaterial = iron\n"
                            "[box]\nx = 30\ny = 10\nwidth = 4\nheight = 4\nmaterial = iron\n"
                            "temperature = 450\n");
    ck_assert_uint_eq(color_shown_at(stage, vec(10, 10)), CYAN);
    ck_assert_uint_eq(color_shown_at(stage, vec(30, 10)), ORANGE);
}

TEST(the_truss_holds_at_first_and_then_falls)
{
    Stage *stage = test_stage_of_file(SOURCE_DIR "/data/examples/truss.ini");
    const World *world = &stage->world;
    play_for(stage, 22);
    assert_contains(text_of(stage), "% of breaking");
    assert_near(body_named(world, "deck")->position.y, 13.5, 0.1);
    play_for(stage, 20);
    ck_assert(body_named(world, "deck")->position.y < 11);
    ck_assert(body_named(world, "west chord")->half.x + body_named(world, "east chord")->half.x <
              9);
}
