/* The examples do what their first lines say, and go on doing it after a save. */
#include "files/scene_file.h"
#include "support/command.h"
#include "support/worlds.h"

static World *load_example(const char *name)
{
    Message path;
    Message error = {""};
    message_set(&path, "%s/data/examples/%s.ini", SOURCE_DIR, name);
    World *world = test_room(0);
    world_free(world);
    ck_assert_msg(scene_file_load(path.text, &(Overrides){0}, 1, world, &error), "%s", error.text);
    return world;
}

TEST(every_domino_falls)
{
    World *world = load_example("dominoes");
    run_seconds(world, 40);
    int32_t fallen = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->name == 0 && body->half.y > 2) {
            ck_assert_double_gt(fabs(body_angle(body)), 0.1);
            fallen++;
        }
    }
    ck_assert_int_gt(fallen, 30);
}

TEST(the_bridge_holds_at_first_and_then_breaks)
{
    World *world = load_example("bridge");
    const int32_t whole = world->joints.count;
    run_seconds(world, 8);
    ck_assert_int_eq(world->joints.count, whole);
    run_seconds(world, 17);
    ck_assert_int_lt(world->joints.count, whole);
}

TEST(the_catapult_hits_the_castle)
{
    World *world = load_example("catapult");
    run_seconds(world, 8);
    ck_assert(body_named(world, "stone")->position.x > 30);
    ck_assert(fabs(body_angle(body_named(world, "spire"))) > 0.3);
}

static const char *const machines[] = {"engine", "seesaw", "car", "wrecking", "ragdoll", "jelly"};

/* Only what the solver remembers from step to step is lost, so the two stay close for a while. */
TEST_EACH(a_saved_machine_runs_on_as_before, COUNT_OF(machines))
{
    World *world = load_example(machines[i]);
    run_steps(world, 20);
    World copy;
    Message error = {""};
    ck_assert(scene_file_save(test_path("saved.ini"), world, &error));
    ck_assert(scene_file_load(test_path("saved.ini"), &(Overrides){0}, 1, &copy, &error));
    ck_assert_int_eq(copy.joints.count, world->joints.count);
    ck_assert_int_eq(copy.bodies.alive_count, world->bodies.alive_count);
    run_steps(world, 10);
    run_steps(&copy, 10);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        assert_near(vec_distance(body->position, world_body(&copy, id)->position), 0, 0.05);
        assert_near(body_angle(body), body_angle(world_body(&copy, id)), 0.1);
    }
    world_free(&copy);
}

TEST(the_contraption_runs_from_the_flame_to_the_flood)
{
    World *world = load_example("contraption");
    run_seconds(world, 1);
    ck_assert(body_named(world, "weight")->position.y > 18 &&
              body_named(world, "wheel")->spin == 0);
    run_seconds(world, 24);
    ck_assert(fabs(body_angle(body_named(world, "wheel"))) > 3);
    ck_assert(mass_of(world, "steam") > 1 && mass_of(world, "wood") > 3);
    const double wood = mass_of(world, "wood");
    run_seconds(world, 3);
    ck_assert(mass_of(world, "wood") == wood);
}

static int32_t count_alight(const World *world)
{
    int32_t count = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        count += material_is_alight(world_material(world, body->material), body->heat);
    }
    return count;
}

TEST_PARTLY_LONG(the_city_burns_and_then_floods, 1, true)
{
    World *world = load_example("city");
    const int32_t bricks = world->bodies.alive_count;
    const double lake = mass_of(world, "water");
    const float dam = body_named(world, "dam 1")->position.x;
    run_seconds(world, 2);
    ck_assert(count_alight(world) > 0 && count_alight(world) < bricks / 4);
    run_seconds(world, 9.5);
    ck_assert_int_gt(count_alight(world), 3 * bricks / 4);
    ck_assert(centre_of_drops(world, NO_MATERIAL).x < dam / 2);
    assert_near(mass_of(world, "steam"), 0, 0.001 * lake);
    run_seconds(world, 12.5);
    ck_assert(centre_of_drops(world, NO_MATERIAL).x > dam);
    ck_assert_double_gt(mass_of(world, "steam"), 0.02 * lake);
    assert_near(mass_of(world, "water") + mass_of(world, "foam") + mass_of(world, "steam"), lake,
                1e-6 * lake);
    ck_assert(body_rotation(body_named(world, "boat")).x > 0); /* It has not capsized. */
}

TEST(the_pistons_of_the_press_come_level)
{
    World *world = load_example("press");
    run_seconds(world, 4);
    const float small = body_named(world, "small")->position.y;
    assert_near(0.215F - small, 0.08, 0.1 * 0.08);
    /* Each piston presses as 0.05 m of water would. */
    assert_near(body_named(world, "large")->position.y, small, 0.1 * 0.05);
}

/* The beads creep leftwards until the front arrives. */
TEST(the_dams_front_arrives_when_martin_and_moyce_saw_it)
{
    static const char *const beads[] = {"first", "second", "third"};
    static const double times[] = {2, 4, 6.3};
    World *world = load_example("dambreak");
    float leftmost[] = {1, 1, 1};
    double arrivals[] = {0, 0, 0};
    while (world_time(world) < 2) {
        world_step(world);
        for (int32_t k = 0; k < COUNT_OF(beads); k++) {
            if (body_named(world, beads[k])->position.x < leftmost[k]) {
                leftmost[k] = body_named(world, beads[k])->position.x;
                arrivals[k] = world_time(world);
            }
        }
    }
    for (int32_t k = 0; k < COUNT_OF(beads); k++) {
        assert_near(arrivals[k] / sqrt(0.057 / (2 * 9.81)), times[k], 0.12 * times[k]);
    }
}

TEST(the_fuse_reaches_the_dynamite)
{
    World *world = load_example("fuse");
    ck_assert(mass_of(world, "dynamite") > 0);
    run_seconds(world, 30);
    ck_assert(mass_of(world, "dynamite") == 0);
}

TEST_EACH(a_files_world_gives_one_trace_at_any_size_and_thread_count, 2)
{
    const Result result =
        command("set -e; run() { $K \"$SOURCE/data/examples/%s.ini\" -s 1 --headless --steps 200 "
                "--every 50 --trace - \"$@\"; }; run --size 80x24 >usual.csv;"
                "run --size 200x50 --threads 3 >large.csv; run --size 31x9 >small.csv;"
                "cmp usual.csv large.csv; cmp usual.csv small.csv; tail -1 usual.csv | cut -d, -f1",
                i == 0 ? "furnace" : "contraption");
    ck_assert_str_eq(result.out, "200\n");
    ck_assert_int_eq(result.status, 0);
}

TEST(a_save_keeps_drops_temperatures_and_what_has_burnt)
{
    test_write(
        "w.ini",
        "[material tar]\nlike = oil\ndensity = 1.1\n[material wood]\nburns = 9\n"
        "[box log]\nx = 5\ny = 1\nwidth = 4\nmaterial = wood\ntemperature = 500\n[drain]\nx = 39\n"
        "[liquid pond]\nx = 30\nwidth = 4\nheight = 1\nmaterial = tar\ntemperature = 77\n"
        "[emitter tap]\nemits = water\nx = 20\n");
    const Result result = command("$K w.ini --headless --steps 90 --every 90 --trace a.csv --save "
                                  "s.ini --stats 2>&1 | grep ^mass | cut -c-16; "
                                  "$K s.ini --headless --steps 0 --trace b.csv --save t.ini "
                                  "--stats 2>&1 | grep ^mass | cut -c-16; "
                                  "grep ^90, a.csv | cut -d, -f3-7,11,12 >a; grep ^0, b.csv | cut "
                                  "-d, -f3-7,11,12 | cmp - a; cmp s.ini t.ini; grep -c pond/ a");
    ck_assert_str_eq(result.err, "");
    const char *second = strstr(result.out + 1, "mass.water");
    ck_assert_ptr_nonnull(second);
    ck_assert_mem_eq(result.out, second, (size_t)(second - result.out));
    ck_assert_int_eq(count_lines(result.out), 2 * 4 + 1);
    assert_contains(result.out, "\n36\n");
}
