#include "bench/quality.h"
#include "bench/workloads.h"
#include "core/solver/workspace.h"
#include "support/worlds.h"

/* With walls, boxes, bounces and fire, so that every stage has work. */
static void build(World *world, Workload workload, int32_t count)
{
    workload_build(world, workload, count);
    fire_resize(&world->fire, 61, 30, world_size(world));
    world->fire.def.fuel = count < 10000 ? 1 : 0;
    add(world, body_wall(vec(0, 0.9F * world->def.height), vec(9, world->def.height)));
    const bool has_loose_balls =
        workload == WORKLOAD_PILE || workload == WORKLOAD_GAS || workload == WORKLOAD_MIXED;
    for (BodyId id = 0; id < min_int(count, world->bodies.alive_count); id += 7) {
        world_edit(world, id)->bounce = 0.7F;
        world_edit(world, id)->velocity = random_in_disc(&world->random, has_loose_balls ? 25 : 3);
    }
}

static void assert_same_matter(const World *a, const World *b)
{
    const Drops *drops = &a->liquid.drops;
    ck_assert_int_eq(drops->count, b->liquid.drops.count);
    ck_assert(drops->count == 0 || memcmp((const void *)drops->items, b->liquid.drops.items,
                                          sizeof(Drop) * (size_t)drops->count) == 0);
    for (int32_t row = 0; row < a->fire.rows; row++) {
        for (int32_t column = 0; column < a->fire.columns; column++) {
            require(fire_row(&a->fire, row)[column] == fire_row(&b->fire, row)[column]);
        }
    }
}

static void assert_same_run(World *a, World *b, int32_t steps)
{
    run_steps(a, steps);
    run_steps(b, steps);
    assert_same_state(a, b);
    assert_same_matter(a, b);
    ck_assert_int_gt(world_contact_count(a) + a->joints.count + a->liquid.drops.count +
                         a->gas.molecules.count,
                     0);
    world_free(a);
    world_free(b);
}

/* In a world with few contacts, and in one with many. */
TEST_PARTLY_LONG(every_vector_width_gives_the_same_result, 2 * WORKLOAD_COUNT,
                 i == WORKLOAD_COUNT + WORKLOAD_PYRAMID || i == WORKLOAD_COUNT + WORKLOAD_INFERNO)
{
    const bool few = i < WORKLOAD_COUNT;
    World fastest;
    World portable;
    build(&fastest, (Workload)(i % WORKLOAD_COUNT), few ? 501 : 10001);
    build(&portable, (Workload)(i % WORKLOAD_COUNT), few ? 501 : 10001);
    portable.execution.width = WIDTH_PORTABLE;
    assert_same_run(&fastest, &portable, few ? 200 : 60);
}

/* Builds the same world twice, and steps each once: on one thread, and on several. */
static void begin_both(World *alone, World *shared, Workload workload, int32_t count)
{
    build(alone, workload, count);
    build(shared, workload, count);
    shared->execution.threads = 2 + (int32_t)workload % 3;
    world_step(alone);
    world_step(shared);
    const int32_t threads = workers_count(shared->execution.workers);
    ck_assert(threads > 1 || workload == WORKLOAD_BOILER); /* Gas takes only one. */
}

TEST_PARTLY_LONG(every_thread_count_gives_the_same_result, WORKLOAD_COUNT, i == WORKLOAD_PYRAMID)
{
    World alone;
    World shared;
    begin_both(&alone, &shared, (Workload)i, 33001);
    for (BodyId id = 3; id < 33001; id += 1000) { /* leaves gaps among the sorted bodies */
        world_remove(&alone, id);
        world_remove(&shared, id);
    }
    assert_same_run(&alone, &shared, 12);
}

/* The run is long enough for falling water to reach what burns. */
TEST_PARTLY_LONG(a_few_thousand_things_share_their_work_and_keep_their_result, WORKLOAD_COUNT,
                 i != WORKLOAD_INFERNO && i != WORKLOAD_NET)
{
    World alone;
    World shared;
    begin_both(&alone, &shared, (Workload)i, 2001);
    assert_same_run(&alone, &shared, 130);
}

/* Its boxes make four bands, across which its walls and their joints reach. */
TEST_PARTLY_LONG(a_drum_keeps_its_speed_its_shape_and_its_boxes, 1, true)
{
    World world;
    workload_build(&world, WORKLOAD_DRUM, 2000);
    run_seconds(&world, 10);
    ck_assert_int_eq(world.solver->bands.count, 4);
    assert_within_1_percent(body_angle(world_body(&world, 0)), 0.4 * 10);
    ck_assert_double_lt(quality_of(&world).worst_gap, 0.01 * 0.125); /* of a box's size */
    ck_assert_int_eq(count_outside_drum(&world), 0);
    world_free(&world);
}

TEST(a_small_world_starts_no_threads)
{
    World world;
    workload_build(&world, WORKLOAD_PILE, 1000);
    world.execution.threads = 8;
    world_step(&world);
    ck_assert_int_eq(workers_count(world.workers), 1);
    world_free(&world);
}

TEST(bodies_keep_their_ids_while_a_large_world_is_sorted)
{
    World world;
    workload_build(&world, WORKLOAD_GAS, 9000);
    for (BodyId id = 0; id < 9000; id++) {
        world_edit(&world, id)->tag = id;
        world_remove(&world, id % 50 == 7 ? id : NO_BODY);
    }
    run_steps(&world, 60);
    int32_t moved = 0;
    for (BodyId id = 0; id < 9000; id++) {
        require(world_has(&world, id) == (id % 50 != 7) && world_body(&world, id)->tag == id);
        moved += bodies_index(&world.bodies, id) != id;
    }
    ck_assert_int_gt(moved, 1000);
    ck_assert_int_gt(world.collisions.count, 0);
    for (int32_t k = 0; k < world.collisions.count; k++) {
        const Collision *hit = &world.collisions.items[k];
        require(vec_distance(world_body(&world, hit->a)->position, hit->point) < 1.5F);
    }
    world_free(&world);
}

/* Bodies are sorted at the end of a step, so its contacts hold indices that have since changed. */
TEST(contacts_can_be_listed_after_the_bodies_are_sorted)
{
    World world;
    workload_build(&world, WORKLOAD_PILE, 9000);
    const Vec2 shelf = {20, 0.98F * world.def.height};
    add(&world, body_wall(vec_sub(shelf, vec(3, 0)), vec_add(shelf, vec(3, 0))));
    const BodyId box = add(&world, body_upright_box(vec_add(shelf, vec(0, 0.5F)), 1, 1));
    world_step(&world);
    ck_assert_int_ne(bodies_index(&world.bodies, box), box);
    CollisionList list = {0};
    world_list_contacts(&world, &list);
    ck_assert(list.count == 1 && list.items[0].a == box);
    assert_near(vec_distance(list.items[0].point, shelf), 0, 0.6);
    ARRAY_FREE(list);
    world_free(&world);
}

/* Most loops run over the whole array, so removed bodies must be moved off its end. */
TEST(a_world_that_shrinks_gets_cheap_again)
{
    World world;
    workload_build(&world, WORKLOAD_GAS, 9000);
    for (BodyId id = 0; id < 9000; id++) {
        world_remove(&world, id % 100 != 99 ? id : NO_BODY);
    }
    const double energy = world_energy(&world).kinetic;
    run_steps(&world, 50);
    ck_assert_int_lt(world.solver->states.count, 90 + MOST_LANES);
    ck_assert_double_eq_tol(world_energy(&world).kinetic, energy, 1e-4 * energy);
    world_free(&world);
}
