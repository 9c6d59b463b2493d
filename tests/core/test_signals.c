/* Signals, and what they drive. */
#include "core/devices/button.h"
#include "format/scene_texts.h"
#include "kinds/support/roster.h"

#include <math.h>
#include <stdio.h>

static Signal *signal_named(const World *world, const char *name)
{
    Roster roster = {.world = world};
    Signal *signal = signals_find(&world->devices, roster_signal(&roster, name));
    roster_free(&roster);
    ck_assert_ptr_nonnull(signal);
    return signal;
}

static int32_t value_of(const World *world, const char *name)
{
    return round_int(signal_named(world, name)->now.value);
}

static void hold(World *world, const char *name, bool is_held)
{
    button_hold((PushButton *)signal_named(world, name), is_held);
}

/* A digit for its value after each of so many steps. */
static const char *history_of(World *world, const char *name, int32_t steps)
{
    static Message history;
    history.text[0] = '\0';
    for (int32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        message_add(&history, "%d", value_of(world, name));
    }
    return history.text;
}

#define BUTTONS "[button a] key=a [button b] key=b [button c] key=c "

TEST_EACH(each_gate_has_its_truth_table, 8)
{
    World *world = test_scene(
        BUTTONS
        "[gate and] inputs=a,b,c [gate or] logic=or inputs=a,b,c [gate not] logic=not inputs=a,b,c "
        "[gate xor] logic=xor inputs=a,b,c");
    hold(world, "a", (i & 1) != 0);
    hold(world, "b", (i & 2) != 0);
    hold(world, "c", (i & 4) != 0);
    run_steps(world, 1);
    ck_assert_int_eq(value_of(world, "and"), i == 7);
    ck_assert_int_eq(value_of(world, "or"), i != 0);
    ck_assert_int_eq(value_of(world, "not"), i == 0);
    ck_assert_int_eq(value_of(world, "xor"), __builtin_parity((unsigned)i));
}

TEST(a_latch_remembers_and_a_toggle_flips)
{
    World *world = test_scene(
        "rate=10 [timer set] after=0.2 lasts=0.2 every=0.6 [timer reset] after=0.5 lasts=0.4 "
        "[gate latch] logic=latch inputs=set,reset [gate toggle] logic=toggle inputs=set");
    World start = {0};
    world_copy(&start, world);
    ck_assert_str_eq(history_of(world, "latch", 12), "001110000111");
    ck_assert_str_eq(history_of(&start, "toggle", 16), "0011111100000011");
    world_free(&start);
}

TEST_EACH(each_gate_takes_one_step_in_whatever_order_they_stand, 2)
{
    World *world = test_scene(i == 0 ? "[timer t] [gate x] inputs=t [gate y] inputs=x"
                                     : "[gate y] inputs=x [gate x] inputs=t [timer t]");
    ck_assert_str_eq(history_of(world, "y", 5), "00111");
}

TEST(a_loop_oscillates_and_keeps_its_world_going)
{
    World *world = test_scene("[gate n] logic=not inputs=n");
    ck_assert_str_eq(history_of(world, "n", 6), "101010");
    ck_assert(!world_is_still(world));
}

TEST(a_world_is_still_once_its_signals_have_settled)
{
    World *world = test_scene("[timer t] after=1 lasts=1 [counter n] inputs=t [sensor s] [emitter] "
                              "when=t emits=sparks rate=0");
    run_seconds(world, 1.5);
    ck_assert(!world_is_still(world));
    run_seconds(world, 1);
    ck_assert(world_is_still(world));
}

TEST_EACH(a_timer_keeps_its_times, 5)
{
    static const char *const cases[][2] = {
        {"after=0.3", "001111111111"},
        {"after=0.3 lasts=0.2", "001100000000"},
        {"after=0.2 every=0.4", "011001100110"},
        {"after=0.1 every=0.5 lasts=0.001", "100001000010"},
        {"after=0.2 lasts=0.1 when=go [timer go] after=0.1 every=0.5", "001000010000"}};
    ck_assert_str_eq(history_of(test_scene("rate=10 [timer t] %s", cases[i][0]), "t", 12),
                     cases[i][1]);
}

TEST(a_timer_does_not_drift)
{
    World *world = test_scene("[timer tick] after=0.25 every=0.25 lasts=1 [counter n] inputs=tick");
    run_seconds(world, 3600.1);
    ck_assert_int_eq(value_of(world, "n"), 4 * 3600);
}

TEST(a_counter_adds_its_amounts_times_its_multiplier_until_it_is_reset)
{
    World *world = test_scene(
        BUTTONS
        "[counter by] start=1 inputs=b reset=c [counter score] inputs='a 100, c -7' times=by");
    for (const char *key = "aabaca"; *key != '\0'; key++) {
        for (int32_t is_held = 1; is_held >= 0; is_held--) {
            hold(world, (const char[]){*key, '\0'}, is_held);
            run_steps(world, 3);
        }
    }
    ck_assert_int_eq(value_of(world, "score"), 100 + 100 + 200 - 14 + 100);
}

TEST_EACH(a_fast_ball_does_not_skip_a_sensor, 3)
{
    World *world = test_weightless("walls=none [ball] x=1 radius=0.1 vx=%g [sensor s] y=10 "
                                   "width=0.01 [sensor beside] y=12 width=0.01 "
                                   "[counter n] inputs='s, beside 10'",
                                   (const double[]){5, 300, 1e5}[i]);
    run_seconds(world, 5);
    ck_assert(value_of(world, "n") == 1 && value_of(world, "s") == 0);
}

TEST(a_ball_that_bounces_in_and_out_within_a_step_is_seen)
{
    World *world = test_weightless(
        "walls=floor [ball] y=3 vy=-300 bounce=1 [sensor s] y=0.5 height=0.2 [counter n] inputs=s");
    run_steps(world, 5);
    ck_assert_int_eq(value_of(world, "n"), 1);
}

/* So many sensors take the search that sorts the bodies. */
TEST_EACH(sensors_count_what_brute_force_counts, 2)
{
    enum { SENSORS = 40 };
    const int32_t count = i == 0 ? 3 : SENSORS;
    char text[4096] = "";
    for (int32_t k = 0, used = 0; k < count; k++) {
        used += snprintf(text + used, sizeof text - (size_t)used,
                         "[sensor s%d] x=%d y=%d width=%d height=6 ", k, k * 7 % 40, k * 3 % 20,
                         1 + k % 9);
    }
    World *world = test_weightless("[crowd] count=150 radius=0.3 [box] fixed=yes %s", text);
    run_steps(world, 2);
    for (int32_t k = 0; k < count; k++) {
        const Signal *sensor = (const Signal *)&world->devices.items[k];
        int32_t inside = 0;
        FOR_EACH_BODY (id, &world->bodies) {
            inside += !world_body(world, id)->fixed &&
                      bounds_touch(device_area(&sensor->device),
                                   bounds_of_point(world_body(world, id)->position));
        }
        ck_assert_int_eq(round_int(sensor->now.value), inside);
    }
}

TEST(each_ball_of_a_stream_is_a_rise_though_the_sensor_never_goes_off)
{
    World *world = test_weightless(
        "walls=none [timer t] lasts=2 [emitter] x=1 vx=10 rate=10 spread=0 group=stream when=t "
        "[sensor s] y=10 width=8 what=stream [sensor other] y=10 what=wood [counter n] inputs='s, "
        "other 100'");
    run_seconds(world, 6);
    ck_assert_int_eq(value_of(world, "n"), world->bodies.alive_count);
    assert_near(world->bodies.alive_count, 20, 1.5);
}

TEST(a_sensor_counts_the_drops_of_its_material)
{
    World *world = test_scene("width=4 height=4 drop=0.2 [liquid] [sensor wet] what=water width=9 "
                              "height=9 [sensor any] width=9 height=9");
    run_steps(world, 2);
    ck_assert(value_of(world, "wet") == world->liquid.drops.count && value_of(world, "any") == 0);
}

/* With bounce 0.5 it lands after 1, 2, 2.5 and 2.75 s. */
TEST(a_touch_is_felt_in_a_bounce_and_at_rest)
{
    World *world = test_scene(
        "[box pad] y=1 width=6 fixed=yes [ball b] y=7 [sensor s] touch=pad [counter n] inputs=s");
    run_seconds(world, 2.6);
    ck_assert(value_of(world, "n") == 3 && value_of(world, "s") == 0);
    run_seconds(world, 5);
    ck_assert(body_named(world, "b")->asleep && value_of(world, "s") == 1);
}

TEST(bodies_that_pass_through_each_other_do_not_touch)
{
    World *world =
        test_weightless("[box door] group=g [box frame] [ball ghost] x=20.9 group=g radius=0.45 "
                        "[weld] a=frame b=door [weld] a=ghost b=frame [sensor s] touch=door");
    run_steps(world, 2);
    ck_assert_int_eq(value_of(world, "s"), 0);
}

TEST(a_meter_reads_a_body_the_world_or_a_signal)
{
    World *world = test_scene("walls=none [ball b] mass=2 life=3 [meter v] of=b.speed [meter mid] "
                              "of=b.speed above=5 below=15 "
                              "[meter e] of=kinetic [meter late] of=v above=15");
    run_seconds(world, 1);
    ck_assert(value_of(world, "v") == 10 && value_of(world, "mid") == 1 &&
              value_of(world, "e") == 100 && value_of(world, "late") == 0);
    run_seconds(world, 1);
    ck_assert(value_of(world, "mid") == 0 && value_of(world, "late") == 1);
    run_seconds(world, 2);
    ck_assert(value_of(world, "v") == 0 && value_of(saved_and_loaded(world), "v") == 0);
}

TEST(what_waits_for_a_sensor_to_empty_does_not_fire_at_the_start)
{
    World *world = test_scene("[ball] y=0.5 [sensor s] [gate empty] logic=not inputs=s [box b] x=5 "
                              "[weld] a=b release=empty");
    run_seconds(world, 1);
    ck_assert_int_eq(world->joints.count, 1);
}

TEST(signals_start_reverse_and_stop_a_motor_that_has_fallen_asleep)
{
    World *world = test_scene(BUTTONS "[ball w] [hinge] a=w spin=3 when=a reverse=b");
    static const int32_t spins[] = {0, 3, -3, 0};
    for (int32_t k = 0; k < COUNT_OF(spins); k++) {
        hold(world, "a", k == 1 || k == 2);
        hold(world, "b", k >= 2);
        run_seconds(world, 2);
        assert_near(body_named(world, "w")->spin, spins[k], 0.01);
    }
}

TEST_EACH(any_joint_lets_go_on_its_signal, 7)
{
    static const char *const joints[] = {"[hinge]",
                                         "[weld]",
                                         "[slider]",
                                         "[rod] y2=15",
                                         "[rope] y2=15",
                                         "[spring] y2=15 damping=50",
                                         "[rope] y2=15 links=4"};
    World *world = test_scene("[box b] %s a=b release=t [timer t] after=3 lasts=0.01", joints[i]);
    run_seconds(world, 2.9);
    ck_assert_float_gt(body_named(world, "b")->position.y, 9.5F);
    run_seconds(world, 2.5);
    ck_assert_float_lt(body_named(world, "b")->position.y, 1);
}

TEST_EACH(a_burst_is_so_many_for_each_rise, 3)
{
    World *world = test_scene("[timer t] every=2 [emitter] when=t %s",
                              (const char *[]){"burst=1", "burst=60", "burst=25 emits=water"}[i]);
    run_seconds(world, 5.5);
    static const int32_t sizes[] = {1, 60, 25};
    ck_assert_int_eq(world->bodies.alive_count + world->liquid.drops.count, 3 * sizes[i]);
}

TEST(a_fire_and_a_drain_wait_for_their_signal)
{
    World *world = test_scene(BUTTONS "[fire] x=5 when=a [drain] what=b when=a [ball other] x=20.6 "
                                      "y=0.5 [ball b2] x=19.4 y=0.5 group=b");
    run_seconds(world, 1);
    ck_assert(!world->fire.burning && world->bodies.alive_count == 2);
    hold(world, "a", true);
    run_steps(world, 1);
    ck_assert(world->fire.burning && world->bodies.alive_count == 1 &&
              body_named(world, "other")->alive);
}

TEST(a_fast_ball_does_not_skip_a_drain)
{
    World *world = test_weightless("walls=none [ball b] x=1 y=1 vx=5000 [drain] what=b width=0.1");
    run_steps(world, 1);
    ck_assert_int_eq(world->bodies.alive_count, 0);
}

TEST(an_emitter_turns_and_moves_with_the_body_that_it_rides_on)
{
    World *world =
        test_weightless("walls=none [box gun] width=4 vy=2 spin=%.9g driven=yes [timer t] after=1 "
                        "[emitter] on=gun vx=10 spread=0 burst=1 when=t",
                        M_PI / 2);
    run_seconds(world, 1.1);
    const Body *shot = world_body(world, 1);
    assert_near(vec_distance(shot->velocity, vec(0, 12)), 0, 0.01);
}

TEST(riders_follow_their_body_and_only_signals_outlive_it)
{
    World *world = test_weightless(
        "[box cart] x=5 vx=10 life=3 [sensor s] on=cart y=13 [fire] on=cart y=4 [label] on=cart "
        "[ball b] x=20 y=13 [counter n] inputs=s");
    run_seconds(world, 2.5);
    ck_assert_int_eq(value_of(world, "n"), 1);
    assert_near(((const Device *)first_device(world, "fire"))->position.x, 30, 0.1);
    run_seconds(world, 1);
    ck_assert_int_eq(world->devices.count, 2);
}

#define MACHINE                                                                                    \
    "[timer tick] every=0.35 [counter n] inputs='tick 2, s' [gate flip] logic=toggle inputs=tick " \
    "[meter high] of=load.y above=11 [sensor s] x=21 y=10 [timer late] when=high after=0.7 "       \
    "[ball p] y=18 [hinge] a=p [box load] x=20.5 y=8 [ball drum] x=9 y=3 radius=1 [hinge] a=drum " \
    "spin=2 "                                                                                      \
    "[rope] a=load b=drum over=p,drum x2=8 release=late [ball w] x=12 y=3 radius=2 hole=1 "        \
    "[hinge] a=w [gear] a=drum b=w "                                                               \
    "[box ship] x=33 [slider] a=ship heading=90 [thruster] on=ship when=flip fuel=2 [arc] x=4 "    \
    "y=15 radius=3 [ball] x=2 y=15 "

TEST(a_copy_goes_on_exactly_as_its_original)
{
    World *world = test_scene(MACHINE);
    run_seconds(world, 1);
    World copy = {0};
    world_copy(&copy, world);
    run_seconds(world, 3);
    run_seconds(&copy, 3);
    assert_same_state(world, &copy);
    ck_assert(value_of(world, "n") == value_of(&copy, "n") && count_of_kind(world, "rope") == 0);
    world_free(&copy);
}

TEST_EACH(a_save_goes_on_as_its_world_does, 5)
{
    World original = {0};
    World *world = test_scene(MACHINE);
    run_steps(world, (const int32_t[]){0, 21, 22, 100, 115}[i]);
    world_copy(&original, world);
    world = saved_and_loaded(world);
    for (int32_t step = 0; step < 80; step++) {
        run_steps(world, 1);
        run_steps(&original, 1);
        for (const char *const *name = (const char *const[]){"tick", "n", "flip", "late", NULL};
             *name != NULL; name++) {
            require(value_of(world, *name) == value_of(&original, *name));
        }
    }
    for (const char *const *name = (const char *const[]){"load", "ship", "w", NULL}; *name != NULL;
         name++) {
        assert_near(vec_distance(body_named(world, *name)->position,
                                 body_named(&original, *name)->position),
                    0, 0.02);
        assert_near(body_named(world, *name)->angle, body_named(&original, *name)->angle, 0.02);
    }
    world_free(&original);
}

static const char *const mistakes[][2] = {
    {"[timer tick]\n[ball b]\n[hinge]\na = b\nwhen = tock\n",
     "w:5: unknown signal 'tock'; did you mean 'tick'?"},
    {"[gate g]\n\ninputs = g, h\n", "w:3: unknown signal 'h'"},
    {"[ball b]\n[fire]\nwhen = b\n", "w:3: unknown signal 'b': a [sensor]"},
    {"[gate g]\ninputs = g 5\n", "w:2: only a counter's inputs have amounts"},
    {"[counter g]\ninputs = g 5x\n", "w:2: an input's amount"},
    {"[gate a, b]\n", "w:1: the name of a signal can have no comma"},
    {"[button]\nkey = Q\n", "w:1: q cannot be a button"},
    {"[meter]\nof = pot.temperature\n", "w:2: unknown body 'pot'"},
    {"[meter]\nof = time\nabove = 2\nbelow = 1\n", "w:1: nothing is both above 2 and below 1"},
    {"[sensor]\nwhat = ghost\n", "w:2: what must name a body, a group or a material"},
    {"[emitter]\nburst = 3\n", "w:1: a burst needs when"},
    {"[thruster]\n", "w:1: a thruster needs on"},
    {"[label]\ntext = {score}\n", "w:2: cannot measure 'score'"},
    {"[ball b]\n[gear]\na = b\n", "w:2: a gear needs b"},
    {"[ball b]\n[box p]\n[rope]\na = b\nx2 = 1\nover = p\n",
     "w:6: a rope goes over balls, but 'p' is none"},
    {"[ball b]\n[ball p]\n[rope]\na = b\nx2 = 1\nover = p, p\n",
     "w:6: a rope goes over each ball once"},
    {"[ball]\nhole = 0.5\n", "w:1: hole is 0.5, but must be less than the radius"},
    {"[ball]\nradius = 1000\nhole = 0.5\n", "w:1: hole is 0.5, but must be 0, or at least"},
    {"[arc]\nfrom = 10\nto = 10\n", "w:1: from 10 to 10 is no arc"},
};

TEST_EACH(a_mistake_names_its_line_and_its_cause, COUNT_OF(mistakes))
{
    assert_contains(refusal_of(mistakes[i][0]), mistakes[i][1]);
}

TEST_EACH(a_list_of_inputs_reads_as_people_type_it, 5)
{
    static const char *const lists[] = {"Lane 2 500, TICK", "lane 2 500; tick",
                                        "lane 2   500 ,tick  # points",
                                        "lane 2 500, tick ; per lane", "lane 2 500,tick,"};
    Message text;
    message_set(&text, "[timer tick]\r\n[timer lane 2]\r\n[counter n]\r\n  Inputs: %s\r\n",
                lists[i]);
    World *world = world_from(text.text);
    run_steps(world, 2);
    ck_assert_int_eq(value_of(world, "n"), 501);
}

TEST_EACH(a_sensor_sees_what_goes_in_the_same_step, 3)
{
    static const char *const scenes[] = {
        "[ball m] y=6 [sensor s] y=2 width=20 height=2 [drain] y=2 width=20 height=2 what=m",
        "[ball m] y=12 vy=-300 [sensor s] y=5 height=0.1 [drain] y=4 width=20 what=m",
        "[box a] y=1 fixed=yes [ball m] y=8 vy=-40 material=glass [sensor s] touch=a what=m"};
    World *world = test_scene("%s [counter n] inputs=s", scenes[i]);
    run_seconds(world, 2);
    ck_assert(!world_has(world, i == 2 ? 1 : 0));
    ck_assert_int_eq(value_of(world, "n"), 1);
}

TEST(a_sensor_on_a_fast_wheel_meets_a_mark_once_in_each_turn)
{
    World *world =
        test_weightless("[ball hub] spin=20 [ball mark] x=20 y=15 fixed=yes [sensor s] on=hub x=25 "
                        "y=10 width=0.4 height=0.4 what=mark [counter n] inputs=s");
    run_seconds(world, 10);
    ck_assert_int_eq(value_of(world, "n"), (int32_t)((200 - M_PI / 2) / (2 * M_PI)) + 1);
}

TEST_EACH(nothing_fires_while_a_new_world_s_signals_settle, 2)
{
    World *world = test_scene(
        "[ball b] [weld] a=b release=go %s",
        i == 0 ? "[meter go] of=eye below=1 [sensor eye] x=20 y=10"
               : "[button k] [gate idle] logic=not inputs=k [gate go] logic=not inputs=idle");
    run_seconds(world, 1);
    assert_near(body_named(world, "b")->position.y, 10, 0.01);
}

TEST(a_meter_of_time_goes_on_in_a_save)
{
    World *world = test_scene("[meter t] of=time");
    run_seconds(world, 6);
    world = saved_and_loaded(world);
    run_seconds(world, 3);
    assert_near(signal_named(world, "t")->now.value, 9, 1e-4);
}

TEST(a_large_counter_still_counts_ones)
{
    World *world = test_scene("[timer t] every=0.1 after=0.05 [counter n] inputs=t start=1e8");
    run_seconds(world, 8);
    ck_assert_int_eq(value_of(world, "n"), 100000080);
}

TEST(an_amount_is_not_saved_as_part_of_a_name)
{
    World *world = saved_and_loaded(
        world_from("[timer lane]\n[button lane 2]\n[counter n]\ninputs = lane 2.0\n"));
    run_steps(world, 2);
    ck_assert_int_eq(value_of(world, "n"), 2);
}

TEST(a_body_cools_while_its_thruster_fires)
{
    World *world =
        test_scene("[box lit] x=10 material=iron temperature=900 fixed=yes [thruster] on=lit "
                   "force=1 [box idle] x=30 material=iron temperature=900 fixed=yes");
    run_seconds(world, 20);
    assert_near(body_named(world, "lit")->heat, body_named(world, "idle")->heat, 0.02);
}
