/* Bounces and blows that pass through joints, and motors that drive whole machines. */
#include "core/solver/skyline.h"
#include "support/worlds.h"

TEST(a_skyline_matrix_gives_back_the_vector_that_it_was_multiplied_by)
{
    enum { SIZE = 40 };
    Random random = {1};
    Skyline matrix = {0};
    double x[SIZE];
    double product[SIZE] = {0};
    skyline_begin(&matrix, SIZE);
    for (int32_t row = 0; row < SIZE; row++) {
        x[row] = (double)random_float(&random, -1, 1);
        skyline_include(&matrix, row, random_int(&random, 0, row));
    }
    skyline_clear(&matrix);
    for (int32_t row = 0; row < SIZE; row++) {
        for (int32_t column = matrix.rows.items[row].first; column <= row; column++) {
            const double entry = column == row ? SIZE : (double)random_float(&random, -1, 1);
            *skyline_at(&matrix, row, column) = entry;
            product[row] += entry * x[column];
            product[column] += column == row ? 0 : entry * x[row];
        }
    }
    skyline_solve(&matrix, product);
    for (int32_t row = 0; row < SIZE; row++) {
        assert_near(product[row], x[row], 1e-12);
    }
    skyline_free(&matrix);
}

TEST_EACH(a_ball_trades_speeds_with_a_plate_on_a_slider_wherever_it_hits, 3)
{
    World *world = test_weightless("[box p] x=20 y=10 width=1 height=8 mass=1 friction=0 "
                                   "[slider] a=p heading=0 [ball a] x=15 y=%g mass=1 vx=5 bounce=1",
                                   10 + 1.75 * i);
    run_seconds(world, 1.5);
    assert_near(body_named(world, "a")->velocity.x, 0, 0.05);
    assert_within_1_percent(body_named(world, "p")->velocity.x, 5);
}

/* At a distance d from its hinge, a door acts as a mass of inertia / d^2. */
TEST_EACH(a_ball_bounces_off_a_door_by_its_inertia_about_the_hinge, 6)
{
    const double bounce = i < 3 ? 1 : 0.5;
    const double d = 1 + 3 * (i % 3);
    World *world = test_weightless("[box door] x=20 y=10 width=0.2 height=8 mass=3 "
                                   "[hinge] a=door x=20 y=6 "
                                   "[ball a] x=19 y=%g mass=1 vx=5 bounce=%g friction=0",
                                   6 + d, bounce);
    run_seconds(world, 0.1);
    const double mass = 3 * ((64 + 0.04) / 12 + 16) / (d * d);
    assert_near(body_named(world, "a")->velocity.x, 5 * (1 - bounce * mass) / (1 + mass), 0.05);
    assert_within_1_percent(-(double)body_named(world, "door")->spin * d,
                            5 * (1 + bounce) / (1 + mass));
}

static const char *const targets[] = {
    "[box a] x=20 y=10 mass=0.1 [box b] x=21 y=10.5 mass=50 [weld] a=a b=b",
    ("[box a] x=20 y=9 height=4 [box b] x=20 y=13 height=4 mass=20 [hinge] a=a b=b x=20 y=11 "
     "[hinge] a=b x=20 y=15"),
    "[ball a] x=20 y=10.3 [ball b] x=23 y=12 mass=30 [rod] a=a b=b",
    "[box a] x=20 y=10 height=4 [slider] a=a heading=60",
};

TEST_EACH(an_elastic_hit_on_a_mechanism_keeps_energy, COUNT_OF(targets))
{
    World *world =
        test_weightless("walls=none [ball shot] x=18 y=10 vx=5 bounce=1 friction=0 %s", targets[i]);
    const double start = total_energy(world);
    run_seconds(world, 0.6);
    ck_assert_float_lt(body_named(world, "shot")->velocity.x, 4);
    assert_within_1_percent(total_energy(world), start);
}

/* The highest that a body rises above where it ends, once it has first come down to there. */
static double rebound_of(World *world, const char *name, double resting_height, double seconds)
{
    double highest = -INFINITY;
    while (world_time(world) < seconds) {
        const bool was_falling = body_named(world, name)->velocity.y < 0;
        world_step(world);
        const Body *body = body_named(world, name);
        if (highest > -HUGE_VAL || (was_falling && body->velocity.y > -1e-3F)) {
            highest = fmax(highest, (double)body->position.y);
        }
    }
    assert_within_1_percent(body_named(world, name)->position.y, resting_height);
    return highest - resting_height;
}

TEST_EACH(a_dropped_cart_stays_down, 9)
{
    const double k = (const double[]){1, 0.02, 30}[i / 3];
    World *world = test_scene("walls=floor [box c] x=0 y=%g width=%g height=%g density=%g "
                              "[ball l] x=%g y=%g radius=%g bounce=0 [hinge] a=l b=c "
                              "[ball r] x=%g y=%g radius=%g bounce=0 [hinge] a=r b=c",
                              3 * k, 4 * k, k, pow(10, i % 3), -1.5 * k, 2.5 * k, k / 2, 1.5 * k,
                              2.5 * k, k / 2);
    ck_assert_double_lt(rebound_of(world, "c", k, 3 * sqrt(k)), 0.02 * 2 * k);
}

TEST_EACH(a_slab_on_a_welded_foot_stays_down, 4)
{
    World *world = test_scene("walls=floor [box c] x=10 y=4.5 width=4 height=1 mass=%d "
                              "[box foot] x=10 y=3.5 [weld] a=foot b=c [box] x=10 y=%g width=3",
                              i % 2 == 0 ? 40 : 1000, 0.5);
    if (i < 2) {
        world_remove(world, 2);
    }
    ck_assert_double_lt(rebound_of(world, "c", i < 2 ? 1.5 : 2.5, 3), 0.02 * 2);
}

static double chain_length(const World *world, double link)
{
    double length = 0;
    FOR_EACH_JOINT (joint, &world->joints) {
        length += (double)vec_length(joint_pose(&world->bodies, joint).separation);
    }
    return length + link * (world->joints.count - 1);
}

/* The chain weighs 4 kg. Pulled into a V, it sags by 3.2 m. */
TEST_EACH(a_chain_catches_a_ball_far_heavier_than_itself, 3)
{
    World *world = test_scene("width=30 walls=none [box l] x=5 y=12 width=0.2 height=0.2 fixed=yes "
                              "[box r] x=25 y=12 width=0.2 height=0.2 fixed=yes "
                              "[rope] a=l b=r links=40 length=21 thickness=0.2 mass=4 "
                              "[ball p] x=%g y=17 radius=1 mass=%d bounce=0",
                              i == 1 ? 13.0 : 15.0, i == 2 ? 5000 : 500);
    for (int32_t step = 0; step < 300; step++) {
        world_step(world);
        require(chain_length(world, 21.0 / 40) < 1.05 * 21);
        require(body_named(world, "p")->position.y > 9.7F);
        require(step < 80 || body_named(world, "p")->position.y < 11);
    }
}

TEST_EACH(a_crank_holds_its_speed_under_any_piston, 6)
{
    const double spin = i % 2 == 0 ? 6 : 40;
    World *world =
        test_scene("[box crank] x=20 y=10 width=2 height=0.2 group=g "
                   "[hinge] a=crank x=19 y=10 spin=%g "
                   "[box con] x=24 y=10 width=6 height=0.2 group=g "
                   "[hinge] a=con b=crank x=21 y=10 "
                   "[box p] x=27 y=10 turns=no group=g mass=%g [hinge] a=p b=con [slider] a=p",
                   spin, pow(30, floor(i / 2.0)));
    run_seconds(world, 0.09);
    for (int32_t step = 0; step < 120; step++) {
        world_step(world);
        require(fabs((double)body_named(world, "crank")->spin / spin - 1) < 0.02);
    }
}

static const char *const loaded_motors[] = {
    ("[ball m] y=10 radius=0.2 [hinge] a=m spin=0.5 [box arm] x=24 y=10 width=8 mass=500 "
     "[weld] a=m b=arm"),
    "[box m] y=10 [slider] a=m heading=90 speed=0.5 [ball load] y=5 mass=2000 [rope] a=m b=load",
    "[ball m] y=10 radius=5 mass=1e5 [hinge] a=m spin=0.5",
};

TEST_EACH(a_motor_with_no_stated_strength_moves_what_is_joined_to_it, COUNT_OF(loaded_motors))
{
    World *world = test_scene("%s", loaded_motors[i]);
    run_seconds(world, 0.09);
    for (int32_t step = 0; step < 120; step++) {
        world_step(world);
        const Body *driven = body_named(world, "m");
        require(fabsf(driven->spin + driven->velocity.y - 0.5F) < 0.01F);
    }
}

TEST(a_jammed_motor_stalls)
{
    World *world =
        test_scene("[box arm] x=22 y=3 width=6 height=0.4 [hinge] a=arm x=19 y=3 spin=-3");
    run_seconds(world, 3);
    assert_near(world_body(world, 0)->spin, 0, 0.01);
    assert_near(joint_pose(&world->bodies, &world->joints.items[0]).separation.y, 0, 0.01);
    ck_assert_float_gt(world_body(world, 0)->position.y, 1.5F);
}

TEST(an_ample_motor_winds_up_a_spring)
{
    World *world = test_weightless("[box m] y=10 [slider] a=m speed=1 "
                                   "[spring] a=m x2=10 y2=10 stiffness=1000");
    run_seconds(world, 5);
    assert_within_1_percent(world_body(world, 0)->position.x, 25);
}

/* To the ball, a plate that a motor holds or drives is a wall. */
TEST_EACH(a_ball_bounces_off_a_motor_as_off_a_wall, 3)
{
    const char *const motors[] = {"[slider] a=p speed=2", "[hinge] a=p y=8 target=0",
                                  "[slider] a=p force=1e6"};
    World *world = test_weightless(
        "[box p] x=20 y=10 height=4 %s [ball a] x=22 y=10 mass=5 vx=-3 bounce=1 friction=0",
        motors[i]);
    run_seconds(world, 1);
    assert_within_1_percent(body_named(world, "a")->velocity.x, i == 0 ? 7 : 3);
}

TEST_EACH(a_cart_that_lands_level_leaves_level, 2)
{
    const double bounce = i == 0 ? 0.5 : 1;
    World *world = test_scene("walls=floor [box c] x=10 y=6 width=4 "
                              "[ball l] x=8.5 y=5.5 bounce=%g [hinge] a=l b=c "
                              "[ball r] x=11.5 y=5.5 bounce=%g [hinge] a=r b=c",
                              bounce, bounce);
    run_seconds(world, 1 + bounce); /* It lands at 10 m/s, and is then at the top. */
    assert_near(body_named(world, "c")->angle, 0, 0.001);
    assert_within_1_percent(body_named(world, "c")->position.y, 1 + 5 * bounce * bounce);
}

TEST(a_box_that_hits_a_plate_flat_does_not_turn)
{
    World *world = test_weightless("[box p] x=20 y=10 height=8 mass=1 [slider] a=p "
                                   "[box a] x=18 y=12 mass=1 vx=5 bounce=1");
    run_seconds(world, 1);
    assert_near(body_named(world, "a")->spin, 0, 0.01);
    assert_within_1_percent(body_named(world, "p")->velocity.x, 5);
}

/* The weld takes next to nothing of the momentum, so the two collide as free bodies. */
TEST_EACH(a_weak_joint_breaks_during_a_hit_and_not_after_it, 3)
{
    const double bounce = 0.5 * i;
    World *world = test_weightless(
        "walls=none [box p] x=20 y=10 width=0.2 height=4 mass=1 [weld] a=p breaks=10 "
        "[ball a] x=15 y=10 mass=100 vx=20 bounce=%g",
        bounce);
    run_seconds(world, 1);
    ck_assert_int_eq(joints_count(&world->joints, &world->bodies), 0);
    assert_within_1_percent(body_named(world, "a")->velocity.x, 20 * (100 - bounce) / 101);
}

/* A jolt of 10 N s, averaged over a twentieth of a second, is about 200 N. */
TEST_EACH(whether_a_joint_breaks_does_not_depend_on_distant_bodies, 6)
{
    const char *const company[] = {"", "[crowd] x=90 count=50 radius=0.03", "[ball] x=90 radius=9"};
    World *world = test_weightless("walls=none [ball p] y=10 mass=1 vy=-10 "
                                   "[rope] a=p y2=12 length=3 breaks=%d %s",
                                   i < 3 ? 170 : 230, company[i % 3]);
    run_seconds(world, 0.5);
    ck_assert_int_eq(joints_count(&world->joints, &world->bodies), i >= 3);
}
