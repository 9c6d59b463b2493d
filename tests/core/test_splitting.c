#include "core/splitting.h"
#include "support/worlds.h"

typedef struct Totals {
    double mass, pull, heat, angular_momentum, energy;
    Vec2 momentum;
} Totals;

static Totals totals_of(const World *world)
{
    Totals totals = {.momentum = total_momentum(world), .energy = world_energy(world).kinetic};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const float gyration = shape_measures(&world->bodies.outlines, body).gyration;
        totals.mass += (double)body->mass;
        totals.pull += (double)body->pull;
        totals.heat += (double)(body->mass * body->heat);
        totals.angular_momentum +=
            (double)(body->mass *
                     (vec_cross(body->position, body->velocity) + square(gyration) * body->spin));
    }
    return totals;
}

static void assert_conserved(Totals before, Totals after)
{
    assert_near(after.mass, before.mass, 1e-4);
    assert_near(after.pull, before.pull, 1e-4);
    assert_near(after.heat, before.heat, 1e-4);
    assert_near(vec_distance(after.momentum, before.momentum), 0, 1e-3);
}

static const char *const shapes[] = {"[box] width=4 height=2 angle=20",
                                     "[polygon] points='-2 -2, 2 -2, 1 0, 2 2, -2 2'",
                                     "[ball] radius=2"};

static World *moving_shape(int32_t shape)
{
    return test_scene("%s x=20 y=10 vx=3 vy=-1 spin=2 mass=5 pull=6 heat=0.3", shapes[shape]);
}

static bool cut_first(World *world, const Cut *cut)
{
    Pieces pieces;
    return bodies_cut(&world->bodies, &world->joints, 0, cut, &pieces);
}

/* A ball's octagon has less inertia than the ball, so only polygons keep their spin exactly. */
TEST_EACH(any_cut_conserves_mass_momentum_heat_and_pull, COUNT_OF(shapes))
{
    Random random = {(uint64_t)i};
    for (int32_t k = 0; k < 40; k++) {
        World *world = moving_shape(i);
        const bool is_polygon = world_body(world, 0)->shape != SHAPE_BALL;
        const Totals before = totals_of(world);
        const Vec2 through = vec_add(vec(20, 10), random_in_disc(&random, 0.9F));
        const Cut cut = {.from = through, .to = vec_add(through, random_direction(&random, 1))};
        ck_assert(cut_first(world, &cut) && !world_has(world, 0));
        const Totals after = totals_of(world);
        assert_conserved(before, after);
        if (is_polygon) {
            assert_near(after.angular_momentum, before.angular_momentum, 1e-2);
            assert_near(after.energy, before.energy, 1e-2);
        }
    }
}

TEST_EACH(shattering_conserves_mass_momentum_heat_and_pull, COUNT_OF(shapes))
{
    World *world = moving_shape(i);
    const Totals before = totals_of(world);
    const Fracture fracture = {.origin = {21, 10}, .speed = 9, .pieces = 12, .least_area = 0.1F};
    ck_assert(bodies_shatter(&world->bodies, &world->joints, 0, &fracture, &world->random));
    ck_assert_int_eq(world->bodies.alive_count, 12);
    assert_conserved(before, totals_of(world));
    ck_assert(totals_of(world).energy > before.energy);
}

/* The octagon has the area 2 sqrt(2) r^2, and the tip at depth d has d^2 / tan(22.5 degrees). */
TEST(a_cut_near_the_edge_of_a_ball_keeps_the_large_piece)
{
    World *world = test_scene("[ball] x=20 y=10 radius=2 mass=1");
    ck_assert(cut_first(world, &(Cut){.from = {21.5F, 0}, .to = {21.5F, 1}}));
    ck_assert_int_eq(world->bodies.alive_count, 2);
    const double tip = 0.5 * 0.5 / tan(M_PI / 8) / (2 * sqrt(2) * 2 * 2);
    assert_within_1_percent(world_body(world, 1)->mass, 1 - tip);
    assert_within_1_percent(world_body(world, 2)->mass, tip);
}

TEST_EACH(a_cut_that_misses_leaves_the_body_whole, 2)
{
    World *world = test_scene(i == 0 ? "[box] x=20 y=10" : "[wall] x1=18 y1=10 x2=22 y2=10");
    ck_assert(!cut_first(world, &(Cut){.from = {25, 0}, .to = {25, 1}}));
    ck_assert(world_has(world, 0) && world->bodies.alive_count == 1);
}

TEST(a_cut_leaves_each_joint_as_it_stood_on_the_nearest_piece)
{
    World *world = test_scene("[box bar] x=20 y=10 width=8 angle=30 [ball weight] x=23 y=11.7 "
                              "[weld] a=bar x=17 y=8.3 [weld] a=weight b=bar x=23 y=11.7");
    ck_assert(cut_first(world, &(Cut){.from = {20, 0}, .to = {20, 1}}));
    const Joint *joints = world->joints.items;
    ck_assert(world_body(world, joints[0].a)->position.x < 20);
    ck_assert(world_body(world, joints[1].b)->position.x > 20);
    for (int32_t k = 0; k < 2; k++) {
        const JointPose pose = joint_pose(&world->bodies, &joints[k]);
        assert_near(vec_length(pose.separation), 0, 1e-4);
        assert_near(pose.angle, 0, 1e-5);
    }
}

TEST(the_pieces_of_a_fixed_body_stay_fixed_when_cut_and_fall_when_shattered)
{
    World *world =
        test_scene("[box] x=10 width=4 height=4 fixed=yes [box] x=30 width=4 height=4 fixed=yes");
    const Fracture fracture = {.origin = {30, 10}, .pieces = 4, .least_area = 0.1F};
    ck_assert(cut_first(world, &(Cut){.from = {10, 0}, .to = {10, 1}}));
    ck_assert(bodies_shatter(&world->bodies, &world->joints, 1, &fracture, &world->random));
    FOR_EACH_BODY (id, &world->bodies) {
        ck_assert(world_body(world, id)->fixed == (world_body(world, id)->position.x < 20));
    }
}
