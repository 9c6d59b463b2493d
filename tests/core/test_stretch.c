/* A world of 40 x 20 m is given another size. */
#include "support/stages.h"
#include "support/worlds.h"

#define SOURCES_AND_NOTES                                                                          \
    "[emitter] x=4 y=16 width=2 [fire] x=8 y=2 width=4 [drain] x=12 y=4 width=2 height=6 "         \
    "[label] text=here x=16 y=18 [goal] what=loose x=20 y=6 width=4 height=2 [drop] x=24 y=8 "     \
    "[ball loose] x=28 y=12 [wall] x1=2 y1=4 x2=6 y2=8 "

static void assert_at(Vec2 point, double x, double y)
{
    assert_near(point.x, x, 1e-4);
    assert_near(point.y, y, 1e-4);
}

TEST(all_that_has_a_place_keeps_its_share_of_the_world)
{
    World *world = test_scene(SOURCES_AND_NOTES);
    world_stretch(world, 60, 10);
    const Device *emitter = first_device(world, "emitter");
    const Device *fire = first_device(world, "fire");
    const Device *drain = first_device(world, "drain");
    const Device *goal = first_device(world, "goal");
    assert_at(emitter->position, 6, 8);
    assert_at(fire->position, 12, 1);
    assert_at(vec(emitter->size.x, fire->size.x), 3, 6);
    assert_at(drain->position, 18, 2);
    assert_at(drain->size, 3, 3);
    assert_at(((const Device *)first_device(world, "label"))->position, 24, 9);
    assert_at(goal->position, 30, 3);
    assert_at(goal->size, 6, 1);
    assert_at(world->liquid.drops.items[0].position, 36, 4);
    assert_at(world_body(world, 0)->position, 42, 6);
    assert_at(world_body(world, 1)->position, 3, 2);
    assert_at(world_body(world, 1)->end, 9, 4);
}

/* Body 0 hangs from the point (10, 15), or its machine's mounts have their middle there. */
static const char *const machines[] = {
    "[box a] x=12 y=15 width=5 [hinge] a=a x=10",
    "[ball a] x=13 y=11 [spring] a=a x2=10 y2=15 stiffness=90",
    "[ball a] x=13 y=15 [ball b] x=13 y=12 [rod] a=a x2=10 y2=15 [rod] a=b b=a",
    "[ball a] x=13 y=11 [ball peg] x=10 y=15 fixed=yes [rope] a=a b=peg links=4",
    "[ball a] x=12 y=12 [wall beam] x1=7 x2=13 y1=15 y2=15 [rod] a=a b=beam",
    "[box a] x=11 y=11 width=4 [rod] a=a x1=9 x2=8 y2=15 [rod] a=a x1=13 x2=12 y2=15",
};

TEST_EACH(a_machine_moves_with_its_mounts_and_runs_on_as_it_would_have, 2 * COUNT_OF(machines))
{
    const float width = i % 2 == 0 ? 70 : 28;
    World *world = test_scene("%s", machines[i / 2]);
    run_steps(world, 20);
    World untouched = {0};
    world_copy(&untouched, world);
    world_stretch(world, width, 20);
    run_steps(world, 20);
    run_steps(&untouched, 20);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const Body *other = world_body(&untouched, id);
        const Vec2 expected = vec_add(other->position, vec(10 * (width / 40 - 1), 0));
        assert_near(vec_distance(body->position, expected), 0, 0.002);
        assert_near(vec_distance(body->velocity, other->velocity), 0, 0.02);
    }
    world_free(&untouched);
}

TEST(a_loose_machine_follows_its_middle_but_stays_inside)
{
    World *world = test_scene("[box a] x=31 [box b] x=39 [weld] a=a b=b");
    world_stretch(world, 80, 20);
    assert_at(world_body(world, 0)->position, 70 - 4, 10);
    assert_at(world_body(world, 1)->position, 70 + 4, 10);
    world_stretch(world, 20, 20);
    assert_at(world_body(world, 0)->position, 19.5 - 8, 10);
    assert_at(world_body(world, 1)->position, 19.5, 10);
}

TEST_EACH(the_same_size_changes_nothing, COUNT_OF(machines))
{
    World *world = test_scene("width=37.3 " SOURCES_AND_NOTES
                              "[box out] x=-3 y=30 fixed=yes [rope] a=out x2=90 %s",
                              machines[i]);
    run_steps(world, 20);
    char *before = saved_text(world);
    world_stretch(world, 37.3F, 20);
    char *after = saved_text(world);
    ck_assert_str_eq(after, before);
    free(before);
    free(after);
}
