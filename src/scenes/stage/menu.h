/* The menu lists the scenes, and the files that the application gives it, with a live preview. */
#ifndef KINETTY_SCENES_STAGE_MENU_H
#define KINETTY_SCENES_STAGE_MENU_H

#include "scenes/scene.h"
#include "scenes/stage/loaded_file.h"

#include <limits.h>

typedef enum MenuFileKind { MENU_EXAMPLE, MENU_DRAFT, MENU_RECENT } MenuFileKind;

typedef struct MenuFile {
    char path[PATH_MAX];
    Message name, summary;
    MenuFileKind kind;
} MenuFile;

typedef ARRAY(MenuFile) MenuFiles;

typedef struct Menu {
    MenuFiles files;
    int32_t choice;
    Stage *preview; /* a second stage, which has no menu of its own */
    LoadedFile previewed;
    int32_t previewed_choice; /* -1 for none */
    float steps_due;          /* that the preview is behind real time */
    Message preview_error;    /* why there is no preview */
} Menu;

void menu_open(Stage *stage);
void menu_free(Menu *menu);
/* Returns whether the menu has used the key. */
bool menu_key(Stage *stage, int32_t key);
void menu_click(Stage *stage, int32_t column, int32_t row);
void menu_pass_time(Stage *stage, float seconds);
void menu_draw(const Stage *stage, Canvas *canvas);

#endif
