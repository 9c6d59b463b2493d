/* Runs the chosen scene or file on a second stage, which plays itself. */
#include "scenes/stage/stage.h"

enum { FEWEST_PREVIEW_COLUMNS = 20, FEWEST_PREVIEW_ROWS = 4 };
enum { MOST_PREVIEW_STEPS = 4 }; /* in one frame */

void menu_stop_preview(Menu *menu)
{
    if (menu->preview != NULL) {
        stage_free_without_menu(menu->preview);
    }
    free(menu->preview);
    menu->preview = NULL;
    menu->previewed_entry = NULL;
    world_free(&menu->previewed.world);
}

static void start_preview(Stage *stage, Display display)
{
    Menu *menu = &stage->menu;
    const MenuEntry *entry = menu_chosen(menu);
    const MenuFile *file = entry->file;
    menu_stop_preview(menu);
    menu->previewed_entry = entry;
    if (file != NULL &&
        !stage->host->load_preview(file->path, &menu->previewed.world, &menu->preview_error)) {
        return;
    }
    const StageOptions options = {.seed = stage->options.seed,
                                  .count = COUNT_UNSET,
                                  .threads = 1,
                                  .autoplay = true,
                                  .screensaver = true,
                                  .hides_status = true};
    menu->preview = memory_zeroed(1, sizeof(Stage));
    stage_init_without_menu(menu->preview, &options, display, stage->editor_host);
    menu->preview->loaded_file = &menu->previewed;
    stage_open(menu->preview, file != NULL ? stage_file_scene(menu->preview) : entry->scene);
}

void menu_pass_time(Stage *stage, float seconds)
{
    Menu *menu = &stage->menu;
    const Area area = menu_layout(stage).preview;
    if (stage->overlay != OVERLAY_MENU || menu_chosen(menu) == NULL ||
        area.columns < FEWEST_PREVIEW_COLUMNS || area.rows < FEWEST_PREVIEW_ROWS) {
        menu_stop_preview(menu);
        return;
    }
    if (menu->previewed_entry != menu_chosen(menu)) {
        start_preview(stage, display_resized(stage->display, area.columns, area.rows));
    }
    if (menu->preview == NULL) {
        return;
    }
    const WorldDef *def = &menu->preview->world.def;
    menu->steps_due =
        min_float(menu->steps_due + seconds * def->playback * (float)def->rate, MOST_PREVIEW_STEPS);
    while (menu->steps_due >= 1) {
        menu->steps_due--;
        stage_step(menu->preview);
        stage_pass_clock(menu->preview, world_dt(&menu->preview->world));
    }
}
