/* What the pieces of a snapped or shattered body keep. */
#include "core/beam.h"
#include "core/devices/meter.h"
#include "core/devices/thruster.h"
#include "core/splitting.h"
#include "format/scene_texts.h"

static Pieces snap_first(World *world, float share)
{
    Pieces pieces;
    ck_assert(bodies_snap(&world->bodies, &world->joints, 0, share, &pieces));
    return pieces;
}

static void shatter_first(World *world)
{
    const Fracture fracture = {.origin = {20, 10}, .pieces = 6, .least_area = 0.1F};
    ck_assert(bodies_shatter(&world->bodies, &world->joints, 0, &fracture, &world->random));
}

static const char *const beams[] = {"[box bar] width=10 height=0.5 angle=25",
                                    "[box bar] width=0.5 height=10 angle=-70",
                                    "[polygon bar] points='-5 0, 5 0, 4 0.6, -5 0.4' angle=25"};

TEST_EACH(a_snap_keeps_mass_momentum_heat_and_shape, COUNT_OF(beams))
{
    World *world = test_scene("%s x=20 y=10 vx=3 vy=-1 spin=2 mass=5 heat=0.3", beams[i]);
    const Body whole = *world_body(world, 0);
    const double energy = world_energy(world).kinetic;
    const Pieces pieces = snap_first(world, 0.3F);
    const Body *longer = world_body(world, pieces.ids[0]);
    const Body *shorter = world_body(world, pieces.ids[1]);
    ck_assert(longer == body_named(world, "bar") && shorter->name == 0);
    ck_assert(longer->shape == whole.shape && shorter->shape == whole.shape);
    assert_near(longer->mass + shorter->mass, 5, 1e-5);
    assert_near(shorter->mass, 1.5, 0.2);
    assert_near(vec_distance(total_momentum(world), vec(15, -5)), 0, 1e-4);
    assert_within_1_percent(world_energy(world).kinetic, energy);
    assert_near(longer->mass * longer->heat + shorter->mass * shorter->heat, 1.5, 1e-4);
    ck_assert_int_eq(saved_and_loaded(world)->bodies.alive_count, 2);
}

static const char *const joints[] = {
    "[hinge] a=bar b=other x=16 y=10",
    "[weld] a=other b=bar x=16 y=10",
    "[slider] a=other b=bar x=16 y=10 heading=20 travel=-7",
    "[wheel] a=other b=bar x=16 y=10",
    "[spring] a=bar b=other x1=16 y1=10",
    "[rod] a=other b=bar x2=16 y2=10",
    "[rope] a=bar b=other x1=16 y1=10",
    "[ball sheave] x=13 y=16 fixed=yes [rope] a=bar b=other x1=16 y1=10 over=sheave",
};

TEST_EACH(a_joint_stays_as_it_stood_on_the_piece_that_holds_it, 2 * COUNT_OF(joints))
{
    World *world = test_scene("[box bar] x=20 y=10.35 width=10 height=1 angle=5 "
                              "[ball other] x=12 y=12 %s",
                              joints[i / 2]);
    const Joint *joint = &world->joints.items[0];
    const bool is_a = joint->a == 0;
    const JointPose before = joint_pose(&world->bodies, joint);
    if (i % 2 == 0) {
        snap_first(world, 0.3F);
    } else {
        shatter_first(world);
    }
    ck_assert(joint_holds(&world->bodies, joint));
    const Body *holder = world_body(world, is_a ? joint->a : joint->b);
    ck_assert(shape_distance(&world->bodies.outlines, holder, vec(16, 10)) < 1e-3F);
    const JointPose after = joint_pose(&world->bodies, joint);
    assert_near(vec_distance(after.separation, before.separation), 0, 1e-4);
    assert_near(vec_distance(after.axis, before.axis), 0, 1e-5);
    assert_near(after.angle, before.angle, 1e-5);
    run_seconds(world, 2);
    assert_all_inside(world);
    ck_assert_int_eq(saved_and_loaded(world)->joints.count, 1);
}

TEST(a_rack_goes_with_the_piece_that_is_on_its_rail)
{
    World *world = test_scene("[box rack] x=20 y=10 width=10 height=0.5 [ball cog] x=16 y=11.3 "
                              "radius=1 [slider] a=rack x=16 y=10 [hinge] a=cog spin=1 "
                              "[gear] a=cog b=rack");
    const BodyId shorter = snap_first(world, 0.3F).ids[1];
    run_seconds(world, 1);
    assert_near(world_body(world, shorter)->velocity.x, 1, 0.05);
    ck_assert(world_body(world, 0)->position.y < 6);
}

TEST_EACH(a_rider_stays_where_it_was_on_its_piece, 2)
{
    World *world = test_weightless("[box bar] x=20 y=10.35 width=10 height=1 angle=5 "
                                   "[thruster] on=bar x=16 y=10 heading=60 force=0");
    if (i == 0) {
        snap_first(world, 0.3F);
    } else {
        shatter_first(world);
    }
    world_step(world);
    const Thruster *rider = first_device(world, "thruster");
    const Body *carrier = device_carrier(&rider->device, &world->bodies);
    ck_assert(shape_distance(&world->bodies.outlines, carrier, vec(16, 10)) < 0.01F);
    assert_near(vec_distance(rider->device.position, vec(16, 10)), 0, 0.01);
    assert_near(vec_angle(thruster_direction(world, rider)), M_PI / 3, 0.01);
}

TEST(a_meter_goes_on_with_the_longer_piece)
{
    World *world = test_weightless("[box bar] x=20 y=10 width=10 height=0.1 [meter] of=bar.x");
    snap_first(world, 0.2F);
    const Meter *meter = first_device(world, "meter");
    assert_near(measurand_value(world, meter->of), 21, 0.01);
}
