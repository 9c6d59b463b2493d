#include "format/scene_texts.h"
#include "support/command.h"

static const struct {
    const char *ending;
    bool turns;
} boxes[] = {
    {"", true},
    {"[world]\\nformat = 2", true},
    {"[world]\\nformat = 1", false},
    {"[world]\\nformat = 1\\n[ball]\\nx = 3\\ndensity = 2", false},
    {"turns = yes\\n[world]\\nformat = 1", true},
    {"turns = no", false},
};

TEST_EACH(a_box_turns_unless_it_or_format_1_says_otherwise, COUNT_OF(boxes))
{
    const Result result = command(
        "printf '[ball]\\ny = 5\\nx = 20\\nfixed = yes\\n[box b]\\nx = 20.4\\n%s' >w.ini; $K w.ini "
        "--headless --steps 99 --every 99 --trace - | grep ^99,.*,b, | cut -d, -f10",
        boxes[i].ending);
    ck_assert_int_eq(count_lines(result.out), 1);
    ck_assert_int_eq(number_in(result.out) < -10, boxes[i].turns);
}

TEST(format_1_takes_every_section_and_key)
{
    const World *world = world_from("[world]\nformat = 1\n[box b]\nangle = 5\nmaterial = wood\n"
                                    "[polygon p]\n[hinge]\na = p\n[emitter]\nemits = oil\n");
    ck_assert(!body_named(world, "b")->turns && body_named(world, "p")->turns);
    ck_assert_int_eq(world->joints.count, 1);
    ck_assert(!body_named(saved_and_loaded(world), "b")->turns);
}
