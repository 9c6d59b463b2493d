/* The examples of drag and lift go on doing what their first lines say. */
#include "files/scene_file.h"
#include "support/worlds.h"

static World *load(const char *path)
{
    Message error = {""};
    World *world = test_room(0);
    world_free(world);
    ck_assert_msg(scene_file_load(path, &(Overrides){0}, 1, world, &error), "%s", error.text);
    return world;
}

/* Counts the times that a body passes from one side of a stretch of x to the other. */
typedef struct Crossings {
    float left, right;
    int32_t count;
} Crossings;

static void follow(Crossings *crossings, const Body *body)
{
    crossings->count += crossings->count % 2 == 0 ? body->position.x > crossings->right
                                                  : body->position.x < crossings->left;
}

TEST_PARTLY_LONG(the_boat_sails_out_and_comes_back_upright, 1, true)
{
    World *world = load(SOURCE_DIR "/data/examples/sailboat.ini");
    Crossings crossings = {.left = 22, .right = 32};
    while (world_time(world) < 60) {
        world_step(world);
        follow(&crossings, body_named(world, "hull"));
        require(fabs(body_angle(body_named(world, "hull"))) < 0.5);
    }
    ck_assert_int_ge(crossings.count, 4);
}

TEST(the_parachutist_stays_aloft_and_follows_the_burner)
{
    World *world = load(SOURCE_DIR "/data/examples/parachute.ini");
    Crossings crossings = {.left = 20, .right = 28};
    while (world_time(world) < 40) {
        world_step(world);
        follow(&crossings, body_named(world, "jumper"));
        require(body_named(world, "jumper")->position.y > 5);
    }
    ck_assert_int_ge(crossings.count, 2);
}

TEST(the_mill_turns_and_the_kite_flies)
{
    World *world = load(SOURCE_DIR "/data/examples/windmill.ini");
    run_seconds(world, 30);
    ck_assert(body_angle(body_named(world, "sails")) < -4 * M_PI);
    ck_assert(body_named(world, "kite")->position.y > 12);
}
