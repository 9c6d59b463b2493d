/* The table of scenes. */
#ifndef KINETTY_SCENES_CATALOG_H
#define KINETTY_SCENES_CATALOG_H

#include "scenes/scene.h"

/* The first is the default. */
extern const Scene *const catalog[];
extern const int32_t catalog_count;

extern const Scene workshop_scene;
/* Runs the stage's template, which is the world of a scene file. It is not in the table. */
extern const Scene file_scene, level_scene;

/* The one that runs this world of a scene file. */
const Scene *scene_for_file(const World *world);

/* NULL if there is none. */
const Scene *catalog_find(const char *name);
/* -1 for a scene that is not in the table. */
int32_t catalog_index(const Scene *scene);

#endif
