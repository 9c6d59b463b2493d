/* The property sheet, and the chains, nets and stacks that it edits as one thing. */
#include "editor/members.h"
#include "editor/nudging.h"
#include "format/scene_text.h"
#include "kinds/settings.h"
#include "support/building.h"
#include "support/worlds.h"

static Stage *sheet_of_a_box(int32_t column)
{
    Stage *stage = workshop();
    use(stage, "box", column, 14, column + 8, 16);
    use(stage, "select", column + 4, 15, column + 4, 15);
    click_on(stage, "edit");
    return stage;
}

static const Body *box_of(const Stage *stage)
{
    return world_body(&stage->world, 0);
}

static void drag_row(Stage *stage, const char *key, int32_t columns)
{
    int32_t column = 0;
    int32_t row = 0;
    find_on_screen(text_of(stage), key, &column, &row);
    drag_mouse(stage, column + 12, row, column + 12 + columns, row);
}

TEST(every_main_key_exists_and_every_line_of_help_fits_the_sheet)
{
    Canvas canvas = {0};
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        Message names;
        char *rest = NULL;
        message_set(&names, "%s %s", (*kind)->main_keys != NULL ? (*kind)->main_keys : "",
                    (*kind)->layout_keys != NULL ? (*kind)->layout_keys : "");
        ck_assert((*kind)->main_keys != NULL || (*kind)->placements[0].name == NULL);
        for (const char *name = strtok_r(names.text, " ", &rest); name != NULL;
             name = strtok_r(NULL, " ", &rest)) {
            ck_assert_msg(kind_key(*kind, name, NULL) != NULL, "[%s] has no %s", (*kind)->name,
                          name);
        }
        FOR_EACH_KEY (key, (*kind)->keys) {
            canvas_begin(&canvas, USUAL_DISPLAY);
            lettering_paragraph(&canvas, (Area){0, 0, 31, 0}, RGB_TEXT, key->help);
            canvas_finish(&canvas);
            ck_assert_msg(canvas_row(&canvas, 2)->glyph == ' ', "too long: %s", key->help);
        }
    }
    canvas_free(&canvas);
}

TEST_EACH(it_opens_beside_its_subject_and_moves_nothing, 2)
{
    Stage *stage = sheet_of_a_box(i == 0 ? 10 : 60);
    const Camera camera = stage_camera(stage, 1);
    int32_t column = 0;
    int32_t row = 0;
    ck_assert(camera.scale == 2 && camera.area.column == 0 && camera.area.row == 3);
    find_on_screen(text_of(stage), "material", &column, &row);
    ck_assert_int_eq(column > 40, i == 0);
    click_on(stage, "×");
    ck_assert_ptr_null(strstr(text_of(stage), "material"));
}

TEST(it_folds_what_seldom_matters_and_shows_units_and_help)
{
    Stage *stage = sheet_of_a_box(10);
    int32_t column = 0;
    int32_t row = 0;
    assert_contains(text_of(stage), "8 kg");
    ck_assert(strstr(text_of(stage), "vx") == NULL && strstr(text_of(stage), "progress") == NULL);
    find_on_screen(text_of(stage), "bounce", &column, &row);
    hover(stage, column, row);
    assert_contains(text_of(stage), "0 stops dead, 1 loses nothing");
    click_on(stage, "▼ more");
    assert_contains(text_of(stage), "▲ fewer");
    click_on(stage, "next page");
    assert_contains(text_of(stage), "progress");
}

TEST(a_number_is_dragged_as_one_edit_or_turned_by_the_arrows_or_typed)
{
    Stage *stage = sheet_of_a_box(10);
    drag_row(stage, "bounce", 10);
    ck_assert_float_eq(box_of(stage)->bounce, 0.5F);
    drag_row(stage, "bounce", 15);
    ck_assert_float_eq(box_of(stage)->bounce, 1);
    type_keys(stage, KEYS_LEFT KEYS_LEFT);
    ck_assert_float_eq(box_of(stage)->bounce, 0.9F);
    drag_row(stage, "bounce", 0);
    type_keys(stage, "0.33\n");
    ck_assert_float_eq(box_of(stage)->bounce, 0.33F);
    type_keys(stage, "uuuu");
    ck_assert_float_eq(box_of(stage)->bounce, 0.5F);
}

TEST(every_number_goes_the_way_that_it_is_turned_and_stays_in_its_range)
{
    static const float starts[] = {0, 0.02F, 1, 7.3F, -40, 5000};
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        FOR_EACH_KEY (key, (*kind)->keys) {
            const float low = (float)key->field.low;
            const float high = (float)key->field.high;
            for (int32_t k = 0; k < COUNT_OF(starts) &&
                                (key->field.type == FIELD_FLOAT || key->field.type == FIELD_INT);
                 k++) {
                const float start = clamp_float(
                    key->field.type == FIELD_INT ? roundf(starts[k]) : starts[k], low, high);
                const float up = nudged(key, start, 1, 0.5F);
                const float down = nudged(key, start, -1, 0.5F);
                ck_assert_msg((up > start || start == high) && (down < start || start == low) &&
                                  up <= high && down >= low,
                              "%s.%s from %g: %g, %g", (*kind)->name, key->field.name,
                              (double)start, (double)down, (double)up);
            }
        }
    }
    ck_assert(nudged(kind_key(&world_kind, "gravity", NULL), 9.81F, -30, 0.5F) < 0);
}

TEST(a_choice_is_clicked_in_a_list_or_found_by_its_first_letters)
{
    Stage *stage = sheet_of_a_box(10);
    click_on(stage, "material");
    ck_assert_ptr_null(strstr(text_of(stage), "water"));
    click_on(stage, "iron");
    assert_within_1_percent(mass_of(&stage->world, "iron"), 7.8 * 8);
    type_keys(stage, "\nwo\n");
    ck_assert(mass_of(&stage->world, "wood") > 0);
    set_in_sheet(stage, "color", "#123456");
    ck_assert_uint_eq(box_of(stage)->color, 0x123456);
    click_on(stage, "world");
    click_on(stage, "walls");
    type_keys(stage, KEYS_DOWN "\n");
    ck_assert_str_eq(value_of_key(&stage->world, (ThingId){&settings_store, 0}, "walls"), "floor");
}

static int32_t selected_members(const Stage *stage, AssemblyForm form)
{
    const Selection *selection = &stage_editor(stage)->selection;
    return selection_assembly(&stage->world, selection).form == form ? selection->count : 0;
}

/* Body 0 is a ball, 10 m under the place that it hangs from. */
static Stage *ball_on_a_chain(void)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 15, 20, 15);
    use(stage, "rope", 20, 15, 20, 5);
    type_keys(stage, "e");
    set_in_sheet(stage, "links", "10");
    return stage;
}

TEST(a_rope_that_gets_links_stays_one_thing_in_the_sheet)
{
    Stage *stage = ball_on_a_chain();
    const World *world = &stage->world;
    assert_contains(text_of(stage), " chain ");
    ck_assert_int_eq(selected_members(stage, FORM_CHAIN), 10);
    set_in_sheet(stage, "links", "5");
    set_in_sheet(stage, "length", "12");
    set_in_sheet(stage, "material", "iron");
    ck_assert(selected_members(stage, FORM_CHAIN) == 5 && world->bodies.alive_count == 6);
    type_keys(stage, "\033p");
    float furthest = 0;
    for (int32_t step = 0; step < 600; step++) {
        stage_step(stage);
        furthest =
            max_float(furthest, vec_distance(world_body(world, 0)->position, vec(10.25F, 16.5F)));
    }
    assert_near(furthest, 12, 0.1);
    type_keys(stage, "re");
    set_in_sheet(stage, "links", "0");
    ck_assert(world->bodies.alive_count == 1 && count_of_kind(world, "rope") == 1);
    assert_near(strtod(value_of_key(world, nth_thing(world, "rope", 0), "length"), NULL), 12, 1e-3);
}

TEST(a_chain_follows_the_body_at_its_end)
{
    Stage *stage = ball_on_a_chain();
    const World *world = &stage->world;
    type_keys(stage, "\033");
    use(stage, "select", 20, 16, 50, 16);
    assert_near(world_body(world, 0)->position.x, 25.25, 1e-4);
    ck_assert_int_eq(world->bodies.alive_count, 11);
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->kind == JOINT_HINGE && joint_holds(&world->bodies, joint)) {
            assert_near(vec_length(joint_pose(&world->bodies, joint).separation), 0, 0.01);
        }
    }
}

TEST(a_chain_keeps_its_values_and_the_names_of_its_links_when_it_is_stretched_or_laid_anew)
{
    Stage *stage = ball_on_a_chain();
    const World *world = &stage->world;
    set_in_sheet(stage, "friction", "0.9");
    type_keys(stage, "\033");
    use(stage, "meter", 20, 8, 20, 8);
    const float thickness = body_named(world, "box1")->half.y;
    use(stage, "select", 20, 16, 26, 19);
    assert_near(body_named(world, "box1")->half.y, thickness, 1e-5);
    const Vec2 place = body_named(world, "box1")->position;
    use(stage, "select", 20, 6, 20, 6);
    type_keys(stage, "e");
    set_in_sheet(stage, "links", "20");
    ck_assert(world->bodies.alive_count == 21 && body_named(world, "box1")->friction == 0.9F);
    ck_assert_float_lt(vec_distance(body_named(world, "box1")->position, place), 0.7F);
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "meter", 0), "of"), "box1.y");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "meter", 0), "gone"), "no");
}

TEST(a_chain_takes_its_load_along_and_one_that_has_parted_stays_so)
{
    Stage *stage = ball_on_a_chain();
    const World *world = &stage->world;
    type_keys(stage, "\033");
    use(stage, "select", 20, 8, 40, 8);
    assert_near(world_body(world, 0)->position.x, 20.25, 1e-4);
    use(stage, "erase", 40, 10, 40, 10);
    const int32_t bodies = world->bodies.alive_count;
    use(stage, "select", 40, 16, 50, 16);
    use(stage, "select", 40, 5, 40, 5);
    type_keys(stage, "e");
    ck_assert(strstr(text_of(stage), "links") == NULL && world->bodies.alive_count == bodies);
    type_keys(stage, "\033p");
    play_for(stage, 3);
    ck_assert_float_lt(world_body(world, 0)->position.y, 3);
}

TEST(a_net_gets_more_knots_and_keeps_its_place_and_what_hangs_on_it)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    use(stage, "ball", 16, 16, 16, 16);
    use(stage, "net", 10, 5, 22, 11);
    use(stage, "rod", 16, 16, 16, 11);
    use(stage, "select", 12, 7, 12, 7);
    ck_assert_int_eq(selected_members(stage, FORM_NET), 7 * 7);
    type_keys(stage, "e");
    set_in_sheet(stage, "columns", "3");
    set_in_sheet(stage, "hangs", "corners");
    ck_assert(selected_members(stage, FORM_NET) == 7 * 3 && world->bodies.alive_count == 7 * 3 + 1);
    assert_near(
        vec_distance(selection_centre(world, &stage_editor(stage)->selection), vec(8.25F, 13.5F)),
        0, 1e-4);
    const Joint *rod = world_joint(world, nth_thing(world, "rod", 0).id);
    assert_near(vec_distance(world_body(world, rod->b)->position, vec(8.25F, 10.5F)), 0, 1e-4);
}

TEST(a_stack_is_still_one_thing_once_it_is_saved_and_its_copy_is_another)
{
    Stage *stage = workshop();
    use(stage, "stack", 10, 13, 22, 21);
    char *text = saved_text(&stage->world);
    stage = test_stage_of_file(test_write("stack.ini", text));
    free(text);
    type_keys(stage, "tpr");
    use(stage, "select", 12, 20, 12, 20);
    ck_assert_int_eq(selected_members(stage, FORM_STACK), 3 * 4);
    type_keys(stage, "y");
    hover(stage, 34, 17);
    type_keys(stage, "ne");
    set_in_sheet(stage, "shape", "pyramid");
    ck_assert(selected_members(stage, FORM_STACK) == 3 + 2 + 1 &&
              stage->world.bodies.alive_count == 12 + 6);
    assert_near(selection_bounds(&stage->world, &stage_editor(stage)->selection, false).low.y, 0.5,
                1e-4);
}

TEST_EACH(a_membership_that_makes_no_sense_is_refused, 5)
{
    static const char *const values[] = {"heap 1", "net 1", "net 1 0x2 top", "stack 2 2x2 top",
                                         "chain 1 2"};
    Message text;
    Message error;
    World world;
    message_set(&text, "[ball]\npart_of = %s\n", values[i]);
    ck_assert(!scene_read_text((SceneText){text.text, strlen(text.text)}, "f", &(Overrides){0}, 1,
                               &world, &error));
    assert_contains(error.text, "f:2: part_of must be like");
}
