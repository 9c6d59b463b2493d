/* Spheres on a cloth, against the closed forms of billiards. */
#include "support/stages.h"
#include "support/worlds.h"

#define TABLE "walls=none slide=2 "
#define CUE "[ball cue] x=0 y=0 bounce=1 friction=0 "

static const float rolls[] = {0, 7, 8.75F, -8.75F, -21};

/* Angular momentum about the point of contact is conserved. */
TEST_EACH(a_struck_ball_ends_rolling_at_five_sevenths_of_its_speed_and_two_of_its_roll,
          COUNT_OF(rolls))
{
    World *world = test_weightless(TABLE CUE "vx=7 roll_x=%g", (double)rolls[i]);
    run_seconds(world, 5);
    const Body *ball = body_named(world, "cue");
    assert_near(ball->velocity.x, (5 * 7 + 2 * rolls[i]) / 7, 1e-3);
    assert_near(ball->roll.x, ball->velocity.x, 1e-6);
}

/* It slides for 2 v / 7 a seconds, over 12 v^2 / 49 a metres, and keeps 5/7 of its energy. */
TEST(a_slide_has_its_time_its_length_and_its_loss)
{
    World *world = test_weightless(TABLE CUE "vx=7");
    const double energy = total_energy(world);
    const Body *ball = body_named(world, "cue");
    run_steps(world, 59);
    ck_assert_float_lt(ball->roll.x, ball->velocity.x - 0.1F);
    run_steps(world, 1);
    assert_near(ball->roll.x, ball->velocity.x, 1e-3);
    assert_within_1_percent(ball->position.x, 12.0 * 7 * 7 / (49 * 2));
    assert_within_1_percent(total_energy(world), energy * 5 / 7);
}

TEST(a_roll_across_the_path_bends_it_into_a_parabola)
{
    World *world = test_weightless(TABLE CUE "vx=6 roll_x=6 roll_y=14");
    run_seconds(world, 2);
    assert_within_1_percent(body_named(world, "cue")->position.x, 6 * 2);
    assert_within_1_percent(body_named(world, "cue")->position.y, 2 * 2 * 2 / 2.0);
}

/* A full hit passes on all of the velocity and none of the roll. */
TEST_EACH(top_spin_follows_and_back_spin_draws_at_two_sevenths_of_the_roll, 3)
{
    const double roll = 7.0 * (i - 1);
    World *world = test_weightless(
        TABLE CUE "vx=14 roll_x=%g [ball object] x=1.001 y=0 bounce=1 friction=0", roll);
    run_seconds(world, 3);
    assert_near(body_named(world, "cue")->velocity.x, 2 * roll / 7, 0.02);
    assert_within_1_percent(body_named(world, "object")->velocity.x, 14.0 * 5 / 7);
}

TEST(a_ball_rolls_down_a_tilted_table_at_five_sevenths_of_the_tilt)
{
    World *world = test_weightless(TABLE "tilt=1.4 " CUE);
    run_seconds(world, 3);
    assert_within_1_percent(body_named(world, "cue")->velocity.x, 1.4 * 3 * 5 / 7);
}

TEST(a_rolling_ball_stops_after_v2_over_2a_and_sleeps)
{
    World *world = test_weightless(TABLE "cloth=1 " CUE "vx=4 roll_x=4");
    run_seconds(world, 8);
    assert_within_1_percent(body_named(world, "cue")->position.x, 4 * 4 / 2.0);
    ck_assert(world_is_still(world));
}

TEST(only_a_free_ball_on_a_table_with_slide_rolls)
{
    World *world = test_weightless(TABLE "[box box] y=0 vx=7 [ball puck] y=5 vx=7 turns=no "
                                         "[ball driven] y=10 vx=7 driven=yes");
    run_seconds(world, 1);
    FOR_EACH_BODY (id, &world->bodies) {
        ck_assert_float_eq(world_body(world, id)->velocity.x, 7);
    }
    world = test_weightless("walls=none " CUE "vx=7 roll_x=-7");
    run_seconds(world, 1);
    ck_assert_float_eq(body_named(world, "cue")->velocity.x, 7);
}

TEST(a_shot_that_is_saved_in_its_slide_goes_on_as_it_would_have)
{
    World *world = test_weightless(TABLE CUE "vx=7 roll_x=-7 roll_y=3.5");
    run_seconds(world, 0.5);
    char *text = saved_text(world);
    World *loaded = &test_stage_of_file(test_write("shot.ini", text))->world;
    free(text);
    run_seconds(loaded, 3);
    assert_near(body_named(loaded, "cue")->velocity.x, (5 * 7 - 2 * 7) / 7.0, 1e-3);
    assert_near(body_named(loaded, "cue")->velocity.y, 2 * 3.5 / 7, 1e-3);
}
