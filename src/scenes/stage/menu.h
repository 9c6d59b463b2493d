/* The menu lists the scenes, and the files that the application gives it, in groups and with a live
 * preview. */
#ifndef KINETTY_SCENES_STAGE_MENU_H
#define KINETTY_SCENES_STAGE_MENU_H

#include "draw/button_bar.h"
#include "scenes/catalog.h"
#include "scenes/stage/loaded_file.h"
#include "settings/stage_options.h"

#include <limits.h>

typedef enum MenuFileKind { MENU_EXAMPLE, MENU_DRAFT, MENU_RECENT } MenuFileKind;

typedef struct MenuFile {
    char path[PATH_MAX];
    Message name, summary;
    MenuFileKind kind;
    MenuGroup group;
} MenuFile;

typedef ARRAY(MenuFile) MenuFiles;

/* A scene or a file. */
typedef struct MenuEntry {
    const Scene *scene;
    const MenuFile *file;
    const char *name, *summary;
    MenuGroup group;
    Progress progress; /* of a game */
} MenuEntry;

typedef struct Menu {
    MenuFiles files;
    ARRAY(MenuEntry) entries;
    ARRAY(int32_t) listed; /* the entries of the open group or, with a filter, those that match */
    MenuGroup group;
    Message filter;
    int32_t choice; /* among those that are listed */
    int32_t first;  /* of those that are in sight */

    Stage *preview; /* a second stage, which has no menu of its own */
    LoadedFile previewed;
    const MenuEntry *previewed_entry; /* or NULL */
    float steps_due;                  /* that the preview is behind real time */
    Message preview_error;            /* why there is no preview */
} Menu;

/* In menu.c. */
void menu_open(Stage *stage);
void menu_free(Menu *menu);
/* Tells whether an input is for menu_input. Letters are, since they filter the list. */
bool menu_captures(const Menu *menu, const Input *input);
void menu_input(Stage *stage, const Input *input);

/* Where the parts of the menu are on the screen. */
typedef struct MenuLayout {
    Area panel, list, summary, preview;
} MenuLayout;

/* In menu_view.c. A tab's `choice` is its group. */
MenuLayout menu_layout(const Stage *stage);
void menu_lay_out_tabs(const Stage *stage, ButtonBar *bar);
void menu_draw(const Stage *stage, Canvas *canvas);

/* In menu_preview.c. */
void menu_pass_time(Stage *stage, float seconds);
void menu_stop_preview(Menu *menu);

/* Returns NULL if nothing is listed. */
static inline const MenuEntry *menu_chosen(const Menu *menu)
{
    return menu->listed.count > 0 ? &menu->entries.items[menu->listed.items[menu->choice]] : NULL;
}

#endif
