/* Whatever a run makes of a world, its save loads. */
#include "core/matter/table.h"
#include "format/scene_texts.h"
#include "format/world_check.h"
#include "support/stages.h"

#include <stdio.h>

static void assert_passes_check(const World *world)
{
    Message error = {""};
    ck_assert_msg(world_check(world, &error), "%s", error.text);
}

/* Its slit is as narrow as a float can tell beside 0, and so closes once it is centred. */
TEST(an_outline_that_rounding_has_spoilt_is_saved_with_its_shape)
{
    const World *world =
        world_from("[polygon p]\npoints = -1 0, 9 0, 9 4, 1e-9 4, 1e-9 1, 0 1, 0 4, -1 4\n");
    world = saved_and_loaded(world);
    assert_near(body_named(world, "p")->mass, 40, 0.01);
    ck_assert_int_ge(world->bodies.outlines.items[0].point_count, 7);
}

static const char *const of_materials[] = {
    "[box]\nx = 3\nmaterial = ice\n", "[ball]\nx = 3\nmaterial = iron\ntemperature = 900\n",
    "[world]\nair = 50\n[polygon]\nx = 3\nmaterial = wood\n", "[emitter]\nx = 3\nemits = lava\n"};

TEST_EACH(setting_one_key_changes_no_other, COUNT_OF(of_materials))
{
    World *world = world_from(of_materials[i]);
    char *before = saved_text(world);
    const ThingId thing = world->devices.count > 0 ? nth_thing(world, "emitter", 0) : body_thing(0);
    set_key(world, thing, "x", "5");
    set_key(world, thing, "x", "3");
    assert_saved_as(world, before);
    free(before);
}

TEST(a_polygon_that_has_shrunk_to_nothing_is_saved)
{
    World *world = world_from("[polygon p]\n");
    outlines_scale(&world->bodies.outlines, 0, 1e-30F);
    ck_assert_int_eq(saved_and_loaded(world)->bodies.alive_count, 1);
}

TEST(a_body_on_a_stretched_rod_is_saved_where_it_is)
{
    World *world = world_from("[ball bob]\npivot_x = 20\npivot_y = 15\n");
    world_place(world, 0, vec(20, 9));
    world = saved_and_loaded(world);
    ck_assert(body_named(world, "bob")->position.y == 9 && world->joints.items[0].length == 5);
}

TEST(a_drop_that_has_gone_is_not_saved)
{
    World *world = world_from("[drop]\n[drop]\nx = 3\n");
    drops_remove(&world->liquid.drops, &world->liquid.drops.items[0]);
    ck_assert_int_eq(saved_and_loaded(world)->liquid.drops.count, 1);
}

TEST(a_body_whose_colour_is_cleared_takes_its_materials)
{
    World *world = world_from("[ball b]\nmaterial = wood\ncolor = red\n");
    set_key(world, body_thing(0), "color", "");
    ck_assert_uint_eq(body_named(world, "b")->color, built_in_materials[MATERIAL_WOOD].color);
}

TEST_EACH(the_save_of_every_scene_loads, catalog_count)
{
    Stage *stage = test_stage(catalog[i]->name, SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, " ");
    play_for(stage, 0.5F);
    assert_passes_check(&stage->world);
    ck_assert_int_eq(saved_and_loaded(&stage->world)->bodies.alive_count,
                     stage->world.bodies.alive_count);
}

#define PICK(random, ...)                                                                          \
    pick(random, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static const char *pick(Random *random, const char *const *texts, int32_t count)
{
    return texts[random_int(random, 0, count - 1)];
}

enum { CAST_SIZE = 4 };
static const char *const cast[CAST_SIZE] = {"Ä", "plank #1", "c;d", "part 4"};

static void write_body(FILE *file, Random *random, const char *name)
{
    fprintf(file, "[%s %s]\nx = %g\ny = %g\n", PICK(random, "ball", "box", "polygon"), name,
            (double)random_float(random, 2, 18), (double)random_float(random, 1, 9));
    fputs(
        PICK(random, "", "vy = -40\n", "vx = 100\n", "spin = 20\n", "angle = 1e5\n", "ay = 1e4\n"),
        file);
    fputs(PICK(random, "", "material = glass\n", "material = paper\ntemperature = 900\n",
               "material = dynamite\ntemperature = 1e5\n", "material = ice\ntemperature = 3000\n",
               "material = flash\ntemperature = 400\n", "heat = 1\n"),
          file);
    fputs(PICK(random, "", "", "mass = 0.1\n", "mass = 1000\n", "life = 0.2\n", "pull = 100\n",
               "group = team #1\n", "pivot_x = 10\npivot_y = 9\n"),
          file);
}

static void write_fitting(FILE *file, Random *random)
{
    const int32_t first = random_int(random, 0, CAST_SIZE - 1);
    const char *a = cast[first];
    const char *b = cast[(first + 1) % CAST_SIZE];
    switch (random_int(random, 0, 3)) {
    case 0:
        fprintf(file, "%s\na = %s\nb = %s\n",
                PICK(random, "[hinge]\nspin = 9", "[weld]", "[slider]\nmin = 0", "[wheel]", "[rod]",
                     "[spring]\nstiffness = 1e9",
                     "[rope]\nlinks = 3\nlength = 9\nmaterial = hemp\ntemperature = 800"),
                a, b);
        break;
    case 1:
        fprintf(file, "[plot]\nshow = %s.y\n[label]\ntext = {%s.x}; m\n[goal]\nwhat = %s\n", a, b,
                a);
        break;
    default:
        fputs(PICK(random, "[emitter]\nvx = 1e6\nrate = 30\n", "[emitter]\nemits = lava\nvy = -9\n",
                   "[emitter]\nmaterial = flash\nradius = 0.05\ntemperature = 500\nrate = 30\n",
                   "[liquid]\nheight = 1\nmaterial = acid\n",
                   "[liquid]\nheight = 1\ntemperature = -200\n", "[fire]\nlife = 0.3\n",
                   "[jelly]\n", "[drain]\n",
                   "[wall]\nthickness = 1\nmaterial = flash\ntemperature = 400\n"),
              file);
    }
}

/* The caller frees it. */
static char *random_scene(Random *random)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fprintf(file, "[world]\nwidth = 20\nheight = 10\ndrop = 0.5\nwalls = %s\n",
            PICK(random, "box", "floor", "none"));
    fputs("[material flash]\nlike = wood\nburns = 0.4\n", file);
    for (int32_t k = 0; k < CAST_SIZE + 2; k++) {
        write_body(file, random, k < CAST_SIZE ? cast[k] : "");
    }
    for (int32_t left = random_int(random, 1, 5); left > 0; left--) {
        write_fitting(file, random);
    }
    fclose(file);
    return text;
}

static bool is_joint_heading(const char *line)
{
    Message kind;
    message_set(&kind, "%.*s", (int)strcspn(line + 1, " ]"), line + 1);
    return kind_named(kind.text, NULL)->store == &joint_store;
}

/* The next line that must be the same in both saves, or NULL. A joint is saved by where it stands
 * in the world, but kept by where it is on its bodies. Each way between the two rounds its pose. */
static const char *next_exact_line(char **rest, bool *is_in_joint)
{
    for (char *line = NULL; (line = strtok_r(NULL, "\n", rest)) != NULL;) {
        *is_in_joint = line[0] == '[' ? is_joint_heading(line) : *is_in_joint;
        Message key;
        message_set(&key, " %.*s ", (int)strcspn(line, " "), line);
        const bool is_pose =
            *is_in_joint && strstr(" x y x1 y1 x2 y2 angle heading travel ", key.text) != NULL;
        if (!is_pose && line[0] != '#') {
            return line;
        }
    }
    return NULL;
}

static void assert_same_save(char *first, char *second)
{
    char *rests[2] = {NULL, NULL};
    bool is_in_joint[2] = {false, false};
    const char *a = strtok_r(first, "\n", &rests[0]);
    const char *b = strtok_r(second, "\n", &rests[1]);
    while (a != NULL && b != NULL && strcmp(a, b) == 0) {
        a = next_exact_line(&rests[0], &is_in_joint[0]);
        b = next_exact_line(&rests[1], &is_in_joint[1]);
    }
    ck_assert_pstr_eq(b, a);
}

/* FUZZ_ROUNDS asks for a longer run. */
TEST(a_random_world_runs_saves_loads_and_saves_the_same_again)
{
    const char *asked = getenv("FUZZ_ROUNDS");
    Random random = {1};
    for (int64_t round = asked != NULL ? strtol(asked, NULL, 10) : 100; round > 0; round--) {
        char *scene = random_scene(&random);
        World *world = world_from(scene);
        run_steps(world, random_int(&random, 0, 40));
        assert_passes_check(world);
        char *saved = saved_text(world);
        world = world_from(saved);
        assert_passes_check(world);
        char *again = saved_text(world);
        assert_same_save(saved, again);
        free(scene);
        free(saved);
        free(again);
    }
}
