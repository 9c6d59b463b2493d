#include "core/solver/detection.h"
#include "support/worlds.h"

static void scatter(World *world, Random *random, int32_t count, float side)
{
    for (int32_t k = 0; k < count; k++) {
        /* Radii from 1 to 100, small ones commonest; and a few far away. */
        const float radius = 0.05F * powf(100, powf(random_float(random, 0, 1), 8));
        const float range = k % 97 == 0 ? 50 * side : side;
        Body ball = body_ball(random_in_box(random, vec(-range, 0), vec(range, range)), radius);
        ball.velocity = random_in_disc(random, k % 2 == 0 ? 0 : 5);
        add(world, ball);
    }
    world_remove(world, count / 2);
}

static bool bounds_meet(const Solver *solver, int32_t a, int32_t b)
{
    const Vec2 offset = {solver->states.bounds.x[b] - solver->states.bounds.x[a],
                         solver->states.bounds.y[b] - solver->states.bounds.y[a]};
    return vec_dot(offset, offset) <=
           square(solver->states.bounds.radius[a] + solver->states.bounds.radius[b]);
}

static int pair_order(const void *first, const void *second)
{
    const Pair *a = first;
    const Pair *b = second;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

/* The last round is large enough to be cut into bands. */
TEST_EACH(the_broad_phase_finds_exactly_what_brute_force_finds, 25)
{
    Random random = {(uint64_t)i};
    World *world = test_space();
    world->execution.width = i % 2 == 0 ? width_fastest() : WIDTH_PORTABLE;
    const int32_t count = i == 24 ? 17000 : random_int(&random, 2, 900);
    scatter(world, &random, count, sqrtf((float)count) * random_float(&random, 0.4F, 1.5F));
    Solver *solver = world->solver;
    solver->step = (Step){.def = &world->def,
                          .bodies = &world->bodies,
                          .joints = &world->joints,
                          .execution = world->execution};
    solver->conditions =
        (Conditions){.dt = world_dt(world), .look_ahead = world_dt(world), .bounds_scale = 1};
    detect_pairs(solver);
    ARRAY(Pair) found = {0};
    for (int32_t k = 0; k < solver->bands.count; k++) {
        const BandWork *band = &solver->work[k];
        for (int32_t n = 0; n < band->pairs.count; n++) {
            const Pair pair = band->pairs.items[n];
            *ARRAY_ADD(found) = (Pair){min_int(pair.a, pair.b), max_int(pair.a, pair.b)};
        }
    }
    *ARRAY_ADD(found) = (Pair){count, count};
    qsort(found.items, (size_t)found.count, sizeof(Pair), pair_order);

    const Pair *next = found.items;
    for (int32_t a = 0; a < count; a++) {
        for (int32_t b = a + 1; b < count; b++) {
            const bool listed = next->a == a && next->b == b;
            const bool alive = world_has(world, a) && world_has(world, b);
            require(listed == (alive && bounds_meet(solver, a, b)));
            require(listed || !alive || count > 900 ||
                    !shapes_balls_touch(world_body(world, a), world_body(world, b)));
            next += listed;
        }
    }
    ck_assert_int_eq(next->a, count);
    ARRAY_FREE(found);
}
