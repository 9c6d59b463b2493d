#include "format/scene_texts.h"
#include "kinds/material.h"
#include "support/command.h"

#define SIGNED "\n# saved by kinetty, 00000000\n"
#define THIRTY "ääääääääääääääääääääääääääääää"

TEST(letter_case_makes_no_difference_beyond_ascii)
{
    const World *world = world_from("[material Öl]\n[ball Мост]\ngroup = Räder\nmaterial = öL\n"
                                    "[ball ΤΡΟΧΟΣ]\ngroup = RÄDER\n[hinge]\na = мост\nb = τροχος\n"
                                    "[plot]\nshow = МОСТ.y\n[goal]\nwhat = räDER\n");
    ck_assert(world->joints.items[0].a == 0 && world->joints.items[0].b == 1);
    ck_assert_int_eq(world_body(world, 0)->group, world_body(world, 1)->group);
    ck_assert_str_eq(world_material(world, world_body(world, 0)->material)->name, "Öl");
    ck_assert(name_is_taken(world, "мОСТ") && !name_is_taken(world, "мосты"));
}

TEST(a_save_whose_names_differ_only_in_such_case_keeps_them_apart)
{
    const World *world = world_from("[material bär]\n[material bÄr]\n[ball Äb]\ngroup = "
                                    "Ö\nmaterial = bÄr\n[ball äb]\ngroup = ö\n"
                                    "material = bär\n[hinge]\na = äB\n[hinge]\na = ÄB\n" SIGNED);
    for (int32_t round = 0; round < 2; round++) {
        ck_assert(world->joints.items[0].a == 1 && world->joints.items[1].a == 0);
        ck_assert_int_ne(world_body(world, 0)->group, world_body(world, 1)->group);
        ck_assert_int_eq(world_body(world, 0)->material, world_body(world, 1)->material + 1);
        world = saved_and_loaded(world);
    }
}

TEST(a_goal_and_an_override_mean_the_closer_of_two_such_names)
{
    test_write("twins.ini", "[ball Ä]\nx = 5\n[ball ä]\nx = 30\n[goal]\nwhat = ä\n");
    const Result result = command("$K twins.ini --set ä.x=20 --headless --stats -d 2");
    assert_contains(result.err, "wins=1\n");
}

TEST(long_names_differ_by_their_ends)
{
    const World *world =
        world_from("[ball " THIRTY "1]\n[ball " THIRTY "2]\n[hinge]\na = " THIRTY "2\n");
    ck_assert_int_eq(world->joints.items[0].a, 1);
    assert_contains(refusal_of("[ball " THIRTY "1]\n[plot]\nshow = " THIRTY "2.y\n"),
                    "w:3: unknown body");
}

TEST(a_turkish_locale_changes_no_name)
{
    test_write("upper.ini",
               "[WORLD]\nWIDTH = 30\n[BALL PIN]\nRADIUS = 1\nMATERIAL = IRON\nCOLOR = PINK\n"
               "[BOX KIRMIZI]\n[HINGE]\nA = pin\nB = kırmızı\n[LABEL]\nTEXT = it is {pin.SPIN}\n");
    const Result result =
        command("localedef -i tr_TR -f UTF-8 \"$PWD/dotless\" && run() { $K upper.ini -s 1 --set "
                "PIN.FRICTION=1 --headless "
                "--steps 1 --save $1.ini && $K FIRE --headless --steps 1 && cat $1.ini; } && "
                "run plain >before && export LOCPATH=$PWD LC_ALL=dotless && locale charmap && run "
                "other | cmp - before");
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out, "UTF-8\n");
    ck_assert_int_eq(result.status, 0);
}

TEST(a_name_may_be_anything_that_a_heading_gives_back)
{
    static const char *const good[] = {"", "plank #1", "a;b", "a\\b", "Bru\u0308cke", "\"x\" = y"};
    static const char *const bad[] = {"a[", "a]",       "a  b", " a",
                                      "a ", "a\u00a0b", "a\tb", "caf\xe9"};
    Message cause;
    for (int32_t k = 0; k < COUNT_OF(good); k++) {
        ck_assert_msg(check_thing_name(good[k], &cause), "%s", cause.text);
    }
    for (int32_t k = 0; k < COUNT_OF(bad); k++) {
        ck_assert_msg(!check_thing_name(bad[k], &cause), "%d", k);
    }
    ck_assert(check_new_material(test_room(0), "évian", &cause));
    ck_assert(!check_new_material(test_room(0), "a]b", &cause));
}

TEST(a_typed_group_is_the_one_that_a_file_would_mean)
{
    World *world = world_from("[ball car]\ngroup = car\n[ball]\n[ball]\n");
    set_key(world, body_thing(1), "group", "car");
    set_key(world, body_thing(2), "group", "CAR");
    ck_assert_int_eq(world_body(world, 1)->group, world_body(world, 0)->group);
    ck_assert_int_eq(world_body(world, 2)->group, world_body(world, 0)->group);
}

TEST(two_nets_that_were_drawn_stay_two_groups_in_a_save)
{
    World *world = test_room(0);
    const Section net = section_of(kind_named("net", NULL));
    ThingId added;
    Message error;
    ck_assert(things_add(world, net, NO_BODY, NO_BODY, &added, &error) &&
              things_add(world, net, NO_BODY, NO_BODY, &added, &error));
    world = saved_and_loaded(world);
    ck_assert_int_ne(world_body(world, 0)->group,
                     world_body(world, world->bodies.count - 1)->group);
}
