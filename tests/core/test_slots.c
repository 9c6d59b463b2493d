/* The solver keeps its copies of the bodies from step to step. Whatever happens in between, it must
 * do what a solver does that copies them all anew. */
#include "bench/workloads.h"
#include "core/solver/stages.h"
#include "support/worlds.h"

typedef void Change(World *world, Random *random);

static BodyId any_body(const World *world, Random *random)
{
    BodyId id = NO_BODY;
    while (!world_has(world, id)) {
        id = random_int(random, 0, world->bodies.count - 1);
    }
    return id;
}

static Vec2 any_spot(const World *world, Random *random)
{
    return random_in_box(random, vec(1, 1), vec_sub(world_size(world), vec(1, 1)));
}

/* Hard enough to knock others out of their reach. */
static void throw_one(World *world, Random *random)
{
    Body *body = world_edit(world, any_body(world, random));
    body->velocity = random_direction(random, 150);
    body->bounce = 0.9F;
}

static void move_one(World *world, Random *random)
{
    const BodyId id = any_body(world, random);
    world_place(world, id, any_spot(world, random));
}

static void fix_or_free_one(World *world, Random *random)
{
    const BodyId id = any_body(world, random);
    world_set_fixed(world, id, !world_body(world, id)->fixed);
}

static void add_a_mortal(World *world, Random *random)
{
    Body ball = elastic_ball(any_spot(world, random), vec(0, 0));
    ball.life = 0.2F;
    add(world, ball);
}

/* The highest id is the first to be used again, far beyond the others. */
static void remove_the_last_and_add_one(World *world, Random *random)
{
    for (BodyId id = world->bodies.count - 1; id >= world->bodies.count - 40; id--) {
        world_remove(world, id);
    }
    world_step(world);
    add(world, body_box(any_spot(world, random), 1, 1));
}

static void stretch(World *world, Random *random)
{
    world_stretch(world, world->def.width * random_float(random, 0.98F, 1.03F), world->def.height);
}

static void change_a_setting(World *world, Random *random)
{
    WorldDef *def = &world->def;
    float *const settings[] = {&def->gravity, &def->tilt, &def->wind, &def->drag};
    *settings[random_int(random, 0, COUNT_OF(settings) - 1)] = random_float(random, 0, 9);
}

static void change_the_rate(World *world, Random *random)
{
    world->def.rate = random_int(random, 50, 120);
}

static void change_the_rules(World *world, Random *random)
{
    world->def.rules = random_int(random, RULES_EXACT, RULES_AXIS);
}

static void start_again(World *world, Random *random)
{
    world_clear(world);
    for (int32_t left = random_int(random, 5, 400); left > 0; left--) {
        add(world, body_ball(any_spot(world, random), 0.3F));
    }
}

/* Drops a ball on a world that has gone to sleep, and lets it wake the others. */
static void disturb_sleepers(World *world, Random *random)
{
    if (world->awake_count == 0) {
        add(world, body_ball(vec(any_spot(world, random).x, world->def.height - 1), 0.5F));
    }
    world->def.sleep = true;
    world->def.rolling = 1;
}

static Change *const changes[] = {
    throw_one, move_one,         fix_or_free_one, add_a_mortal,     remove_the_last_and_add_one,
    stretch,   change_a_setting, change_the_rate, change_the_rules, start_again};

static void assert_kept_slots_change_nothing(Workload workload, int32_t count, Change *change,
                                             int32_t steps)
{
    World kept;
    World anew;
    workload_build(&kept, workload, count);
    workload_build(&anew, workload, count);
    for (int32_t step = 1; step <= steps; step++) {
        if (step % 7 == 0) {
            change(&kept, &kept.random);
            change(&anew, &anew.random);
        }
        scratch_outdate(anew.solver, 0);
        world_step(&kept);
        world_step(&anew);
        assert_same_state(&kept, &anew);
    }
    world_free(&kept);
    world_free(&anew);
}

TEST_EACH(kept_slots_follow_every_change, COUNT_OF(changes))
{
    assert_kept_slots_change_nothing(WORKLOAD_PILE, 301, changes[i], 150);
    assert_kept_slots_change_nothing(WORKLOAD_GAS, 301, changes[i], 150);
}

TEST(kept_slots_follow_sleeping_and_waking)
{
    assert_kept_slots_change_nothing(WORKLOAD_PILE, 61, disturb_sleepers, 1500);
}

TEST(kept_slots_follow_tidying)
{
    assert_kept_slots_change_nothing(WORKLOAD_GAS, 9001, throw_one, 60);
}
