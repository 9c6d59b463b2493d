#include "core/devices/emitter.h"
#include "core/matter/table.h"
#include "format/scene_texts.h"
#include "format/world_check.h"
#include "kinds/material.h"
#include "support/stages.h"

#define ONE_OF_EACH                                                                                \
    "[material goo]\nviscosity = 3\n[ball b]\n[polygon p]\n[wall w]\n[slider]\na = b\nspeed = 1\n" \
    "[emitter]\nemits = goo\n[fire]\n[drain]\n[label]\ntext = {b.y}\n[goal]\nwhat = b\n[drop]\n"

static void assert_passes(const World *world)
{
    Message error = {""};
    ck_assert_msg(world_check(world, &error), "%s", error.text);
}

static void assert_fails(const World *world, const char *cause)
{
    Message error = {""};
    ck_assert(!world_check(world, &error));
    assert_contains(error.text, cause);
}

static void assert_range_holds(const World *world, float *value, float wrong, const char *cause)
{
    const float before = *value;
    *value = wrong;
    assert_fails(world, cause);
    *value = before;
    assert_passes(world);
}

TEST(the_check_names_a_key_that_an_edit_took_out_of_range)
{
    World *world = world_from(ONE_OF_EACH);
    assert_range_holds(world, &world->def.width, 2e5F,
                       "width must be from 0.1 to 100000, not 200000");
    assert_range_holds(world, &world->fire.def.rise, 6, "rise");
    assert_range_holds(world, &world_edit(world, 0)->radius, 2e6F, "radius");
    assert_range_holds(world, &world_edit(world, 0)->mass, 1e14F, "mass");
    assert_range_holds(world, &world_edit(world, 0)->bounce, NAN, "bounce");
    assert_range_holds(world, &world->bodies.outlines.points.items[0].x, -3e6F, "points");
    assert_range_holds(world, &world_edit(world, 2)->end.x, 2e12F, "x2");
    assert_range_holds(world, &world->joints.items[0].motor.speed, 3e4F, "speed");
    assert_range_holds(world, &((Emitter *)first_device(world, "emitter"))->ball.velocity.x, 2e6F,
                       "vx");
    assert_range_holds(world, &((Device *)first_device(world, "fire"))->size.x, 1e-7F, "width");
    assert_range_holds(world, &((Device *)first_device(world, "drain"))->size.y, 2e6F, "height");
    assert_range_holds(world, &((Device *)first_device(world, "goal"))->size.x, 0, "width");
    assert_range_holds(world, &world->liquid.drops.items[0].mass, 1e14F, "mass");
    assert_range_holds(world, &world->matter.materials.items[MATERIAL_OIL].density, 0, "density");
}

static const char *const devices[] = {"emitter", "fire", "drain", "label", "goal", "plot"};

TEST_EACH(the_check_holds_a_world_to_as_many_devices_as_load, COUNT_OF(devices))
{
    World *world = world_from(ONE_OF_EACH "[plot]\n");
    DeviceSlot model = *(const DeviceSlot *)first_device(world, devices[i]);
    for (int32_t count = 1; count < 10000; count++) {
        world_add_device(world, &model.device);
    }
    assert_passes(world);
    world = saved_and_loaded(world);
    ck_assert_int_eq(count_of_kind(world, devices[i]), 10000);
    model = *(const DeviceSlot *)first_device(world, devices[i]);
    world_add_device(world, &model.device);
    Message cause;
    message_set(&cause, "at most 10000 %ss", devices[i]);
    assert_fails(world, cause.text);
    char *text = saved_text(world);
    assert_contains(refusal_of(text), cause.text);
    free(text);
}

TEST(the_check_counts_attractors_and_joints)
{
    World *world = world_from("[crowd]\ncount = 1000\nradius = 0.1\npull = 1\n");
    assert_passes(world);
    const BodyId extra = add(world, *world_body(world, 0));
    assert_fails(world, "at most 1000 bodies that pull");
    world_remove(world, extra);

    const Joint rod = joint_between(&world->bodies, JOINT_ROD, 0, vec(0, 0), 1, vec(1, 1));
    while (world->joints.count <= MOST_JOINTS) {
        world_add_joint(world, &rod);
    }
    assert_fails(world, "at most 400000 joints");
    world->joints.items[0].broken = true;
    assert_passes(world);
}

TEST(the_check_refuses_names_that_would_not_load)
{
    World *world = world_from(ONE_OF_EACH);
    Device *drain = first_device(world, "drain");
    drain->name = world_store_name(world, "B");
    assert_fails(world, "the name 'B' is taken");
    drain->name = world_store_name(world, "a]");
    assert_fails(world, "no brackets");
    drain->name = 0;
    world_edit(world, 0)->group = world_store_name(world, "a\nb");
    assert_fails(world, "control character");
}

TEST(the_check_refuses_a_tap_of_what_has_become_a_gas)
{
    World *world = world_from(ONE_OF_EACH);
    set_key(world, (ThingId){&material_store, BUILT_IN_MATERIALS}, "state", "gas");
    assert_fails(world, "goo is no liquid");
}

TEST(what_a_run_can_do_passes_the_check_and_loads)
{
    World *world = world_from(ONE_OF_EACH);
    Body *ball = world_edit(world, 0);
    ball->position = vec(3e12F, NAN);
    ball->velocity = vec(-INFINITY, 5e6F);
    ball->spin = 1e13F;
    ball->radius = 1e-8F;
    ball->mass = 1e-15F;
    ball->heat = 1e9F;
    ball->progress = -1e8F;
    world->liquid.drops.items[0].velocity.y = 1e6F;
    world->matter.airborne[MATERIAL_STEAM] = -1e-9;
    assert_passes(world);
    const Body *loaded = body_named(saved_and_loaded(world), "b");
    ck_assert(loaded->position.x == 1e12F && loaded->velocity.y == 1e6F && loaded->radius == 1e-6F);
}

/* Each makes something that no key of its own could have given. */
static const char *const extremes[] = {
    "[polygon]\npoints = -2e6 -2e6, 2e6 -2e6, 2e6 2e6, -2e6 2e6\n",
    "[polygon]\npoints = -1e6 -1e6, 1e6 -1e6, 1e6 1e6\n",
    "[polygon]\npoints = 0 0, 1e-6 0, 0 1e-6\n",
    "[net]\nwidth = 1e6\nheight = 1e6\nrows = 2\ncolumns = 2\n",
    "[jelly]\nwidth = 1e-6\nheight = 1e-6\n",
    "[ball a]\nmass = 1e13\n[hinge]\na = a\nx = 1e12\nspin = 1\nmin = -1e12\nmax = 1e12\n",
    "[ball a]\n[rope]\na = a\nx2 = 3\nlinks = 9\nthickness = 1e-9\n",
    "[crowd]\nvx = 2e4\nspeed = 1e4\n",
    "[emitter]\nvx = 50000\nvy = -1e6\nangle = 1e12\n",
    "[ball a[1]\nglyph = U+00A0\n",
};

TEST_EACH(a_file_that_loads_passes_the_check_and_its_save_loads, COUNT_OF(extremes))
{
    const World *world = world_from(extremes[i]);
    const int32_t bodies = world->bodies.alive_count;
    assert_passes(world);
    ck_assert_int_eq(saved_and_loaded(world)->bodies.alive_count, bodies);
}
