#include "bench/quality.h"
#include "bench/workloads.h"
#include "core/solver/solver.h"
#include "support/worlds.h"

TEST(the_gas_keeps_its_energy_over_10000_steps)
{
    World world;
    workload_build(&world, WORKLOAD_GAS, 400);
    const double before = total_energy(&world);
    run_steps(&world, 10000);
    assert_near(total_energy(&world) / before, 1, 0.001);
    assert_all_inside(&world);
    world_free(&world);
}

static void fill_at_random(World *world, Random *random, float bounce)
{
    for (int32_t place = 0; place < 72; place++) {
        const int32_t row = place / 12;
        const Vec2 at = {2 + 3.2F * (float)(place % 12), 2 + 3 * (float)row};
        const float size = random_float(random, 0.2F, 1.3F);
        const int32_t kind = random_int(random, 0, 9);
        const Vec2 arm = random_direction(random, size);
        Body body = kind == 0
                        ? body_wall(vec_sub(at, arm), vec_add(at, arm))
                        : (kind < 3 ? body_upright_box(at, 2 * size, 1) : body_ball(at, size));
        body.fixed |= kind == 3;
        body.velocity = random_in_disc(random, 12);
        body.bounce = bounce;
        body.friction = random_chance(random, 0.5F) ? 0 : random_float(random, 0, 1);
        add(world, body);
    }
}

/* The rate at which gravity does work. */
static double power_of(const World *world)
{
    double power = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body_is_movable(body)) {
            power += (double)(body->mass * vec_dot(world_gravity(world), body->velocity));
        }
    }
    return power;
}

/* Takes a step. Euler's velocity is half a substep older than its position, so what a flight keeps
 * exactly is the energy plus m g.v h / 2. */
static double gain_in_a_step(World *world)
{
    const double energy = total_energy(world);
    const double power = power_of(world);
    world_step(world);
    const SolverCounts counts = solver_counts(world->solver);
    const double h = (double)world_dt(world) / (counts.slices * counts.substeps);
    return total_energy(world) - energy + (power_of(world) - power) * h / 2;
}

TEST_PARTLY_LONG(no_world_gains_energy, 48, i >= 12)
{
    World *world = test_room(i % 4 == 0 ? 0 : 9.81F);
    Random random = {(uint64_t)i};
    fill_at_random(world, &random, (float)(i % 3) / 2);
    const double start = total_energy(world);
    double energy = start;
    double lowest = start;
    for (int32_t step = 0; step < 1500; step++) {
        energy += gain_in_a_step(world);
        require(energy < (1 + 1e-5) * start && energy < lowest + 2e-4 * start);
        lowest = fmin(lowest, energy);
    }
}

/* In a world this large, contacts get one iteration a substep. So the pile is compressed by its
 * fall, and then gives back some of the energy that it absorbed. */
TEST(a_large_pile_gains_no_energy_and_comes_to_rest)
{
    World world;
    workload_build(&world, WORKLOAD_PILE, 3000);
    const double start = total_energy(&world);
    double energy = start;
    for (int32_t step = 0; step < 420; step++) {
        energy += gain_in_a_step(&world);
        require(energy < (1 + 1e-5) * start);
    }
    const Quality quality = quality_of(&world);
    ck_assert(quality.mean_speed < 0.01 && quality.mean_overlap < 0.012);
    world_free(&world);
}

/* The heights put the blow in every part of a step. The last few worlds also hold a low pile, so
 * that their contacts are many. */
TEST_EACH(a_blow_without_bounce_on_a_stack_lifts_nothing, 20)
{
    World *world = test_room(9.81F);
    world->def.width = 600;
    world->def.sleep = false;
    add(world, body_upright_box(vec(20, 0.5F), 1, 1));
    add(world, body_ball(vec(20, 12 + 0.055F * (float)(i % 4) + 0.004F * (float)i), 1));
    for (int32_t k = 0; k < (i < 16 ? 0 : 2000); k++) {
        add(world,
            body_ball(vec(40 + 1.1F * (float)(k % 500), 0.5F + floorf((float)k / 500)), 0.5F));
    }
    FOR_EACH_BODY (id, &world->bodies) {
        world_edit(world, id)->bounce = 0;
    }
    const float most = (i < 16 ? 0.01F : 0.02F) * sqrtf(2 * 9.81F * 10); /* of its landing speed */
    for (int32_t step = 0; step < 150; step++) {
        world_step(world);
        require(world_body(world, 0)->velocity.y < most && world_body(world, 1)->velocity.y < most);
    }
    assert_near(world_body(world, 1)->position.y, 2, 0.02);
}
