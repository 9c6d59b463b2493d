/* The menu's groups, its filter, and what it says of each entry. */
#include "app/library.h"
#include "support/building.h"

static Progress some_progress(const char *game)
{
    return strcmp(game, "siege") == 0 ? (Progress){.best = 900, .reached = 2, .stars = {3, 1}}
                                      : (Progress){0};
}

static Stage *open_menu(void)
{
    static StageHost host;
    host = host_without_files;
    host.list_files = library_list;
    host.load_progress = some_progress;
    setenv("KINETTY_EXAMPLES", SOURCE_DIR "/data/examples", 1);
    setenv("XDG_STATE_HOME", test_path("no state"), 1);
    Stage *stage = test_stage("bonfire", SEEDED(1), USUAL_DISPLAY);
    stage->host = &host;
    type_keys(stage, "m");
    return stage;
}

TEST(going_down_passes_every_entry_once_with_its_whole_summary)
{
    Stage *stage = open_menu();
    int32_t counts[MENU_GROUPS] = {0};
    for (int32_t k = 0; k < stage->menu.entries.count; k++) {
        const MenuEntry *entry = menu_chosen(&stage->menu);
        ck_assert_msg(strlen(entry->summary) > 10, "%s has no summary", entry->name);
        assert_contains(text_of(stage), entry->name);
        assert_contains(text_of(stage), strrchr(entry->summary, ' ') + 1);
        ck_assert(entry->name[0] != 'q' && strstr(entry->summary, "menu:") == NULL);
        counts[entry->group]++;
        type_keys(stage, KEYS_DOWN);
    }
    ck_assert_str_eq(menu_chosen(&stage->menu)->name, "bonfire");
    for (int32_t group = 0; group < MENU_MINE; group++) {
        ck_assert(counts[group] >= 10 && counts[group] <= 30);
    }
}

TEST(a_group_is_opened_by_a_click_or_the_arrows_and_games_show_their_progress)
{
    Stage *stage = open_menu();
    ck_assert_ptr_null(strstr(text_of(stage), "siege"));
    type_keys(stage, KEYS_RIGHT);
    assert_contains(text_of(stage), "siege      2/16 ★4");
    assert_contains(text_of(stage), "drive      0/11");
    click_on(stage, "mine");
    assert_contains(text_of(stage), "will be listed here");
    click_on(stage, " build");
    type_keys(stage, "\n");
    ck_assert_ptr_eq(stage->scene, &workshop_scene);
}

TEST(typing_finds_names_first_and_then_summaries_in_all_groups)
{
    Stage *stage = open_menu();
    type_keys(stage, "MIL");
    ck_assert_str_eq(menu_chosen(&stage->menu)->name, "mill");
    assert_contains(text_of(stage), "windmill");
    ck_assert_ptr_null(strstr(text_of(stage), "  bonfire"));
    type_keys(stage, "q\n");
    assert_contains(text_of(stage), "Nothing has that");
    type_keys(stage, "\033escape wheel");
    ck_assert_str_eq(menu_chosen(&stage->menu)->name, "clock");
    type_keys(stage, "\033stex\177am\n");
    ck_assert(!stage->wants_quit && stage->scene == catalog_find("steam"));
    type_keys(stage, "m\033");
    ck_assert(!stage->wants_quit && stage->overlay == OVERLAY_NONE);
    type_keys(stage, "mq");
    ck_assert(stage->wants_quit);
}
