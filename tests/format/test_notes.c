#include "format/scene_texts.h"
#include "format/world_check.h"
#include "support/command.h"
#include "support/stages.h"

#define ABOUT_THE_EGG                                                                              \
    "[ball egg]\nlife = 0.1\n[ball hen]\nx = 5\n[plot]\nshow = hen.y\nagainst = egg.x\n"           \
    "[label]\ntext = at {egg.y} m\n[goal]\nwhat = egg\n[label]\ntext = {hen.y}\n"

static World *world_without_egg(void)
{
    World *world = world_from(ABOUT_THE_EGG);
    run_seconds(world, 0.2);
    ck_assert_int_eq(world->bodies.alive_count, 1);
    return world;
}

static int32_t count_of(const char *text, const char *part)
{
    int32_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

TEST(notes_outlive_their_body_in_a_save)
{
    Message error;
    const World *world = world_without_egg();
    ck_assert(world_check(world, &error));
    char *saved = saved_text(world);
    ck_assert_int_eq(count_of(saved, "gone = yes"), 3);
    world = world_from(saved);
    ck_assert_int_eq(world->devices.count, 4);
    char *again = saved_text(world);
    ck_assert_str_eq(again, saved);
    free(saved);
    free(again);
}

TEST(a_note_whose_body_has_gone_can_be_edited_and_copied)
{
    World *world = world_without_egg();
    set_key(world, nth_thing(world, "plot", 0), "show", "hen.x");
    set_key(world, nth_thing(world, "label", 0), "text", "at {egg.y} metres");
    set_key(world, nth_thing(world, "goal", 0), "x", "3");
    set_key(world, nth_thing(world, "goal", 0), "text", "Save the egg");
    ck_assert(thing_exists(world, thing_paste(world, world, nth_thing(world, "label", 0))));
    world = saved_and_loaded(world);
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "label", 2), "text"),
                     "at {egg.y} metres");
}

TEST(a_typo_is_refused_in_an_edit_too)
{
    World *world = world_without_egg();
    Message error;
    ck_assert(!thing_set(world, nth_thing(world, "goal", 0),
                         kind_key(kind_named("goal", NULL), "what", NULL), "hem", &error));
    ck_assert(!thing_set(world, nth_thing(world, "label", 1),
                         kind_key(kind_named("label", NULL), "text", NULL), "{hem.y}", &error));
    assert_contains(error.text, "unknown body 'hem'");
}

TEST(a_goal_that_asks_for_something_else_begins_afresh)
{
    World *world = world_from("[ball egg]\n[goal]\nwhat = egg\nelapsed = 3\nbegan_inside = 7\n");
    set_key(world, nth_thing(world, "goal", 0), "color", "red");
    ck_assert_str_eq(value_of_key(world, nth_thing(world, "goal", 0), "began_inside"), "7");
    set_key(world, nth_thing(world, "goal", 0), "x", "3");
    char *saved = saved_text(world);
    ck_assert(strstr(saved, "began") == NULL && strstr(saved, "elapsed") == NULL);
    free(saved);
}

/* If each note searched all the bodies, this would take minutes. */
TEST(ten_thousand_notes_about_many_bodies_load_run_and_save)
{
    const Result result =
        command("awk 'BEGIN { print \"[world]\\nwalls = none\"; for (i = 0; i < 50000; i++) printf "
                "\"[ball b%%d]\\nx = %%d\\nfixed = yes\\n\", i, 2 * i;"
                "for (i = 45000; i < 50000; i++) printf \"[label]\\ntext = {b%%d.y} "
                "{energy}\\n[goal]\\nwhat = b%%d\\n\", i, i }' >many.ini;"
                "$K many.ini --headless --frames 20 --save again.ini && grep -cE '^.(label|goal)' "
                "again.ini");
    ck_assert_str_eq(result.out, "10000\n");
}
