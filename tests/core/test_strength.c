/* Beams snap where 6 M / t^2 passes their toughness. Gravity is 10 throughout. */
#include "core/forces.h"
#include "core/matter/table.h"
#include "format/scene_texts.h"

#define TRIAL "[material trial] friction=0.6 toughness=%g "

static int32_t count_pieces(const World *world)
{
    int32_t count = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        count += world_body(world, id)->material != NO_MATERIAL;
    }
    return count;
}

/* Returns where the first body's left part ends as it snaps, or NaN if it holds for so long. */
static float place_of_snap(World *world, double seconds)
{
    const int32_t before = count_pieces(world);
    while (world_time(world) < seconds) {
        const Body whole = *world_body(world, 0);
        world_step(world);
        if (count_pieces(world) > before) {
            const Body *kept = world_body(world, 0);
            return kept->position.x + copysignf(kept->half.x, whole.position.x - kept->position.x);
        }
    }
    return NAN;
}

/* Each has a plank 10 by 0.4, from x = 15 to 25, whose top is at y = 10.2. */
#define PLANK "[box plank] x=20 y=10 width=10 height=0.4 material=trial "
#define TRESTLES                                                                                   \
    "[ball] x=15.2 y=9.3 radius=0.5 fixed=yes [ball] x=24.8 y=9.3 radius=0.5 fixed=yes "
static const struct {
    const char *text;
    double moment, place; /* N m, and the x at which that acts */
} loadings[] = {
    {PLANK "mass=0.1 " TRESTLES "[ball] x=20 y=10.7 radius=0.5 mass=10", 100 * 9.6 / 4, 20},
    {PLANK "mass=0.1 " TRESTLES "[ball] x=18 y=10.7 radius=0.5 mass=10", 100 * 2.8 * 6.8 / 9.6, 18},
    {PLANK "mass=10 " TRESTLES, 50 * (4.8 - 2.5), 20},
    {PLANK "mass=10 [weld] a=plank x=15 y=10", 100 * 5, 15.3},
    {PLANK "mass=0.1 [weld] a=plank x=15 y=10 [ball load] x=25 y=6 mass=10 "
           "[rope] a=load b=plank x2=25 y2=10",
     100 * 10, 15.3},
    /* A thousand times its own mass, which takes the direct solver. */
    {PLANK "mass=0.01 [hinge] a=plank x=15 y=10 [rod] a=plank x1=25 y1=10 x2=25 y2=15 "
           "[ball load] x=20 y=6 mass=10 [rod] a=load b=plank",
     100 * 10 / 4.0, 20},
    /* A seesaw. */
    {PLANK "mass=0.1 [hinge] a=plank [ball l] x=15 y=10 mass=10 [ball r] x=25 y=10 mass=10 "
           "[hinge] a=l b=plank [hinge] a=r b=plank",
     100 * 5, 20},
    /* Between two ledges only the gap counts, and a crate bears with its edges. */
    {PLANK "mass=0.1 [box] x=15 y=8.8 width=4 height=2 fixed=yes [box] x=25 y=8.8 width=4 height=2 "
           "fixed=yes [box] x=20 y=10.7 width=1 height=1 mass=10",
     50 * 2.5, 20},
    /* A rope over a sheave pulls its tip up. */
    {PLANK "mass=0.01 [weld] a=plank x=15 y=10 [ball sheave] x=26 y=15 radius=1 fixed=yes "
           "[ball load] x=27 y=8 mass=10 [rope] a=plank b=load x1=25 y1=10 over=sheave",
     100 * 10, 15.3},
    {PLANK "mass=0.01 [weld] a=plank x=15 y=10 [thruster] on=plank x=25 y=10 heading=90 force=100",
     100 * 10, 15.3},
};

TEST_EACH(a_beam_snaps_where_the_moment_passes_its_toughness, COUNT_OF(loadings))
{
    const double stress = 6 * loadings[i].moment / (0.4 * 0.4);
    ck_assert(isnan(place_of_snap(test_scene(TRIAL "%s", 1.07 * stress, loadings[i].text), 6)));
    assert_near(place_of_snap(test_scene(TRIAL "%s", 0.93 * stress, loadings[i].text), 6),
                loadings[i].place, 0.75);
}

static World *loaded_span(double scale, int32_t rate, double share_of_stress)
{
    const double k = scale;
    const double mass = 10 * k * k;
    const double moment = 10 * mass * 9.6 * k / 4;
    return test_scene(
        "width=%g height=%g rate=%d " TRIAL
        "[box] x=%g y=%g width=%g height=%g material=trial mass=%g [ball] x=%g y=%g radius=%g "
        "fixed=yes [ball] x=%g y=%g radius=%g fixed=yes [ball] x=%g y=%g radius=%g mass=%g",
        40 * k, 20 * k, rate, share_of_stress * 6 * moment / (0.16 * k * k), 20 * k, 10 * k, 10 * k,
        0.4 * k, mass / 100, 15.2 * k, 9.3 * k, k / 2, 24.8 * k, 9.3 * k, k / 2, 20 * k, 10.7 * k,
        k / 2, mass);
}

TEST_EACH(that_holds_at_any_size_and_rate, 9)
{
    static const double scales[] = {0.01, 1, 100};
    static const int32_t rates[] = {20, 60, 500};
    const double seconds = 5 * sqrt(scales[i % 3]);
    ck_assert(isnan(place_of_snap(loaded_span(scales[i % 3], rates[i / 3], 1.07), seconds)));
    ck_assert(!isnan(place_of_snap(loaded_span(scales[i % 3], rates[i / 3], 0.93), seconds)));
}

/* A free rod that a force F pushes across its end has the moment 4 F L / 27, a third of the way
 * along. Its mass is so great that it hardly turns meanwhile. */
TEST(a_free_beam_is_bent_by_its_own_inertia)
{
    const double stress = 6 * (4 * 100 * 10 / 27.0) / (0.4 * 0.4);
    for (int32_t is_weak = 0; is_weak < 2; is_weak++) {
        World *world = test_weightless(
            TRIAL PLANK "mass=1e5 [thruster] on=plank x=25 y=10 heading=90 force=100",
            (is_weak ? 0.93 : 1.07) * stress);
        const float place = place_of_snap(world, 4);
        ck_assert(is_weak ? fabs((double)place - (25 - 10 / 3.0)) < 0.3 : isnan(place));
    }
}

TEST_EACH(a_hanging_bar_parts_where_its_tension_passes_its_toughness, 2)
{
    World *world =
        test_scene(TRIAL "[box bar] x=20 y=12 width=0.4 height=8 material=trial mass=0.1 "
                         "[hinge] a=bar x=20 y=16 [ball load] x=20 y=8 mass=10 "
                         "[hinge] a=load b=bar",
                   (i == 0 ? 1.07 : 0.93) * 100 / 0.4);
    run_seconds(world, 4);
    ck_assert_int_eq(count_pieces(world), 1 + i);
}

/* A load P on the middle of a floating plank meets an even buoyancy, so M = P L / 8. The
 * raft bobs, so that holds for the mean. */
TEST(water_bends_a_raft)
{
    World *world = test_scene(
        "width=24 height=12 " TRIAL "[box raft] x=12 y=4.1 width=16 height=2 material=trial mass=8 "
        "[ball load] x=12 y=4.1 radius=0.3 mass=6 [weld] a=load b=raft x=12 y=4.1 "
        "[liquid] x=12 y=2 width=24 height=4",
        1e9);
    run_seconds(world, 3);
    double mean = 0;
    for (int32_t step = 0; step < 240; step++) {
        world_step(world);
        mean += (double)bending_gauge(world_bending(world), 0)->peak / 240;
    }
    const double expected = 6 * (60 * 16 / 8.0) / (2 * 2);
    assert_near(mean, expected, 0.1 * expected);
}

/* Water of depth H against a wall that is held at its foot gives M = g H^3 / 6. */
TEST_EACH(water_breaks_a_weak_dam, 2)
{
    World *world = test_scene("width=16 height=12 drop=0.2 " TRIAL
                              "[box dam] x=6.5 y=5.02 width=1 height=10 material=trial mass=10 "
                              "[weld] a=dam x=6.5 y=0.02 [liquid] x=3 y=4 width=6 height=8",
                              (i == 0 ? 1.15 : 0.8) * 6 * (10 * 512 / 6.0));
    ck_assert(isnan(place_of_snap(world, 4)) == (i == 0));
}

TEST_EACH(a_reported_pressure_bends_a_wall, 2)
{
    World *world = test_weightless("sleep=no " TRIAL PLANK "mass=1 [hinge] a=plank x=15 y=10 "
                                   "[rod] a=plank x1=25 y1=10 x2=25 y2=15",
                                   (i == 0 ? 1.07 : 0.93) * 6 * (4 * 100 / 8.0) / 0.16);
    while (world_time(world) < 4 && count_pieces(world) == 1) {
        for (int32_t k = 0; k < 20; k++) {
            const Vec2 point = {15.25F + (float)k / 2, 9.8F};
            const Vec2 impulse = {0, 4 * 0.5F * world_dt(world)};
            bodies_apply_impulse(&world->bodies, 0, impulse, point);
            bending_add_impulse(world_bending(world), &world->bodies, 0, impulse, point);
        }
        world_step(world);
    }
    ck_assert_int_eq(count_pieces(world), 1 + i);
}

TEST(a_long_glass_plank_bears_itself_but_not_ten_tonnes)
{
#define GLASS_BRIDGE                                                                               \
    "[box] x=20 y=10 width=30 height=0.5 material=glass [box] x=5.5 y=8.75 width=1 height=2 "      \
    "fixed=yes [box] x=34.5 y=8.75 width=1 height=2 fixed=yes "
    ck_assert(isnan(place_of_snap(test_scene(GLASS_BRIDGE), 5)));
    assert_near(place_of_snap(test_scene(GLASS_BRIDGE "[box] x=20 y=10.75 mass=10000"), 1), 20, 1);
}

static const char *const beds[] = {
    "[box] x=20 y=0.2 width=30 height=0.4 material=glass [box] x=17 y=0.9 mass=2000",
    "[box] x=20 y=1.2 width=30 height=0.4 material=glass [box] x=20 y=1.9 mass=2000 "
    "[box] x=6 y=0.5 fixed=yes [box] x=20 y=0.5 fixed=yes [box] x=34 y=0.5 fixed=yes",
    "[box] x=20 y=0.6 width=30 height=0.4 material=glass [box] x=20 y=1.3 mass=2000 "
    "[box] x=20 y=0.2 width=30 height=0.4 material=glass",
    "[box] x=20 y=5 width=30 height=0.4 material=glass fixed=yes [box] x=20 y=5.7 mass=2000",
};

TEST_EACH(what_is_borne_from_below_does_not_snap, COUNT_OF(beds))
{
    ck_assert(isnan(place_of_snap(test_scene("%s", beds[i]), 5)));
}

static const char *const jams[] = {
    "[box b] x=20 y=10 width=10 height=0.4 material=wood [hinge] a=b x=15 y=10 "
    "[hinge] a=b x=25 y=10 [box] x=20 y=9.35 fixed=yes",
    "[box b] x=20 y=10 width=10 height=0.4 material=wood [hinge] a=b x=15 y=10 "
    "[hinge] a=b x=25 y=10 [box post] x=20 y=4.9 width=0.5 height=10 material=wood "
    "[hinge] a=post x=20 y=0",
    "[box] x=20 y=10 width=10 height=0.4 material=wood [box] x=15.5 y=9.3 fixed=yes "
    "[box] x=24.5 y=9.3 fixed=yes [box] x=20 y=10.6 fixed=yes",
};

TEST_EACH(parts_that_were_built_inside_each_other_do_not_snap, COUNT_OF(jams))
{
    ck_assert(isnan(place_of_snap(test_scene("%s", jams[i]), 3)));
}

/* A save keeps the overlap that a load has made. */
TEST(a_load_that_was_saved_is_no_jam)
{
    World *world = loaded_span(1, 60, 2);
    run_seconds(world, 2);
    world = saved_and_loaded(world);
    materials_edit(&world->matter.materials, world_body(world, 0)->material)->toughness /= 2.2F;
    ck_assert(!isnan(place_of_snap(world, world_time(world) + 4)));
}

/* Each of two loose planks takes half of the moment. */
TEST_EACH(two_planks_bear_twice_as_much_as_one, 2)
{
    World *world = test_scene(TRIAL PLANK "mass=0.1 " TRESTLES
                                          "[box] x=20 y=10.4 width=10 height=0.4 material=trial "
                                          "mass=0.1 [ball] x=20 y=11.1 radius=0.5 mass=10",
                              (i == 0 ? 1.1 : 0.9) * 6 * (100 * 9.6 / 8) / 0.16);
    ck_assert(isnan(place_of_snap(world, 5)) == (i == 0));
}

static float highest_stress_in_a_blow(int32_t rate, const char *text)
{
    World *world = test_scene("walls=none rate=%d " TRIAL "%s", rate, 1e9, text);
    float highest = 0;
    while (world_time(world) < 1.5) {
        world_step(world);
        highest = max_float(highest, bending_gauge(world_bending(world), 0)->peak);
    }
    return highest;
}

/* A blow J counts as the force J / T, where T is half of sqrt(L / g). */
TEST_EACH(a_blow_counts_the_same_at_any_rate, 6)
{
    static const int32_t rates[] = {20, 60, 1000};
    const char *ball = i < 3 ? "bounce=0" : "bounce=1";
    Message text;
    message_set(&text,
                "[box plank] x=20 y=10 width=10 height=0.4 material=trial mass=0.001 "
                "[hinge] a=plank x=15 y=10 [hinge] a=plank x=25 y=10 "
                "[ball] x=20 y=17 radius=0.5 mass=0.01 vy=-40 %s",
                ball);
    const double speed = sqrt(40 * 40 + 2 * 10 * 6.3);
    const double expected = 6 * ((i < 3 ? 1 : 2) * 0.01 * speed / 0.5 * 10 / 4) / 0.16;
    assert_near(highest_stress_in_a_blow(rates[i % 3], text.text), expected, 0.12 * expected);
}

TEST_EACH(a_dropped_plank_stays_whole, 3)
{
    static const char *const materials[] = {"wood", "stone", "iron"};
    for (int32_t angle = 0; angle < 90; angle += 20) {
        World *world = test_scene("height=40 [box] x=20 y=28 width=20 height=0.2 angle=%d "
                                  "material=%s [ball] x=22 y=0.5 fixed=yes",
                                  angle, materials[i]);
        ck_assert(isnan(place_of_snap(world, 5)));
    }
}

/* At a progress of 0.24, two fifths of it is char, and it has 0.36 of its strength. */
TEST_EACH(a_beam_that_chars_in_its_sleep_snaps, 2)
{
    World *world = test_scene("[material trial] like=wood toughness=%g " PLANK "mass=10 " TRESTLES,
                              (i == 0 ? 1.1 : 0.9) * (6 * 115 / 0.16) / 0.36);
    run_seconds(world, 4);
    ck_assert(world_body(world, 0)->asleep);
    bodies_at(&world->bodies, 0)->progress = 0.24F;
    run_seconds(world, 0.1);
    ck_assert_int_eq(count_pieces(world), 1 + i);
}

TEST(a_sleeping_beam_snaps_when_its_material_is_given_a_toughness)
{
    World *world = test_scene(TRIAL PLANK "mass=10 " TRESTLES, 0.0);
    run_seconds(world, 3);
    ck_assert(world_body(world, 0)->asleep);
    materials_edit(&world->matter.materials, world_body(world, 0)->material)->toughness = 1000;
    ck_assert(!isnan(place_of_snap(world, 6)));
}

TEST(the_halves_of_a_span_fall_through)
{
    World *world =
        test_scene(TRIAL "[box plank] x=20 y=10 width=10 height=1 material=trial mass=10 "
                         "[hinge] a=plank x=15 y=10 [hinge] a=plank x=25 y=10",
                   0.9 * 6 * 125);
    place_of_snap(world, 4);
    run_seconds(world, 0.8);
    ck_assert_int_eq(count_pieces(world), 2);
    ck_assert(world_body(world, 0)->position.y < 9.5F && world_body(world, 1)->position.y < 9.5F);
}

TEST(a_hopeless_beam_ends_as_stubs_that_are_no_beams)
{
    World *world = test_scene(TRIAL "[box] x=20 y=10 width=10 height=0.1 material=trial mass=10 "
                                    "angle=10 " TRESTLES,
                              1e-3);
    run_seconds(world, 10);
    ck_assert(count_pieces(world) > 2 && count_pieces(world) <= 10 / 0.05);
    assert_all_inside(world);
}

TEST(nothing_snaps_in_a_full_world)
{
    World *world = loaded_span(1, 60, 0.1);
    while (world->bodies.alive_count < MOST_FRAGMENTS) {
        Body speck = body_ball(vec(1, 19), 0.01F);
        speck.fixed = true;
        world_add(world, &speck);
    }
    ck_assert(isnan(place_of_snap(world, 0.5)));
}

TEST(a_copy_snaps_in_the_same_step)
{
    World *world = loaded_span(1, 60, 0.5);
    run_steps(world, 12);
    ck_assert_int_eq(count_pieces(world), 1);
    World copy = {0};
    world_copy(&copy, world);
    run_steps(world, 90);
    run_steps(&copy, 90);
    ck_assert_int_gt(count_pieces(world), 1);
    assert_same_state(world, &copy);
    world_free(&copy);
}

TEST(a_files_own_material_never_snaps_unless_it_is_like_one_that_does)
{
    const World *world = test_scene("[material own] density=2 [material oak] like=wood");
    const Materials *materials = &world->matter.materials;
    ck_assert(materials->items[materials_find(materials, "own")].toughness == 0);
    ck_assert(materials->items[materials_find(materials, "oak")].toughness > 0);
}

/* An arm of 10 kg, whose middle is 5 m out, has a torque of 500 N m. */
TEST_EACH(a_joint_breaks_past_its_torque, 6)
{
    static const char *const joints[] = {"[weld]", "[hinge] min=0", "[hinge] spin=0"};
    World *world =
        test_scene("[box arm] x=20 y=10 width=10 mass=10 %s a=arm x=15 y=10 breaks_torque=%g",
                   joints[i / 2], i % 2 == 0 ? 550.0 : 450.0);
    world = saved_and_loaded(world);
    run_seconds(world, 2);
    ck_assert_int_eq(joints_count(&world->joints, &world->bodies), i % 2 == 0);
}

TEST(a_free_hinge_passes_on_no_torque)
{
    World *world = test_scene(
        "[box arm] x=20 y=12 width=10 mass=10 [hinge] a=arm x=15 y=12 breaks_torque=0.01");
    run_seconds(world, 3);
    ck_assert_int_eq(joints_count(&world->joints, &world->bodies), 1);
}
