/* What the editor shows before a click, and what a click takes. */
#include "editor/tools/tool.h"
#include "kinds/support/joint_section.h"
#include "support/building.h"
#include "support/worlds.h"

static void click(Stage *stage, int32_t column, int32_t row)
{
    drag_mouse(stage, column, row, column, row);
}

static const char *key_of(const Stage *stage, const char *kind, const char *key)
{
    return value_of_key(&stage->world, nth_thing(&stage->world, kind, 0), key);
}

static int32_t cells_in(const Stage *stage, Rgb color, Area area)
{
    const Canvas *canvas = picture_of(stage);
    int32_t count = 0;
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        count += area_has(area, i % 80, i / 80) &&
                 canvas->cells.items[i].fg == canvas_ink(canvas, color);
    }
    return count;
}

/* Body 0 is a box, and body 1 a ball that lies on it at cell (24, 15). */
static Stage *ball_on_a_box(void)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 13, 44, 17);
    use(stage, "ball", 24, 15, 24, 15);
    return stage;
}

TEST(an_empty_workshop_says_what_to_do_and_shows_its_floor_and_walls)
{
    Stage *stage = workshop();
    assert_contains(text_of(stage), "Drag the mouse here to make a box");
    for (int32_t column = 0; column < 80; column++) {
        ck_assert_uint_eq(canvas_row(picture_of(stage), 22)[column].glyph, U'▒');
    }
    ck_assert(cells_in(stage, RGB_FAINT, (Area){0, 3, 1, 19}) == 19 &&
              cells_in(stage, RGB_FAINT, (Area){79, 3, 1, 19}) == 19);
    drag_mouse(stage, 4, 5, 8, 6);
    ck_assert_ptr_null(strstr(text_of(stage), "Drag the mouse"));
}

TEST(the_toolbar_has_signs_in_ascii_too)
{
    const Stage *stage =
        test_stage("workshop", SEEDED(1), (Display){80, 24, DEPTH_NONE, true, false, false});
    assert_contains(text_of(stage), "#box*oball /wall");
}

TEST(what_is_under_the_pointer_lights_up_and_clicks_go_through_all_that_is_there)
{
    Stage *stage = ball_on_a_box();
    const Selection *selection = &stage_editor(stage)->selection;
    use(stage, "hinge", 24, 15, 24, 15);
    use(stage, "select", 70, 5, 70, 5);
    hover(stage, 60, 8);
    ck_assert_int_eq(cells_in(stage, HOVER_COLOR, (Area){0, 3, 80, 19}), 0);
    hover(stage, 40, 15);
    ck_assert_int_gt(cells_in(stage, HOVER_COLOR, (Area){18, 11, 30, 9}), 30);
    static const char *const kinds[] = {"hinge", "ball", "box", "hinge"};
    for (int32_t k = 0; k < COUNT_OF(kinds); k++) {
        click(stage, 24, 15);
        ck_assert_int_eq(selection->count, 1);
        ck_assert_str_eq(thing_kind(&stage->world, selection->items[0])->name, kinds[k]);
    }
}

TEST(a_goal_takes_the_body_that_is_clicked_and_then_the_next_and_is_undone_at_once)
{
    Stage *stage = ball_on_a_box();
    char *before = saved_text(&stage->world);
    use(stage, "goal", 60, 16, 70, 20);
    click(stage, 10, 5);
    assert_contains(text_of(stage), "nothing is there");
    click(stage, 24, 15);
    ck_assert_str_eq(key_of(stage, "goal", "what"), "ball1");
    click(stage, 24, 15);
    ck_assert_str_eq(key_of(stage, "goal", "what"), "box1");
    ck_assert(count_of_kind(&stage->world, "goal") == 1 && world_body(&stage->world, 1)->name == 0);
    ck_assert_str_eq(key_of(stage, "goal", "x"), "32.75");
    type_keys(stage, "u");
    assert_saved_as(&stage->world, before);
    free(before);
}

TEST(the_arrows_and_enter_pick_a_body_too_and_a_name_can_still_be_typed)
{
    Stage *stage = ball_on_a_box();
    use(stage, "goal", 60, 10, 46, 15);
    type_keys(stage, KEYS_LEFT KEYS_LEFT KEYS_LEFT "\n");
    ck_assert_str_eq(key_of(stage, "goal", "what"), "box1");
    ck_assert_str_eq(key_of(stage, "goal", "x"), "26.75");
    type_keys(stage, "u");
    use(stage, "goal", 60, 10, 46, 15);
    type_keys(stage, "water\n");
    ck_assert_str_eq(key_of(stage, "goal", "what"), "water");
}

TEST(a_plot_a_meter_and_a_sensor_each_take_a_click_on_a_body)
{
    Stage *stage = ball_on_a_box();
    use(stage, "meter", 40, 15, 40, 15);
    click_on(stage, "temperature");
    ck_assert_str_eq(key_of(stage, "meter", "of"), "box1.temperature");
    use(stage, "sensor", 24, 15, 24, 15);
    ck_assert_str_eq(key_of(stage, "sensor", "touch"), "ball1");
    type_keys(stage, "e");
    click_on(stage, "what");
    click(stage, 40, 17);
    ck_assert_str_eq(key_of(stage, "sensor", "what"), "box1");
    use(stage, "plot", 24, 15, 24, 15);
    ck_assert_str_eq(key_of(stage, "plot", "show"), "ball1.y");
    click_on(stage, "speed");
    ck_assert_str_eq(key_of(stage, "plot", "show"), "ball1.speed");
    ck_assert(count_of_kind(&stage->world, "plot") == 1 &&
              count_of_kind(&stage->world, "meter") == 1);
}

/* The chassis is a box from y = 6.5 to 7.5, and the ball has a radius of 1. */
TEST_EACH(a_joint_says_what_it_will_join_and_a_wheel_finds_the_chassis_beside_it, 5)
{
    static const struct {
        const char *tool;
        int32_t row;
        bool finds_it;
    } cases[] = {{"wheel", 16, true},
                 {"wheel", 17, true},
                 {"wheel", 20, false},
                 {"hinge", 15, true},
                 {"hinge", 16, false}};
    Stage *stage = workshop();
    use(stage, "box", 20, 14, 40, 15);
    use(stage, "ball", 22, cases[i].row, 24, cases[i].row);
    take_tool(stage, cases[i].tool);
    hover(stage, 22, cases[i].row);
    assert_contains(text_of(stage),
                    cases[i].finds_it ? "will join ball to box" : "will join ball to the world");
    click(stage, 22, cases[i].row);
    const Joint *joint = stage->world.joints.items;
    ck_assert(joint->a == 1 && joint->b == (cases[i].finds_it ? 0 : NO_BODY));
}

TEST(a_second_click_gives_a_pin_its_next_partner)
{
    Stage *stage = ball_on_a_box();
    take_tool(stage, "hinge");
    for (int32_t k = 0; k < 3; k++) {
        click(stage, 24, 15);
        ck_assert(stage->world.joints.count == 1 &&
                  stage->world.joints.items[0].b == (k == 1 ? NO_BODY : 0));
    }
    type_keys(stage, "u");
    ck_assert(stage->world.joints.count == 0 && stage->world.bodies.alive_count == 2);
}

TEST(a_chassis_takes_its_wheel_along_and_a_wheel_that_is_moved_off_shows_its_tie)
{
    Stage *stage = ball_on_a_box();
    const World *world = &stage->world;
    use(stage, "hinge", 24, 15, 24, 15);
    use(stage, "select", 40, 15, 50, 12);
    assert_near(vec_distance(world_body(world, 1)->position, vec(17.25F, 9.5F)), 0, 1e-4);
    const Area between = {14, 11, 14, 3};
    use(stage, "select", 34, 12, 4, 12);
    ck_assert_int_eq(cells_in(stage, METAL_COLOR, between), 14);
}

TEST_EACH(a_motor_shows_which_way_each_key_turns_it, 2)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 10, 40, 11);
    use(stage, "motor", 30, 10, 30, 10);
    click_on(stage, "←→ ↓↑");
    if (i == 1) {
        click_on(stage, "reverse");
    }
    assert_contains(text_of(stage), i == 0 ? "←↺ →↻" : "←↻ →↺");
    click_on(stage, "run");
    stage_hold(stage, INPUT_RIGHT, true);
    play_for(stage, 0.5F);
    assert_within_1_percent(world_body(&stage->world, 0)->spin, i == 0 ? -2 : 2);
}

TEST(a_cup_is_moved_and_copied_with_its_water)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    use(stage, "wall", 10, 12, 10, 18);
    use(stage, "wall", 10, 18, 22, 18);
    use(stage, "wall", 22, 18, 22, 12);
    use(stage, "pool", 11, 14, 21, 17);
    const int32_t drops = world->liquid.drops.count;
    const Vec2 centre = centre_of_drops(world, NO_MATERIAL);
    use(stage, "pool", 60, 19, 70, 21);
    use(stage, "select", 4, 8, 30, 20);
    drag_mouse(stage, 10, 13, 30, 13);
    ck_assert_int_eq(drops_within(world, bounds_round(vec_add(centre, vec(10, 0)), vec(3, 3))),
                     drops);
    type_keys(stage, "y" KEYS_NEW "n");
    ck_assert(world->bodies.alive_count == 3 && world->liquid.drops.count == drops);
}
