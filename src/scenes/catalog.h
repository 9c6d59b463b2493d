/* The table of scenes. */
#ifndef KINETTY_SCENES_CATALOG_H
#define KINETTY_SCENES_CATALOG_H

#include "scenes/scene.h"

/* The first one is the default scene. */
extern const Scene *const catalog[];
extern const int32_t catalog_count;

extern const Scene workshop_scene;
/* These run the scene file that the stage has loaded: with the editor, as a game if it has a
 * goal, or as a puzzle if that has parts. They are not in the table. */
extern const Scene file_scene, level_scene, puzzle_scene;

/* Returns whichever of those should run this world. */
const Scene *scene_for_file(const World *world);

/* The groups of the menu. */
typedef enum MenuGroup {
    MENU_WATCH,
    MENU_PLAY,
    MENU_BUILD,
    MENU_LEARN,
    MENU_MINE,
    MENU_GROUPS
} MenuGroup;
extern const char *const menu_group_names[];

MenuGroup catalog_group(const Scene *scene);

/* Returns NULL if no scene has this name. */
const Scene *catalog_find(const char *name);
/* Returns -1 for a scene that is not in the table. */
int32_t catalog_index(const Scene *scene);

#endif
