#include "core/matter/table.h"
#include "support/worlds.h"

static void run_until_still(World *world, double most_seconds)
{
    while (!world_is_still(world) && world_time(world) < most_seconds) {
        world_step(world);
    }
    ck_assert(world_is_still(world));
}

/* The liquid's level between two values of x: half a spacing above the highest drop. */
static float surface_between(const World *world, float left, float right)
{
    float top = 0;
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        const Vec2 at = world->liquid.drops.items[i].position;
        if (at.x >= left && at.x <= right) {
            top = max_float(top, at.y);
        }
    }
    return top + world->liquid.drops.spacing / 2;
}

TEST(water_levels_out_keeps_its_volume_and_sleeps)
{
    World *world = test_scene("width=12 drop=0.3 [liquid] x=3 width=6 height=6");
    ck_assert_int_eq(world->liquid.drops.count, 400);
    run_until_still(world, 90);
    assert_near(2 * centre_of_drops(world, NO_MATERIAL).y, 3, 0.03 * 3);
    for (int32_t x = 0; x < 12; x += 2) {
        assert_near(surface_between(world, (float)x, (float)x + 2), 3, 0.3);
    }
}

TEST(two_vessels_joined_at_the_bottom_come_level)
{
    World *world =
        test_scene("width=12 drop=0.3 [liquid] x=2 width=4 height=9 [wall] x1=4 x2=4 y1=1.5 y2=20");
    run_until_still(world, 60);
    assert_near(surface_between(world, 0, 3.8F), surface_between(world, 4.2F, 12), 0.3);
}

TEST_EACH(a_body_floats_with_its_density_under_the_surface, 4)
{
    static const double densities[] = {0.25, 0.5, 0.75, 0.7};
    const double liquid = i == 3 ? 1.4 : 1;
    World *world = test_scene(
        "width=10 drop=0.25 [material sea] like=water density=%g [liquid] height=4 material=sea "
        "[box] y=5.2 width=4 height=2 density=%g",
        liquid, densities[i]);
    run_until_still(world, 60);
    const Vec2 box = world_body(world, 0)->position;
    double heights = 0;
    int32_t count = 0;
    for (int32_t k = 0; k < world->liquid.drops.count; k++) {
        const Vec2 at = world->liquid.drops.items[k].position;
        heights += fabsf(at.x - box.x) > 2.5F ? (double)at.y : 0;
        count += fabsf(at.x - box.x) > 2.5F;
    }
    const double draught = 2 * heights / count - ((double)box.y - 1);
    /* Drops that have splashed onto its deck are cargo. */
    const Bounds deck = {{box.x - 2, box.y + 1}, {box.x + 2, box.y + 2}};
    const double cargo = drops_within(world, deck) * 0.25 * 0.25 / (4 * 2);
    assert_near(draught / 2, densities[i] / liquid + cargo, 0.05);
}

TEST(a_plank_floats_flat)
{
    World *world = test_scene(
        "width=10 drop=0.25 [liquid] height=4 [box] y=7 width=5 height=0.7 angle=70 material=wood");
    run_until_still(world, 60);
    assert_near(sin(body_angle(world_body(world, 0))), 0, 0.06);
}

TEST_EACH(what_is_lighter_rises_from_the_deep_and_what_is_heavier_sinks, 2)
{
    World *world = test_scene("width=6 drop=0.25 [liquid] height=7 [box] y=3.5 density=%g",
                              i == 0 ? 0.7 : 1.5);
    run_seconds(world, 20);
    assert_near(world_body(world, 0)->position.y, i == 0 ? 6.8 : 0.5, 0.7);
}

TEST(an_iron_hull_floats_until_it_is_swamped)
{
    World *world = test_scene("width=14 drop=0.3 [liquid] height=6 [polygon] y=6.1 material=iron "
                              "points='-4 3, -4 0, 4 0, 4 3, 3.9 3, 3.9 0.1, -3.9 0.1, -3.9 3'");
    run_seconds(world, 10);
    ck_assert(world_body(world, 0)->position.y > 5.5F);
    world_pour(world, MATERIAL_WATER, vec(7, 11), vec(5, 5));
    run_seconds(world, 20);
    ck_assert(world_body(world, 0)->position.y < 2);
}

TEST(oil_ends_up_above_water)
{
    World *world =
        test_scene("width=6 drop=0.3 [liquid] height=3 material=oil [liquid] y=4.5 height=3");
    run_until_still(world, 60);
    assert_near(centre_of_drops(world, MATERIAL_OIL).y, 4.5, 0.2);
}

TEST(honey_creeps_where_water_runs)
{
    float fronts[2];
    for (int32_t k = 0; k < 2; k++) {
        World *world = test_scene("drop=0.25 [liquid] x=1 width=2 height=2 material=%s",
                                  k == 0 ? "water" : "honey");
        run_seconds(world, 2);
        fronts[k] = centre_of_drops(world, NO_MATERIAL).x - 1;
    }
    ck_assert(fronts[1] > 0.05F && fronts[1] < fronts[0] / 4);
}

TEST(a_jet_leaves_at_torricellis_speed)
{
    World *world = test_scene("width=30 drop=0.2 [liquid] x=5 width=10 height=8 "
                              "[wall] x1=10 x2=10 y1=0 y2=2.5 [wall] x1=10 x2=10 y1=3.5 y2=20");
    run_seconds(world, 1.5);
    double sum = 0;
    int32_t count = 0;
    for (int32_t k = 0; k < world->liquid.drops.count; k++) {
        const Drop *drop = &world->liquid.drops.items[k];
        const bool is_in_jet =
            drop->position.x > 10.5F && drop->position.x < 12.5F && drop->position.y > 1.5F;
        sum += is_in_jet ? (double)drop->velocity.x : 0;
        count += is_in_jet;
    }
    const double level = drops_within(world, (Bounds){{0, 0}, {10, 20}}) * 0.2 * 0.2 / 10;
    const double expected = sqrt(2 * 10 * (level - 3));
    assert_near(sum / count, expected, 0.2 * expected);
}

static const char *const vessels[] = {
    "[wall] x1=14 y1=16 x2=20 y2=4 [wall] x1=26 y1=16 x2=20 y2=4",
    "[box] x=17 y=4 width=6 height=0.05 fixed=yes [box] x=23 y=4 width=6 height=0.05 fixed=yes "
    "[wall] x1=14 x2=14 y1=4 y2=16 [wall] x1=26 x2=26 y1=4 y2=16",
    "[wall] x1=14 y1=16 x2=20 y2=4 [wall] x1=26 y1=16 x2=20 y2=4 [ball] x=20 y=15 vy=-40 "
    "radius=0.8 density=20",
};

TEST_EACH(no_drop_leaks_through_a_wall_a_corner_or_a_seam, COUNT_OF(vessels))
{
    World *world = test_scene(
        "drop=0.25 [liquid] x=20 y=12 width=4 height=3 vy=-60 [wall] x1=14 x2=26 y1=16 y2=16 %s",
        vessels[i]);
    run_seconds(world, 6);
    ck_assert_int_eq(drops_within(world, (Bounds){{14, 4}, {26, 16}}), 16 * 12);
}

TEST_EACH(a_closed_flask_holds_its_water_however_it_is_thrown_about, 2)
{
    World *world =
        test_scene("drop=0.25 [liquid] x=20 y=10 width=3.6 height=2.4 [polygon] x=20 y=10 %s "
                   "points='0 2, -2 2, -2 -2, 2 -2, 2 2, 0.02 2, 0.02 1.9, 1.9 1.9, 1.9 -1.9, -1.9 "
                   "-1.9, -1.9 1.9, 0 1.9'",
                   i == 0 ? "driven=yes" : "density=3");
    const int32_t count = world->liquid.drops.count;
    ck_assert_int_gt(count, 100); /* 3.6 x 2.4 m hold 138 */
    for (int32_t k = 0; k < 20; k++) {
        Body *flask = world_edit(world, 0);
        flask->velocity = vec_scale(
            vec_sub(random_in_box(&world->random, vec(12, 5), vec(28, 15)), flask->position), 3);
        flask->spin = random_float(&world->random, -10, 10);
        run_seconds(world, 0.3);
    }
    const Body *flask = world_body(world, 0);
    ck_assert_int_eq(world->liquid.drops.count, count);
    for (int32_t k = 0; k < count; k++) {
        const Vec2 at = vec_unrotate(
            vec_sub(world->liquid.drops.items[k].position, flask->position), body_rotation(flask));
        require(fabsf(at.x) < 2 && fabsf(at.y) < 2);
    }
}

TEST(a_light_cup_of_water_stands_still)
{
    World *world = test_scene("drop=0.25 [liquid] x=20 y=1.7 width=3.6 height=3 "
                              "[polygon] x=20 y=0 mass=0.8 points='-2 4, -2 0, 2 0, 2 4, 1.8 4, "
                              "1.8 0.2, -1.8 0.2, -1.8 4'");
    const int32_t count = world->liquid.drops.count;
    ck_assert_int_gt(count, 150); /* 3.6 x 3 m hold 173 */
    run_until_still(world, 40);
    ck_assert_int_eq(drops_within(world, (Bounds){{17.5F, 0.2F}, {22.5F, 3.6F}}), count);
}

TEST(drops_and_bodies_trade_momentum_and_keep_it)
{
    World *world = test_scene("walls=none drop=0.25 [liquid] x=10 y=10 width=3 height=3 vx=6 [box] "
                              "x=15 y=10.5 width=1 height=5");
    world->def.gravity = 0;
    run_seconds(world, 2);
    assert_within_1_percent(total_momentum(world).x, 9 * 6);
    assert_near(total_momentum(world).y, 0, 0.5);
    ck_assert(world_body(world, 0)->velocity.x > 1);
}

TEST(an_attractor_accelerates_a_drop_and_a_ball_alike)
{
    World *world =
        test_scene("walls=none drop=0.25 [ball] x=20 y=10 fixed=yes pull=100 [ball] x=10 y=10 "
                   "[liquid] x=30 y=10 width=0.25 height=0.25");
    world->def.gravity = 0;
    run_seconds(world, 0.5);
    const double speed = 100.0 / (10 * 10) * 0.5;
    assert_within_1_percent(world_body(world, 1)->velocity.x, speed);
    assert_within_1_percent(-world->liquid.drops.items[0].velocity.x, speed);
}

TEST(sleeping_water_wakes_for_a_stone_and_when_its_dam_goes)
{
    World *world =
        test_scene("width=12 drop=0.3 [liquid] x=3 width=6 height=3 [wall] x1=6 x2=6 y1=0 y2=9");
    run_until_still(world, 30);
    const BodyId stone = add(world, body_ball(vec(3, 6), 1));
    world_edit(world, stone)->mass = 20;
    run_seconds(world, 2);
    ck_assert(surface_between(world, 0, 6) > 3.3F);
    run_until_still(world, 90);
    world_remove(world, 0);
    run_seconds(world, 3);
    ck_assert(centre_of_drops(world, NO_MATERIAL).x > 5);
}

TEST(a_tap_pours_at_its_rate_and_a_drain_takes_it_away)
{
    World *world =
        test_scene("drop=0.3 [emitter] emits=water y=18 vy=-3 rate=100 [drain] y=1 width=40");
    run_seconds(world, 1);
    assert_near(world->liquid.drops.count, 100, 3);
    run_seconds(world, 9);
    /* 16 m from 3 m/s take 1.51 s. */
    assert_near(world->liquid.drops.count, 151, 12);
}

TEST(liquid_gives_one_result_with_any_threads_and_vectors)
{
    static Drop results[2][5000];
    for (int32_t k = 0; k < 2; k++) {
        World *world = test_scene("drop=0.2 [liquid] x=10 width=20 height=5 [liquid] x=10 y=7.5 "
                                  "width=20 height=5 material=lava [box] x=22 y=1");
        world->execution = (Execution){.threads = k == 0 ? 1 : 3,
                                       .width = k == 0 ? WIDTH_PORTABLE : width_fastest()};
        run_steps(world, 30);
        memcpy(results[k], world->liquid.drops.items,
               sizeof(Drop) * (size_t)world->liquid.drops.count);
    }
    ck_assert(results[0][4000].mass > 0);
    ck_assert_mem_eq(results[0], results[1], sizeof results[0]);
}
