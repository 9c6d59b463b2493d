#include "files/scene_file.h"
#include "support/stages.h"

static void assert_printable(const Canvas *canvas)
{
    for (int32_t i = 0; i < canvas->cells.count; i++) {
        const Cell cell = canvas->cells.items[i];
        const Ink most[] = {0, INK_INDEXED + 7, INK_INDEXED + 15, INK_INDEXED + 255,
                            INK_DIRECT + 0xffffff};
        require(cell.glyph == GLYPH_WIDE_TAIL || text_character_width(cell.glyph) > 0);
        require(!canvas->display.ascii || cell.glyph < 0x7f);
        require((cell.fg & ~INK_REVERSED) <= most[canvas->display.depth] &&
                cell.bg <= most[canvas->display.depth]);
    }
}

static Display random_display(Random *random)
{
    const bool tiny = random_chance(random, 0.3F);
    return (Display){random_int(random, 1, tiny ? 20 : 130),
                     random_int(random, 1, tiny ? 6 : 45),
                     (ColorDepth)random_int(random, DEPTH_NONE, DEPTH_TRUE),
                     random_chance(random, 0.3F),
                     random_chance(random, 0.2F),
                     random_chance(random, 0.5F)};
}

static void act_at_random(Stage *stage, Random *random)
{
    static const char keys[] = KEYS_ARROWS KEYS_ARROWS "    \n\n0123456789+-<>uvzxic?,tebyn(}*g";
    const Input input = {.kind = (InputKind)random_int(random, INPUT_PRESS, INPUT_MOUSE_UP),
                         .key = keys[random_int(random, 0, sizeof keys - 2)],
                         .column = random_int(random, -2, stage->display.columns + 2),
                         .row = random_int(random, -2, stage->display.rows + 2),
                         .other_button = random_chance(random, 0.2F)};
    stage_input(stage, &input);
    if (random_chance(random, 0.04F)) {
        stage_resize(stage, random_display(random));
    }
    stage_step(stage);
}

/* Whatever a world has become, what is saved of it must load. */
static void assert_saves(const Stage *stage)
{
    Message error = {""};
    World copy;
    const char *path = test_path("storm.ini");
    ck_assert_msg(scene_file_save(path, &stage->world, &error) &&
                      scene_file_load(path, &(Overrides){0}, 1, &copy, &error),
                  "%s", error.text);
    ck_assert_int_eq(copy.bodies.alive_count, stage->world.bodies.alive_count);
    world_free(&copy);
}

TEST_PARTLY_LONG(a_storm_of_input_and_resizes_leaves_a_sound_world_and_picture, 3 * catalog_count,
                 i >= catalog_count)
{
    Random random = {(uint64_t)i};
    Stage *stage = test_stage(catalog[i % catalog_count]->name, SEEDED(i), random_display(&random));
    for (int32_t turn = 0; turn < 400; turn++) {
        act_at_random(stage, &random);
        if (turn % 5 == 0) {
            assert_printable(picture_of(stage));
        }
    }
    assert_saves(stage);
}

static const char *const extremes[][2] = {
    {"width", "0.1"},     {"height", "0.1"}, {"width", "100000"}, {"height", "100000"},
    {"gravity", "-1000"}, {"gravity", "0"},  {"wind", "1000"},    {"rate", "1"},
    {"drag", "100"},      {"walls", "none"}, {"rules", "axis"},   {"rules", "swap"},
};

TEST_EACH(every_scene_bears_every_extreme_setting, catalog_count)
{
    for (int32_t k = 0; k < COUNT_OF(extremes); k++) {
        StageOptions options = SEEDED(k);
        options.autoplay = true;
        options.count = k % 3 == 0 ? 0 : COUNT_UNSET;
        Message error;
        ck_assert(overrides_add(&options.overrides, extremes[k][0], extremes[k][1], &error));
        Stage *stage = test_stage(catalog[i]->name, options,
                                  (Display){80, 18, DEPTH_256, false, false, false});
        type_keys(stage, " ");
        for (int32_t step = 0; step < 40; step++) {
            stage_step(stage);
        }
        assert_printable(picture_of(stage));
        assert_saves(stage);
    }
}

TEST_EACH(the_help_shows_every_key_whole_at_80x24, catalog_count)
{
    Stage *stage = test_stage(catalog[i]->name, SEEDED(1), USUAL_DISPLAY);
    assert_contains(text_of(stage), "? help  q quit");
    type_keys(stage, "?");
    const KeyBinding *const tables[] = {catalog[i]->keys, catalog[i]->more_keys, common_keys,
                                        catalog[i]->has_editor ? build_keys : NULL};
    for (int32_t table = 0; table < COUNT_OF(tables); table++) {
        for (const KeyBinding *binding = tables[table]; binding != NULL && binding->keys != NULL;
             binding++) {
            assert_contains(text_of(stage), binding->label);
            for (const KeyBinding *common = common_keys; table < 2 && common->keys != NULL;
                 common++) {
                ck_assert_ptr_null(strpbrk(binding->keys, common->keys));
            }
        }
    }
}

TEST(the_screensaver_has_no_status_line_and_any_key_ends_it)
{
    StageOptions options = SEEDED(1);
    options.screensaver = options.hides_status = options.autoplay = true;
    Stage *stage =
        test_stage("alchemy", options, (Display){60, 18, DEPTH_256, false, false, false});
    ck_assert_ptr_null(strstr(text_of(stage), "quit"));
    ck_assert(!stage->wants_quit);
    type_keys(stage, "x");
    ck_assert(stage->wants_quit);
}

TEST(the_inspector_shows_counts_energy_and_sleepers)
{
    StageOptions options = SEEDED(1);
    options.count = 5;
    Stage *stage = test_stage("balls", options, USUAL_DISPLAY);
    type_keys(stage, "i");
    assert_contains(text_of(stage), "bodies 5, asleep 0");
    play_for(stage, 40);
    assert_contains(text_of(stage), "bodies 5, asleep 5");
    assert_contains(text_of(stage), "kinetic   energy        0 J");
    const Camera camera = stage_camera(stage, 1);
    const Vec2 at = camera_pixel(&camera, world_body(&stage->world, 0)->position);
    ck_assert_uint_eq(canvas_row(picture_of(stage), floor_int(at.y / 2))[floor_int(at.x)].glyph,
                      'z');
}
