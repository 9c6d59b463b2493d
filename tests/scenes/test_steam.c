/* The steam scene, and the examples of gas at work. */
#include "core/devices/measurand.h"
#include "kinds/support/quantities.h"
#include "support/stages.h"
#include "support/worlds.h"

static double turns_in(Stage *stage, float seconds)
{
    const double before = body_angle(body_named(&stage->world, "flywheel"));
    play_for(stage, seconds);
    return (before - body_angle(body_named(&stage->world, "flywheel"))) / (2 * M_PI);
}

TEST_PARTLY_LONG(the_engine_runs_while_its_fire_burns_and_starts_again_when_that_is_stoked, 1, true)
{
    Stage *stage = test_stage("steam", SEEDED(1), USUAL_DISPLAY);
    const int32_t joints = stage->world.joints.count;
    FOR_EACH_JOINT (joint, &stage->world.joints) {
        ck_assert(joint->kind != JOINT_HINGE || joint->motor.speed == 0);
    }
    play_for(stage, 30);
    ck_assert(turns_in(stage, 10) > 3);
    for (int32_t presses = 0; presses < 10; presses++) {
        stage_tap(stage, INPUT_DOWN);
    }
    play_for(stage, 100);
    ck_assert(fabs(turns_in(stage, 10)) < 0.5);
    for (int32_t presses = 0; presses < 10; presses++) {
        stage_tap(stage, INPUT_UP);
    }
    play_for(stage, 50);
    ck_assert(turns_in(stage, 10) > 3);
    ck_assert_int_eq(stage->world.joints.count, joints);
}

TEST_EACH(the_boiler_bursts_only_if_the_safety_valve_is_held_shut, 2)
{
    StageOptions options = SEEDED(1);
    options.autoplay = i == 1; /* which holds it from 13 s on */
    Stage *stage = test_stage("steam", options, USUAL_DISPLAY);
    const int32_t welds = count_of_kind(&stage->world, "weld");
    bool has_burst = false;
    for (int32_t second = 0; second < 27 && !has_burst; second++) {
        play_for(stage, 1);
        has_burst = count_of_kind(&stage->world, "weld") < welds;
    }
    ck_assert(has_burst == (i == 1));
}

static Stage *open_example(const char *name)
{
    Message path;
    message_set(&path, "%s/data/examples/%s.ini", SOURCE_DIR, name);
    return test_stage_of_file(path.text);
}

TEST(boyles_product_stays_while_the_pressure_more_than_doubles)
{
    Stage *stage = open_example("boyle");
    const Measurand gauge = {.aspect = OF_PRESSURE,
                             .body = body_with_name(&stage->world, "piston")};
    float pressure = 0;
    play_for(stage, 3); /* so that each look comes just before the next weight */
    for (int32_t look = 0; look < 5; look++) {
        play_for(stage, 5.5F);
        pressure = measurand_value(&stage->world, gauge);
        const float area = 8 * (body_named(&stage->world, "piston")->position.y - 1.5F);
        assert_near(pressure * area, 20 * 8 * 12, 0.08 * 20 * 8 * 12);
    }
    ck_assert(pressure > 2 * 20);
}

TEST(the_cannon_recoils_and_its_shot_reaches_the_castle)
{
    Stage *stage = open_example("cannon");
    const World *world = &stage->world;
    const float start = body_named(world, "carriage")->position.x;
    float furthest_back = start;
    float furthest_shot = 0;
    for (int32_t look = 0; look < 40; look++) {
        play_for(stage, 0.1F);
        furthest_back = min_float(furthest_back, body_named(world, "carriage")->position.x);
        FOR_EACH_BODY (id, &world->bodies) {
            if (world_body(world, id)->life > 0 && world_body(world, id)->material == NO_MATERIAL) {
                furthest_shot = max_float(furthest_shot, world_body(world, id)->position.x);
            }
        }
    }
    ck_assert(furthest_back < start - 0.5F && furthest_shot > 27);
}

TEST_PARTLY_LONG(the_geyser_erupts_and_rests_by_turns, 1, true)
{
    Stage *stage = open_example("geyser");
    int32_t eruptions = 0;
    bool was_quiet = true;
    for (int32_t look = 0; look < 160; look++) {
        play_for(stage, 0.5F);
        const int32_t aloft = drops_within(&stage->world, (Bounds){{0, 14}, {40, 100}});
        eruptions += was_quiet && aloft > 20;
        was_quiet = aloft == 0 || (was_quiet && aloft <= 20);
    }
    ck_assert_int_ge(eruptions, 3);
}
