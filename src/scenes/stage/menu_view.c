/* How the menu looks: the groups above, their entries on the left, and the chosen one beside. */
#include "scenes/stage/stage.h"

enum { MOST_COLUMNS = 120, MOST_ROWS = 36 };  /* of the panel */
enum { MARGIN_COLUMNS = 4, MARGIN_ROWS = 3 }; /* for its border and the status line */
enum { LIST_COLUMNS = 24, NAME_COLUMNS = 10, TAB_ROWS = 2, SUMMARY_ROWS = 3 };

/* The list's last row is for the way to its rest. */
MenuLayout menu_layout(const Stage *stage)
{
    const int32_t columns = clamp_int(stage->display.columns - MARGIN_COLUMNS, 1, MOST_COLUMNS);
    const int32_t rows = clamp_int(stage->display.rows - MARGIN_ROWS, 1, MOST_ROWS);
    const Area panel = {max_int((stage->display.columns - columns) / 2, 0),
                        max_int((stage->display.rows - rows - 1) / 2, 1), columns, rows};
    const Area beside = {panel.column + LIST_COLUMNS, panel.row + TAB_ROWS, columns - LIST_COLUMNS,
                         rows - TAB_ROWS};
    return (MenuLayout){
        panel,
        {panel.column, beside.row, LIST_COLUMNS, max_int(beside.rows - 1, 1)},
        {beside.column, beside.row, beside.columns, SUMMARY_ROWS},
        {beside.column, beside.row + SUMMARY_ROWS, beside.columns, beside.rows - SUMMARY_ROWS}};
}

void menu_lay_out_tabs(const Stage *stage, ButtonBar *bar)
{
    const Menu *menu = &stage->menu;
    const Area panel = menu_layout(stage).panel;
    *bar = (ButtonBar){.columns = INT32_MAX, .column = panel.column, .row = panel.row};
    for (int32_t group = 0; group < MENU_GROUPS; group++) {
        Message label;
        message_set(&label, " %s ", menu_group_names[group]);
        bar_add(bar, label.text, RGB_TEXT, group)->is_chosen =
            group == (int32_t)menu->group && menu->filter.text[0] == '\0';
    }
}

/* A stored record may stop at the last level even though that is won, which its stars then tell. */
static void write_progress(const MenuEntry *entry, Pen *pen)
{
    const Progress *progress = &entry->progress;
    const int32_t levels = entry->scene->level_count;
    int32_t stars = 0;
    for (int32_t level = 0; level < levels; level++) {
        stars += progress->stars[level];
    }
    const int32_t won = progress->stars[levels - 1] > 0 && progress->reached == levels - 1
                            ? levels
                            : min_int(progress->reached, levels);
    pen_print(pen, won > 0 ? RGB_GOOD : RGB_FAINT, "%2d/%-2d", won, levels);
    if (stars > 0) {
        pen_print(pen, RGB_GOLD, " ★%d", stars);
    }
}

static void draw_entry(const MenuEntry *entry, bool is_chosen, Pen pen)
{
    static const Rgb colors[] = {
        [MENU_EXAMPLE] = RGB_GOOD, [MENU_DRAFT] = RGB_BAD, [MENU_RECENT] = RGB_GOLD};
    const int32_t column = pen.column;
    pen_print(&pen,
              is_chosen ? RGB_ACCENT : (entry->file == NULL ? RGB_INFO : colors[entry->file->kind]),
              "%s %s", is_chosen ? "→" : " ", text_fitted(entry->name, LIST_COLUMNS - 3).text);
    if (entry->scene != NULL && entry->scene->level_count > 0) {
        pen.column = column + 2 + NAME_COLUMNS;
        write_progress(entry, &pen);
    }
}

static void draw_chosen(const Menu *menu, const MenuLayout *layout, Canvas *canvas)
{
    const MenuEntry *entry = menu_chosen(menu);
    Message summary;
    message_set(&summary, "%s", entry->summary);
    if (entry->progress.best > 0) {
        message_add(&summary, ". Your best score is %d.", entry->progress.best);
    }
    lettering_paragraph(canvas, layout->summary, RGB_TEXT, summary.text);
    if (menu->previewed_entry != entry) {
        return;
    }
    if (menu->preview == NULL) {
        lettering_paragraph(canvas, layout->preview, RGB_BAD, menu->preview_error.text);
        return;
    }
    Canvas small = {0};
    canvas_begin(&small, menu->preview->display);
    stage_draw_scene(menu->preview, &small, 1);
    canvas_inset(canvas, &small, layout->preview.column, layout->preview.row);
    canvas_free(&small);
}

void menu_draw(const Stage *stage, Canvas *canvas)
{
    const Menu *menu = &stage->menu;
    const MenuLayout layout = menu_layout(stage);
    const Area list = layout.list;
    const bool is_filtered = menu->filter.text[0] != '\0';
    ButtonBar tabs;
    lettering_panel(canvas, layout.panel, "←→ group, ↓↑ choose, Enter opens, Esc closes");
    menu_lay_out_tabs(stage, &tabs);
    bar_draw(&tabs, canvas, -1);
    pen_print(&(Pen){canvas, tabs.column + 2, tabs.row}, is_filtered ? RGB_ACCENT : RGB_FAINT,
              is_filtered ? "find: %s█" : "%s", is_filtered ? menu->filter.text : "type to find");
    for (int32_t i = menu->first; i < min_int(menu->first + list.rows, menu->listed.count); i++) {
        draw_entry(&menu->entries.items[menu->listed.items[i]], i == menu->choice,
                   (Pen){canvas, list.column, list.row + i - menu->first});
    }
    if (menu->listed.count > list.rows) {
        pen_write(&(Pen){canvas, list.column + 2, list.row + list.rows}, RGB_GOLD, "more...");
    }
    if (menu->listed.count == 0) {
        pen_write(&(Pen){canvas, list.column + 2, list.row}, RGB_FAINT,
                  is_filtered ? "Nothing has that in its name or its summary."
                              : "What you save or open will be listed here.");
    } else if (layout.preview.columns > 0 && layout.preview.rows > 0) {
        draw_chosen(menu, &layout, canvas);
    }
}
