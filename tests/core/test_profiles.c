/* Heat and progress along a long body. */
#include "core/profile.h"
#include "core/splitting.h"
#include "core/structures/brush.h"
#include "files/scene_file.h"
#include "support/worlds.h"

#include <stdio.h>

static double degrees_at(const World *world, const char *name, float x, float y)
{
    return (double)temperature_of(body_heat_at(&world->bodies, body_named(world, name), vec(x, y)));
}

static Slices slices_of(const World *world, BodyId id)
{
    Slices slices;
    body_read_slices(&world->bodies, world_body(world, id), &slices);
    return slices;
}

/* Returns NO_BODY if nothing is there. */
static BodyId body_over(const World *world, Vec2 point)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (shape_distance(&world->bodies.outlines, world_body(world, id), point) <= 0) {
            return id;
        }
    }
    return NO_BODY;
}

static double seconds_until_charred(World *world, Vec2 point, double most)
{
    while (world_time(world) < most && body_over(world, point) != NO_BODY &&
           body_progress_at(&world->bodies, world_body(world, body_over(world, point)), point) <
               0.02F) {
        run_steps(world, 4);
    }
    return world_time(world);
}

/* The sums of mass times heat, and of mass times progress. */
static Vec2 totals(const World *world)
{
    Vec2 sum = {0, 0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        sum = vec_along(sum, vec(body->heat, body->progress), body->mass);
    }
    return sum;
}

static const char *const bars[] = {
    "[box it] x=20 y=3 width=20 height=0.6 fixed=yes",
    "[box it] x=20 y=3 width=0.6 height=20 angle=90 fixed=yes",
    "[wall it] x1=30 y1=3 x2=10 y2=3 thickness=0.6",
    "[polygon it] x=10 y=2.7 points='0 0, 20 0, 20 0.4, 0 0.7' fixed=yes",
    "[polygon it] x=10 y=2.7 points='0 0, 10 0.5, 20 0, 20 0.6, 10 1.1, 0 0.6' fixed=yes"};

TEST_EACH(an_iron_bar_glows_first_at_the_end_that_is_in_the_flame, COUNT_OF(bars))
{
    World *world = test_scene("%s material=iron [fire] x=11.5 width=5 heat=1.3", bars[i]);
    run_seconds(world, 15);
    ck_assert_double_gt(degrees_at(world, "it", 11, 3), 550);
    ck_assert_double_gt(degrees_at(world, "it", 18, 3), 30);
    ck_assert_double_lt(degrees_at(world, "it", 29, 3), 30);
}

/* Half a cosine is a mode of the heat equation, and dies away at D (pi / L)^2 besides what the air
 * takes. docs/matter.md gives D = 0.15 conducts thickness / (density capacity). The mean feels only
 * the air. Lengths and times scale together. */
TEST_EACH(heat_spreads_along_a_bar_by_the_heat_equation, 4)
{
    const double scale = (const double[]){1, 0.01, 100, 1}[i];
    World *world = test_weightless(
        "walls=none rate=%d [box] width=%g height=%g material=iron fixed=yes temperature=60",
        i == 3 ? 500 : 60, 12 * scale, scale * (i == 1 ? 0.1 : 1));
    Body *bar = world_edit(world, 0);
    Slices slices;
    body_slice(&world->bodies, bar, &slices);
    for (int32_t k = 0; k < slices.count; k++) {
        slices.heat[k] *= 1 + cosf(PI * ((float)k + 0.5F) / (float)slices.count);
    }
    body_write_slices(&world->bodies, bar, &slices);
    const double before = (double)(slices.heat[0] / bar->heat - 1);
    const double seconds = i == 1 ? 0.4 : 20;
    run_seconds(world, seconds);
    const double diffusivity = 0.15 * 3 * 2 * (double)bar->half.y / (7.8 * 0.11);
    const double decay = -log((double)(slices_of(world, 0).heat[0] / bar->heat - 1) / before);
    const double expected = diffusivity * pow(M_PI / (12 * scale), 2) * seconds;
    assert_near(decay, expected, 0.03 * expected);
}

TEST(bars_that_touch_pass_heat_where_they_touch_and_lose_none)
{
    World *world = test_scene("air=120 [box bar] y=0.5 width=16 material=iron temperature=70 "
                              "[box] x=13 y=1.5 width=2 material=iron temperature=520");
    run_seconds(world, 1);
    ck_assert_double_gt(degrees_at(world, "bar", 13, 0.5F), 200);
    assert_near(degrees_at(world, "bar", 27, 0.5F), 70, 1);
    assert_near(temperature_of(totals(world).x / (18 * 7.8F)), (16 * 70 + 2 * 520) / 18.0, 1);
}

TEST_EACH(warmth_goes_in_where_it_is_given_and_raises_the_mean, COUNT_OF(bars))
{
    World *world = test_scene("%s material=stone", bars[i]);
    body_warm_at(&world->bodies, world_edit(world, 0), vec(25.5F, 3), 0.01F);
    assert_near(world_body(world, 0)->heat, 0.01, 1e-6);
    ck_assert_double_gt(degrees_at(world, "it", 25.5F, 3), 200);
    assert_near(degrees_at(world, "it", 15, 3), 20, 1e-3);
}

TEST(the_heat_tool_warms_where_it_points)
{
    World *world = test_scene("%s material=iron", bars[0]);
    brush_heat(world, (Brush){vec(14, 3), 1}, 60 * 300);
    assert_near(degrees_at(world, "it", 14, 3), 320, 0.1);
    assert_near(degrees_at(world, "it", 18, 3), 20, 0.1);
}

TEST_EACH(pieces_keep_the_heat_and_the_char_of_their_places, 2 * COUNT_OF(bars))
{
    World *world = test_scene("%s material=wood temperatures='20 20 250 250 100 100 20 20' "
                              "progresses='0 0.1 0.4 0.4 0.2 0 0 0'",
                              bars[i / 2]);
    const Vec2 before = totals(world);
    const Vec2 place = slice_centre((const Slices[]){slices_of(world, 0)}, 2);
    Pieces pieces;
    const Cut slanted = {.from = {19, 0}, .to = {23, 6}};
    const Fracture fracture = {.origin = {20, 3}, .pieces = 9, .least_area = 0.1F};
    ck_assert(i % 2 == 0
                  ? bodies_cut(&world->bodies, &world->joints, 0, &slanted, &pieces)
                  : bodies_shatter(&world->bodies, &world->joints, 0, &fracture, &world->random));
    assert_near(totals(world).x, before.x, 1e-3F * before.x);
    assert_near(totals(world).y, before.y, 1e-3F * before.y);
    if (i % 2 == 0) {
        const Body *piece = world_body(world, pieces_nearest(&pieces, &world->bodies, place));
        ck_assert(temperature_of(body_heat_at(&world->bodies, piece, place)) > 170);
    }
}

TEST(a_beam_that_snaps_loses_no_heat_with_its_splinters)
{
    World *world = test_scene("[box] width=5 material=iron temperatures='20 20 900 20 20'");
    const float before = totals(world).x;
    Pieces pieces;
    ck_assert(bodies_snap(&world->bodies, &world->joints, 0, 0.5F, &pieces));
    assert_near(totals(world).x, before, 1e-4F * before);
}

TEST(fire_creeps_along_a_beam_and_faster_upwards)
{
    static const int32_t angles[] = {90, 0, -90};
    double seconds[COUNT_OF(angles)];
    for (int32_t k = 0; k < COUNT_OF(angles); k++) {
        World *world = test_scene("[box] width=12 angle=%d material=wood fixed=yes "
                                  "temperatures='600 600 20 20 20 20 20 20 20 20 20 20'",
                                  angles[k]);
        const Vec2 place = vec_add(vec(20, 10), vec_polar(2.5F, (float)angles[k] * DEGREE));
        seconds[k] = seconds_until_charred(world, place, 120);
    }
    ck_assert(seconds[0] > 1 && seconds[0] < seconds[1] / 2);
    ck_assert(seconds[1] > 10 && seconds[1] < seconds[2] && seconds[2] < 120);
}

/* docs/matter.md: 14 thicknesses in the time that it takes to burn, which goes with the root of its
 * thickness. With this flame, the fire grid adds nothing. */
TEST_EACH(fire_creeps_at_its_stated_speed_at_any_size_and_rate, 5)
{
    const double scale = (const double[]){1, 0.1, 9, 1, 1}[i];
    World *world = test_scene(
        "width=%g height=%g rate=%d [material wood] flame=0.01 [box] width=%g height=%g fixed=yes "
        "material=wood temperatures='700 20 20 20 20 20 20 20 20 20 20 20'",
        40 * scale, 20 * scale, (const int32_t[]){60, 60, 60, 15, 480}[i], 12 * scale, scale);
    const double near = seconds_until_charred(world, vec_scale(vec(15.5F, 10), (float)scale), 99);
    const double far = seconds_until_charred(world, vec_scale(vec(20.5F, 10), (float)scale), 99);
    const double expected = 5 * 55 * sqrt(scale) / 14;
    assert_near(far - near, expected, 0.15 * expected);
}

TEST_EACH(a_beam_that_is_lit_in_the_middle_parts_there, 4)
{
    World *world = test_scene("%s material=wood [fire] x=20 width=2.5 life=6", bars[i]);
    const double wood = mass_of(world, "wood");
    while (world->bodies.alive_count == 1 && world_time(world) < 60) {
        run_steps(world, 1);
    }
    ck_assert_int_eq(world->bodies.alive_count, 2);
    FOR_EACH_BODY (id, &world->bodies) {
        assert_near(slices_of(world, id).span.length, 10, 2.5);
    }
    run_seconds(world, 20);
    ck_assert(body_over(world, vec(20, 3)) == NO_BODY);
    run_seconds(world, 110);
    ck_assert(mass_of(world, "wood") == 0);
    assert_near(mass_of(world, "ash") + mass_of(world, "smoke"), wood, 1e-4 * wood);
}

TEST(a_joint_gives_way_only_where_its_beam_has_burnt)
{
    World *world = test_scene("[box beam] y=15 width=12 material=wood fixed=yes "
                              "progresses='0.55 0.55 0.55 0.55 0.55 0' [box left] x=15 "
                              "[box right] x=25.5 [rod] a=left b=beam x2=15 y2=15 "
                              "[rod] a=right b=beam x2=25.5 y2=15");
    run_seconds(world, 3);
    assert_near(body_named(world, "left")->position.y, 0.5, 0.01);
    assert_near(body_named(world, "right")->position.y, 10, 0.01);
}

TEST(ice_melts_where_the_flame_is)
{
    World *world = test_scene("air=-10 [box] y=3 width=24 material=ice fixed=yes [fire] width=4");
    const double ice = mass_of(world, "ice");
    while (body_over(world, vec(20.2F, 3)) != NO_BODY && world_time(world) < 30) {
        run_steps(world, 4);
    }
    ck_assert(world_time(world) < 30);
    ck_assert(body_over(world, vec(8.1F, 3.45F)) != NO_BODY &&
              body_over(world, vec(31.9F, 3.45F)) != NO_BODY);
    run_seconds(world, 1);
    ck_assert(mass_of(world, "water") > 0);
    assert_near(mass_of(world, "ice") + mass_of(world, "water") + mass_of(world, "steam"), ice,
                1e-4 * ice);
}

TEST(water_quenches_only_where_it_touches)
{
    World *world = test_scene("width=10 [box it] x=5 y=7 height=14 width=0.6 material=wood "
                              "fixed=yes temperature=700 [liquid] height=3");
    run_seconds(world, 4);
    ck_assert_double_lt(degrees_at(world, "it", 5, 1), 110);
    ck_assert_double_gt(degrees_at(world, "it", 5, 10), 300);
}

TEST(a_bar_that_has_cooled_is_one_lump_again_and_lets_the_world_rest)
{
    World *world = test_scene("[box] width=4 height=0.1 material=iron fixed=yes "
                              "temperatures='70 -30'");
    run_steps(world, 8);
    ck_assert(!world_is_still(world));
    run_seconds(world, 120);
    ck_assert(world_is_still(world) && slices_of(world, 0).count == 1);
}

TEST_EACH(a_new_mean_takes_effect, 2)
{
    World *world = test_scene("%s material=iron temperatures='620 20 20'", bars[0]);
    assert_near(temperature_of(world_body(world, 0)->heat), 220, 0.01);
    const ThingId bar = nth_thing(world, "box", 0);
    Message error = {""};
    if (i == 0) {
        world_edit(world, 0)->heat = heat_of(120);
    } else {
        const Key *key = kind_key(thing_kind(world, bar), "temperature", NULL);
        ck_assert(thing_set(world, bar, key, "120", &error));
    }
    assert_near(degrees_at(world, "it", 10, 3), i == 0 ? 320 : 120, 0.01);
    assert_near(degrees_at(world, "it", 30, 3), i == 0 ? 20 : 120, 0.01);
    run_steps(world, 4);
    assert_near(temperature_of(world_body(world, 0)->heat), 120, 0.5);
}

TEST_EACH(a_save_and_a_copy_keep_the_profile, COUNT_OF(bars))
{
    World *world = test_scene("%s material=wood [fire] x=12 width=3", bars[i]);
    run_seconds(world, 10);
    const Slices before = slices_of(world, 0);
    ck_assert(before.progress[slices_highest(&before, before.progress)] > 0.05F &&
              before.progress[slices_lowest(&before, before.progress)] == 0);
    World copy;
    Message error = {""};
    ck_assert(scene_file_save(test_path("saved.ini"), world, &error));
    ck_assert_msg(scene_file_load(test_path("saved.ini"), &(Overrides){0}, 1, &copy, &error), "%s",
                  error.text);
    assert_near(mass_of(&copy, "wood"), mass_of(world, "wood"), 1e-4);
    const Slices after = slices_of(&copy, 0);
    ck_assert_int_eq(after.count, before.count);
    for (int32_t k = 0; k < before.count; k++) {
        assert_near(after.heat[k], before.heat[k], 1e-5);
        assert_near(after.progress[k], before.progress[k], 1e-5);
    }
    world_copy(&copy, world);
    run_seconds(world, 25);
    run_seconds(&copy, 25);
    assert_same_state(world, &copy);
    ck_assert(totals(world).x == totals(&copy).x && totals(world).y == totals(&copy).y);
    world_free(&copy);
}

TEST(a_pasted_body_keeps_its_profile)
{
    World *world = test_scene("%s material=iron temperatures='620 20'", bars[0]);
    World other;
    world_init(&other, &world->def, 1);
    const BodyId id =
        thing_kind(world, nth_thing(world, "box", 0))->paste(&other, world, world_body(world, 0));
    assert_near(temperature_of(body_heat_at(&other.bodies, world_body(&other, id), vec(11, 3))),
                620, 0.01);
    world_free(&other);
}

static const char *const bad_profiles[][2] = {
    {"temperatures = 20 600", "with a material"},
    {"material = wood\ntemperatures = 20 -300", "temperatures"},
    {"material = wood\nprogresses = 0 1.5", "progresses"},
    {"material = wood\nprogresses = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1", "24"}};

TEST_EACH(a_profile_that_cannot_be_honoured_is_refused, COUNT_OF(bad_profiles))
{
    FILE *file = fopen(test_path("bad.ini"), "w");
    ck_assert(file != NULL);
    fprintf(file, "[world]\nformat = 2\n[box]\nwidth = 9\n%s\n", bad_profiles[i][0]);
    fclose(file);
    World world;
    Message error = {""};
    ck_assert(!scene_file_load(test_path("bad.ini"), &(Overrides){0}, 1, &world, &error));
    ck_assert_msg(strstr(error.text, bad_profiles[i][1]) != NULL, "%s", error.text);
}

static float highest_wood(const World *world)
{
    float highest = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (material_is_fuel(world_material(world, body->material))) {
            highest = max_float(highest, body->position.y);
        }
    }
    return highest;
}

TEST(the_house_stands_while_the_fire_climbs_and_then_falls_in)
{
    World house;
    Message error = {""};
    ck_assert(scene_file_load(SOURCE_DIR "/data/examples/housefire.ini", &(Overrides){0}, 1, &house,
                              &error));
    const float roof = highest_wood(&house);
    run_seconds(&house, 10);
    assert_near(highest_wood(&house), roof, 0.3);
    ck_assert(body_named(&house, "left stud")->progress > 0);
    ck_assert(body_named(&house, "right post")->progress == 0);
    run_seconds(&house, 55);
    ck_assert(highest_wood(&house) < roof / 2);
    world_free(&house);
}

TEST(a_duplicate_has_a_profile_of_its_own)
{
    World *world = test_scene("%s material=iron temperatures='620 20'", bars[0]);
    const BodyId twin = add(world, *world_body(world, 0));
    body_warm_at(&world->bodies, world_edit(world, twin), vec(29, 3), 0.1F);
    assert_near(degrees_at(world, "it", 29, 3), 20, 0.01);
    assert_near(temperature_of(slices_of(world, twin).heat[0]), 620, 0.01);
}

TEST(profiles_that_no_body_has_are_cleared_out)
{
    World *world = test_scene("%s material=iron temperatures='620 20'", bars[0]);
    for (int32_t k = 0; k < 500; k++) {
        world_remove(world, add(world, *world_body(world, 0)));
    }
    run_steps(world, 1);
    ck_assert_int_eq(world->bodies.profiles.count, 1);
    ck_assert_double_gt(degrees_at(world, "it", 11, 3), 600);
}
