/* Parts: those that are built in, and any file that is placed as one. */
#include "core/matter/table.h"
#include "core/queries.h"
#include "editor/parts.h"
#include "format/built_in.h"
#include "format/scene_texts.h"
#include "support/building.h"

static void place_part(Stage *stage, const char *name, int32_t column, int32_t row)
{
    Message entry;
    click_on(stage, "parts");
    message_set(&entry, "→%s ", name);
    for (int32_t left = 30; left > 0 && strstr(text_of(stage), entry.text) == NULL; left--) {
        type_keys(stage, "j");
    }
    click_on(stage, entry.text);
    drag_mouse(stage, column, row, column, row);
}

static void place_file(Stage *stage, const char *text, int32_t column)
{
    click_on(stage, "parts");
    click_on(stage, "any file");
    type_keys(stage, test_write("part.ini", text));
    type_keys(stage, "\n");
    drag_mouse(stage, column, 12, column, 12);
}

static const char *key_of(const World *world, const char *kind, int32_t number, const char *key)
{
    return value_of_key(world, nth_thing(world, kind, number), key);
}

TEST_EACH(each_part_has_a_summary_and_a_picture_and_is_placed_whole_twice, built_in_count("parts"))
{
    const BuiltIn *file = built_in_at("parts", i);
    const SceneText text = built_in_text(file);
    World part;
    Message error;
    ck_assert_msg(scene_read_text(text, file->name, &(Overrides){0}, 1, &part, &error), "%s",
                  error.text);
    Stage *stage = workshop();
    type_keys(stage, "#");
    for (int32_t k = 0; k < i; k++) {
        type_keys(stage, "j");
    }
    assert_contains(text_of(stage), text_fitted(scene_summary(text).text, 40).text);
    int32_t painted = 0;
    const Canvas *canvas = picture_of(stage);
    for (int32_t k = 6 * 80; k < 22 * 80; k++) {
        painted +=
            k % 80 > 22 && k % 80 < 78 &&
            (canvas->cells.items[k].glyph != ' ' || canvas->cells.items[k].bg != INK_DEFAULT);
    }
    ck_assert_int_gt(painted, 50);
    type_keys(stage, "\033");
    place_part(stage, file->name, 20, 21);
    place_part(stage, file->name, 60, 21);
    const World *world = saved_and_loaded(&stage->world);
    ck_assert(world->bodies.alive_count == 2 * part.bodies.alive_count &&
              world->joints.count == 2 * part.joints.count &&
              world->devices.count == 2 * part.devices.count &&
              world->liquid.drops.count == 2 * part.liquid.drops.count);
    assert_all_inside(world);
    world_free(&part);
}

/* Each is placed on the floor in the middle, and must take one body so far from where it began. */
TEST_EACH(the_parts_do_what_they_say, 11)
{
    static const struct {
        const char *part, *body;
        int32_t key;
        float seconds;
        Vec2 way;
    } trials[] = {
        {"car", "chassis", INPUT_RIGHT, 2, {6, 0}}, {"ragdoll", "head", 0, 5, {0, -3}},
        {"boiler", "cork", 0, 6, {0, 3}},           {"fan", "beach ball", 0, 3, {6, 0}},
        {"balloon", "basket", 0, 4, {0, 4}},        {"seesaw", "rider", 0, 3, {0, 3}},
        {"catapult", "stone", ' ', 2, {8, 0}},      {"plunger", "pinball", ' ', 2, {0, 8}},
        {"winch", "crate", INPUT_UP, 2, {0, 2}},    {"rocket", "rocket", INPUT_UP, 1.5F, {0, 4}},
        {"boat", "hull", INPUT_RIGHT, 3, {2, 0}}};
    Stage *stage = workshop();
    place_part(stage, trials[i].part, 40, 21);
    const Vec2 start = body_named(&stage->world, trials[i].body)->position;
    float furthest = 0;
    click_on(stage, "run");
    play_for(stage, trials[i].key != 0 ? 0.5F : 0);
    stage_input(stage, &(Input){.key = trials[i].key, .will_release = true});
    for (int32_t tenth = 0; tenth < round_int(10 * trials[i].seconds); tenth++) {
        play_for(stage, 0.1F);
        const Vec2 way = vec_sub(body_named(&stage->world, trials[i].body)->position, start);
        furthest = max_float(furthest, vec_dot(way, vec_unit(trials[i].way)));
    }
    ck_assert_float_gt(furthest, vec_length(trials[i].way));
}

TEST(the_cannon_waits_for_its_key_and_the_scoreboard_counts)
{
    Stage *stage = workshop();
    place_part(stage, "cannon", 10, 21);
    place_part(stage, "scoreboard", 66, 21);
    const int32_t bodies = stage->world.bodies.alive_count;
    click_on(stage, "run");
    play_for(stage, 5);
    ck_assert_int_eq(stage->world.bodies.alive_count, bodies);
    ck_assert_double_ge(strtod(key_of(&stage->world, "counter", 0, "value"), NULL), 10);
    type_keys(stage, " ");
    play_for(stage, 0.5F);
    ck_assert_int_eq(stage->world.bodies.alive_count, bodies + 1);
}

TEST(two_of_a_part_have_their_own_names_wires_and_groups)
{
    static const char text[] =
        "[box cart]\ngroup = rig\n[hinge axle]\na = cart\nwhen = eye\n"
        "[sensor eye]\nwhat = rig\nx = 20\ny = 12\n[label]\nx = 20\ny = 8\ntext = {eye} {cart.x}\n";
    Stage *stage = workshop();
    place_file(stage, text, 20);
    place_file(stage, text, 60);
    const World *world = saved_and_loaded(&stage->world);
    ck_assert_str_eq(key_of(world, "hinge", 0, "a"), "cart");
    ck_assert_str_eq(key_of(world, "hinge", 1, "a"), "cart2");
    ck_assert_str_eq(key_of(world, "hinge", 1, "when"), "eye2");
    ck_assert_str_eq(key_of(world, "box", 1, "group"), "rig2");
    ck_assert_str_eq(key_of(world, "sensor", 1, "what"), "rig2");
    ck_assert_str_eq(key_of(world, "label", 1, "text"), "{eye2} {cart2.x}");
    ck_assert(name_is_taken(world, "axle2"));
    type_keys(stage, "u");
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
}

TEST(a_part_brings_its_materials_and_changes_none_of_the_worlds)
{
    static const char format[] = "[material cheese]\ndensity = %d\nmelts = 60\nmelts_to = fondue\n"
                                 "[material fondue]\nviscosity = 30\n[box]\nmaterial = cheese\n";
    Stage *stage = workshop();
    for (int32_t k = 0; k < 3; k++) {
        Message text;
        message_set(&text, format, k == 1 ? 5 : 2);
        place_file(stage, text.text, 20 + 20 * k);
    }
    const World *world = saved_and_loaded(&stage->world);
    const Materials *materials = &world->matter.materials;
    ck_assert_int_eq(materials->count, BUILT_IN_MATERIALS + 3);
    assert_near(mass_of(world, "cheese"), 2 + 2, 1e-5);
    assert_near(mass_of(world, "cheese-2"), 5, 1e-5);
    ck_assert_int_eq(world_material(world, materials_find(materials, "cheese-2"))->melts_to,
                     materials_find(materials, "fondue"));
}

TEST(a_goal_and_a_sensor_follow_their_own_materials_groups_and_joints)
{
    static const char format[] = "[material cheese]\ndensity = %d\n[box b]\nmaterial = "
                                 "cheese\ngroup = rig\n[hinge axle]\na = b\n"
                                 "[sensor]\nwhat = cheese\nx = 20\ny = 10\n[goal]\nwhat = "
                                 "cheese\nx = 20\ny = 10\nparts = axle, rig\n";
    Stage *stage = workshop();
    for (int32_t k = 0; k < 2; k++) {
        Message text;
        message_set(&text, format, 1 + k);
        place_file(stage, text.text, 20 + 40 * k);
    }
    const World *world = saved_and_loaded(&stage->world);
    ck_assert_str_eq(key_of(world, "sensor", 1, "what"), "cheese-2");
    ck_assert_str_eq(key_of(world, "goal", 1, "what"), "cheese-2");
    ck_assert_str_eq(key_of(world, "goal", 1, "parts"), "axle2, rig2");
}

TEST(a_copy_holds_on_to_nothing_in_another_world_and_a_copied_net_has_its_own_group)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    use(stage, "ball", 20, 15, 26, 15);
    use(stage, "thruster", 20, 15, 20, 10);
    type_keys(stage, "y" KEYS_NEW);
    use(stage, "box", 60, 15, 66, 17);
    type_keys(stage, "n");
    ck_assert_int_eq(count_of_kind(world, "thruster"), 0);
    use(stage, "net", 10, 5, 16, 8);
    use(stage, "select", 12, 6, 12, 6);
    type_keys(stage, "yn");
    ck_assert_int_ne(world_body(world, 1)->group,
                     world_body(world, world->bodies.count - 1)->group);
}

TEST(the_world_grows_round_a_large_part_and_an_empty_one_shrinks_round_a_tiny_one)
{
    Stage *stage = workshop();
    const World *world = &stage->world;
    place_file(stage,
               "[world]\nwidth = 100\n[ball]\nx = 5\nradius = 1\n[ball]\nx = 63\nradius = 1\n", 70);
    assert_contains(text_of(stage), "the world is now 60 by 19 m");
    assert_all_inside(world);
    type_keys(stage, "u");
    place_file(stage,
               "[world]\nwidth = 1\nheight = 0.5\ndrop = 0.01\n[liquid]\nx = 0.2\ny = 0.1\nwidth = "
               "0.2\nheight = 0.2\n",
               40);
    ck_assert(world->def.width == 1 && world->liquid.drops.count == 20 * 20);
}

TEST(a_chassis_is_kept_with_its_wheels)
{
    Stage *stage = workshop();
    World part;
    Selection chassis = {0};
    ThingId thing;
    place_part(stage, "car", 40, 21);
    ck_assert(things_find(&stage->world, "chassis", &thing));
    selection_set(&chassis, thing);
    part_extract(&part, &stage->world, &chassis);
    ck_assert(part.bodies.alive_count == stage->world.bodies.alive_count &&
              count_of_kind(&part, "wheel") == 2);
    world_free(&part);
    ARRAY_FREE(chassis);
}

TEST_EACH(a_liquid_keeps_its_amount_in_a_world_with_drops_of_another_size, 2)
{
    Message text;
    message_set(&text, "[world]\ndrop = %s\n[liquid]\nx = 20\ny = 10\nwidth = 12\nheight = 8\n",
                i == 0 ? "0.1" : "1");
    Stage *stage = workshop();
    place_file(stage, text.text, 40);
    assert_near(mass_of(&stage->world, "water"), 12 * 8, 0.06 * 12 * 8);
    assert_near(drops_total_area(&stage->world.liquid.drops), 12 * 8, 0.06 * 12 * 8);
    assert_near(vec_distance(centre_of_drops(&stage->world, NO_MATERIAL), vec(20.25F, 9.5F)), 0,
                0.3);
}

TEST(a_file_that_cannot_be_placed_says_why_and_changes_nothing)
{
    Stage *stage = workshop();
    click_on(stage, "parts");
    click_on(stage, "any file");
    type_keys(stage, test_write("bad.ini", "[ball]\nradius = big\n"));
    type_keys(stage, "\n");
    assert_contains(text_of(stage), ":2: radius");
    type_keys(stage, test_write("empty.ini", "[world]\n"));
    type_keys(stage, "\n");
    assert_contains(text_of(stage), "nothing in it to place");
    ck_assert(!document_is_unsaved(&stage_editor(stage)->document));
}
