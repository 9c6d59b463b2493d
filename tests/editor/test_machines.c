/* Machines that are built with the mouse alone, and played from the keys. */
#include "editor/commands.h"
#include "editor/tools/tool.h"
#include "editor/tools/wire.h"
#include "format/scene_texts.h"
#include "support/building.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Body *body(const Stage *stage, BodyId id)
{
    return world_body(&stage->world, id);
}

static void run_for(Stage *stage, float seconds)
{
    click_on(stage, "run");
    play_for(stage, seconds);
}

static const char *key_of(const Stage *stage, const char *kind, int32_t number, const char *key)
{
    return value_of_key(&stage->world, nth_thing(&stage->world, kind, number), key);
}

static Stage *stage_of_text(const char *text)
{
    return test_stage_of_file(test_write("machine.ini", text));
}

TEST_EACH(two_balls_become_gears_with_one_drag, 2)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 11, 28, 11);
    use(stage, "ball", 32, 11, 36, 11);
    use(stage, "motor", 20, 11, 20, 11);
    use(stage, i == 0 ? "gear" : "belt", 22, 10, 33, 11);
    run_for(stage, 1);
    assert_within_1_percent(body(stage, 1)->spin, (i == 0 ? -2 : 2) * body(stage, 0)->spin);
    ck_assert_float_gt(fabsf(body(stage, 0)->spin), 1);
    assert_near(body(stage, 1)->position.y, 10.5, 0.01);
}

TEST(a_gear_drives_a_rack_that_gets_its_slider_later)
{
    Stage *stage = workshop();
    use(stage, "ball", 40, 9, 46, 9);
    use(stage, "motor", 40, 9, 40, 9);
    use(stage, "box", 25, 13, 55, 13);
    use(stage, "gear", 40, 9, 30, 13);
    use(stage, "slider", 35, 13, 60, 13);
    run_for(stage, 0.5F);
    assert_within_1_percent(body(stage, 1)->velocity.x,
                            body(stage, 0)->spin * body(stage, 0)->radius);
    click_on(stage, "stop");
    use(stage, "slider", 42, 9, 60, 9);
    ck_assert_int_eq(count_of_kind(saved_and_loaded(&stage->world), "slider"), 2);
}

TEST(a_motor_on_a_gear_turns_the_hinge_that_it_has)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 11, 26, 11);
    use(stage, "ball", 32, 11, 38, 11);
    use(stage, "gear", 22, 10, 33, 11);
    use(stage, "motor", 20, 11, 20, 11);
    ck_assert_int_eq(count_of_kind(&stage->world, "hinge"), 2);
    run_for(stage, 1);
    assert_within_1_percent(body(stage, 1)->spin, 2);
}

TEST(a_gear_that_is_made_smaller_turns_faster)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 11, 26, 11);
    use(stage, "ball", 32, 11, 38, 11);
    use(stage, "motor", 20, 11, 20, 11);
    use(stage, "gear", 22, 10, 33, 11);
    use(stage, "select", 35, 10, 35, 10);
    click_on(stage, "smaller");
    ck_assert_float_lt(body(stage, 1)->radius, body(stage, 0)->radius);
    run_for(stage, 1);
    assert_within_1_percent(body(stage, 1)->spin * body(stage, 1)->radius,
                            -body(stage, 0)->spin * body(stage, 0)->radius);
}

TEST(what_rides_on_a_body_or_watches_it_survives_a_cut)
{
    Stage *stage = stage_of_text("[world]\ngravity = 0\n[box ship]\nwidth = 16\nangle = "
                                 "10\n[thruster]\non = ship\nheading = 10\n[meter]\nof = ship.x\n");
    type_keys(stage, "pre");
    use(stage, "cut", 52, 5, 52, 19);
    const World *loaded = saved_and_loaded(&stage->world);
    ck_assert_int_eq(count_of_kind(loaded, "polygon"), 2);
    ck_assert_str_eq(key_of(stage, "thruster", 0, "on"), "ship");
    ck_assert_str_eq(key_of(stage, "thruster", 0, "heading"), "10");
    ck_assert_str_eq(key_of(stage, "meter", 0, "of"), "ship.x");
}

TEST(a_pasted_label_shows_the_copies)
{
    Stage *stage = stage_of_text("[world]\ngravity = 0\n[counter n]\nx = 20\ny = 12\n[ball "
                                 "b]\n[label]\nx = 20\ny = 8\ntext = {n} {b.x} {time}\n");
    Editor *editor = stage_editor(stage);
    type_keys(stage, "pr");
    selection_of_area(&stage->world, bounds_round(vec(0, 0), vec(99, 99)), &editor->selection);
    type_keys(stage, "yn");
    ck_assert_str_eq(key_of(stage, "label", 1, "text"), "{n2} {b2.x} {time}");
}

TEST(a_rope_is_dragged_over_pulleys)
{
    Stage *stage = workshop();
    use(stage, "box", 18, 17, 22, 19);
    use(stage, "box", 57, 11, 63, 13);
    use(stage, "rope", 20, 18, 60, 12);
    use(stage, "pulley", 40, 15, 22, 6);
    use(stage, "pulley", 42, 8, 58, 6);
    run_for(stage, 1);
    ck_assert_float_lt(body(stage, 1)->velocity.y, -1);
    assert_near(body(stage, 0)->velocity.y, -body(stage, 1)->velocity.y, 0.05);
    ck_assert_int_eq(saved_and_loaded(&stage->world)->joints.items[0].stop_count, 4);
}

TEST(a_trap_door_opens_when_the_ball_comes)
{
    Stage *stage = workshop();
    use(stage, "box", 30, 13, 50, 13);
    use(stage, "hinge", 31, 13, 31, 13);
    use(stage, "weld", 49, 13, 49, 13);
    use(stage, "ball", 44, 4, 44, 4);
    use(stage, "sensor", 36, 9, 50, 11);
    use(stage, "wire", 43, 10, 42, 13);
    ck_assert_str_eq(key_of(stage, "weld", 0, "release"), "sensor1");
    run_for(stage, 0.9F);
    assert_near(body(stage, 0)->angle, 0, 1e-3);
    play_for(stage, 1.5F);
    ck_assert(body(stage, 0)->angle < -0.5F && count_of_kind(&stage->world, "hinge") == 1);
}

TEST(a_trebuchet_lets_go_on_cue_and_hits_the_tower)
{
    Stage *stage = workshop();
    use(stage, "box", 10, 17, 30, 17);
    use(stage, "hinge", 24, 17, 24, 17);
    use(stage, "box", 27, 16, 31, 18);
    use(stage, "weld", 29, 17, 29, 17);
    use(stage, "ball", 11, 21, 12, 21);
    use(stage, "rope", 11, 21, 11, 17);
    use(stage, "stack", 66, 5, 72, 21);
    use(stage, "select", 30, 16, 30, 16);
    type_keys(stage, "e");
    set_in_sheet(stage, "mass", "128");
    type_keys(stage, "\033");
    ck_assert_float_eq(body(stage, 1)->mass, 4 * 32);
    use(stage, "sensor", 22, 3, 28, 11);
    use(stage, "wire", 25, 7, 11, 21);
    run_for(stage, 0.5F);
    ck_assert_int_eq(count_of_kind(&stage->world, "rope"), 1);
    while (body(stage, 2)->position.x < 32.4F && body(stage, 2)->position.y > 0.6F) {
        play_for(stage, 0.02F);
    }
    ck_assert(count_of_kind(&stage->world, "rope") == 0 && body(stage, 2)->position.y > 1);
}

static Stage *wheel_and_button(void)
{
    Stage *stage = workshop();
    use(stage, "ball", 50, 11, 56, 11);
    use(stage, "motor", 50, 11, 50, 11);
    use(stage, "button", 15, 7, 15, 7);
    use(stage, "wire", 15, 7, 50, 11);
    return stage;
}

TEST(a_wire_can_be_given_another_meaning_and_be_taken_away)
{
    Stage *stage = wheel_and_button();
    ck_assert_str_eq(key_of(stage, "hinge", 0, "when"), "button1");
    click_on(stage, "reverse");
    ck_assert(stage->world.joints.items[0].when == 0 && stage->world.joints.items[0].reverse != 0);
    drag_mouse(stage, 50, 11, 15, 7);
    ck_assert_int_eq(stage->world.joints.items[0].reverse, 0);
    type_keys(stage, "u");
    ck_assert_int_ne(stage->world.joints.items[0].reverse, 0);
}

TEST(a_wire_that_replaces_another_says_so)
{
    Stage *stage = wheel_and_button();
    use(stage, "lamp", 30, 17, 30, 17);
    use(stage, "timer", 15, 15, 15, 15);
    use(stage, "wire", 15, 7, 30, 17);
    ck_assert_ptr_null(strstr(text_of(stage), "replaced"));
    use(stage, "wire", 15, 15, 30, 17);
    assert_contains(text_of(stage), "replaced");
}

TEST(erasing_a_signal_takes_its_wires_and_renaming_keeps_them)
{
    Stage *stage = wheel_and_button();
    use(stage, "select", 15, 7, 15, 7);
    type_keys(stage, "e\nspin it\n\033");
    ck_assert_str_eq(key_of(stage, "hinge", 0, "when"), "spin it");
    type_keys(stage, "x");
    run_for(stage, 1);
    assert_within_1_percent(body(stage, 0)->spin, -2);
    ck_assert_int_eq(saved_and_loaded(&stage->world)->joints.items[0].when, 0);
}

TEST(a_pasted_machine_is_wired_to_itself)
{
    Stage *stage = stage_of_text("[ball p]\nx = 5\ny = 12\n[hinge]\na = p\nwhen = g\n[box load]\nx "
                                 "= 4.5\ny = 6\n[rope]\na = load\nb = p\nover = p\n"
                                 "[thruster]\non = load\nwhen = m\n[meter m]\nof = load.y\nx = "
                                 "8\ny = 8\n[gate g]\ninputs = m, g\nx = 8\ny = 10\n");
    Editor *editor = stage_editor(stage);
    type_keys(stage, "pr");
    selection_of_area(&stage->world, bounds_round(vec(0, 0), vec(99, 99)), &editor->selection);
    copy_or_paste(editor, 0);
    editor->point = vec(30, 9);
    copy_or_paste(editor, 1);
    const World *world = saved_and_loaded(&stage->world);
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "gate", 1), "inputs"), "m2, g2");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "hinge", 1), "when"), "g2");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "meter", 1), "of"), "load2.y");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "thruster", 1), "on"), "load2");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "rope", 1), "over"), "p2");
}

TEST(a_thruster_is_carried_when_its_body_is_moved_and_turned)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 11, 32, 15);
    use(stage, "thruster", 30, 13, 30, 9);
    use(stage, "select", 22, 12, 42, 12);
    type_keys(stage, "((((((");
    assert_near(strtod(key_of(stage, "thruster", 0, "heading"), NULL), 180, 0.01);
    assert_near(vec_distance(((const Device *)first_device(&stage->world, "thruster"))->position,
                             vec_add(body(stage, 0)->position, vec(0, 2))),
                0, 0.01);
}

TEST_EACH(an_arc_follows_its_stroke_either_way_round, 2)
{
    Stage *stage = workshop();
    use(stage, "arc", 5, 4, 5, 4);
    for (int32_t k = 0; k <= 30; k++) {
        const Vec2 arm = vec_polar(8, PI + PI * (float)(i == 0 ? k : 30 - k) / 30);
        stage_input(stage, &(Input){.kind = k == 0 ? INPUT_MOUSE_DOWN
                                                   : (k == 30 ? INPUT_MOUSE_UP : INPUT_MOUSE_DRAG),
                                    .column = round_int(40 + 2 * arm.x),
                                    .row = round_int(9 - arm.y)});
    }
    assert_near(body(stage, 0)->bend, 8, 0.3);
    assert_near(shape_distance(NULL, body(stage, 0), vec(20.25F, 4.5F)), 0, 0.5);
    assert_near(body(stage, 0)->sweep, PI, 0.1);
}

#define COUNTED(key)                                                                               \
    "[button fire away]\nkey = " key                                                               \
    "\n[counter n]\ninputs = fire away\n[label]\ntext = shots {n}.\n"

TEST_EACH(a_button_comes_before_the_editors_keys_while_the_world_runs, 4)
{
    static const char *const cases[][3] = {{COUNTED("u"), "U", "u fire away"},
                                           {COUNTED("m"), "m", "m fire away"},
                                           {COUNTED("left"), "h", "← fire away"},
                                           {COUNTED("3"), "3", "3 fire away"}};
    Stage *stage = stage_of_text(cases[i][0]);
    play_for(stage, 1);
    assert_contains(text_of(stage), cases[i][2]);
    type_keys(stage, cases[i][1]);
    ck_assert(!stage_is_idle(stage));
    play_for(stage, 1);
    assert_contains(text_of(stage), "shots 1.");
    ck_assert(stage->overlay == OVERLAY_NONE && !stage_editor(stage)->is_open &&
              stage->world.def.tilt == 0);
    type_keys(stage, "pm");
    ck_assert_int_eq(stage->overlay, OVERLAY_MENU);
}

TEST(a_held_key_is_one_rise_and_each_tap_another)
{
    Stage *stage = stage_of_text(COUNTED("x"));
    for (int32_t press = 0; press < 30; press++) {
        type_keys(stage, "x");
        play_for(stage, press == 0 ? 0.5F : 1.0F / 30);
    }
    play_for(stage, 1);
    assert_contains(text_of(stage), "shots 1.");
    for (int32_t tap = 0; tap < 4; tap++) {
        type_keys(stage, "x");
        play_for(stage, 0.2F);
    }
    assert_contains(text_of(stage), "shots 5.");
    play_for(stage, 1);
    stage_input(stage, &(Input){.kind = INPUT_PRESS, .key = 'x', .will_release = true});
    stage_input(stage, &(Input){.kind = INPUT_RELEASE, .key = 'x'});
    play_for(stage, 0.1F);
    assert_contains(text_of(stage), "shots 6.");
}

TEST(stepping_back_takes_signals_and_presses_with_it)
{
    Stage *stage = stage_of_text(COUNTED("x") "[ball]\nbounce = 1\n");
    play_for(stage, 1);
    type_keys(stage, "x");
    play_for(stage, 2);
    stage_step_back(stage, 110);
    assert_contains(text_of(stage), "shots 1.");
    stage_step_back(stage, 20);
    assert_contains(text_of(stage), "shots 0.");
}

static int32_t cells_in(const Stage *stage, Rgb color)
{
    const Canvas *canvas = picture_of(stage);
    int32_t count = 0;
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        count += canvas->cells.items[i].fg == canvas_ink(canvas, color) &&
                 canvas->cells.items[i].glyph >= GLYPH_BRAILLE;
    }
    return count;
}

TEST(wires_show_while_editing_light_up_and_are_hidden_in_a_level)
{
    Stage *stage = stage_of_text(
        "[timer t]\nafter = 1\nx = 3\ny = 10\n[counter score]\ninputs = t 250\nx = 37\ny = 10\n"
        "[button]\nkey = z\n[goal]\nwhen = score\ncount = 9999\n");
    play_for(stage, 1.5F);
    assert_contains(text_of(stage), "score 250");
    assert_contains(text_of(stage), "z button");
    ck_assert(cells_in(stage, RGB_GOLD) == 0 && strstr(text_of(stage), "tilt") == NULL);
    type_keys(stage, "e");
    ck_assert_int_eq(cells_in(stage, RGB_GOLD), 0);
    assert_contains(text_of(stage), "after 1s");
    run_for(stage, 1.5F);
    ck_assert_int_gt(cells_in(stage, RGB_GOLD), 40);
}

#define WORKS                                                                                      \
    "[ball p]\nx = 8\ny = 15\nradius = 1\n[hinge]\na = p\nwhen = t\n[ball q]\nx = 11\ny = "        \
    "15\nradius = 2\nhole = 1\nmaterial = wood\n"                                                  \
    "[hinge]\na = q\n[gear]\na = p\nb = q\n[box load]\nx = 7\ny = 6\nmaterial = glass\n[rope]\na " \
    "= load\nb = q\nover = p, q\nmaterial = hemp\n"                                                \
    "[box ram]\nx = 20\ny = 8\nwidth = 6\n[slider]\na = ram\ntarget = 3\nwhen = "                  \
    "s\n[thruster]\non = ram\nwhen = g\n"                                                          \
    "[arc]\nx = 32\ny = 6\nthickness = 1\n[ball b]\nx = 29\ny = 8\n[sensor s]\nx = 32\ny = "       \
    "3\nwhat = b\n[sensor feel]\ntouch = load\n"                                                   \
    "[timer t]\nevery = 1\n[meter m]\nof = b.y\nbelow = 4\n[gate g]\ninputs = t, m\n[counter "     \
    "n]\ninputs = g 2, s\nreset = feel\n"                                                          \
    "[button]\nkey = 2\n[lamp]\non = b\nwhen = g\n[label]\ntext = {n}\non = load\n[drain]\nwhat "  \
    "= load\nx = 3\n[plot]\nshow = n\n"

/* Mostly that of some thing, so that the tools have something to work on. */
static void choose_cell(const Stage *stage, Random *random, int32_t *column, int32_t *row)
{
    Vec2 place = random_in_box(random, vec(0, 0), world_size(&stage->world));
    int32_t seen = 0;
    FOR_EACH_THING (walk, &stage->world) {
        const Vec2 own = thing_place(&stage->world, walk.thing);
        if (isfinite(own.x) && random_int(random, 0, 4 + seen++) == 0) {
            place = own;
        }
    }
    const Camera camera = stage_camera(stage, 1);
    *column = clamp_int(floor_int(camera_pixel(&camera, place).x), 0, camera.area.columns - 1);
    *row = clamp_int(floor_int(camera_pixel(&camera, place).y / 2), camera.area.row, 22);
}

static void assert_save_loads_whole(const World *world)
{
    const World *loaded = saved_and_loaded(world);
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        require((*kind)->describe == NULL ||
                count_of_kind(loaded, (*kind)->name) == count_of_kind(world, (*kind)->name));
    }
}

static int32_t machine_rounds(void)
{
    const char *asked = getenv("MACHINE_ROUNDS");
    return asked != NULL ? (int32_t)strtol(asked, NULL, 10) : 4;
}

TEST_EACH(a_machine_always_saves_whatever_is_done_to_it, machine_rounds())
{
    static const char *const tools[] = {"wire",   "wire", "wire",     "select", "select",
                                        "pulley", "gear", "belt",     "erase",  "cut",
                                        "heat",   "rope", "thruster", "sensor", "gate",
                                        "meter",  "arc",  "ring",     "piston", "blast"};
    static const char *const phrases[] = {"yn",      "y", "n", "x", "(", "}", "{", "u",
                                          KEYS_REDO, "r", "p", "p", "z", ",", "2"};
    Stage *stage = stage_of_text(WORKS);
    Random random = {(uint64_t)i};
    type_keys(stage, "5p");
    for (int32_t turn = 0; turn < 60; turn++) {
        int32_t cells[4];
        choose_cell(stage, &random, &cells[0], &cells[1]);
        choose_cell(stage, &random, &cells[2], &cells[3]);
        const char *tool = tools[random_int(&random, 0, COUNT_OF(tools) - 1)];
        Editor *editor = stage_editor(stage);
        for (int32_t k = 0; k < editor->tools.count; k++) {
            if (strcmp(editor->tools.items[k].name, tool) == 0) {
                choose_tool(editor, k);
            }
        }
        drag_mouse(stage, cells[0], cells[1], cells[2], cells[3]);
        if (wire_meaning_count(editor) > 0) {
            choose_wire_meaning(editor, random_int(&random, 0, wire_meaning_count(editor) - 1));
        }
        type_keys(stage, phrases[random_int(&random, 0, COUNT_OF(phrases) - 1)]);
        play_for(stage, stage_is_halted(stage) ? 0 : 0.2F);
        picture_of(stage);
        assert_save_loads_whole(&stage->world);
        assert_save_loads_whole(&editor->document.build);
    }
}
