/* The menu: the scenes, and the files that the program round the stage lists, with a live preview.
 */
#ifndef KINETTY_SCENES_STAGE_MENU_H
#define KINETTY_SCENES_STAGE_MENU_H

#include "scenes/scene.h"
#include "scenes/stage/template.h"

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
    Stage *preview; /* a stage within the stage, which has no menu of its own */
    Template previewed;
    int32_t previewed_choice;
    float steps_due;
    Message trouble; /* why there is no preview */
} Menu;

void menu_open(Stage *stage);
void menu_free(Menu *menu);
/* Returns whether the key is the menu's. */
bool menu_key(Stage *stage, int32_t key);
void menu_click(Stage *stage, int32_t column, int32_t row);
void menu_pass_time(Stage *stage, float seconds);
void menu_draw(const Stage *stage, Canvas *canvas);

#endif
