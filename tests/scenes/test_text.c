#include "support/screen.h"
#include "support/stages.h"

static Stage *text_stage(const char *text)
{
    StageOptions options = SEEDED(1);
    options.text_piped = true;
    Stage *stage = test_stage("text", options, USUAL_DISPLAY);
    for (; *text != '\0'; text++) { /* a byte at a time, as a slow pipe may bring it */
        ck_assert_uint_eq(stage->scene->on_text(stage, text, 1), 1);
    }
    return stage;
}

static const char *const lines[][2] = {
    {"a\tb\r\n  c", "a       b "},
    {"日本\tx", "日本    x "},
    {"\033]0;title\007a\033]8;;link\033\\b\033[2J\033[?25lc\033(B\007d", "abcd "},
    {"a\xc2\x9b"
     "31mb\033Pq#0\033\\c",
     "abc "},
    {"a\xffz %s", "a?z %s "},
    {"N\bN_\bA", "NA "},
};

TEST_EACH(text_stands_in_place_without_its_control_sequences, COUNT_OF(lines))
{
    const char *shown = text_of(text_stage(lines[i][0]));
    ck_assert_msg(strncmp(shown, lines[i][1], strlen(lines[i][1])) == 0, "%.80s", shown);
}

TEST(colours_and_combining_marks_are_kept)
{
    const Cell *cells =
        picture_of(
            text_stage("\033[01;34ma\033[0;38;5;208mb\033[38:2::255:0:0;42mc\033[me\xcc\x81x"))
            ->cells.items;
    ck_assert(cells[0].fg == INK_INDEXED + 12 && cells[1].fg == INK_INDEXED + 208);
    ck_assert(cells[2].fg == INK_INDEXED + 196 && cells[2].bg == INK_INDEXED + 2);
    ck_assert(cells[3].fg == INK_DEFAULT && cells[3].marks[0] == 0x301 && cells[4].glyph == 'x');
}

TEST(letters_fall_pile_up_and_burn_away)
{
    Stage *stage = text_stage("some words\nand more\n");
    play_for(stage, 10);
    ck_assert_int_eq(stage->world.bodies.alive_count, 16);
    ck_assert(stage_is_idle(stage) && world_body(&stage->world, 0)->position.y < 1);
    type_keys(stage, " ");
    play_for(stage, 15);
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
}

static const char *const floods[] = {"yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\n",
                                     "no-newline-at-all-", "\n"};

TEST_EACH(endless_input_keeps_flowing_in_bounded_room, COUNT_OF(floods))
{
    StageOptions options = SEEDED(1);
    options.text_piped = true;
    Stage *stage = test_stage("text", options, (Display){30, 10, DEPTH_256, false, false, false});
    size_t taken = 0;
    for (int32_t step = 0; step < 3000; step++) {
        for (int32_t k = 0; k < 4; k++) {
            taken += stage->scene->on_text(stage, floods[i], strlen(floods[i]));
        }
        stage_step(stage);
        require(stage->world.bodies.count < 2 * 30 * 10);
    }
    ck_assert_uint_gt(taken, 4 * 30 * 10);
}

TEST(keys_come_from_the_terminal_while_later_lines_come_from_the_pipe)
{
    Screen *screen =
        screen_start((Launch){.command = "{ echo first; sleep 1; echo second; } | $K text"});
    screen_await_text(screen, "first");
    screen_await_text(screen, "second");
    screen_quit(screen);
}
