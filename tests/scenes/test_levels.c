/* Any file with a goal plays as a level. */
#include "support/command.h"
#include "support/stages.h"
#include "support/worlds.h"

#define BALL "[ball egg]\nx = 20\ny = 10\nbounce = 0\n"
#define LOW "what = egg\nx = 20\ny = 1\nheight = 2\n"

/* The egg takes 1.3 s to fall the 8 m into the area. */
static const struct {
    const char *text, *seconds, *outcome;
} levels[] = {
    {BALL "[goal]\n" LOW, "1.2", "wins=0\nlosses=0\nlevel=1\n"},
    {BALL "[goal]\n" LOW, "1.4", "wins=1\nlosses=0\n"},
    {BALL "[goal]\nhold = 2\n" LOW, "3.2", "wins=0\nlosses=0\n"},
    {BALL "[goal]\nhold = 2\n" LOW, "3.4", "wins=1\nlosses=0\n"},
    {BALL "[goal]\ntime = 1\n" LOW, "3", "wins=0\nlosses=1\n"},
    {BALL "[goal]\nmust = avoid\n" LOW, "1.2", "wins=0\nlosses=0\n"},
    {BALL "[goal]\nmust = avoid\n" LOW, "1.4", "wins=0\nlosses=1\n"},
    {BALL "[goal]\nmust = avoid\ntime = 1\n" LOW, "3", "wins=1\nlosses=0\n"},
    {BALL "[goal]\nmust = leave\nwhat = egg\nx = 20\ny = 10\n", "1", "wins=1\nlosses=0\n"},
    {BALL "life = 0.5\n[goal]\n" LOW, "1", "wins=0\nlosses=1\n"},
    {BALL "[goal]\n" LOW "[goal]\nwhat = egg\nx = 5\n", "3", "wins=0\nlosses=0\n"},
    {"[timer t]\nafter = 1\n[goal]\nwhen = t\n", "0.9", "wins=0\nlosses=0\n"},
    {"[timer t]\nafter = 1\n[goal]\nwhen = t\n", "1.1", "wins=1\nlosses=0\n"},
    {"[meter m]\nof = time\n[goal]\nwhen = m\ncount = 3\n", "2.9", "wins=0\nlosses=0\n"},
    {"[timer t]\nevery = 1\n[counter score]\ninputs = t 10\n[goal]\nwhen = score\ncount = 30\n",
     "2.2", "score=30\nwins=1\n"},
    {"[timer t]\nafter = 1\n[goal]\nwhen = t\nmust = avoid\n", "1.1", "wins=0\nlosses=1\n"},
    {"[meter m]\nof = time\nbelow = 1\n[goal]\nwhen = m\nmust = leave\n", "0.9", "signal.m=1\n"},
    {"[meter m]\nof = time\nbelow = 1\n[goal]\nwhen = m\nmust = leave\n", "0.9",
     "wins=0\nlosses=0\n"},
    {"[meter m]\nof = time\nbelow = 1\n[goal]\nwhen = m\nmust = leave\n", "1.1",
     "wins=1\nlosses=0\n"},
    {"[liquid]\nx = 20\ny = 8\nwidth = 3\nheight = 3\n[goal]\nwhat = water\ncount = 20\n", "3",
     "wins=1\nlosses=0\n"},
};

TEST_EACH(a_goal_is_judged_as_the_manual_says, COUNT_OF(levels))
{
    const Result result =
        command("printf '[world]\\nwidth = 40\\n%s' >l.ini; $K l.ini --headless --stats -d %s",
                levels[i].text, levels[i].seconds);
    assert_contains(result.err, levels[i].outcome);
}

#define POT "[ball pot]\nx = 20\ny = 4\nvy = -20\nradius = 1.5\nmaterial = glass\n"
#define LATE "[ball late]\nx = 5\ny = 19\n[goal]\nwhat = late\nx = 5\n"

/* Each is saved after `first` seconds, and decided between `open` and `decided` seconds later. */
static const struct {
    const char *text, *first, *open, *decided, *outcome;
} resumed[] = {
    {BALL "[goal]\nhold = 2\n" LOW, "2.5", "0.7", "0.9", "wins=1\nlosses=0\n"},
    {BALL "[goal]\ntime = 1\n" LOW, "0.8", "0.1", "0.3", "wins=0\nlosses=1\n"},
    {BALL "[goal]\nmust = leave\nwhat = egg\nx = 20\ny = 10\nhold = 1\n", "1", "0.5", "0.8",
     "wins=1\nlosses=0\n"},
    {POT "[goal]\nmust = leave\nwhat = pot\nheight = 12\n" LATE, "1", "0.6", "0.9",
     "wins=1\nlosses=0\n"},
    {POT "[goal]\nmust = leave\nwhat = glass\nwidth = 40\nheight = 40\n" LATE, "1", "0.6", "0.9",
     "wins=1\nlosses=0\n"},
};

TEST_EACH(a_saved_level_goes_on_where_it_was_left, COUNT_OF(resumed))
{
    test_write("l.ini", resumed[i].text);
    assert_contains(
        command("$K l.ini --headless --stats -d %s --save moment.ini", resumed[i].first).err,
        "wins=0\nlosses=0\n");
    assert_contains(command("$K moment.ini --headless --stats -d %s", resumed[i].open).err,
                    "wins=0\nlosses=0\n");
    assert_contains(command("$K moment.ini --headless --stats -d %s", resumed[i].decided).err,
                    resumed[i].outcome);
}

TEST(a_body_counts_once_for_each_goal_that_names_it_in_any_way)
{
    test_write(
        "l.ini",
        "[ball wood]\ngroup = wood\nmaterial = wood\n[goal]\nwhat = wood\n[goal]\nwhat = WOOD\n");
    ck_assert_str_eq(
        command("$K l.ini --headless --steps 1 --save s.ini; grep began_with s.ini").out,
        "began_with = 1\nbegan_with = 1\n");
}

TEST(autoplay_aims_a_sling_by_itself_where_no_solution_is_given)
{
    const Result result = command(
        "printf '[ball pot]\\nx = 25\\ny = 1.5\\nradius = 1.5\\nmaterial = glass\\n[goal]\\nwhat = "
        "pot\\n"
        "must = leave\\nx = 25\\nshots = 2\\n' >l.ini; $K l.ini -a --headless --stats -d 5 -s 1");
    assert_contains(result.err, "wins=1\n");
}

static const char *const faults[][2] = {{"ammo = stone cabbage", "ammo must be"},
                                        {"solution = 45 70 30", "in pairs"},
                                        {"solution = high 70", "solution must be"}};

TEST_EACH(a_bad_list_is_refused_by_name, COUNT_OF(faults))
{
    const Result result =
        command("printf '" BALL "[goal]\\n%s\\n" LOW "' >l.ini; $K l.ini --headless --steps 1",
                faults[i][0]);
    assert_contains(result.err, faults[i][1]);
    ck_assert_int_eq(result.status, 1);
}

TEST(a_level_goes_to_the_workshop_and_back_whole)
{
    Stage *stage = test_stage("siege", SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "e");
    ck_assert_str_eq(stage->scene->name, "workshop");
    char *built = saved_text(&stage->world);
    assert_contains(built, "ammo = stone stone stone\nsolution = ");
    type_keys(stage, "g ");
    assert_contains(text_of(stage), "par 1");
    play_for(stage, 2);
    type_keys(stage, "e");
    char *again = saved_text(&stage->world);
    ck_assert_str_eq(again, built);
    free(built);
    free(again);
}

TEST(a_build_without_a_goal_says_that_it_needs_one)
{
    Stage *stage = test_stage("workshop", SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "g");
    assert_contains(text_of(stage), "needs a goal");
}

TEST(the_course_ends_in_the_workshop_with_its_last_world)
{
    Stage *stage = test_stage("learn", SEEDED(1), USUAL_DISPLAY);
    static const char *const titles[] = {"Burning", "Floating", "Signals",  "Gears",
                                         "Joints",  "Turning",  "Friction", "Mass and momentum"};
    for (int32_t page = 0; page < COUNT_OF(titles); page++) {
        type_keys(stage, "h");
        play_for(stage, 1);
        assert_contains(text_of(stage), titles[page]);
    }
    type_keys(stage, "llllllll");
    ck_assert_str_eq(stage->scene->name, "workshop");
    ck_assert(stage->world.bodies.alive_count == 4 && count_of_kind(&stage->world, "fire") == 1);
}
