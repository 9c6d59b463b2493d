#include "core/matter/table.h"
#include "editor/changes.h"
#include "editor/commands.h"
#include "editor/tools/toolbox.h"
#include "files/scene_file.h"
#include "support/building.h"
#include "support/worlds.h"

TEST(the_toolbar_takes_three_rows_and_shows_each_tool_with_its_sign_and_hint)
{
    static const char *const always[] = {"run",    "stop",   "undo",    "save",   "shapes",
                                         "joints", "matter", "devices", "measure"};
    Stage *stage = workshop();
    const Editor *editor = stage_editor(stage);
    for (const Tool *tool = editor->tools.items; !tool_places_part(tool); tool++) {
        take_tool(stage, tool->name);
        assert_contains(text_of(stage), tool->hint);
        for (int32_t k = 0; k < COUNT_OF(always); k++) {
            assert_contains(text_of(stage), always[k]);
        }
        ck_assert(text_width(tool->sign) == 2 && strchr(tool->sign, '\0')[-1] > ' ');
        ck_assert(editor->layout.toolbar_rows == 3 && stage_camera(stage, 1).scale == 2 &&
                  stage_camera(stage, 1).area.row == 3);
        ck_assert_int_eq(strstr(text_of(stage), "hinge ") != NULL &&
                             strstr(text_of(stage), "pulley") != NULL,
                         tool->group == TOOLS_JOINTS);
    }
}

TEST(a_saved_build_is_short_and_readable)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 14, 40, 16);
    use(stage, "hinge", 30, 15, 30, 15);
    char *text = saved_text(&stage->world);
    *strrchr(text, '#') = '\0';
    ck_assert_str_eq(
        text,
        "[world]\nformat = 2\nheight = 19\n\n[box part 0]\nx = 15.25\ny = 6.5\ncolor = #af875f\n"
        "width = 10\nheight = 2\n\n[hinge]\na = part 0\nx = 15.25\ny = 6.5\n\n");
    free(text);
}

TEST(a_polygon_is_clicked_and_an_outline_drawn)
{
    Stage *stage = workshop();
    static const int32_t corners[][2] = {{10, 20}, {22, 20}, {10, 16}, {10, 20}};
    click_on(stage, "poly");
    for (int32_t k = 0; k < COUNT_OF(corners); k++) {
        drag_mouse(stage, corners[k][0], corners[k][1], corners[k][0], corners[k][1]);
    }
    assert_within_1_percent(world_body(&stage->world, 0)->mass, 6 * 4 / 2.0);
    click_on(stage, "draw");
    for (int32_t k = 0; k <= 42; k++) {
        const Vec2 arm = vec_polar(5, (float)k * 2 * PI / 40);
        const InputKind kind =
            k == 0 ? INPUT_MOUSE_DOWN : (k == 42 ? INPUT_MOUSE_UP : INPUT_MOUSE_DRAG);
        stage_input(stage, &(Input){.kind = kind,
                                    .column = round_int(50 + 2 * arm.x),
                                    .row = round_int(12 + arm.y)});
    }
    assert_near(world_body(&stage->world, 1)->mass, PI * 25, 8);
}

TEST(esc_cancels_what_is_in_hand_before_it_quits)
{
    Stage *stage = workshop();
    type_keys(stage, "5\nlll\033");
    ck_assert(!stage->wants_quit && stage->world.bodies.alive_count == 0);
    type_keys(stage, "fq\033");
    ck_assert(!stage->wants_quit);
    type_keys(stage, "\033");
    ck_assert(stage->wants_quit);
}

TEST(esc_warns_once_before_it_leaves_unsaved_work)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 10, 30, 12);
    type_keys(stage, "\033");
    ck_assert(!stage->wants_quit);
    assert_contains(text_of(stage), "Esc again quits");
    type_keys(stage, "\033");
    ck_assert(stage->wants_quit);
}

TEST(keys_alone_reach_every_tool)
{
    Stage *stage = workshop();
    const Editor *editor = stage_editor(stage);
    int32_t reached = 0;
    for (int32_t group = 0; group < TOOL_GROUPS; group++) {
        type_keys(stage, "5tkh"); /* up from the box to its group, and on to the first */
        for (int32_t k = 0; k < group; k++) {
            type_keys(stage, "l");
        }
        type_keys(stage, "\n\n");
        for (int32_t tool = toolbox_next(editor, (ToolGroup)group, -1); tool >= 0; reached++) {
            ck_assert_ptr_eq(editor->chosen_tool, &editor->tools.items[tool]);
            tool = toolbox_next(editor, (ToolGroup)group, tool);
            type_keys(stage, tool >= 0 ? "tl\n" : "");
        }
    }
    /* The wire is in two groups, and the tool that places a part in none. */
    ck_assert_int_eq(reached, editor->tools.count);
}

TEST(the_sheet_edits_any_key_and_refuses_a_bad_value)
{
    Stage *stage = workshop();
    use(stage, "box", 20, 14, 28, 16);
    use(stage, "select", 24, 15, 24, 15);
    type_keys(stage, "e\nplank\n");
    set_in_sheet(stage, "density", "3");
    set_in_sheet(stage, "width", "10");
    set_in_sheet(stage, "fixed", "");
    const Body *plank = body_named(&stage->world, "plank");
    ck_assert(plank->half.x == 5 && plank->mass == 3 * 10 * 2 && plank->fixed);
    set_in_sheet(stage, "bounce", "7");
    assert_contains(text_of(stage), "bounce must be a number from 0 to 1");
    type_keys(stage, "\033\033");
    click_on(stage, "plain");
    click_on(stage, "iron");
    assert_within_1_percent(mass_of(&stage->world, "iron"), 7.8 * 20);
    ck_assert(!stage->wants_quit);
}

TEST(a_selection_is_copied_turned_and_resized_with_its_joints)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    use(stage, "ball", 10, 11, 10, 11);
    use(stage, "ball", 18, 11, 18, 11);
    use(stage, "rod", 10, 11, 18, 11);
    use(stage, "hinge", 10, 11, 10, 11);
    use(stage, "select", 4, 7, 24, 15);
    type_keys(stage, "y");
    drag_mouse(stage, 54, 11, 54, 11);
    type_keys(stage, "n((((((}");
    ck_assert(world->bodies.alive_count == 4 && world->joints.count == 4);
    assert_near(world_body(world, 2)->position.x, 27.25, 1e-4);
    assert_near(world_body(world, 3)->position.y - world_body(world, 2)->position.y, 5, 1e-4);
    assert_near(world->joints.items[2].length, 5, 1e-4);
    assert_near(vec_length(joint_pose(&world->bodies, &world->joints.items[3]).separation), 0,
                1e-4);
    type_keys(stage, "x");
    ck_assert(world->bodies.alive_count == 2 && joints_count(&world->joints, &world->bodies) == 2);
}

TEST(a_wall_is_moved_and_snaps_to_15_degrees)
{
    Stage *stage = workshop();
    click_on(stage, "hand");
    click_on(stage, "snap");
    use(stage, "wall", 10, 19, 41, 10);
    const Body before = *world_body(&stage->world, 0);
    assert_near(vec_angle(vec_sub(before.end, before.position)), 30 * DEGREE, 1e-4);
    use(stage, "select", 10, 19, 20, 17);
    assert_near(world_body(&stage->world, 0)->end.x - before.end.x, 5, 1e-4);
}

TEST(a_cut_parts_a_body_and_keeps_its_mass_and_its_joint)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    use(stage, "box", 20, 14, 40, 16);
    use(stage, "hinge", 22, 15, 22, 15);
    use(stage, "cut", 34, 11, 34, 19);
    ck_assert(world->bodies.alive_count == 2 && joints_count(&world->joints, &world->bodies) == 1);
    assert_within_1_percent(world_body(world, world->joints.items[0].a)->mass, 7 * 2);
}

TEST(the_pieces_of_a_cut_share_its_mass_and_its_pull)
{
    Stage *stage = test_stage_of_file(test_write(
        "w.ini",
        "[world]\nheight = 19\n[box]\nx = 12.25\ny = 6.5\nwidth = 8\nheight = 2\npull = 40\n"
        "[wall]\nx1 = 6.25\nx2 = 22.25\ny1 = 12\ny2 = 12\nthickness = 1\nmaterial = wood\n"));
    const double wood = mass_of(&stage->world, "wood");
    type_keys(stage, "pt");
    use(stage, "cut", 20, 4, 20, 20);
    ck_assert_int_eq(stage->world.bodies.alive_count, 4);
    assert_within_1_percent(mass_of(&stage->world, "wood"), wood);
    FOR_EACH_BODY (id, &stage->world.bodies) {
        const Body *piece = world_body(&stage->world, id);
        const double share = body_centre(piece).x < 10.25F ? 0.25 : 0.75;
        assert_near(piece->shape == SHAPE_WALL ? (double)piece->mass / wood
                                               : (double)piece->pull / 40,
                    share, 0.01);
    }
}

TEST(the_selection_stays_on_its_thing_when_others_burn_out_or_break)
{
    Stage *stage = test_stage_of_file(test_write(
        "w.ini", "[world]\nheight = 19\n[fire brief]\nx = 5\ny = 0.5\nwidth = 2\nlife = 1\n"
                 "[fire chosen]\nx = 15.25\ny = 0.5\nwidth = 2\n[fire other]\nx = 25\nwidth = 2\n"
                 "[ball a]\nx = 30\nlife = 3\n[hinge]\na = a\n"
                 "[ball b]\nx = 35.25\ny = 12.5\n[hinge pin]\na = b\n[ball c]\n[hinge]\na = c\n"));
    const Selection *selection = &stage_editor(stage)->selection;
    const World *world = &stage->world;
    type_keys(stage, "pt");
    use(stage, "select", 30, 21, 30, 21);
    play_for(stage, 2);
    ck_assert(count_of_kind(world, "fire") == 2 && selection->count == 1);
    ck_assert_str_eq(world_name(world, *thing_identity(world, selection->items[0]).name), "chosen");
    drag_mouse(stage, 70, 9, 70, 9);
    play_for(stage, 2);
    ck_assert(world->joints.count == 2 && selection->count == 1);
    ck_assert_str_eq(world_name(world, *thing_identity(world, selection->items[0]).name), "pin");
    type_keys(stage, "r");
    drag_mouse(stage, 10, 21, 10, 21);
    ck_assert_int_eq(selection->count, 1);
    play_for(stage, 2);
    ck_assert_int_eq(selection->count, 0);
}

TEST(a_text_field_takes_any_script_and_erases_whole_characters)
{
    Stage *stage = workshop();
    use(stage, "label", 10, 9, 10, 9);
    type_keys(stage, "Brücke #1; мостя\177 橋\n");
    ck_assert_str_eq(value_of_key(&stage->world, nth_thing(&stage->world, "label", 0), "text"),
                     "Brücke #1; мост 橋");
}

TEST(undoing_the_erasure_of_a_pendulum_brings_back_its_rod)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 15, 20, 15);
    use(stage, "rod", 20, 15, 30, 5);
    char *before = saved_text(&stage->world);
    use(stage, "erase", 20, 15, 20, 15);
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    type_keys(stage, "u");
    assert_saved_as(&stage->world, before);
    type_keys(stage, KEYS_REDO);
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    free(before);
}

TEST(a_build_outlasts_other_scenes_and_a_new_world_can_be_undone)
{
    Stage *stage = workshop();
    use(stage, "jelly", 20, 9, 30, 14);
    char *before = saved_text(&stage->world);
    type_keys(stage, KEYS_BACK_TAB);
    play_for(stage, 1);
    type_keys(stage, "\t");
    ck_assert(stage->paused);
    assert_saved_as(&stage->world, before);
    type_keys(stage, KEYS_NEW);
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    type_keys(stage, "u");
    assert_saved_as(&stage->world, before);
    free(before);
}

TEST(zooming_keeps_the_pointer_in_place_and_following_keeps_a_body_in_sight)
{
    Stage *stage = workshop();
    use(stage, "ball", 30, 9, 30, 9);
    const Vec2 ball = world_body(&stage->world, 0)->position;
    for (int32_t k = 0; k < 3; k++) {
        stage_input(stage, &(Input){.kind = INPUT_WHEEL, .key = INPUT_UP, .column = 30, .row = 9});
    }
    Camera camera = stage_camera(stage, 1);
    assert_within_1_percent(camera.scale, 2 * pow(1.5, 3));
    assert_near(vec_distance(camera_cell_point(&camera, 30, 9), ball), 0, 0.1);
    use(stage, "select", 30, 9, 30, 9);
    click_on(stage, "follow");
    play_for(stage, 1.2F);
    camera = stage_camera(stage, 1);
    assert_near(camera_pixel(&camera, world_body(&stage->world, 0)->position).y, 3 * 2 + 19, 0.1);
}

static void stay_with_this_build(void *context)
{
}

/* EDIT_ROUNDS asks for a longer run. */
TEST_EACH(after_any_run_of_edits_undoing_all_gives_back_the_first_world,
          getenv("EDIT_ROUNDS") != NULL ? 400 : 12)
{
    Stage *stage = workshop();
    stage->editor_host.open_empty_build = stay_with_this_build; /* each has its own history */
    Random random = {(uint64_t)i};
    char *first = saved_text(&stage->world);
    for (int32_t turn = 0; turn < 150; turn++) {
        edit_at_random(stage, &random);
    }
    editor_cancel(stage->state);
    char *last = saved_text(&stage->world);
    World copy;
    Message error = {""};
    ck_assert_msg(
        scene_file_load(test_write("edited.ini", last), &(Overrides){0}, 1, &copy, &error), "%s",
        error.text);
    world_free(&copy);
    char *built = saved_text(&stage_editor(stage)->document.build);
    ck_assert_str_ne(built, first);
    int32_t count = 0;
    for (; strstr(stage->notice.text, "nothing to undo") == NULL || count == 0; count++) {
        require(count < 1000);
        type_keys(stage, "u");
    }
    assert_saved_as(&stage->world, first);
    for (int32_t k = 1; k < count; k++) {
        type_keys(stage, KEYS_REDO);
    }
    assert_saved_as(&stage->world, last);
    assert_saved_as(&stage_editor(stage)->document.build, built);
    free(built);
    free(first);
    free(last);
}
