/* The stage as a whole, with its menu. */
#include "scenes/stage/stage.h"

void stage_init(Stage *stage, const StageOptions *options, Display display)
{
    stage_init_without_menu(stage, options, display, stage_editor_host);
}

void stage_free(Stage *stage)
{
    menu_free(&stage->menu);
    stage_free_without_menu(stage);
}

void stage_pass_time(Stage *stage, float seconds)
{
    stage_pass_clock(stage, seconds);
    menu_pass_time(stage, seconds);
}
