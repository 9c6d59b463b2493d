/* Heat, flame, breaking and heaps are the same on a bench as on a mountain. */
#include "support/worlds.h"

static const double scales[] = {0.01, 0.1, 1, 10, 100};

static double degrees_in(const World *world, const char *name)
{
    return (double)temperature_of(body_named(world, name)->heat);
}

/* Two iron blocks, 4 k wide, at 100 and at 20 degrees. */
static World *blocks(double k, double gap)
{
    return test_scene("width=%g height=%g [box a] x=%g y=%g width=%g height=%g material=iron "
                      "fixed=yes temperature=100 "
                      "[box b] x=%g y=%g width=%g height=%g material=iron fixed=yes temperature=20",
                      40 * k, 20 * k, 10 * k, 2 * k, 4 * k, 4 * k, (14 + gap) * k, 2 * k, 4 * k,
                      4 * k);
}

/* The gap is a fortieth of a block, or less than a pixel. */
TEST_EACH(heat_crosses_no_gap_that_can_be_seen, COUNT_OF(scales))
{
    World *world = blocks(scales[i], 0.1);
    run_seconds(world, 2);
    assert_near(degrees_in(world, "b"), 20, 0.01);
}

/* Their difference decays as exp(-2 G t / C), with G = 3 * 4 k and C = 7.8 * 0.11 * (4 k)^2. */
TEST_EACH(heat_passes_by_touch, COUNT_OF(scales))
{
    const double k = scales[i];
    World *world = blocks(k, 0);
    run_seconds(world, 2);
    assert_near(degrees_in(world, "a") - degrees_in(world, "b"),
                80 * exp(-2 * 3 * 4 * k * 2 / (7.8 * 0.11 * 16 * k * k)), 0.2);
}

/* It is twenty times too heavy for a flame to lift, so it falls at nearly g. */
TEST_EACH(a_flame_does_not_hold_up_iron, COUNT_OF(scales))
{
    const double k = scales[i];
    World *world = test_scene(
        "width=%g height=%g walls=none [flame] lift=20 [ball it] radius=%g material=iron", 40 * k,
        20 * k, 0.5 * k);
    fire_heat_disc(&world->fire, body_named(world, "it")->position, (float)(8 * k), 1);
    run_steps(world, 1);
    assert_near(body_named(world, "it")->velocity.y, -10.0 / 60, 0.05 * 10 / 60);
}

/* Glass has a strength of 5 m/s. */
TEST_EACH(glass_shatters_above_its_strength, 2 * 3)
{
    const double k = scales[2 + i / 2];
    const bool is_faster = i % 2 == 1;
    World *world =
        test_scene("width=%g height=%g [box] y=%g width=%g height=%g material=glass vy=%g", 40 * k,
                   20 * k, 2.5 * k, 4 * k, 4 * k, is_faster ? -5.5 : -4.5);
    world->def.gravity = 0;
    run_seconds(world, 0.2 * k);
    ck_assert_int_eq(world->bodies.alive_count > 1, is_faster);
}

enum { COLUMNS = 100 }; /* a grain wide, from the middle of the heap outwards on each side */

/* Fits a line by least squares to the tops of the columns, between 20% and 80% of the highest. */
static double slope_of_heap(const World *world, float radius)
{
    double tops[2 * COLUMNS] = {0};
    double peak = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Vec2 at = world_body(world, id)->position;
        const int32_t column = COLUMNS + floor_int((at.x - world->def.width / 2) / (2 * radius));
        tops[column] = fmax(tops[column], (double)at.y);
        peak = fmax(peak, (double)at.y);
    }
    struct {
        double count, x, y, xx, xy;
    } sum = {0};
    for (int32_t column = 0; column < 2 * COLUMNS; column++) {
        const double x = fabs(column + 0.5 - COLUMNS) * 2 * (double)radius;
        if (tops[column] > 0.2 * peak && tops[column] < 0.8 * peak) {
            sum.count++;
            sum.x += x;
            sum.y += tops[column];
            sum.xx += x * x;
            sum.xy += x * tops[column];
        }
    }
    return atan2(sum.x * sum.y - sum.count * sum.xy, sum.count * sum.xx - sum.x * sum.x) * 180 /
           M_PI;
}

typedef struct Pour {
    double radius, rate, height;
} Pour;

static double poured_slope(const char *material, Pour pour, uint64_t seed)
{
    World *world = test_scene("width=%g height=%g [emitter] y=%g emits=%s rate=%g radius=%g life=0",
                              200 * pour.radius, 100 * pour.radius, pour.height, material,
                              pour.rate, pour.radius);
    world->random = (Random){seed};
    run_seconds(world, 480 / pour.rate);
    world->devices.count = 0;
    run_seconds(world, 8);
    return slope_of_heap(world, (float)pour.radius);
}

static const Pour pours[] = {{0.2, 8, 16}, {0.2, 20, 10}, {0.1, 15, 7}, {0.4, 8, 22}, {2, 5, 120}};

/* A heap steepens and slides by turns, so this is the mean of three. */
TEST_PARTLY_LONG(sand_heaps_at_28_to_38_degrees, COUNT_OF(pours), i > 0)
{
    double sum = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sum += poured_slope("sand", pours[i], seed);
    }
    assert_near(sum / 3, 33, 5);
}

TEST_EACH(snow_and_ash_heap_too, 2)
{
    ck_assert_double_gt(poured_slope(i == 0 ? "snow temperature=-270" : "ash", pours[1], 1), 28);
}
