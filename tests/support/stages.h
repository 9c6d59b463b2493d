/* A stage for tests, worked by keys and read as text. */
#ifndef KINETTY_TESTS_SUPPORT_STAGES_H
#define KINETTY_TESTS_SUPPORT_STAGES_H

#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "support/test.h"

#define USUAL_DISPLAY ((Display){80, 24, DEPTH_256, false, false, false})
#define SEEDED(number)                                                                             \
    ((StageOptions){.seed = (uint64_t)(number), .count = COUNT_UNSET, .is_interactive = true})

extern const StageHost host_without_files;

/* Returns the test's one stage, afresh. */
Stage *test_stage(const char *scene, StageOptions options, Display display);
Stage *test_stage_of_file(const char *path);
void play_for(Stage *stage, float seconds);
void type_keys(Stage *stage, const char *keys);
void drag_mouse(Stage *stage, int32_t column, int32_t row, int32_t to_column, int32_t to_row);

/* Clicks where this text is first shown. */
void click_on(Stage *stage, const char *text);
/* Where it is, in a screen's text. */
void find_on_screen(const char *screen, const char *text, int32_t *column, int32_t *row);
/* What a save would write; the caller frees it. */
char *saved_text(const World *world);
void assert_saved_as(const World *world, const char *expected);

/* These are good until the next call of either. */
const Canvas *picture_of(const Stage *stage);
const char *text_of(const Stage *stage);

#endif
