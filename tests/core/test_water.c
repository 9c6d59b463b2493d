/* Water against the textbook and against experiment, at any size, and how its pools sleep. */
#include "core/devices/drain.h"
#include "core/forces.h"
#include "core/matter/table.h"
#include "core/queries.h"
#include "support/worlds.h"

static const double scales[] = {1, 0.01, 100};

/* Half a spacing above the highest drops, averaged between two values of x. */
static double surface_between(const World *world, double left, double right)
{
    const double spacing = (double)world->liquid.drops.spacing;
    const int32_t columns = (int32_t)((right - left) / (1.5 * spacing));
    const double width = (right - left) / columns;
    double sum = 0;
    for (int32_t column = 0; column < columns; column++) {
        double top = 0;
        FOR_EACH_DROP (drop, &world->liquid.drops) {
            if (fabs((double)drop->position.x - left - (column + 0.5) * width) <= width / 2) {
                top = fmax(top, (double)drop->position.y);
            }
        }
        sum += top;
    }
    return sum / columns + spacing / 2;
}

static double top_speed_of_drops(const World *world)
{
    float top = 0;
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        top = max_float(top, vec_length(drop->velocity));
    }
    return (double)top;
}

static int32_t awake_left_of(const World *world, float x)
{
    int32_t count = 0;
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        count += drop->island == 0 && drop->position.x < x;
    }
    return count;
}

TEST_PARTLY_LONG(a_pool_that_is_filled_at_rest_stays_at_rest, 5, i > 1)
{
    static const struct {
        const char *scene;
        double depth;
    } pools[] = {
        {"width=1 height=0.6667 [liquid] height=0.3333", 0.3333},
        {"drop=0.25 [wall] x1=15 x2=15 y1=0 y2=9 [wall] x1=20 x2=20 y1=0 y2=9 "
         "[wall] x1=25 x2=25 y1=0 y2=9 [liquid] width=10 height=4",
         4},
        {"width=12 drop=0.25 sleep=no [liquid] height=1", 1},
        {"width=12 rate=10 sleep=no [liquid] height=10", 10},
        {"width=1200 height=2000 drop=30 [liquid] height=600", 600},
    };
    World *world = test_scene("%s", pools[i].scene);
    while (world_time(world) < 15 * sqrt(pools[i].depth / 10)) {
        world_step(world);
        require(top_speed_of_drops(world) < 0.1 * sqrt(10 * pools[i].depth));
    }
}

TEST_PARTLY_LONG(joined_vessels_end_level, COUNT_OF(scales), i > 0)
{
    const double k = scales[i];
    World *world =
        test_scene("width=%g height=%g drop=%g [liquid] x=%g width=%g height=%g "
                   "[wall] x1=%g x2=%g y1=%g y2=%g",
                   12 * k, 20 * k, 0.3 * k, 2 * k, 4 * k, 9 * k, 4 * k, 4 * k, 1.5 * k, 20 * k);
    run_seconds(world, 40 * sqrt(k));
    assert_near(surface_between(world, 0, 4 * k), surface_between(world, 4 * k, 12 * k),
                0.3 * k / 2);
}

/* A column of oil of height h stands h (1 - its density) above the water in the other arm. */
TEST_PARTLY_LONG(oil_stands_higher_than_the_water_that_it_balances, 1, true)
{
    World *world = test_scene("width=20 [box] x=10 y=11 width=12 height=18 fixed=yes [liquid] "
                              "height=8 [liquid] x=2 y=11 width=4 height=6 material=oil");
    run_seconds(world, 60);
    assert_near(surface_between(world, 0, 4) - surface_between(world, 16, 20), 1.2, 0.12);
}

/* The pistons' pressures differ by 2 or by 6 m of water. */
TEST_PARTLY_LONG(a_hydraulic_press_obeys_pascal, 2, i > 0)
{
    const double head = i == 0 ? 2 : 6;
    World *world = test_scene("width=20 drop=0.333 [box] x=8 y=11 width=8 height=18 fixed=yes "
                              "[box] x=2 y=8.5 width=3.96 height=1 mass=%g friction=0 "
                              "[box] x=16 y=8.5 width=7.96 height=1 mass=8 friction=0 "
                              "[liquid] height=8",
                              4 * (1 + head));
    run_seconds(world, 40);
    assert_near(world_body(world, 2)->position.y - world_body(world, 1)->position.y, head,
                0.1 * head);
}

TEST_PARTLY_LONG(a_box_that_is_a_fifth_denser_sinks_to_the_floor, 3, i > 0)
{
    const double k = scales[i];
    World *world = test_scene("width=%g height=%g drop=%g [box] y=%g width=%g height=%g "
                              "density=1.2 [liquid] height=%g",
                              14 * k, 20 * k, k / 3, 5 * k, 4 * k, 4 * k, 10 * k);
    run_seconds(world, 20 * sqrt(k));
    assert_near(world_body(world, 0)->position.y, 2 * k, k / 3);
}

/* The pressure makes drops interlock, most in a deep tank and round a small body. */
TEST_PARTLY_LONG(nothing_of_another_density_hangs_in_the_water, 4, i > 0)
{
    static const struct {
        const char *body;
        double depth, end;
    } cases[] = {
        {"[ball] y=5 radius=0.6 density=0.7", 14, 14 - 0.2},
        {"[box] y=15 width=4 height=4 density=1.2", 24, 2},
        {"[box] y=7 width=3 height=3 density=1.1", 14, 1.5},
        {"[box] y=7 width=3 height=3 density=0.9", 14, 14 - 1.2},
    };
    World *world = test_scene("width=14 height=26 drop=0.3333 %s [liquid] height=%g", cases[i].body,
                              cases[i].depth);
    run_seconds(world, i == 0 ? 30 : 70);
    assert_near(world_body(world, 0)->position.y, cases[i].end, 0.4);
    ck_assert(i == 0 || world_is_still(world));
}

/* Water cannot be compressed, so a piston that fits ends on the surface, however heavy it is. */
TEST_PARTLY_LONG(water_bears_a_heavy_piston, 3, i > 0)
{
    const double k = i == 1 ? 0.02 : 1;
    World *world =
        test_scene("width=%g height=%g drop=%g [box] y=%g width=%g height=%g turns=no "
                   "density=%d [liquid] height=%g",
                   5 * k, 20 * k, 0.25 * k, 5 * k, 4.99 * k, 2 * k, i == 2 ? 1000 : 100, 4 * k);
    while (world_time(world) < 4 * sqrt(k)) {
        world_step(world);
        assert_near((double)world_body(world, 0)->position.y / k, 5, 0.5);
    }
}

TEST(a_hard_blow_on_trapped_water_adds_no_energy)
{
    World *world = test_scene("width=5 height=40 drop=0.25 [box] y=7 width=4.8 height=2 turns=no "
                              "density=8 vy=-40 [liquid] height=4");
    const double energy = total_energy(world);
    while (world_time(world) < 2) {
        world_step(world);
        require(total_energy(world) < 1.02 * energy);
    }
}

/* Half the speed of sound is 70 m/s, or 3.3 spacings a step, and a turn allows 3. At a seventh of
 * the stiffness it is 1.3 spacings. */
TEST_EACH(only_a_blow_or_a_heavy_body_shortens_the_turns, 3)
{
    World *world = test_scene("drop=0.35 [liquid] height=1");
    Pace pace = {.stiffness = 2100,
                 .squeezed_stiffness = i == 1 ? 2100 : 300,
                 .blow_time = i == 2 ? 0.1F : 0,
                 .sound_speed = 140};
    ck_assert_int_eq(pace_plan_step(&pace, &world->liquid.drops, &world->bodies, &world->def, NULL),
                     i == 0 ? 1 : 2);
}

/* The ice holds five times as much water as the room, and is hot enough to melt at once. */
TEST(an_overfull_room_does_not_explode)
{
    World *world =
        test_scene("width=10 height=5 drop=0.5 [box] x=2 y=3 density=2 "
                   "[box] x=6 y=2 width=2 height=2 mass=250 material=ice temperature=300");
    while (world_time(world) < 3) {
        world_step(world);
        require(vec_length(world_body(world, 0)->velocity) < 10 * sqrtf(2 * 10 * 5));
    }
    /* The room holds 200 drops. Those by its walls pack more tightly before the melting stops. */
    ck_assert(world->liquid.drops.count >= 200 && world->liquid.drops.count < 2 * 200);
}

/* J. C. Martin and W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952), for a column 2 a high. */
TEST_EACH(a_dams_front_runs_as_martin_and_moyce_measured, 2)
{
    static const double times[] = {2, 4, 6.3};
    static const double fronts[] = {2.29, 4.94, 8.97};
    const double a = i == 0 ? 0.057 : 4;
    World *world = test_scene("width=%g height=%g drop=%g [liquid] x=%g width=%g height=%g", 12 * a,
                              3 * a, a / 16, a / 2, a, 2 * a);
    for (int32_t k = 0; k < COUNT_OF(times); k++) {
        const double time = times[k] * sqrt(a / (2 * 10));
        while (world_time(world) + (double)world_dt(world) / 2 < time) {
            world_step(world);
        }
        double front = 0;
        FOR_EACH_DROP (drop, &world->liquid.drops) {
            front = fmax(front, (double)drop->position.x +
                                    (double)drop->velocity.x * (time - world_time(world)));
        }
        assert_near(front + a / 32, fronts[k] * a, 0.12 * fronts[k] * a);
    }
}

/* A standing wave of wavenumber k in water of depth d has omega^2 = g k tanh(k d). */
TEST_PARTLY_LONG(a_slosh_has_its_period_and_keeps_most_of_its_amplitude, 1, true)
{
    World *world = test_scene("[liquid] height=5");
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        drop->velocity.x = 0.7F * sinf(PI * drop->position.x / 40);
    }
    const double period = 2 * M_PI / sqrt(10 * M_PI / 40 * tanh(M_PI / 40 * 5));
    double peaks[2] = {0, 0};
    double times[2] = {0, 0};
    while (world_time(world) < 1.5 * period) {
        world_step(world);
        const int32_t swing = world_time(world) > period;
        const double shift = (double)centre_of_drops(world, NO_MATERIAL).x - 20;
        if (shift > peaks[swing]) {
            peaks[swing] = shift;
            times[swing] = world_time(world);
        }
    }
    ck_assert(peaks[1] > 0.6 * peaks[0]);
    assert_near(times[1] - times[0], period, 0.05 * period);
}

/* Each run draws a tank, a raft, a scale and a rate. Archimedes gives the raft's height. */
TEST_PARTLY_LONG(a_raft_floats_alike_at_any_size_and_rate, 16, i > 2)
{
    Random random = {(uint64_t)i + 1};
    const double k = pow(10, (double)random_float(&random, -2, 2));
    const double depth = 0.25 * random_int(&random, 10, 18);
    const double density = (double)random_float(&random, 0.2F, 0.8F);
    World *world = test_scene("width=%g height=%g drop=%g rate=%d [liquid] height=%g "
                              "[box] y=%g width=%g height=%g density=%g",
                              8 * k, 10 * k, 0.25 * k, random_int(&random, 20, 120), depth * k,
                              (depth + 1) * k, 4 * k, 1.5 * k, density);
    run_seconds(world, 40 * sqrt(k));
    const double level = depth + 4 * 1.5 * density / 8;
    assert_near((double)world_body(world, 0)->position.y / k, level + 1.5 * (0.5 - density),
                0.25 / 2);
    ck_assert(world_is_still(world));
}

TEST_EACH(a_drop_keeps_any_speed_and_stops_at_a_thin_wall, 2)
{
    World *world = test_scene("width=100 drop=0.1 [drop] x=1 y=10 vx=3000 %s",
                              i == 0 ? "" : "[wall] x1=30 x2=30 y1=0 y2=20");
    world_step(world);
    assert_within_1_percent(world->liquid.drops.items[0].position.x, i == 0 ? 51 : 30);
}

TEST(a_wave_does_not_pass_a_thin_wall)
{
    World *world = test_scene("width=12 drop=0.25 sleep=no [wall] x1=6 x2=6 y1=0 y2=20 "
                              "[liquid] x=3 width=6 height=3 [liquid] x=11 width=2 height=8");
    while (world_time(world) < 4) {
        world_step(world);
        FOR_EACH_DROP (drop, &world->liquid.drops) {
            require(drop->position.x > 6 || vec_length(drop->velocity) < 0.1F * sqrtf(10 * 3));
        }
    }
    ck_assert_int_eq(drops_within(world, (Bounds){{0, 0}, {6, 20}}), 24 * 12);
}

#define LAKE_AND_TAP                                                                               \
    "width=12 drop=0.3 [wall] x1=6 x2=6 y1=0 y2=9 [box] x=3 y=3 width=3 height=1.2 density=0.5 "   \
    "[liquid] x=3 width=6 height=3 [emitter] emits=water x=8 y=6 rate=5"

TEST(a_dripping_tap_does_not_keep_a_lake_awake)
{
    World *world = test_scene(LAKE_AND_TAP);
    run_seconds(world, 20);
    ck_assert_int_eq(awake_left_of(world, 6), 0);
    ck_assert_int_gt(awake_left_of(world, 12), 0);
    ck_assert(world_body(world, 1)->asleep);

    World copy = {0};
    world_copy(&copy, world);
    for (int32_t k = 0; k < 2; k++) {
        World *either = k == 0 ? world : &copy;
        run_seconds(either, 1);
        add(either, body_ball(vec(1, 5), 0.5F));
        run_seconds(either, 2);
    }
    assert_same_state(world, &copy);
    world_free(&copy);
}

TEST_EACH(a_sleeping_lake_wakes_for_what_concerns_it, 7)
{
    World *world = test_scene(LAKE_AND_TAP);
    run_seconds(world, 20);
    ck_assert_int_eq(awake_left_of(world, 6), 0);
    Body moon = body_ball(vec(9, 18), 0.2F);
    moon.pull = 50;
    switch (i) {
    case 0:
        add(world, body_ball(vec(0.7F, 4.5F), 0.5F));
        break;
    case 1:
        world_pour(world, MATERIAL_WATER, vec(0.7F, 4.5F), vec(0.3F, 0.3F));
        break;
    case 2:
        drain_add(world, vec(1, 0.2F), vec(0.5F, 0.5F));
        break;
    case 3:
        add(world, moon);
        break;
    case 4:
        world->def.tilt = 1;
        break;
    case 5:
        world_remove(world, 1);
        break;
    default:
        bodies_apply_central_impulse(&world->bodies, 1, vec(0, -3));
    }
    run_seconds(world, 0.8);
    ck_assert_int_gt(awake_left_of(world, 6), 100);
}

TEST(a_drop_in_orbit_keeps_its_energy)
{
    World *world = test_scene("walls=none drop=0.25 [ball] x=20 y=10 fixed=yes pull=100 "
                              "[drop] x=30 y=10 vy=2");
    world->def.gravity = 0;
    const double energy = 0.25 * 0.25 * (2 * 2 / 2.0 - 100.0 / 10);
    for (int32_t k = 0; k < 4; k++) {
        assert_within_1_percent(total_energy(world), energy);
        run_seconds(world, 1);
    }
}
