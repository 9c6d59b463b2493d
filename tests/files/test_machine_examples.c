/* The examples with signals and mechanisms do what their first lines say, and not only with the
 * very numbers in their files. */
#include "files/scene_file.h"
#include "support/stages.h"
#include "support/worlds.h"

#define GRAVITY 9.81 /* m/s^2, unless a file says otherwise */

/* As for --set. A zeroed one leaves the file as it is. */
typedef struct Setting {
    const char *key, *value;
} Setting;

static Stage *open_example(const char *name, Setting setting)
{
    Message path;
    Message error = {""};
    Overrides overrides = {0};
    World world;
    message_set(&path, "%s/data/examples/%s.ini", SOURCE_DIR, name);
    ck_assert_msg(
        (setting.key == NULL || overrides_add(&overrides, setting.key, setting.value, &error)) &&
            scene_file_load(path.text, &overrides, 1, &world, &error) &&
            scene_file_save(test_path("set.ini"), &world, &error),
        "%s", error.text);
    world_free(&world);
    return test_stage_of_file(test_path("set.ini"));
}

static void step(Stage *stage)
{
    play_for(stage, world_dt(&stage->world));
}

static Vec2 place_of(const Stage *stage, const char *name)
{
    return body_named(&stage->world, name)->position;
}

static double turns_of(const Stage *stage, const char *name)
{
    return body_angle(body_named(&stage->world, name)) / (2 * M_PI);
}

static const Setting trebuchets[] = {{0},
                                     {"weight.mass", "1425"},
                                     {"weight.mass", "1575"},
                                     {"stone.mass", "57"},
                                     {"stone.mass", "63"},
                                     {"loose.x", "28"},
                                     {"loose.x", "30"}};

TEST_EACH(the_trebuchet_fells_the_tower, COUNT_OF(trebuchets))
{
    Stage *stage = open_example("trebuchet", trebuchets[i]);
    const float height = place_of(stage, "spire").y;
    play_for(stage, 4);
    assert_near(place_of(stage, "spire").y, height, 0.1);
    play_for(stage, 10);
    ck_assert_float_lt(place_of(stage, "spire").y, height / 2);
}

TEST(the_tower_stands_if_the_sling_never_lets_go)
{
    Stage *stage = open_example("trebuchet", (Setting){"loose.y", "100"});
    const float height = place_of(stage, "spire").y;
    play_for(stage, 14);
    assert_near(place_of(stage, "spire").y, height, 0.1);
}

static const struct {
    Setting setting;
    double length, gravity;
} clocks[] = {{{0}, 0.994, GRAVITY},
              {{"bob.y", "0.3"}, 0.8, GRAVITY},
              {{"gravity", "11"}, 0.994, 11},
              {{"mainspring.torque", "0.03"}, 0.994, GRAVITY},
              {{"mainspring.torque", "0.04"}, 0.994, GRAVITY}};

/* A period lets one of ten teeth pass, and three turns of those make one of the minute hand. Left
 * to itself, the pendulum would swing too little for that within half a minute. */
TEST_EACH(the_clock_keeps_the_time_of_its_pendulum, COUNT_OF(clocks))
{
    Stage *stage = open_example("clock", clocks[i].setting);
    const double period = 2 * M_PI * sqrt(clocks[i].length / clocks[i].gravity);
    const double hour = turns_of(stage, "hour hand");
    play_for(stage, (float)(60 * period));
    assert_within_1_percent(turns_of(stage, "minute hand"), -2);
    assert_near(turns_of(stage, "minute hand") / (turns_of(stage, "hour hand") - hour), 12, 0.01);
}

static const Setting cranes[] = {{0},
                                 {"crate.mass", "200"},
                                 {"crate.x", "11.2"},
                                 {"crate.x", "11.8"},
                                 {"winch.spin", "3.88"},
                                 {"winch.spin", "4.12"}};

/* The ledge is 3 m high, and begins at x = 24. */
TEST_EACH(the_crane_leaves_the_crate_on_the_ledge, COUNT_OF(cranes))
{
    Stage *stage = open_example("crane", cranes[i]);
    stage->options.autoplay = true;
    const float height = place_of(stage, "crate").y;
    play_for(stage, 35);
    assert_near(place_of(stage, "crate").y, height + 3, 0.05);
    ck_assert_float_gt(place_of(stage, "crate").x, 28);
    ck_assert_float_gt(place_of(stage, "sheave").y, 14);
}

/* The drum's radius is 1 m. */
TEST(the_cranes_block_sinks_by_half_of_the_rope_that_is_paid_out)
{
    Stage *stage = open_example("crane", (Setting){0});
    const float height = place_of(stage, "sheave").y;
    stage_input(stage, &(Input){.kind = INPUT_PRESS, .key = INPUT_DOWN, .will_release = true});
    play_for(stage, 2);
    const double rope = -2 * M_PI * turns_of(stage, "drum");
    ck_assert_double_gt(rope, 4);
    assert_within_1_percent(height - place_of(stage, "sheave").y, rope / 2);
}

static const Setting sorters[] = {{0},
                                  {"oven.temperature", "900"},
                                  {"beat.every", "2.35"},
                                  {"beat.every", "2.65"},
                                  {"gravity", "19"},
                                  {"gravity", "21"}};

TEST_EACH(the_sorter_parts_hot_marbles_from_cold, COUNT_OF(sorters))
{
    Stage *stage = open_example("sorter", sorters[i]);
    const World *world = &stage->world;
    int32_t seen[2] = {0, 0};
    for (int32_t look = 0; look < 12; look++) {
        play_for(stage, 10);
        FOR_EACH_BODY (id, &world->bodies) {
            const Body *body = world_body(world, id);
            if (!body->fixed && body->position.y < 6) {
                const bool is_hot = body->heat > 0.3F; /* about 460 degrees */
                ck_assert(is_hot == (body->position.x < place_of(stage, "divider").x));
                seen[is_hot]++;
            }
        }
        ck_assert_int_lt(world->bodies.alive_count, 20);
    }
    ck_assert(seen[false] > 10 && seen[true] > 10);
}

/* It starts at 3 + 1, and the keys 1 to 4 flip the bits from the highest of a to the lowest of b.
 */
TEST_EACH(the_adder_gets_every_sum_right, 16)
{
    Stage *stage = open_example("adder", (Setting){0});
    const int32_t flips = i ^ (3 * 4 + 1);
    for (int32_t bit = 0; bit < 4; bit++) {
        if (flips & (8 >> bit)) {
            type_keys(stage, (const char[]){(char)('1' + bit), '\0'});
        }
        play_for(stage, 1);
    }
    Message sum;
    message_set(&sum, "%d + %d = %d,", i / 4, i % 4, i / 4 + i % 4);
    assert_contains(text_of(stage), sum.text);
}

static const struct {
    Setting setting;
    double first, second; /* N */
} rockets[] = {{{0}, 11000, 3500},
               {{"first engine.force", "10400"}, 10400, 3500},
               {{"second engine.force", "3700"}, 11000, 3700}};

static double thrust_per_kg(Stage *stage)
{
    const Vec2 before = body_named(&stage->world, "upper")->velocity;
    play_for(stage, 1);
    const Vec2 gain = vec_sub(body_named(&stage->world, "upper")->velocity, before);
    return (double)vec_length(vec_add(gain, vec(0, stage->world.def.gravity)));
}

TEST_EACH(the_rocket_flies_on_without_its_booster, COUNT_OF(rockets))
{
    Stage *stage = open_example("rocket", rockets[i].setting);
    play_for(stage, 4);
    assert_within_1_percent(thrust_per_kg(stage), rockets[i].first / (3000 + 1000));
    play_for(stage, 4);
    assert_within_1_percent(thrust_per_kg(stage), rockets[i].second / 1000);
    play_for(stage, 8);
    ck_assert_float_lt(place_of(stage, "booster").y, 10);
    ck_assert_float_gt(place_of(stage, "upper").y, 100);
}

static const Setting walkers[] = {
    {0}, {"motor.spin", "-1.5"}, {"motor.spin", "-1.7"}, {"friction", "0.8"}, {"body.mass", "24"}};

/* It hops when it turns back, by chance up to half a metre and 8 degrees. */
TEST_EACH(the_walker_goes_to_and_fro_and_stays_upright, COUNT_OF(walkers))
{
    Stage *stage = open_example("walker", walkers[i]);
    const float height = place_of(stage, "body").y;
    int32_t crossings = 0;
    while (world_time(&stage->world) < 30) {
        step(stage);
        const Vec2 at = place_of(stage, "body");
        require(fabsf(at.y - height) < 0.7F && fabs(turns_of(stage, "body")) < 0.03);
        crossings += crossings % 2 == 0 ? at.x > 24 : at.x < 12;
    }
    ck_assert_int_ge(crossings, 4);
}

static const struct {
    Setting setting;
    const char *theory, *measured;
} atwoods[] = {
    {{0}, "theory 21.80", "measured 21.80"},                    /* 981 * 0.05 / 2.25 */
    {{"a.mass", "1.2"}, "theory 81.75", "measured 81.7"},       /* 981 * 0.2 / 2.4 */
    {{"pulley.mass", "3.9"}, "theory 12.26", "measured 12.26"}, /* 981 * 0.05 / 4 */
};

TEST_EACH(atwoods_machine_keeps_its_reading_after_the_weight_has_landed, COUNT_OF(atwoods))
{
    Stage *stage = open_example("atwood", atwoods[i].setting);
    play_for(stage, 8);
    assert_contains(text_of(stage), atwoods[i].theory);
    assert_contains(text_of(stage), atwoods[i].measured);
}

/* The path of a ball's centre in the loop. */
#define LOOP_RADIUS 6.37
#define LOOP_BOTTOM 4.43
#define LOOP_X 22.0F

/* From h radii, a ball leaves the track at sin a = 2 (h - 1) / 3 above its centre, with
 * v^2 = g R sin a, and keeps v sin a of that speed at its peak. */
static const struct {
    Setting setting;
    const char *ball;
    double peak; /* radii */
    const char *shown;
} loops[] = {{{0}, "high", 2, "2.50 R peaks at 2.00 R measured 2.00 R"},
             {{0}, "low", 2 - 4.0 / 27, "2.00 R peaks at 1.85 R measured 1.85 R"},
             {{"high.y", "21.629"}, "high", 2, "2.70 R peaks at 2.00 R measured 2.00 R"},
             {{"low.y", "18.444"}, "low", 2.2 - 0.256, "2.20 R peaks at 1.94 R measured 1.94 R"}};

TEST_EACH(a_ball_rounds_the_loop_only_from_two_and_a_half_radii, COUNT_OF(loops))
{
    Stage *stage = open_example("loop", loops[i].setting);
    const Vec2 centre = {LOOP_X, (float)(LOOP_BOTTOM + LOOP_RADIUS)};
    double peak = 0;
    double nearest = INFINITY; /* to the centre */
    while (world_time(&stage->world) < 10) {
        step(stage);
        const Vec2 at = place_of(stage, loops[i].ball);
        if (at.x > LOOP_X - 2) {
            peak = fmax(peak, ((double)at.y - LOOP_BOTTOM) / LOOP_RADIUS);
        }
        nearest = fmin(nearest, (double)vec_distance(at, centre) / LOOP_RADIUS);
    }
    assert_near(peak, loops[i].peak, 0.005);
    ck_assert((nearest > 0.99) == (loops[i].peak == 2));
    ck_assert_float_gt(place_of(stage, loops[i].ball).x, 35);
    assert_contains(text_of(stage), loops[i].shown);
}

static const struct {
    Setting setting;
    const char *racer;
    double share; /* of g sin a */
} racers[] = {{{0}, "block", 1},
              {{0}, "disc", 2.0 / 3},
              {{0}, "hoop", 0.5},
              {{"disc.mass", "9"}, "disc", 2.0 / 3},
              {{"hoop.hole", "0.75"}, "hoop", 8.0 / 13}};

TEST_EACH(a_racer_gains_its_share_of_g_sin_a, COUNT_OF(racers))
{
    Stage *stage = open_example("race", racers[i].setting);
    const double expected = racers[i].share * GRAVITY * sin(10 * M_PI / 180);
    play_for(stage, 5);
    assert_within_1_percent(vec_length(body_named(&stage->world, racers[i].racer)->velocity),
                            5 * expected);
    play_for(stage, 6);
    Message line;
    message_set(&line, "%.2f g sin θ = %.2f m/s²  measured %.2f", racers[i].share, expected,
                expected);
    assert_contains(text_of(stage), line.text);
}
