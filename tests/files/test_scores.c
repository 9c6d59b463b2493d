#include "files/scores.h"
#include "support/command.h"
#include "support/screen.h"

TEST(only_a_better_score_replaces_the_stored_one)
{
    ck_assert_int_eq(scores_load("first"), 0);
    ck_assert(scores_save("first", 70) && scores_save("first", 30));
    ck_assert_int_eq(scores_load("first"), 70);
    test_write("state/kinetty/first.best", "\xef\xbb\xbf 90\r\n");
    ck_assert_int_eq(scores_load("first"), 90);
}

TEST(a_store_that_is_not_understood_is_left_alone)
{
    ck_assert(scores_save("second", 1));
    test_write("state/kinetty/second.best", "best = 12\n");
    ck_assert_int_eq(scores_load("second"), 0);
    ck_assert(!scores_save("second", 500));
    ck_assert_str_eq(command("cat state/kinetty/second.best").out, "best = 12\n");
}

/* The second round has a file where the store's folder should be. */
TEST_EACH(a_played_score_is_kept_and_a_broken_store_does_not_stop_play, 2)
{
    setenv("XDG_STATE_HOME", i == 0 ? test_path("played") : test_write("blocked", ""), 1);
    Screen *screen = screen_start((Launch){.command = "exec $K breakout -s 1"});
    screen_await_text(screen, "Space starts");
    screen_type(screen, "  ");
    screen_await_text(screen, " best ");
    screen_quit(screen);
    ck_assert((scores_load("breakout") >= 10) == (i == 0));
}

TEST(each_level_of_a_user_keeps_its_own_best_score)
{
    static const char *const level =
        "[button b]\n[counter score]\ninputs = b 70\n[goal]\nwhen = score\n";
    test_write("one.ini", level);
    test_write("other.ini", level);
    Screen *screen = screen_start((Launch){.command = "exec $K one.ini"});
    screen_await_text(screen, "score 0");
    screen_type(screen, " ");
    screen_await_text(screen, "Score 70");
    screen_quit(screen);
    screen = screen_start((Launch){.command = "exec $K ./one.ini"});
    screen_await_text(screen, "score 0 best 70");
    screen_quit(screen);
    screen = screen_start((Launch){.command = "exec $K other.ini"});
    screen_await_text(screen, "score 0  Space b");
    screen_quit(screen);
}
