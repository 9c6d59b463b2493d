/* Bodies that turn, against closed forms. Gravity is 10. */
#include "core/shapes.h"
#include "support/worlds.h"

static double inertia_of(const World *world, const Body *body)
{
    const double gyration = (double)shape_measures(&world->bodies.outlines, body).gyration;
    return (double)body->mass * gyration * gyration;
}

TEST(a_box_has_its_moment_of_inertia)
{
    const World *world = test_scene("[box] width=3 height=1 mass=6 spin=2");
    assert_within_1_percent(world_energy(world).kinetic, 6.0 * (9 + 1) / 12 * 2 * 2 / 2);
}

/* An L of a 4 x 1 and a 1 x 2 bar, either way round, by the parallel axis theorem. */
TEST_EACH(a_polygon_takes_mass_centre_and_inertia_from_its_outline, 2)
{
    const World *world =
        test_scene("[polygon] x=10 y=5 density=2 points='%s'",
                   i == 0 ? "0 0, 4 0, 4 1, 1 1, 1 3, 0 3" : "0 3, 1 3, 1 1, 4 1, 4 0, 0 0");
    const Body *body = world_body(world, 0);
    assert_near(body->mass, 12, 1e-4);
    assert_near(body->position.x, 10 + 1.5, 1e-5);
    assert_near(body->position.y, 5 + 1, 1e-5);
    assert_within_1_percent(inertia_of(world, body), 8 * (17.0 / 12 + 0.5) + 4 * (5.0 / 12 + 2));
}

/* Gravity is turned in place of the floor. */
static World *on_a_slope(double degrees, double width, double height, double friction)
{
    const double angle = degrees * M_PI / 180;
    World *world =
        test_scene("walls=floor friction=%g [box] x=0 y=%g width=%g height=%g friction=%g",
                   friction, height / 2, width, height, friction);
    world->def.gravity = (float)(10 * cos(angle));
    world->def.tilt = (float)(10 * sin(angle));
    return world;
}

TEST_EACH(a_box_stays_on_a_slope_if_friction_is_above_its_tangent, 3)
{
    const double degrees = 10 + 15 * i;
    World *world = on_a_slope(degrees, 2, 1, 1.01 * tan(degrees * M_PI / 180));
    run_seconds(world, 5);
    assert_near(world_body(world, 0)->position.x, 0, 0.002);
    ck_assert(world_body(world, 0)->asleep);
}

TEST_EACH(a_box_slides_down_a_slope_if_friction_is_below_its_tangent, 3)
{
    const double angle = (20 + 10 * i) * M_PI / 180;
    World *world = on_a_slope(20 + 10 * i, 2, 1, 0.3);
    run_seconds(world, 3);
    assert_within_1_percent(world_body(world, 0)->velocity.x,
                            3 * 10 * (sin(angle) - 0.3 * cos(angle)));
}

TEST_EACH(a_box_tips_once_the_tangent_is_above_width_over_height, 2)
{
    World *world = on_a_slope(atan(0.5 * (i == 0 ? 0.99 : 1.01)) * 180 / M_PI, 1, 2, 2);
    run_seconds(world, 8);
    ck_assert(fabsf(world_body(world, 0)->angle) < 0.01F || i == 1);
    ck_assert(fabsf(world_body(world, 0)->angle) > 1 || i == 0);
}

typedef struct Momenta {
    double x, y, angular;
} Momenta;

static Momenta momenta_of(const World *world)
{
    Momenta sum = {0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        sum.x += (double)(body->mass * body->velocity.x);
        sum.y += (double)(body->mass * body->velocity.y);
        sum.angular += (double)(body->mass * vec_cross(body->position, body->velocity)) +
                       inertia_of(world, body) * (double)body->spin;
    }
    return sum;
}

TEST_EACH(a_hit_off_centre_keeps_momenta_and_with_bounce_1_energy, 6)
{
    static const char *const missiles[] = {"[ball]", "[box] angle=30", "[polygon] angle=10"};
    World *world = test_scene("walls=none [box] x=0 y=0 width=0.5 height=6 friction=0 "
                              "%s x=-4 y=2 vx=5 mass=2 bounce=%d",
                              missiles[i / 2], i % 2);
    world->def.gravity = 0;
    const Momenta before = momenta_of(world);
    const double energy = total_energy(world);
    run_seconds(world, 1.5);
    ck_assert(world_body(world, 0)->spin < -0.3F);
    assert_within_1_percent(momenta_of(world).x, before.x);
    assert_near(momenta_of(world).y, 0, 0.01 * before.x);
    assert_within_1_percent(momenta_of(world).angular, before.angular);
    if (i % 2 == 1) {
        assert_within_1_percent(total_energy(world), energy);
    }
}

/* The lower brick juts out by a quarter of its length, and the upper by a half more. */
TEST_EACH(of_two_bricks_the_upper_overhangs_by_three_quarters_and_no_more, 2)
{
    const double share = i == 0 ? 0.99 : 1.01;
    World *world =
        test_scene("[box] x=15 y=2.5 width=10 height=5 fixed=yes "
                   "[box] x=%g y=5.25 width=4 height=0.5 [box] x=%g y=5.75 width=4 height=0.5",
                   18 + 1 * share, 18 + 3 * share);
    run_seconds(world, 10);
    ck_assert_int_eq(world_body(world, 2)->position.y > 5.7F, i == 0);
}

TEST_EACH(a_column_of_20_and_a_pyramid_of_base_20_stand_and_sleep, 2)
{
    World *world = test_scene("height=30 [stack] rows=20 shape=%s", i == 0 ? "wall" : "pyramid");
    const BodyId top = world->bodies.alive_count - 1;
    run_seconds(world, 10);
    ck_assert_int_eq(world->bodies.awake_count, 0);
    assert_near(world_body(world, top)->position.x, 20, 0.05);
    assert_within_1_percent(world_body(world, top)->position.y, 19.5);
}

TEST(fifty_dominoes_all_fall)
{
    World *world = test_scene("width=80");
    for (int32_t k = 0; k < 50; k++) {
        add(world, body_box(vec(2 + 1.4F * (float)k, 1), 0.3F, 2));
    }
    run_seconds(world, 2);
    ck_assert_int_eq(world->bodies.awake_count, 0);
    world_edit(world, 0)->velocity.x = 2;
    world_edit(world, 0)->spin = -2;
    run_seconds(world, 30);
    FOR_EACH_BODY (id, &world->bodies) {
        require(world_body(world, id)->angle < -1);
    }
}

/* In a pen of walls without thickness, thrown at any angle, spinning or not. */
TEST_EACH(a_thin_plank_passes_through_no_wall, 48)
{
    Random random = {(uint64_t)i};
    const bool spins = i % 3 > 0;
    World *world = test_scene("walls=none [box] x=0 y=0 width=3 height=0.05 angle=%g speed=%d "
                              "heading=%g spin=%d bounce=%g "
                              "[wall] x1=-4 y1=-4 x2=4 y2=-4 [wall] x1=4 y1=-4 x2=4 y2=4 "
                              "[wall] x1=4 y1=4 x2=-4 y2=4 [wall] x1=-4 y1=4 x2=-4 y2=-4",
                              (double)random_float(&random, 0, 180), i % 3 == 1 ? 5 : 200,
                              (double)random_float(&random, 0, 360), spins ? 100 : 0, i % 2 * 0.8);
    for (int32_t step = 0; step < 200; step++) {
        world_step(world);
        const Bounds bounds = shape_bounds(world_body(world, 0));
        require(max_float(-bounds.low.x, bounds.high.x) < 4.1F);
        require(max_float(-bounds.low.y, bounds.high.y) < 4.1F);
    }
}

TEST(a_ball_rests_in_the_hollow_of_a_concave_polygon)
{
    World *world = test_scene("[ball] x=20.3 y=8 bounce=0 [polygon] x=17 y=0 "
                              "points='0 0, 6 0, 6 4, 5 4, 5 1, 1 1, 1 4, 0 4'");
    run_seconds(world, 4);
    assert_within_1_percent(world_body(world, 0)->position.y, 1.5);
}

TEST(a_driven_body_keeps_its_motion_and_carries_a_load)
{
    World *world = test_scene("[box] x=10 y=2 width=6 vy=1 driven=yes [box] x=10 y=3 mass=500");
    run_seconds(world, 5);
    assert_near(world_body(world, 0)->position.y, 7, 1e-4);
    assert_within_1_percent(world_body(world, 1)->position.y, 8);
}

TEST(bodies_of_one_group_pass_through_each_other_only)
{
    World *world = test_scene("[wall] y1=5 y2=5 group=ghosts [ball] x=18 group=ghosts bounce=0 "
                              "[box] x=22 group=others");
    run_seconds(world, 3);
    assert_within_1_percent(world_body(world, 1)->position.y, 0.5);
    assert_within_1_percent(world_body(world, 2)->position.y, 5.5);
}

/* Over boxes or wall pieces: a ball that rolls, or a box that slides. */
TEST_EACH(nothing_catches_on_a_seam, 8)
{
    const float speed = i < 4 ? 2.5F : 12;
    World *world = test_scene("width=80 %s x=2 y=5.25 vx=%g spin=%g",
                              i % 2 == 0 ? "[ball] radius=0.25" : "[box] height=0.5 friction=0",
                              (double)speed, i % 2 == 0 ? (double)speed / -0.25 : 0);
    for (int32_t k = 0; k < 80; k++) {
        const float left = (float)k;
        Body floor = i / 2 % 2 == 0 ? body_wall(vec(left, 5), vec(left + 1, 5))
                                    : body_box(vec(left + 0.5F, 4.5F), 1, 1);
        floor.fixed = true;
        add(world, floor);
    }
    for (int32_t step = 0; step < 300; step++) {
        world_step(world);
        require(fabsf(world_body(world, 0)->position.y - 5.25F) < 5e-4F);
    }
    assert_near(world_body(world, 0)->velocity.x, speed, 1e-3F * speed);
}

static const char *const heavy_on_light[] = {
    "[ball] y=5.1 radius=0.1 [box] y=6.2 width=2 height=2 mass=100 turns=no",
    "[ball] y=5.1 radius=0.1 [box] y=6.2 width=2 height=2 mass=100",
    "[ball] y=5.1 radius=0.1 mass=1 [ball] y=6.2 radius=1 mass=1000",
    "[box] y=5.1 width=2 height=0.2 mass=1 [box] y=6.2 width=2 height=2 mass=1000",
};

TEST_EACH(heavy_rests_on_light, COUNT_OF(heavy_on_light))
{
    World *world = test_scene("%s [wall] y1=5 y2=5", heavy_on_light[i]);
    run_seconds(world, 2);
    assert_near(world_body(world, 0)->position.y, 5.1, 0.01);
    assert_near(world_body(world, 1)->position.y, 6.2, 0.02);
}

TEST_EACH(what_should_move_however_slowly_moves, 3)
{
    static const char *const movers[] = {"[ball] vx=0.1", "[box] vx=0.1 angle=36000 spin=0.001",
                                         "[ball] vx=0.1 y=0.5 friction=0 ay=-10"};
    World *world = test_scene("width=1000 rate=10000 %s", movers[i]);
    world->def.gravity = 0;
    const double angle = body_angle(world_body(world, 0));
    run_seconds(world, 2);
    assert_within_1_percent(world_body(world, 0)->position.x - 500, 0.2);
    assert_near(body_angle(world_body(world, 0)) - angle, i == 1 ? 0.002 : 0, 2e-5);
}

TEST(removing_a_sleeper_wakes_only_its_island)
{
    World *world = test_scene("[stack] x=10 rows=3 [stack] x=30 rows=3");
    run_seconds(world, 3);
    ck_assert_int_eq(world->bodies.awake_count, 0);
    world_remove(world, 0);
    world_step(world);
    ck_assert_int_eq(world->bodies.awake_count, 2);
    run_seconds(world, 2);
    assert_within_1_percent(world_body(world, 2)->position.y, 1.5);
}

TEST(the_id_of_a_body_that_has_gone_names_no_other)
{
    World *world = test_scene("[ball]");
    world_remove(world, 0);
    world_step(world);
    const BodyId next = add(world, body_ball(vec(5, 5), 1));
    ck_assert(world_has(world, next) && !world_has(world, 0));
}

/* The pad and the valley floor are in one line, which gives a convex part a straight corner. */
TEST_EACH(nothing_falls_through_a_polygon_with_corners_in_line, 8)
{
    World *world = test_scene(
        "width=44 height=25 [box] x=%d y=3 width=0.6 [polygon] x=0 y=0 fixed=yes points='44 10, "
        "36 6, 34 4, 30 2, 24 2, 22 3, 18 7, 16 8, 12 4, 8 2, 2 2, 0 3, 0 -1, 44 -1'",
        i < 4 ? 3 + i : 21 + i);
    run_seconds(world, 2);
    ck_assert_float_eq_tol(world_body(world, 0)->position.y, 2.5F, 0.02F);
}
