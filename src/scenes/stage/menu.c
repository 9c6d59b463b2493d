#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

enum { MOST_COLUMNS = 120, MOST_ROWS = 36 };  /* of the panel */
enum { MARGIN_COLUMNS = 4, MARGIN_ROWS = 3 }; /* for its border and the status line */
enum { LIST_COLUMNS = 20, SUMMARY_ROWS = 2, FEWEST_PREVIEW_ROWS = 4 };
enum { WRAPPING_LOSS = 6 };      /* columns that a row of the summary may leave empty */
enum { PAGE = 10 };              /* entries that Left and Right skip */
enum { MOST_PREVIEW_STEPS = 4 }; /* in one frame */

static int32_t entry_count(const Stage *stage)
{
    return catalog_count + stage->menu.files.count;
}

static const MenuFile *file_of(const Stage *stage, int32_t entry)
{
    return entry >= catalog_count ? &stage->menu.files.items[entry - catalog_count] : NULL;
}

static Area panel_of(const Stage *stage)
{
    const int32_t columns = clamp_int(stage->display.columns - MARGIN_COLUMNS, 1, MOST_COLUMNS);
    const int32_t rows = clamp_int(stage->display.rows - MARGIN_ROWS, 1, MOST_ROWS);
    return (Area){max_int((stage->display.columns - columns) / 2, 0),
                  max_int((stage->display.rows - rows - 1) / 2, 1), columns, rows};
}

static Area preview_area(const Stage *stage)
{
    const Area panel = panel_of(stage);
    return (Area){panel.column + LIST_COLUMNS, panel.row + SUMMARY_ROWS,
                  panel.columns - LIST_COLUMNS, panel.rows - SUMMARY_ROWS};
}

/* The list scrolls, to keep the choice in sight. */
static int32_t first_listed(const Stage *stage)
{
    const int32_t rows = panel_of(stage).rows;
    return clamp_int(stage->menu.choice - rows / 2, 0, max_int(entry_count(stage) - rows, 0));
}

void menu_open(Stage *stage)
{
    stage->overlay = OVERLAY_MENU;
    stage->menu.choice = max_int(catalog_index(stage->scene), 0);
    stage->menu.previewed_choice = -1;
    stage->menu.files.count = 0;
    stage->host->list_files(&stage->menu.files);
}

static void stop_preview(Menu *menu)
{
    if (menu->preview != NULL) {
        stage_free_without_menu(menu->preview);
    }
    free(menu->preview);
    menu->preview = NULL;
    world_free(&menu->previewed.world);
}

void menu_free(Menu *menu)
{
    stop_preview(menu);
    ARRAY_FREE(menu->files);
}

static void open_entry(Stage *stage, int32_t entry)
{
    stage->overlay = OVERLAY_NONE;
    if (entry < catalog_count) {
        stage_open(stage, catalog[entry]);
    } else {
        stage->host->open_file(stage->host->context, file_of(stage, entry));
    }
}

bool menu_key(Stage *stage, int32_t key)
{
    if (input_is_arrow(key)) {
        const int32_t step = key == INPUT_UP || key == INPUT_DOWN ? 1 : PAGE;
        stage->menu.choice =
            wrap_int(stage->menu.choice + (key == INPUT_UP || key == INPUT_LEFT ? -step : step),
                     entry_count(stage));
    } else if (key == INPUT_ENTER || key == ' ') {
        open_entry(stage, stage->menu.choice);
    } else {
        return false;
    }
    return true;
}

void menu_click(Stage *stage, int32_t column, int32_t row)
{
    const Area panel = panel_of(stage);
    const int32_t entry = column < panel.column + LIST_COLUMNS
                              ? first_listed(stage) + row - panel.row
                              : stage->menu.choice;
    stage->overlay = OVERLAY_NONE;
    if (area_has(panel, column, row) && entry < entry_count(stage)) {
        open_entry(stage, entry);
    }
}

static void start_preview(Stage *stage, Display display)
{
    Menu *menu = &stage->menu;
    const MenuFile *file = file_of(stage, menu->choice);
    stop_preview(menu);
    menu->previewed_choice = menu->choice;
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
    stage_open(menu->preview,
               file != NULL ? stage_file_scene(menu->preview) : catalog[menu->choice]);
}

void menu_pass_time(Stage *stage, float seconds)
{
    Menu *menu = &stage->menu;
    const Area area = preview_area(stage);
    if (stage->overlay != OVERLAY_MENU || area.columns < LIST_COLUMNS ||
        area.rows < FEWEST_PREVIEW_ROWS) {
        stop_preview(menu);
        menu->previewed_choice = -1;
        return;
    }
    if (menu->previewed_choice != menu->choice) {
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

static void draw_preview(const Stage *stage, Canvas *canvas, Area area)
{
    const Stage *preview = stage->menu.preview;
    if (preview == NULL) {
        lettering_paragraph(canvas, area, RGB_BAD,
                            stage->menu.previewed_choice >= 0 ? stage->menu.preview_error.text
                                                              : "");
        return;
    }
    Canvas small = {0};
    canvas_begin(&small, preview->display);
    stage_draw_scene(preview, &small, 1);
    canvas_finish(&small);
    for (int32_t row = 0; row < min_int(small.display.rows, canvas->display.rows - area.row);
         row++) {
        memcpy(canvas_row(canvas, area.row + row) + area.column, canvas_row(&small, row),
               sizeof(Cell) * (size_t)clamp_int(canvas->display.columns - area.column, 0,
                                                small.display.columns));
    }
    canvas_free(&small);
}

void menu_draw(const Stage *stage, Canvas *canvas)
{
    static const Rgb colors[] = {
        [MENU_EXAMPLE] = RGB_GOOD, [MENU_DRAFT] = RGB_BAD, [MENU_RECENT] = RGB_GOLD};
    const Area panel = panel_of(stage);
    const int32_t first = first_listed(stage);
    lettering_panel(canvas, panel, "↓↑ choose, Enter opens");
    for (int32_t entry = first; entry < min_int(first + panel.rows, entry_count(stage)); entry++) {
        const MenuFile *file = file_of(stage, entry);
        const bool is_chosen = entry == stage->menu.choice;
        Pen pen = {canvas, panel.column, panel.row + entry - first};
        pen_print(&pen, is_chosen ? RGB_ACCENT : (file == NULL ? RGB_INFO : colors[file->kind]),
                  "%s %.17s", is_chosen ? "→" : " ",
                  file != NULL ? file->name.text : catalog[entry]->name);
    }
    const Area area = preview_area(stage);
    const MenuFile *file = file_of(stage, stage->menu.choice);
    if (area.columns >= LIST_COLUMNS && area.rows > 0) {
        Message summary;
        message_set(&summary, "%.*s", SUMMARY_ROWS * (area.columns - WRAPPING_LOSS),
                    file != NULL ? file->summary.text : catalog[stage->menu.choice]->summary);
        lettering_paragraph(canvas, (Area){area.column, panel.row, area.columns, SUMMARY_ROWS},
                            RGB_TEXT, summary.text);
        draw_preview(stage, canvas, area);
    }
}
