#include "files/scene_file.h"
#include "format/scene_texts.h"
#include "support/stages.h"

#define THINGS                                                                                     \
    "[world]\ngravity = 10\n[ball a]\nx = 3\ny = 9\nspeed = 4\nheading = 60\nmass = 2\n[ball "     \
    "b]\nx = 8\n"                                                                                  \
    "[ball a-b]\nx = 12\n[ball 2 (old)]\nx = 17\npivot_x = 17\npivot_y = 15\n"                     \
    "[spring coil]\na = b\nx2 = 8\ny2 = 16\nstiffness = 50\n"

static Stage *stage_with_label(const char *text)
{
    Message file;
    message_set(&file, THINGS "[label]\ntext = %s\n", text);
    return test_stage_of_file(test_write("w.ini", file.text));
}

static const char *const readings[][2] = {
    {"={1 + 2 * 3} {(1 + 2) * 3} {8 / 4 / 2} {1 - 2 - 3}", "=7.00 9.00 1.00 -4.00"},
    {"={-2^2} {2^3^2} {2^-1} {1e2 * .5}", "=-4.00 512.00 0.50 50.00"},
    {"={sqrt(2)} {SIN(30)} {cos(60)} {tan(45)} {pi}", "=1.41 0.50 0.50 1.00 3.14"},
    {"={asin(1)} {acos(0.5)} {atan(1)} {abs(-3)} {ln(exp(2))}", "=90.00 60.00 45.00 3.00 2.00"},
    {"={1 / 0} {sqrt(-1)}", "=? ?"},
    {"={a.x-b.x} {a-b.x} {a-b.x-a.x} {2*2 (old).x}", "=-5.00 12.00 9.00 34.00"},
    {"={a.mass} {a.heading} {coil.stiffness} {coil.length} {world.gravity}",
     "=2.00 60.00 50.00 6.00 10.00"},
    {"={2 (old).rod} {2 (old).pivot_y}", "=5.00 15.00"},
    {"={world.rate} {1 / world.rate.start * 120}", "=60.00 2.00"},
    {"={1e300} {-2.5e12} {999999999}", "=1e+300 -2.5e+12 999999999.00"},
    {"={ a.x } {a.x, b.x} %s 1+1 {a.y", "=3.00 3.00 b.x} %s 1+1 9.00"},
};

TEST_EACH(a_formula_is_worked_out, COUNT_OF(readings))
{
    assert_contains(text_of(stage_with_label(readings[i][0])), readings[i][1]);
}

TEST(the_spacing_of_drops_is_the_one_in_use)
{
    Stage *stage = stage_with_label("={world.drop}");
    Message spacing;
    message_set(&spacing, "=%.2f", (double)world_drop_spacing(&stage->world));
    ck_assert_str_ne(spacing.text, "=0.00");
    assert_contains(text_of(stage), spacing.text);
}

TEST_EACH(a_long_sum_is_worked_out, 2)
{
    Message sum = {"={0"};
    for (int32_t k = 0; k < 240; k++) {
        message_add(&sum, "%s", i == 0 ? "+1+1" : "+a.x");
    }
    char file[2 * sizeof sum.text];
    snprintf(file, sizeof file, "[ball a]\nx = 2\n[label]\ntext = %s}\n", sum.text);
    assert_contains(text_of(test_stage_of_file(test_write("w.ini", file))), "=480.00");
}

/* Thrown up at 0.25 m/s, it peaks after 25 ms, halfway between two sixtieths of a second. */
TEST(a_peak_is_taken_over_every_step)
{
    Stage *stage = test_stage_of_file(
        test_write("w.ini", "[world]\ngravity = 10\nrate = 1200\n[ball a]\ny = 1\nvy = 0.25\n"
                            "[label]\ntext = ={100 * (a.y.max - 1)}\n"));
    for (int32_t step = 0; step < 100; step++) {
        stage_step(stage);
    }
    assert_contains(text_of(stage), "=0.31");
}

TEST(a_long_name_is_found)
{
    const char *name = "the spring that holds the door of the garden shed shut";
    Message file;
    message_set(&file,
                "[ball a]\n[spring %s]\na = a\nx2 = 8\ny2 = 16\nstiffness = 50\n"
                "[label]\ntext = ={%s.stiffness.start + 1}\n",
                name, name);
    assert_contains(text_of(test_stage_of_file(test_write("w.ini", file.text))), "=51.00");
}

static const char *const faults[][2] = {
    {"{2 * c.x}", "unknown body 'c'"},
    {"{c.mass.start}", "unknown body or joint 'c'"},
    {"{a.sped}", "speed"},
    {"{coil.stifness}", "stiffness"},
    {"{a.color}", "a.color is no number"},
    {"{a.y.max.start}", "has no start"},
    {"{root(2)}", "unknown function 'root'"},
    {"{door}", "cannot measure 'door'"},
    {"{2 *}", "a number or a quantity is missing"},
    {"{2 a.x}", "an operator such as * is missing after '{2 '"},
    {"{1,5}", "an operator"},
    {"{(1 + 2}", "a parenthesis is missing"},
    {"{sin 30}", "a parenthesis is missing"},
    {"{1 + 2", "the } is missing"},
};

TEST_EACH(a_fault_in_a_formula_is_named, COUNT_OF(faults))
{
    Message file;
    message_set(&file, THINGS "[label]\ntext = %s\n", faults[i][0]);
    assert_contains(refusal_of(file.text), faults[i][1]);
}

TEST(a_start_stays_while_the_run_goes_on_or_is_rewound)
{
    Stage *stage =
        stage_with_label("{a.speed.start} {a.heading.start} {a.x.start + a.vx.start * time - a.x}");
    play_for(stage, 1);
    assert_contains(text_of(stage), "4.00 60.00 0.00");
    type_keys(stage, ",,,");
    ck_assert(world_time(&stage->world) < 1);
    assert_contains(text_of(stage), "4.00 60.00 0.00");
}

TEST(labels_and_plots_follow_a_new_name_into_a_save)
{
    World *world =
        world_from(THINGS "[label]\ntext = a.x is {A.x-a-b.x + a.mass.start}, {coil.length}\n"
                          "[plot]\nshow = a-b.y, a.y\nagainst = a.x\n");
    Message error;
    ck_assert(thing_rename(world, nth_thing(world, "ball", 0), "big one", &error));
    ck_assert(thing_rename(world, nth_thing(world, "spring", 0), "s", &error));
    world = saved_and_loaded(world);
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "label", 0), "text"),
                     "a.x is {big one.x-a-b.x + big one.mass.start}, {s.length}");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "plot", 0), "show"), "a-b.y, big one.y");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "plot", 0), "against"), "big one.x");
    ck_assert(!thing_rename(world, nth_thing(world, "ball", 0), "x, y", &error));
}

/* The settings, the seconds to run, and two things that must then be on the screen. */
static const struct {
    const char *example, *settings[2][2];
    float seconds;
    const char *shown[2];
} experiments[] = {
    /* 1 + 20^2 / 4 / 20, and 1 + 20^2 sin 60 / 10 */
    {"projectile", {{"shot.speed", "20"}, {"shot.heading", "30"}}, 4, {"= 6.00 m", "= 35.64 m"}},
    /* (m - M) v / (m + M) and 2 m v / (m + M) */
    {"airtrack",
     {{"b.mass", "0.6"}, {"a.vx", "0.24"}},
     3,
     {"theory -12.00, measured -12.00", "theory 12.00, measured 12.00"}},
    /* (m - e M) v / (m + M) and (1 + e) m v / (m + M) */
    {"airtrack",
     {{"b.mass", "0.2"}, {"a.bounce", "0.5"}},
     3,
     {"theory 5.00, measured 5.00", "theory 15.00, measured 15.00"}},
    /* 2 and 6.3 times sqrt(0.057 / 2.28) */
    {"dambreak",
     {{"gravity", "1.14"}, {"playback", "1"}},
     0,
     {"published 316.23", "published 996.12"}},
    {"collisions",
     {{"a.mass", "4"}, {"a.vx", "5"}},
     3,
     {": 3.00 and 8.00", "measured 3.00 and 8.00"}},
    /* A circle of radius 4 takes 2 pi 4 / 5. */
    {"kepler",
     {{"sun.pull", "100"}, {"inner.vy", "5"}},
     12,
     {"GM = 100.00", "a = 4.00: 5.03 s, measured 5.03"}},
    {"incline", {{"gravity", "3"}, {"crate.friction", "0"}}, 0, {"= 1.03 t", "= 0.68 t"}},
    {"resonance",
     {{"slow.mass", "4"}, {"slow-spring.stiffness", "1"}},
     0,
     {"is 12.57, 2.00", "= 3.14 m"}},
    /* 7 + (6 + 9 + 11) / 26, and that less 3 (11 / 18 - 1 / 2) */
    {"buoyancy", {{"cork.mass", "6"}, {"oak.mass", "11"}}, 0, {"= 8.00 m", "0.61 7.67 m"}},
};

TEST_EACH(the_theory_in_an_example_follows_its_settings, COUNT_OF(experiments))
{
    Message path;
    Message error = {""};
    Overrides overrides = {0};
    for (int32_t k = 0; k < 2; k++) {
        ck_assert(overrides_add(&overrides, experiments[i].settings[k][0],
                                experiments[i].settings[k][1], &error));
    }
    message_set(&path, "%s/data/examples/%s.ini", SOURCE_DIR, experiments[i].example);
    World world;
    ck_assert_msg(scene_file_load(path.text, &overrides, 1, &world, &error) &&
                      scene_file_save(test_path("set.ini"), &world, &error),
                  "%s", error.text);
    world_free(&world);
    Stage *stage = test_stage_of_file(test_path("set.ini"));
    play_for(stage, experiments[i].seconds);
    assert_contains(text_of(stage), experiments[i].shown[0]);
    assert_contains(text_of(stage), experiments[i].shown[1]);
}
