/* Gas under pressure, against the gas laws and the conservation of mass and momentum. */
#include "core/devices/measurand.h"
#include "core/gas/gas.h"
#include "core/matter/table.h"
#include "core/profile.h"
#include "kinds/support/quantities.h"
#include "support/worlds.h"

/* A cylinder that is 4 m wide inside, with its floor at y = 1. */
#define CYLINDER                                                                                   \
    "[polygon pot] x=20 y=0 fixed=yes friction=0 points='-3 14, -3 0, 3 0, 3 14, 2 14, 2 1, -2 "   \
    "1, -2 14' "
#define BOILER                                                                                     \
    "width=20 height=12 drop=0.2 [material hot] like=iron melts=9000 capacity=100 "                \
    "[polygon pot] x=10 y=1 material=hot fixed=yes temperature=900 "                               \
    "points='-2.5 4, -2.5 0, 2.5 0, 2.5 4, 2 4, 2 0.5, -2 0.5, -2 4' "                             \
    "[liquid] x=10 y=2.5 width=4 height=2 temperature=99 "

static float pressure_on(const World *world, const char *name)
{
    return measurand_value(world,
                           (Measurand){.aspect = OF_PRESSURE, .body = body_with_name(world, name)});
}

static double gas_mass(const World *world, Bounds area)
{
    double mass = 0;
    for (int32_t i = 0; i < world->gas.molecules.count; i++) {
        const Molecule *molecule = &world->gas.molecules.items[i];
        mass +=
            bounds_touch(area, bounds_of_point(molecule->position)) ? (double)molecule->mass : 0;
    }
    return mass;
}

static double all_gas(const World *world)
{
    return gas_mass(world, (Bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}});
}

static Vec2 momentum_with_gas(const World *world)
{
    return vec_add(total_momentum(world), gas_momentum(&world->gas));
}

typedef struct Reading {
    double y, pressure;
} Reading;

static Reading mean_over(World *world, const char *name, double seconds)
{
    const int32_t steps = (int32_t)(seconds * world->def.rate) + 1;
    Reading mean = {0};
    for (int32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        mean.y += (double)body_named(world, name)->position.y / steps;
        mean.pressure += (double)pressure_on(world, name) / steps;
    }
    return mean;
}

static const struct {
    double scale;
    int32_t rate;
} sizes[] = {{1, 60}, {0.01, 60}, {100, 10}, {1, 10}, {1, 240}};

/* A gas 8 m high, under a piston that weighs `load` times what it holds up. */
static World *piston_on_gas(double k, int32_t rate, double load)
{
    return test_scene("width=%g height=%g rate=%d "
                      "[box] x=%g y=%g width=%g height=%g fixed=yes friction=0 "
                      "[box] x=%g y=%g width=%g height=%g fixed=yes friction=0 "
                      "[box piston] x=%g y=%g width=%g height=%g mass=%g friction=0 "
                      "[gas] x=%g y=%g width=%g height=%g pressure=%g",
                      40 * k, 20 * k, rate, 17.5 * k, 7 * k, k, 14 * k, 22.5 * k, 7 * k, k, 14 * k,
                      20 * k, 9 * k, 3.99 * k, 2 * k, 8 * load * k * k, 20 * k, 4 * k, 4 * k, 8 * k,
                      20 * k);
}

TEST_EACH(a_piston_rests_where_the_pressure_carries_it, COUNT_OF(sizes))
{
    const double k = sizes[i].scale;
    World *world = piston_on_gas(k, sizes[i].rate, 1);
    run_seconds(world, 3 * sqrt(k));
    const Reading reading = mean_over(world, "piston", 5 * sqrt(k));
    assert_near(reading.y / k - 1, 8, 0.4);
    assert_near(reading.pressure / k, 8.0 * 10 / 4, 1);
}

TEST_EACH(twice_the_mass_sinks_it_to_half_its_height, COUNT_OF(sizes))
{
    const double k = sizes[i].scale;
    World *world = piston_on_gas(k, sizes[i].rate, 2);
    run_steps(world, 1);
    const double mass = all_gas(world);
    run_seconds(world, 8 * sqrt(k));
    const Reading reading = mean_over(world, "piston", 4 * sqrt(k));
    assert_near(reading.y / k - 1, 4, 0.3);
    assert_near(reading.pressure / k, 2 * 8.0 * 10 / 4, 2);
    assert_near(all_gas(world), mass, 1e-6 * mass);
}

TEST(a_light_piston_between_two_gases_shares_the_room_by_their_amounts)
{
    World *world = test_weightless("width=12 height=3 friction=0 [box piston] x=6 y=1.5 width=2 "
                                   "height=2.999 mass=0.01 friction=0 "
                                   "[gas] x=2.5 y=1.5 width=5 height=3 pressure=30 [gas] x=9.5 "
                                   "y=1.5 width=5 height=3 pressure=10");
    run_seconds(world, 8);
    assert_near(body_named(world, "piston")->position.x - 1, 10 * 30.0 / (30 + 10), 0.3);
}

TEST(heat_raises_the_pressure_as_the_absolute_temperature)
{
    World *world =
        test_scene("[material oven] like=iron capacity=100 "
                   "[ball shell] x=20 y=10 radius=4 hole=3 fixed=yes material=oven temperature=313 "
                   "[gas] x=20 y=10 width=4 height=4 pressure=50");
    run_seconds(world, 6);
    const double spread = 4.0 * 4 / (M_PI * 3 * 3);
    assert_near(mean_over(world, "shell", 2).pressure, 50 * spread * (313 + 273.0) / (20 + 273), 3);
}

static const char *const vessels[] = {
    "[ball] x=18.625 y=0 radius=0.3 fixed=yes [ball] x=21.375 y=0 radius=0.3 fixed=yes [ball pot] "
    "x=20 y=3 radius=3 hole=2.7 mass=20",
    "[box pot] x=20 y=0.1 width=6 height=0.2 mass=5 [box top] x=20 y=5.9 width=6 height=0.2 mass=5 "
    "[box left] x=17.1 y=3 width=0.2 height=5.6 mass=5 [box right] x=22.9 y=3 width=0.2 height=5.6 "
    "mass=5 "
    "[weld] a=pot b=left x=17.1 y=0.2 [weld] a=pot b=right x=22.9 y=0.2 "
    "[weld] a=top b=left x=17.1 y=5.8 [weld] a=top b=right x=22.9 y=5.8",
    "[wall pot] x1=17 y1=0 x2=17 y2=6 thickness=0 [wall] x1=17 y1=6 x2=23 y2=6 thickness=0 [wall] "
    "x1=23 "
    "y1=0 x2=23 y2=6 thickness=0",
};

TEST_EACH(a_closed_vessel_leaks_nothing_and_does_not_move_itself, COUNT_OF(vessels))
{
    World *world = test_scene("%s [gas] x=20 y=3 width=3.5 height=3.5 pressure=100", vessels[i]);
    const Vec2 start = body_named(world, "pot")->position;
    run_steps(world, 1);
    const int32_t count = world->gas.molecules.count;
    run_seconds(world, 15);
    ck_assert_int_gt(count, 1000);
    ck_assert_int_eq(world->gas.molecules.count, count);
    assert_near(vec_distance(body_named(world, "pot")->position, start), 0, 0.05);
}

TEST(light_walls_that_are_welded_together_hold_a_heavy_gas_steady)
{
    World *world = test_weightless(
        "walls=none %s [gas] x=20 y=3 width=5.6 height=5.6 pressure=1000", vessels[1]);
    run_seconds(world, 1);
    for (int32_t look = 0; look < 20; look++) {
        run_seconds(world, 0.1);
        assert_near(pressure_on(world, "top"), 1000, 0.07 * 1000);
    }
}

TEST(a_vessel_that_flies_and_spins_keeps_its_gas_and_their_momentum)
{
    World *world = test_weightless("walls=none [polygon pot] x=0 y=0 mass=8 vx=30 spin=6 "
                                   "points='-3 3, -3 -3, 3 -3, 3 3, 0 3, 0 2.8, 2.8 2.8, 2.8 -2.8, "
                                   "-2.8 -2.8, -2.8 2.8, -0.01 2.8, -0.01 3' "
                                   "[gas] x=0 y=0 width=4 height=4 pressure=100");
    run_steps(world, 1);
    const int32_t count = world->gas.molecules.count;
    run_seconds(world, 5);
    ck_assert_int_eq(world->gas.molecules.count, count);
    assert_near(momentum_with_gas(world).x, 8 * 30, 0.05);
    assert_near(momentum_with_gas(world).y, 0, 0.05);
}

TEST_EACH(a_closed_vessel_with_water_in_it_neither_leaks_nor_drives_itself, 2)
{
    const float speed = 10 * (float)i;
    World *world = test_weightless(
        "walls=none width=200 drop=0.33 [ball pot] x=20 y=10 radius=3 hole=2.7 mass=3 vx=%g "
        "[liquid] x=20 y=8.6 width=3 height=1.4 vx=%g "
        "[gas] x=20 y=10.5 width=3.6 height=2.6 pressure=100",
        (double)speed, (double)speed);
    run_steps(world, 1);
    const int32_t count = world->gas.molecules.count;
    const Vec2 before = momentum_with_gas(world);
    run_seconds(world, 6);
    ck_assert_int_eq(world->gas.molecules.count, count);
    assert_near(vec_distance(momentum_with_gas(world), before), 0, 1);
}

/* By the kinetic theory, molecules of speed c leave an area A through a hole of width w at the rate
 * w c / (pi A). */
TEST(gas_escapes_through_a_hole_as_fast_as_the_kinetic_theory_says)
{
    World *world = test_weightless(
        "walls=none [wall] x1=16 y1=6 x2=24 y2=6 thickness=0 [wall] x1=16 y1=6 x2=16 y2=14 "
        "thickness=0 "
        "[wall] x1=24 y1=6 x2=24 y2=14 thickness=0 [wall] x1=16 y1=14 x2=19.5 y2=14 thickness=0 "
        "[wall] x1=20.5 y1=14 x2=24 y2=14 thickness=0 [gas] x=20 y=10 width=8 height=8 "
        "material=smoke");
    run_steps(world, 1);
    const double mass = all_gas(world);
    run_seconds(world, 4);
    const double rate = 1 * (double)thermal_speed(&world->def, 0) / (M_PI * 8 * 8);
    assert_near(gas_mass(world, (Bounds){{16, 6}, {24, 14}}) / mass, exp(-rate * 4), 0.05);
    assert_near(mass_of(world, "smoke"), mass, 1e-5 * mass);
    ck_assert(world->haze.cells.count > 0);
}

TEST(water_that_boils_under_a_loose_lid_lifts_it)
{
    World *world = test_scene(BOILER "[box lid] x=10 y=5.15 width=5 height=0.3 mass=0.05");
    const double water = mass_of(world, "water");
    float highest = 0;
    for (int32_t step = 0; step < 300; step++) {
        run_steps(world, 1);
        highest = max_float(highest, body_named(world, "lid")->position.y);
    }
    ck_assert(highest > 5.15F + 1);
    assert_near(mass_of(world, "water") + mass_of(world, "steam"), water, 1e-4);
}

TEST(steam_from_an_open_pan_pushes_nothing)
{
    World *world = test_scene(
        "[box pan] x=20 y=0.25 width=40 height=0.5 fixed=yes material=iron temperature=600 "
        "[liquid] x=20 y=1 width=20 height=1 temperature=99");
    for (int32_t step = 0; step < 120; step++) {
        run_steps(world, 1);
        ck_assert_int_eq(world->gas.molecules.count, 0);
    }
    ck_assert(mass_of(world, "steam") > 1);
}

TEST(steam_through_a_nozzle_drives_a_rocket_and_momentum_is_kept)
{
    World *world =
        test_weightless("walls=none [material hot] like=iron melts=9000 capacity=100 "
                        "[polygon rocket] x=20 y=10 material=hot mass=10 temperature=400 "
                        "points='-3 0.5, -3 2, 3 2, 3 -2, -3 -2, -3 -0.5, -2.6 -0.5, -2.6 -1.6, "
                        "2.6 -1.6, 2.6 1.6, -2.6 1.6, -2.6 0.5' "
                        "[liquid] x=22 y=10 width=1 height=3 temperature=100 progress=1");
    /* Until the first of the jet has joined the air, all momentum is still there to be counted. */
    float fastest = 0;
    for (int32_t step = 0;
         step < 600 &&
         world->matter.airborne[materials_find(&world->matter.materials, "steam")] == 0;
         step++) {
        assert_near(vec_length(momentum_with_gas(world)), 0, 0.02);
        fastest = max_float(fastest, vec_length(gas_momentum(&world->gas)));
        run_steps(world, 1);
    }
    ck_assert(fastest > 1);
    run_seconds(world, 4);
    /* Tsiolkovsky: the jet of a hole leaves at pi / 4 of the molecules' speed. */
    const double least =
        M_PI / 4 * (double)thermal_speed(&world->def, heat_of(100)) * log(13.0 / 10);
    const double most =
        M_PI / 4 * (double)thermal_speed(&world->def, heat_of(400)) * log(13.0 / 10);
    assert_near(body_named(world, "rocket")->velocity.x, (least + most) / 2,
                (most - least) / 2 + 1);
}

TEST_EACH(only_a_cold_wall_turns_steam_back_to_water, 2)
{
    World *world =
        test_scene("[material thick] like=iron capacity=10 "
                   "[ball shell] x=20 y=10 radius=4 hole=3 fixed=yes material=thick temperature=%d "
                   "[gas] x=20 y=10 width=4 height=4 pressure=200 material=steam",
                   i == 0 ? 10 : 150);
    run_steps(world, 1);
    const double mass = mass_of(world, "steam");
    run_seconds(world, 8);
    assert_near(mass_of(world, "water") / mass, i == 0 ? 1 : 0, 0.1);
    assert_near(mass_of(world, "water") + mass_of(world, "steam"), mass, 1e-4);
    ck_assert((pressure_on(world, "shell") < 10) == (i == 0));
}

/* The left arm is closed and holds the gas. The two are joined under the wall between them. */
TEST(gas_pushes_water_up_the_other_arm_as_far_as_its_pressure_says)
{
    World *world = test_scene(
        "width=10 drop=0.25 [box] x=5 y=10.5 width=1 height=17 fixed=yes "
        "[box lid] x=2.25 y=18.5 width=4.5 height=1 fixed=yes [liquid] x=5 y=3 width=10 height=6 "
        "[gas] x=2.25 y=12 width=4.5 height=12 pressure=40");
    run_seconds(world, 10);
    double difference = 0;
    double pressure = 0;
    for (int32_t sample = 0; sample < 50; sample++) {
        pressure += mean_over(world, "lid", 0.2).pressure / 50;
        const int32_t left = drops_within(world, (Bounds){{0, 0}, {5, 20}});
        difference += (world->liquid.drops.count - 2 * left) * 0.25 * 0.25 / 4.5 / 50;
    }
    ck_assert(pressure > 30);
    assert_near(difference, pressure / 10, 0.1 * pressure / 10);
}

TEST(past_its_bound_a_gas_gets_coarser_and_keeps_its_mass_and_pressure_in_each_vessel)
{
    World *world = test_weightless("width=30 height=6 [wall middle] x1=10 y1=0 x2=10 y2=6 "
                                   "thickness=0 [wall] x1=20 y1=0 x2=20 y2=6 thickness=0 "
                                   "[gas] x=5 y=3 width=10 height=6 pressure=100 [gas] x=15 y=3 "
                                   "width=10 height=6 pressure=500 "
                                   "[gas] x=25 y=3 width=10 height=6 pressure=1000");
    run_steps(world, 1);
    ck_assert(world->gas.molecules.count <= MOST_MOLECULES &&
              world->gas.molecules.count > MOST_MOLECULES / 2);
    const double pressures[] = {100, 500, 1000};
    for (int32_t k = 0; k < 3; k++) {
        const double mass =
            2 * pressures[k] * 10 * 6 / (double)square(thermal_speed(&world->def, 0));
        assert_near(gas_mass(world, (Bounds){{10 * (float)k, 0}, {10 * (float)k + 10, 6}}), mass,
                    0.01 * mass);
    }
    double energy = 0;
    for (int32_t k = 0; k < world->gas.molecules.count; k++) {
        energy += (double)molecule_energy(&world->gas.molecules.items[k]);
    }
    assert_near(energy / (10 * 6), 100 + 500 + 1000, 16);
}

TEST_EACH(a_wall_that_stands_shields_from_a_blast, 2)
{
    World *world = test_scene("[box] x=20 y=0.5 material=dynamite temperature=300 %s "
                              "[box crate] x=23.5 y=0.5 material=paper [box pane] x=24.5 y=1 "
                              "width=0.5 height=2 material=glass",
                              i == 0 ? "[box] x=22 y=5 width=0.6 height=10 fixed=yes" : "");
    run_seconds(world, 2);
    const BodyId crate = body_with_name(world, "crate");
    const bool is_untouched =
        crate != NO_BODY && fabsf(world_body(world, crate)->position.x - 23.5F) < 0.01F &&
        world_body(world, crate)->heat < heat_of(50) && body_with_name(world, "pane") != NO_BODY;
    ck_assert(is_untouched == (i == 0));
}

static float speed_of_shot(const char *barrel)
{
    World *world =
        test_weightless("walls=none %s [ball shot] x=12 y=10 radius=0.5 mass=4 "
                        "[box] x=10.6 y=10 width=0.8 height=0.8 material=gunpowder temperature=300",
                        barrel);
    run_seconds(world, 1.2);
    return body_named(world, "shot")->velocity.x;
}

TEST(powder_in_a_barrel_fires_a_ball)
{
    const float fired = speed_of_shot("[polygon] x=10 y=10 fixed=yes points='6 0.51, 6 1, -0.5 1, "
                                      "-0.5 -1, 6 -1, 6 -0.51, 0 -0.51, 0 0.51'");
    ck_assert(fired > 20 && fired > 5 * speed_of_shot(""));
}

TEST_EACH(a_vessel_bursts_only_if_it_is_too_weak, 2)
{
    /* The lid bears 4 m times 50 N/m. */
    World *world = test_scene(
        CYLINDER "[box lid] x=20 y=14.25 width=6 height=0.5 mass=0.5 [weld] a=lid b=pot breaks=%d "
                 "[gas] x=20 y=7.5 width=4 height=13 pressure=50",
        i == 0 ? 160 : 280);
    run_seconds(world, 6);
    ck_assert_int_eq(count_of_kind(world, "weld"), i);
    ck_assert((world->gas.molecules.count > 1000) == (i == 1));
}

/* An even load p on a span L bends it by p L^2 / 8. */
TEST_EACH(a_wall_snaps_where_the_pressure_bends_it_too_far, 2)
{
    const double stress = 6 * (50 * 4 * 4 / 8.0) / (0.2 * 0.2);
    World *world = test_weightless(
        CYLINDER
        "[material tin] toughness=%g density=10 [box lid] x=20 y=14.11 width=4.2 height=0.2 "
        "material=tin "
        "[hinge] a=lid b=pot x=18 y=14.11 [wheel] a=lid b=pot x=22 y=14.11 heading=0 stiffness=1 "
        "[gas] x=20 y=7.5 width=4 height=13 pressure=50",
        (i == 0 ? 0.85 : 1.2) * stress);
    run_seconds(world, 5);
    ck_assert((body_named(world, "lid")->half.x > 2) == (i == 1));
    ck_assert((world->gas.molecules.count > 3000) == (i == 1));
}

TEST_EACH(a_ring_bursts_at_its_hoop_stress, 2)
{
    const double filled = 4.0 * 4 / (M_PI * 3 * 3);
    World *world = test_scene(
        "[material tin] toughness=%g [ball jar] x=20 y=10 radius=3.2 hole=3 fixed=yes material=tin "
        "[gas] x=20 y=10 width=4 height=4 pressure=100",
        (i == 0 ? 0.85 : 1.2) * 100 * filled * 3 / 0.2);
    const double mass = mass_of(world, "tin");
    run_seconds(world, 4);
    ck_assert((body_with_name(world, "jar") != NO_BODY) == (i == 1));
    ck_assert((world->gas.molecules.count > 3000) == (i == 1));
    assert_near(mass_of(world, "tin"), mass, 1e-4);
}

TEST(the_ceiling_closes_a_chamber_of_steam)
{
    World *world = test_scene("air=150 [wall] x1=0 y1=12 x2=10 y2=12 temperature=150 [wall] x1=10 "
                              "y1=12 x2=10 y2=20 temperature=150 "
                              "[gas] x=5 y=16 width=10 height=8 material=steam");
    run_steps(world, 1);
    const int32_t count = world->gas.molecules.count;
    run_seconds(world, 2);
    ck_assert(count > 3000 && world->gas.molecules.count == count);
}

TEST(a_hot_gas_warms_even_the_tip_of_a_wedge_no_further_than_itself)
{
    World *world =
        test_scene(CYLINDER "[box] x=20 y=14.5 width=6 fixed=yes [polygon wedge] x=20 y=7 "
                            "points='-1 0, 1 0, -1 0.1' material=stone fixed=yes "
                            "[gas] x=20 y=7.5 width=4 height=13 pressure=500 temperature=600");
    for (int32_t step = 0; step < 20; step++) {
        run_steps(world, 1);
        ck_assert(body_peak_heat(&world->bodies, body_named(world, "wedge")) <= heat_of(601));
    }
    ck_assert(body_named(world, "wedge")->heat > heat_of(100));
}

TEST(a_blast_heats_only_the_part_of_a_beam_that_it_reaches)
{
    World *world = test_scene("[box beam] x=20 y=3 width=30 height=0.1 material=wood fixed=yes");
    matter_explode(world_matter(world),
                   &(Explosion){.centre = {6, 2}, .speed = 45, .reach = 8, .charge = 2});
    const Body *beam = body_named(world, "beam");
    ck_assert(body_heat_at(&world->bodies, beam, vec(6, 3)) > heat_of(300));
    assert_near(temperature_of(body_heat_at(&world->bodies, beam, vec(20, 3))), 20, 0.1);
}

TEST(a_copy_of_a_world_with_gas_goes_on_as_the_original)
{
    World *world = test_scene(BOILER "[box lid] x=10 y=5.15 width=5 height=0.3 mass=5");
    run_seconds(world, 0.7);
    World copy = {0};
    world_copy(&copy, world);
    copy.execution.threads = 2;
    ck_assert(copy.gas.molecules.count > 0);
    run_seconds(world, 1);
    run_seconds(&copy, 1);
    assert_same_state(world, &copy);
    ck_assert(all_gas(world) == all_gas(&copy));
    world_free(&copy);
}
