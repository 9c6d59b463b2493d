/* What the menu lists, and its keys and mouse. */
#include "scenes/stage/stage.h"

enum { LONGEST_FILTER = 40 }; /* bytes */

/* From the best down. */
typedef enum Match { NAME_BEGINS_SO, NAME_HAS_IT, SUMMARY_HAS_IT, NO_MATCH } Match;

/* In a summary, it must be the beginning of a word. */
static Match match_of(const MenuEntry *entry, const char *filter)
{
    for (const char *rest = entry->name; *rest != '\0'; text_next(&rest)) {
        if (text_begins_with(rest, filter)) {
            return rest == entry->name ? NAME_BEGINS_SO : NAME_HAS_IT;
        }
    }
    for (const char *rest = entry->summary; *rest != '\0'; rest += strspn(rest, " ")) {
        if (text_begins_with(rest, filter)) {
            return SUMMARY_HAS_IT;
        }
        rest += strcspn(rest, " ");
    }
    return NO_MATCH;
}

/* The list scrolls no more than it must, so that it stays still under the mouse. */
static void choose(Stage *stage, int32_t choice)
{
    Menu *menu = &stage->menu;
    const int32_t rows = menu_layout(stage).list.rows;
    menu->choice = clamp_int(choice, 0, max_int(menu->listed.count - 1, 0));
    menu->first = clamp_int(menu->first, max_int(menu->choice - rows + 1, 0), menu->choice);
}

/* In a group, the scene that has its name, or that it is for, comes first. */
static Match rank_of(const Menu *menu, const MenuEntry *entry)
{
    if (menu->filter.text[0] != '\0') {
        return match_of(entry, menu->filter.text);
    }
    if (entry->group != menu->group) {
        return NO_MATCH;
    }
    const bool leads =
        entry->scene == &workshop_scene || strcmp(entry->name, menu_group_names[menu->group]) == 0;
    return leads ? NAME_BEGINS_SO : NAME_HAS_IT;
}

static void list_entries(Menu *menu)
{
    menu->listed.count = menu->choice = menu->first = 0;
    for (Match rank = NAME_BEGINS_SO; rank < NO_MATCH; rank++) {
        for (int32_t i = 0; i < menu->entries.count; i++) {
            if (rank_of(menu, &menu->entries.items[i]) == rank) {
                *ARRAY_ADD(menu->listed) = i;
            }
        }
    }
}

static void open_group(Menu *menu, int32_t group)
{
    menu->group = (MenuGroup)wrap_int(group, MENU_GROUPS);
    menu->filter.text[0] = '\0';
    list_entries(menu);
}

static void gather_entries(Stage *stage)
{
    Menu *menu = &stage->menu;
    menu->files.count = menu->entries.count = 0;
    stage->host->list_files(&menu->files);
    for (int32_t i = 0; i < catalog_count; i++) {
        const Scene *scene = catalog[i];
        MenuEntry *entry = ARRAY_ADD(menu->entries);
        *entry = (MenuEntry){scene, .name = scene->name, .summary = scene->summary,
                             .group = catalog_group(scene)};
        if (scene->level_count > 0) {
            entry->progress = scene == stage->scene ? stage->game.progress
                                                    : stage->host->load_progress(scene->name);
        }
    }
    for (const MenuFile *file = menu->files.items; file < menu->files.items + menu->files.count;
         file++) {
        *ARRAY_ADD(menu->entries) = (MenuEntry){.file = file,
                                                .name = file->name.text,
                                                .summary = file->summary.text,
                                                .group = file->group};
    }
}

void menu_open(Stage *stage)
{
    Menu *menu = &stage->menu;
    stage->overlay = OVERLAY_MENU;
    menu_stop_preview(menu);
    gather_entries(stage);
    open_group(menu, (int32_t)(catalog_index(stage->scene) >= 0 ? catalog_group(stage->scene)
                                                                : MENU_WATCH));
    for (int32_t i = 0; i < menu->listed.count; i++) {
        if (menu->entries.items[menu->listed.items[i]].scene == stage->scene) {
            choose(stage, i);
        }
    }
}

void menu_free(Menu *menu)
{
    menu_stop_preview(menu);
    ARRAY_FREE(menu->files);
    ARRAY_FREE(menu->entries);
    ARRAY_FREE(menu->listed);
}

static void open_chosen(Stage *stage)
{
    const MenuEntry *entry = menu_chosen(&stage->menu);
    if (entry == NULL) {
        return;
    }
    stage->overlay = OVERLAY_NONE;
    if (entry->scene != NULL) {
        stage_open(stage, entry->scene);
    } else {
        stage->host->open_file(stage->host->context, entry->file);
    }
}

/* No scene or example begins with q, so that still quits. */
bool menu_captures(const Menu *menu, const Input *input)
{
    if (!input_is_key_press(input)) {
        return input->kind == INPUT_WHEEL || input->kind == INPUT_MOUSE_DOWN;
    }
    const bool is_typing = menu->filter.text[0] != '\0';
    if (input->key == INPUT_ESCAPE || input->key == '?' || input_lower_key(input->key) == 'q') {
        return is_typing;
    }
    return input->character != 0 || strchr(KEYS_ARROWS KEYS_BACKSPACE "\n", input->key) != NULL;
}

/* Past the end of a group comes the next that has any entries. */
static void step_choice(Stage *stage, int32_t direction)
{
    Menu *menu = &stage->menu;
    const int32_t next = menu->choice + direction;
    if (menu->filter.text[0] != '\0' || (next >= 0 && next < menu->listed.count)) {
        choose(stage, wrap_int(next, max_int(menu->listed.count, 1)));
        return;
    }
    do {
        open_group(menu, (int32_t)menu->group + direction);
    } while (menu->listed.count == 0);
    choose(stage, direction > 0 ? 0 : menu->listed.count - 1);
}

static void edit_filter(Menu *menu, const Input *input)
{
    char bytes[TEXT_CHARACTER_SIZE];
    if (input->key == INPUT_ESCAPE) {
        menu->filter.text[0] = '\0';
    } else if (input->key == INPUT_BACKSPACE) {
        menu->filter = text_fitted(menu->filter.text, text_width(menu->filter.text) - 1);
    } else if (strlen(menu->filter.text) < LONGEST_FILTER) {
        text_encode(input->character, bytes);
        message_add(&menu->filter, "%s", bytes);
    }
    list_entries(menu);
}

static void take_key(Stage *stage, const Input *input)
{
    Menu *menu = &stage->menu;
    const int32_t key = input->key;
    if (key == INPUT_UP || key == INPUT_DOWN) {
        step_choice(stage, key == INPUT_UP ? -1 : 1);
    } else if (key == INPUT_LEFT || key == INPUT_RIGHT) {
        open_group(menu, (int32_t)menu->group + (key == INPUT_LEFT ? -1 : 1));
    } else if (key == INPUT_ENTER || (key == ' ' && menu->filter.text[0] == '\0')) {
        open_chosen(stage);
    } else if (input->kind != INPUT_REPEAT || input_lower_key(key) != 'm') { /* which opened it */
        edit_filter(menu, input);
    }
}

static void take_mouse(Stage *stage, const Input *input)
{
    Menu *menu = &stage->menu;
    const MenuLayout layout = menu_layout(stage);
    const int32_t pointed = menu->first + input->row - layout.list.row;
    const bool is_on_entry =
        area_has(layout.list, input->column, input->row) && pointed < menu->listed.count;
    if (is_on_entry) {
        choose(stage, pointed);
    }
    if (input->kind != INPUT_MOUSE_DOWN) {
        return;
    }
    ButtonBar tabs;
    menu_lay_out_tabs(stage, &tabs);
    const int32_t tab = bar_button_at(&tabs, input->column, input->row);
    if (tab >= 0) {
        open_group(menu, tabs.buttons[tab].choice);
    } else if (is_on_entry || area_has(layout.preview, input->column, input->row)) {
        open_chosen(stage);
    } else if (!area_has(layout.panel, input->column, input->row)) {
        stage->overlay = OVERLAY_NONE;
    } else if (input->row == layout.list.row + layout.list.rows &&
               input->column < layout.preview.column) {
        const bool has_more = menu->first + layout.list.rows < menu->listed.count;
        menu->first = has_more ? menu->first + layout.list.rows : 0;
        choose(stage, menu->first);
    }
}

void menu_input(Stage *stage, const Input *input)
{
    (input->kind == INPUT_MOUSE_DOWN || input->kind == INPUT_MOUSE_MOVE ? take_mouse
                                                                        : take_key)(stage, input);
}
