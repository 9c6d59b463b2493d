#include "core/devices/burner.h"
#include "core/devices/emitter.h"
#include "files/scene_file.h"
#include "support/command.h"
#include "support/screen.h"
#include "support/worlds.h"

#include <stdio.h>

#define CLEAN                                                                                      \
    "[world]\nwidth = 30\nwalls = floor\n[ball left]\nx = 10\nvx = 2\ncolor = #ff0000\n[box "      \
    "plain]\n"
#define TEN "          "
#define FIFTY TEN TEN TEN TEN TEN
#define LONG FIFTY FIFTY FIFTY FIFTY FIFTY

static World *load(const char *text, Message *error)
{
    World *world = test_room(0);
    world_free(world);
    return scene_file_load(test_write("scene.ini", text), &(Overrides){0}, 1, world, error) ? world
                                                                                            : NULL;
}

static const char *const spellings[] = {
    CLEAN,
    "[world]\r\nwidth = 30\r\nwalls = floor\r\n[ball left]\r\nx = 10\r\nvx = 2\r\ncolor = "
    "#ff0000\r\n[box plain]\r\n",
    "[world]\rwidth = 30\rwalls = floor\r[ball left]\rx = 10\rvx = 2\rcolor = #ff0000\r[box plain]",
    "\xef\xbb\xbf" CLEAN,
    "  [world]\n  width = 30\n\twalls = floor\n\n\n  [ ball   left ]\n  x=10\n      vx  =  2  \n "
    "color = #f00\n [box plain]",
    "[WORLD]\nWidth = 30\nWALLS = Floor\n[Ball left]\nX = 10\nVx = +2.0\nCOLOR = #FF0000\n[BOX "
    "plain]\n",
    "# a\n; b\n[world] # c\nwidth: 30 # d = 1\nwalls : floor;e\n[ball left];f\nx = 10#g\nvx = 2 ; "
    "h\ncolor = #ff0000 # i\n[box plain]\n",
    "#" LONG "x = caf\xe9\n[world]\nwidth =" LONG "30" LONG "# " LONG
    "y = 1\nwalls = floor\n[ball left]\nx = 10\nvx = 2\ncolor = red\n[box plain]\n",
    "[ball left]\nx = 10\nvx = 2\ncolor = #ff0000\n[box plain]\n[world]\nwidth\xc2\xa0= 30\nwalls "
    "= floor\n",
};

TEST_EACH(a_file_reads_the_same_however_it_is_spelt, COUNT_OF(spellings))
{
    Message error = {""};
    const World *world = load(spellings[i], &error);
    ck_assert_str_eq(error.text, "");
    ck_assert(world->def.width == 30 && world->def.walls == WALLS_FLOOR &&
              world->bodies.alive_count == 2);
    const Body *ball = world_body(world, 0);
    ck_assert(ball->position.x == 10 && ball->velocity.x == 2 && ball->color == 0xff0000);
    ck_assert_str_eq(world_name(world, ball->name), "left");
    ck_assert(world_body(world, 1)->shape == SHAPE_BOX && world_body(world, 1)->position.x == 15);
}

static const char *const mistakes[][2] = {
    {"[ball]\\nradus = 1", "2: unknown key 'radus' in [ball]; did you mean 'radius'?"},
    {"[box]\\nwidht = 1", "did you mean 'width'?"},
    {"[ball]\\ncolour = red", "did you mean 'color'?"},
    {"[ball]\\nz = 1", "unknown key 'z' in [ball]; there are x, y, vx"},
    {"[ball]\\nsize = 1", "unknown key 'size' in [ball]; there are x, y, vx"},
    {"[planet]", "unknown section [planet]; there are world, flame"},
    {"[ball]\\nx = \"10\"", "(leave out the quotes)"},
    {"[ball]\\ncolor = \"#ff0000\"", "(leave out the quotes)"},
    {"[ball]\\nfixed = “yes”", "(leave out the quotes)"},
    {"[ball]\\nx = 10 m", "not '10 m' (leave out the unit"},
    {"[world]\\nrate = 60Hz", "(leave out the unit"},
    {"[ball]\\nbounce = 50%%", "not a percentage"},
    {"[ball]\\nvx = −2", "(that dash is a typographic one"},
    {"[ball]\\nvx = 1e–2", "(that dash is a typographic one"},
    {"[crowd]\\ncount = 1,000", "(leave out the comma)"},
    {"\\n[emiter a]", "2: unknown section [emiter]; did you mean 'emitter'?"},
    {"[ball]\\nx = 1\\nX = 2", "3: the key 'x' is repeated; it first came on line 2"},
    {"[ball a]\\n[box b]\\n[wall A]", "3: the name 'A' is repeated"},
    {"[world]\\n[world]", "2: [world] is repeated"},
    {"[world big]", "1: [world] takes no name"},
    {"x = 1", "1: 'x' comes before any section"},
    {"[ball]\\nx = 1,5",
     "2: x must be a number from -1000000000000 to 1000000000000, not '1,5' (use a decimal point"},
    {"[ball]\\nvx = nan", "2: vx must be a number"},
    {"[ball]\\nx =", "2: x must be a number"},
    {"[ball]\\nx = 1 2", "2: x must be a number"},
    {"[ball]\\nbounce = 1.1", "2: bounce must be a number from 0 to 1"},
    {"[ball]\\nmass = 0", "2: mass must be"},
    {"[ball]\\nglyph = \\033", "2: glyph must be one printable character"},
    {"[ball]\\nrod = 2", "1: a rod needs both"},
    {"[ball]\\nradius", "2: expected 'key = value'"},
    {"[ball", "1: this section's heading has no ']'"},
    {"[ball] x = 1", "1: only a comment may follow"},
    {"[ball a\\033[31m]", "1: the name 'a?[31m' holds a control character"},
    {"[ball caf\\351]", "1: the name 'caf?' is not UTF-8"},
    {"[world]\\nformat = 3\\nnovelty = 1", "2: format 3 needs a newer kinetty"},
    {"[crowd]\\ncount = 5000", "1: count is 5000, but only"},
    {"[crowd]\\ncount = 1000000\\n[crowd]\\ncount = 1000000", "3: a world holds at most"},
    {"\\377\\376[\\0w\\0", "1: the file is UTF-16"},
    {"[\\0w\\0", "1: the file is UTF-16"},
    {"[world]\\n\\177ELF\\0\\0", "2: this is a binary file"},
    {"", "1: the file has no section"},
    {"[hinge]\\n\\na = plank", "3: unknown body 'plank'"},
    {"[box]\\nmaterial = wod", "2: unknown material 'wod'; did you mean 'wood'?"},
    {"[box]\\nmaterial = water", "2: water is no solid; for a pool of it, use [liquid]"},
    {"[liquid]\\nmaterial = sand", "2: sand is no liquid"},
    {"[emitter]\\nemits = watr", "2: emits must be balls, sparks"},
    {"[world]\\ndrop = 0.005\\n[liquid]", "3: that makes 8000000 drops"},
    {"[world]\\ndrop = 0.001", "1: drop is 0.001, but must be at least 0.002"},
    {"[liquid]\\nheight = 0.01", "1: the liquid is 0.01 m across"},
    {"[liquid]\\nx = 100", "1: the liquid lies outside"},
    {"[emitter]\\nemits = water\\nradius = 1", "1: drops have no radius"},
    {"[stack]\\nshape = pyramid\\nrows = 5\\ncolumns = 3", "1: rows is 5, but a pyramid"},
    {"[ball a]\\n[rope]\\na = a\\nx2 = 1\\ny2 = 1\\nmass = 2", "2: only a chain has a mass"},
    {"[box]\\nmaterial = wood\\nprogress = 2", "1: progress must be from 0 to 1"},
    {"[ball]\\nradius = 1e6\\nmaterial = iron", "1: its size and density must give it a mass"},
    {"[material a]\\nlike = b", "2: unknown material 'b'"},
    {"[material a]\\nlike = b\\n[material b]\\nlike = a", "2: 'like' leads round in a circle"},
    {"[material a]\\nmelts = 50", "1: melts and melts_to go together"},
    {"[material a]\\nboils = 50\\nboils_to = mist", "3: unknown material 'mist'"},
    {"[material]", "1: a material needs a name"},
    {"[material a]\\n[material A]", "2: [material A] is repeated"},
    {"[ball]\\nheat = 1\\ntemperature = 9", "1: give either heat or temperature"},
    {"[hinge]", "1: a joint needs a = NAME"},
    {"[box a]\\n[weld]\\na = a\\nb = A", "2: a and b are the same body"},
    {"[crowd c]\\n[rod]\\na = c", "3: 'c' is a [crowd]"},
    {"[box a]\\n[spring]\\na = a", "2: the other end is missing"},
    {"[box a]\\n[hinge]\\na = a\\nmin = 5\\nmax = 1", "2: min is 5, which is more than max"},
    {"[polygon]\\npoints = 0 0, 2 2, 2 0, 0 2", "2: the outline crosses itself"},
    {"[polygon]\\npoints = 0 0, 2 2", "2: the outline needs at least 3 points"},
    {"[polygon]\\npoints = 0, 0, 4, 0, 0, 3", "2: point 1 has 1 numbers, not 2"},
    {"[box]\\nmass = 1\\ndensity = 2", "1: give either mass or density"},
    {"[ball a]\\n[rope]\\na = a\\nx2 = 1\\nmaterial = hmp", "5: unknown material 'hmp'"},
    {"[emitter]\\nemits = sparks\\nmaterial = wod", "3: unknown material 'wod'"},
    {"[material a]\\nsmoke = 1\\nburns_to = oil", "3: what a burns_to must be a solid"},
    {"[material a]\\nsmoke = 1\\nfumes_to = oil", "3: what a fumes_to must be a gas"},
    {"[material oil]\\nlike = water", "2: oil is built in"},
    {"[material water]\\nstate = solid\\n[liquid]", "3: water is no liquid"},
    {"[plot]\\nagainst = time\\nshow = bal.y", "3: unknown body 'bal'"},
    {"[plot]\\nshow = time\\nagainst = bal.y", "3: unknown body 'bal'"},
    {"[label]\\nx = 1\\ntext = {bal.y}", "3: unknown body 'bal'"},
    {"[label]\\ngone = yes\\ntext = {bal.yy}", "3: cannot measure 'bal.yy'"},
    {"[goal]\\nx = 1\\nwhat = bal", "3: a goal needs what ="},
    {"[label]\\ntext =", "2: text is empty"},
    {"[goal]\\ngone = yes", "1: a goal needs what ="},
    {"[goal]\\nwhat = wood\\nammo = pie", "3: ammo must be"},
    {"[goal]\\nwhat = wood\\nsolution = 1", "3: solution needs its numbers in pairs"},
    {"[polygon]\\npoints = -2e6 0, 2e6 0, 2e6 1e6", "2: points must be within 2000000 m"},
    {"[net]\\nrows = 10000\\ncolumns = 10000", "1: a world holds at most"},
};

TEST_EACH(a_mistake_gives_file_line_and_cause, COUNT_OF(mistakes))
{
    const Result result =
        command("printf '%s' >bad.ini; $K bad.ini --headless --steps 1", mistakes[i][0]);
    assert_refused(result, 1, mistakes[i][1]);
    assert_contains(result.err, "bad.ini:");
}

TEST(what_is_no_scene_file_is_refused_at_once)
{
    assert_refused(command("mkdir -p folder; $K folder --headless"), 1, "folder:1: Is a directory");
    assert_refused(command("$K missing.ini --headless"), 1, "missing.ini: No such file");
    assert_refused(command("$K /dev/zero --headless"), 1, "binary");
    assert_refused(command("yes 2>/dev/null | tr -d '\\n' 2>/dev/null | $K /dev/stdin --headless"),
                   1, "longer than the limit");
    assert_refused(
        command("dd if=/dev/null of=huge.ini bs=1048576 seek=500 2>/dev/null; $K huge.ini"), 1,
        "400 MiB");
}

TEST(long_names_stay_whole_and_100000_sections_load)
{
    const Result result = command("awk 'BEGIN { for (i = 0; i < 100000; i++) printf \"[ball "
                                  "%%060d]\\nx = %%d\\n\", i, i }' >many.ini;"
                                  "$K many.ini --headless --steps 0 --stats");
    assert_near(stat_value(result.err, "bodies"), 100000, 0.1);
}

TEST(names_stay_text_in_the_trace)
{
    test_write("names.ini", "[ball =SUM(A1)]\n[ball a,\"b\"]\n[ball %n%s]\n[ball]\n[wall w]\n");
    const char *trace = command("$K names.ini --headless --steps 0 --trace -").out;
    assert_contains(trace, "\n0,0,'=SUM(A1),20,10,");
    assert_contains(trace, "\n0,0,\"a,\"\"b\"\"\",");
    assert_contains(trace, "\n0,0,%n%s,");
    assert_contains(trace, "\n0,0,3,");
    ck_assert_int_eq(count_lines(trace), 5);
}

TEST(no_two_bodies_share_an_id_in_the_trace)
{
    test_write("ids.ini", "[ball 1]\n[ball]\n[ball]\n[ball]\n[ball 03]\n[ball =a]\n[ball '=a]\n");
    ck_assert_str_eq(command("$K ids.ini --headless --steps 0 --trace - | cut -d, -f3").out,
                     "id\n1\n[1]\n2\n[3]\n03\n'=a\n''=a\n");
}

static void assert_same_body(Body a, Body b)
{
    ck_assert(a.position.x == b.position.x && a.position.y == b.position.y && a.shape == b.shape);
    ck_assert(a.velocity.x == b.velocity.x && a.velocity.y == b.velocity.y && a.spin == b.spin);
    ck_assert(a.acceleration.y == b.acceleration.y && a.half.x == b.half.x && a.half.y == b.half.y);
    ck_assert(a.radius == b.radius && a.mass == b.mass && a.bounce == b.bounce &&
              a.friction == b.friction);
    ck_assert(a.fixed == b.fixed && a.heat == b.heat && a.life == b.life && a.color == b.color &&
              a.glyph == b.glyph);
}

#define EVERYTHING                                                                                 \
    "[world]\ngravity = 3.3\ntilt = 0.1\nwind = -0.7\ndrag = 0.01\nrate = 90\npalette = "          \
    "gas\nsleep = no\n[flame]\nfuel = 0.3\n"                                                       \
    "[ball é]\nglyph = #\nspin = 3.1\nay = 0.2\nlife = 99\npivot_x = 17\npivot_y = 19\n[box "     \
    "b]\nx = 5\nwidth = 0.7\nheat = 0.9\ncolor = text\n"                                           \
    "[wall w]\nx1 = 0.1\ny1 = 3.3\nthickness = 0.3\n[crowd c]\ncount = 20\nspeed = 4\nglyph = "    \
    "日\n"                                                                                        \
    "[emitter e]\ny = 18\nrate = 3.7\nwidth = 2\n[fire f]\nx = 31\nlife = 50\n"

TEST(a_saved_world_comes_back_exactly)
{
    Message error = {""};
    World *world = load(EVERYTHING, &error);
    run_steps(world, 77);
    World copy;
    ck_assert(scene_file_save(test_path("saved.ini"), world, &error));
    ck_assert(scene_file_load(test_path("saved.ini"), &(Overrides){0}, 2, &copy, &error));
    ck_assert_int_eq(copy.bodies.alive_count, world->bodies.alive_count);
    for (BodyId id = 0; id < copy.bodies.alive_count; id++) {
        assert_same_body(*world_body(world, id), *world_body(&copy, id));
        ck_assert_str_eq(world_name(world, world_body(world, id)->name),
                         world_name(&copy, world_body(&copy, id)->name));
    }
    const Emitter *emitters[] = {first_device(world, "emitter"), first_device(&copy, "emitter")};
    const Burner *fires[] = {first_device(world, "fire"), first_device(&copy, "fire")};
    assert_same_body(emitters[0]->ball, emitters[1]->ball);
    ck_assert(emitters[0]->due == emitters[1]->due && emitters[1]->device.size.x == 2);
    ck_assert(fires[0]->life == fires[1]->life && copy.fire.def.fuel == 0.3F);
    ck_assert(world->joints.items[0].length == copy.joints.items[0].length);
    ck_assert_mem_eq(&world->def, &copy.def, offsetof(WorldDef, sleep) + 1);
    world_free(&copy);
}

TEST(a_failed_save_leaves_the_old_file_whole_and_no_litter)
{
    const Result result = command("mkdir keep; cd keep; echo old >w.ini; ulimit -f 1; $K balls "
                                  "--headless --steps 1 --save w.ini");
    assert_refused(result, 1, "cannot save to w.ini");
    ck_assert_str_eq(command("ls -A keep; cat keep/w.ini").out, "w.ini\nold\n");
    assert_refused(command("$K --headless --save no/folder/w.ini"), 1, "cannot save");
}

TEST(a_changed_file_is_reloaded_and_a_bad_one_leaves_the_world_running)
{
    Message line;
    message_set(&line, "cd '%s'; exec $K live.ini", test_path(""));
    test_write("live.ini", "[ball a]\n");
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "live.ini 1");
    test_write("live.ini", "[ball a]\n[ball b]\nradus = 1\n");
    screen_await_text(screen, "line 3: unknown key 'radus'");
    screen_type(screen, "o");
    screen_await_text(screen, "saved to kinetty-1.ini");
    ck_assert_str_eq(command("grep ball kinetty-1.ini").out, "[ball a]\n");
    test_write("live.ini", "[ball a]\n[ball b]\n");
    screen_await_text(screen, "live.ini 2");
    screen_quit(screen);
}

TEST(every_example_runs_by_name)
{
    const Result result =
        command("export KINETTY_EXAMPLES=$SOURCE/data/examples; for name in $($K --examples); do "
                "$K $name --headless --frames 30 && echo $name; done");
    ck_assert_str_eq(result.err, "");
    ck_assert_int_ge(count_lines(result.out), 8);
    ck_assert_int_eq(count_lines(result.out), count_lines(command("ls $SOURCE/data/examples").out));
}

static void mutate(char *text, size_t size, Random *random)
{
    static const char *const pieces[] = {"\n",
                                         "[",
                                         "]",
                                         "=",
                                         "#",
                                         "\r",
                                         "1e9",
                                         "-",
                                         "0",
                                         "e-7",
                                         "999",
                                         "\xff",
                                         "[crowd]\n",
                                         "\033",
                                         "mass = 1e-13\n",
                                         "[liquid]\nheight = 1\n",
                                         "material = ice\n",
                                         "temperature = 2000\n",
                                         "[material m]\nlike = wood\n",
                                         "[polygon p]\n",
                                         "[jelly]\n",
                                         "[net]\n",
                                         "[stack]\n",
                                         "[rope]\na = w\nx2 = 3\nlinks = 4\n",
                                         ";",
                                         ":= \"",
                                         "[plot]\nshow = b.x; é.y",
                                         "[polygon]\npoints = 0 0; 4 0; 0 3",
                                         "[label]\ntext = {b.x} #1",
                                         "radius = 1e5\n"};
    const size_t length = strlen(text);
    const size_t at = (size_t)random_int(random, 0, (int32_t)length);
    const char *piece = pieces[random_int(random, 0, COUNT_OF(pieces) - 1)];
    const size_t cut = (size_t)min_int(random_int(random, 0, 3), (int32_t)(length - at));
    char result[2048];
    snprintf(result, sizeof result, "%.*s%s%s", (int)at, text,
             random_chance(random, 0.2F) ? "" : piece, text + at + cut);
    snprintf(text, size, "%s", result);
}

/* FUZZ_ROUNDS asks for a longer run. */
TEST(a_mangled_file_loads_and_runs_or_is_refused_with_its_line)
{
    const char *asked = getenv("FUZZ_ROUNDS");
    Random random = {1};
    int32_t loaded = 0;
    for (int64_t round = asked != NULL ? strtol(asked, NULL, 10) : 1500; round > 0; round--) {
        char text[2048] = EVERYTHING;
        for (int32_t changes = random_int(&random, 1, 3); changes > 0; changes--) {
            mutate(text, sizeof text, &random);
        }
        Message error = {""};
        World *world = load(text, &error);
        if (world == NULL) {
            require(strtol(strstr(error.text, "scene.ini:") + 10, NULL, 10) > 0);
        } else {
            run_steps(world, 3);
            require(isfinite(total_energy(world)));
            loaded++;
        }
    }
    ck_assert_int_gt(loaded, 20);
}
