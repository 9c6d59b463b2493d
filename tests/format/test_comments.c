#include "format/scene_texts.h"
#include "support/stages.h"

#define CAST                                                                                       \
    "[material tar#x]\n[ball b]\n[ball ball]\n[ball ball #2]\n[box plank]\n[box plank #a]\n"       \
    "[box c;d]\ngroup := \"team #a\"\n"
enum { FIRST_FREE_LINE = 9 };

/* A section's last lines, and a line of the save that shows how they were read. */
static const char *const readings[][2] = {
    {"[polygon]\npoints = -1 -1; 2 -1; -1 2", "points = -1 -1, 2 -1, -1 2"},
    {"[polygon]\npoints = -1 -1 ; 2 -1 ; -1 2 ; a triangle", "points = -1 -1, 2 -1, -1 2"},
    {"[polygon]\npoints = (-1 -1);(2 -1);(-1 2); # ends", "points = -1 -1, 2 -1, -1 2"},
    {"[polygon]\npoints = -1 -1, 2 -1, -1 2 ; a triangle", "points = -1 -1, 2 -1, -1 2"},
    {"[polygon]\npoints = -1 -1; 2 -1; -1 2 ; 3 corners", "points = -1 -1, 2 -1, -1 2"},
    {"[polygon]\npoints = -1 -1, 2 -1, -1 2 #3 3", "points = -1 -1, 2 -1, -1 2"},
    {"[ball]\nradius = 7;m", "radius = 7"},
    {"[ball]\nglyph = à;m", "glyph = à"},
    {"[ball]\nglyph := \" \" ; blank", "glyph = U+0020"},
    {"[ball]\nmaterial = wood;dry", "material = wood"},
    {"[ball]\nmaterial = tar#x #sticky", "material := \"tar#x\""},
    {"[material m]\nburns_to = tar#x;left", "burns_to := \"tar#x\""},
    {"[ball]\ngroup = team #1 ; ours", "group = team #1"},
    {"[ball]\ngroup = car;parts", "group = car"},
    {"[ball]\ngroup = car#parts", "group = car"},
    {"[drop]\nof = plank #a", "of := \"plank #a\""},
    {"[drop]\nof = pond #melted", "of = pond"},
    {"[hinge]\na = ball #2", "a = ball #2"},
    {"[hinge]\na = ball #2 # the second", "a = ball #2"},
    {"[hinge]\na = plank   ; pinned", "a = plank"},
    {"[hinge]\na = plank #pinned", "a = plank"},
    {"[hinge]\na = PLANK #A ; pinned", "a := \"plank #a\""},
    {"[hinge]\na = b\nb = c;d;e", "b := \"c;d\""},
    {"[plot]\nshow = b.x; b.y", "show = b.x, b.y"},
    {"[plot]\nshow = ball #2.x; energy;time ; all three", "show = ball #2.x, energy,time"},
    {"[plot]\nshow = c;d.x; plank #a.y # two", "show := \"c;d.x, plank #a.y\""},
    {"[plot]\nshow = b.y;height, in m", "show = b.y"},
    {"[plot]\nagainst = plank #a.x ; time", "against := \"plank #a.x\""},
    {"[label]\ntext = Ball #1 is heavier", "text = Ball #1 is heavier"},
    {"[label]\ntext = Ball #1 is heavier   # a hint", "text = Ball #1 is heavier"},
    {"[label]\ntext = C# is next; wait ;really", "text := \"C# is next; wait\""},
    {"[label]\ntext = at {plank #a.y} m ; height", "text := \"at {plank #a.y} m\""},
    {"[label]\ntext = \"a  b\" \\n", "text = \"a b\" \\n"},
    {"[label]\n  TEXT:=  \" a \"#\" b \"  # comment", "text := \" a \"#\" b \""},
    {"[goal]\nwhat = team #a # all", "what := \"team #a\""},
    {"[goal]\nwhat = wood #any", "what = wood"},
    {"[goal]\nwhat = b\nammo = stone; fire ; fire at will", "ammo = stone, fire"},
    {"[goal]\nwhat = b\nsolution = 45 70; 30 60 ; 2 shots", "solution = 45 70, 30 60"},
};

TEST_EACH(a_value_means_what_it_says_and_keeps_its_comment, COUNT_OF(readings))
{
    Message text;
    message_set(&text, CAST "%s\n", readings[i][0]);
    const World *world = world_from(text.text);
    char *saved = saved_text(world);
    message_set(&text, "\n%s\n", readings[i][1]);
    assert_contains(saved, text.text);
    char *again = saved_text(world_from(saved));
    ck_assert_str_eq(again, saved);
    free(saved);
    free(again);
}

static const char *const doubts[][2] = {
    {"[label]\ntext = go #team", "'#team' could be a comment or part of text"},
    {"[label]\ntext = well done ;)", "';)' could be a comment or part of text"},
    {"[ball]\ngroup = team #b", "'#b' could be a comment or part of group"},
    {"[label]\ntext = \"a # b\"", "quotes do not hide a #"},
    {"[label]\ntext := a # b", "after :=, put the value between double quotes"},
    {"[label]\ntext := \"a\" b", "after :=, put the whole value"},
    {"[hinge]\na = ball #3", "unknown body 'ball #3'"},
    {"[ball]\nmaterial = wood #1 choice", "(if the # begins a comment, put a space after it)"},
    {"[polygon]\npoints = 0 0, 4 0, 0 3 ; 4 4", "'; 4 4' could be a comment or more of points"},
    {"[polygon]\npoints = 0 0; 4 0; 4 4; 0 4x", "not '4x'"},
    {"[plot]\nshow = b.y ; energy", "'; energy' could be a comment or more of show"},
    {"[plot]\nshow = b.x; b.yy", "cannot measure 'b.yy'"},
    {"[goal]\nammo = stone ; fire", "'; fire' could be a comment or more of ammo"},
};

TEST_EACH(a_doubtful_comment_is_refused_with_its_line_and_cause, COUNT_OF(doubts))
{
    Message text;
    message_set(&text, CAST "%s\n", doubts[i][0]);
    const char *refusal = refusal_of(text.text);
    assert_contains(refusal, doubts[i][1]);
    ck_assert_int_eq(strtol(refusal + strlen("w:"), NULL, 10), FIRST_FREE_LINE + 1);
}

TEST(a_list_that_is_typed_may_have_semicolons)
{
    World *world = world_from("[polygon p]\n[plot]\n[goal]\nwhat = p\n");
    set_key(world, body_thing(0), "points", "0 0; 4 0; 4 4; 0 4");
    set_key(world, nth_thing(world, "plot", 0), "show", "p.x; p.y ; time");
    set_key(world, nth_thing(world, "goal", 0), "ammo", "fire ; bomb");
    world = saved_and_loaded(world);
    assert_near(body_named(world, "p")->mass, 16, 1e-3);
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "plot", 0), "show"), "p.x; p.y ; time");
}

static Message typed_at_random(Random *random)
{
    static const char *const pieces[] = {"#", ";", " ",       " ",      "\\",     "\"",
                                         "=", ":", "[",       "]",      ",",      "1",
                                         "b", "à", "e\u0301", "\u00a0", "\ufeff", "日"};
    Message text = {""};
    for (int32_t left = random_int(random, 1, 6); left > 0; left--) {
        message_add(&text, "%s", pieces[random_int(random, 0, COUNT_OF(pieces) - 1)]);
    }
    return text;
}

TEST(any_typed_text_group_or_name_comes_back_from_a_save)
{
    Random random = {1};
    int32_t renamed = 0;
    for (int32_t round = 0; round < 1500; round++) {
        const Message text = typed_at_random(&random);
        World *world =
            world_from("[ball b]\n[ball other]\n[hinge]\na = other\n[label]\n[goal]\nwhat = b\n");
        set_key(world, nth_thing(world, "label", 0), "text", text.text);
        set_key(world, body_thing(0), "group", text.text);
        set_key(world, nth_thing(world, "goal", 0), "what", text.text);
        Message cause;
        const bool is_name =
            check_thing_name(text.text, &cause) && !name_is_taken(world, text.text);
        if (is_name) {
            world_edit(world, 1)->name = world_store_name(world, text.text);
            renamed++;
        }
        world = saved_and_loaded(world);
        ck_assert_str_eq(value_of_key(world, nth_thing(world, "label", 0), "text"), text.text);
        ck_assert_str_eq(value_of_key(world, nth_thing(world, "goal", 0), "what"), text.text);
        ck_assert_str_eq(world_name(world, world_body(world, 0)->group), text.text);
        ck_assert_str_eq(world_name(world, world_body(world, 1)->name),
                         is_name ? text.text : "other");
        ck_assert_int_eq(world->joints.items[0].a, 1);
    }
    ck_assert_int_gt(renamed, 300);
}
