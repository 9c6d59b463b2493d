/* A workspace is an open build (editor/document.h) with its editor. It is kept while other scenes
 * run, and resumes as it was left. */
#ifndef KINETTY_SCENES_STAGE_WORKSPACES_H
#define KINETTY_SCENES_STAGE_WORKSPACES_H

#include "editor/editor.h"
#include "scenes/scene.h"

typedef struct Workspace {
    const Scene *scene;
    Editor editor;
    Message title;
    uint64_t id;
    uint64_t lineage; /* the id of the first in a series of builds that replaced each other */
    bool is_replaced; /* its scene now opens another one; undo can still lead back here */

    /* These belong to the stage, which parks them here while another scene runs. */
    World world;
    uint64_t world_number;
    bool paused, follows_screen;
} Workspace;

/* They are in the order in which they replaced each other. A zeroed one is empty. */
typedef ARRAY(Workspace *) Workspaces;

/* Returns the one that the scene opens, or NULL. */
Workspace *workspaces_current(const Workspaces *all, const Scene *scene);
/* Returns the one before (-1) or after it (1) that has the same lineage, or NULL. */
Workspace *workspaces_neighbour(const Workspaces *all, const Workspace *workspace,
                                int32_t direction);
/* Returns one with unsaved changes to this version of a file, or NULL. */
Workspace *workspaces_unsaved_of(const Workspaces *all, const Scene *scene, FileStamp file);

/* Adds an empty one, which replaces the scene's current one and has its lineage. Those that were
 * replaced earlier are closed, unless they have unsaved work. */
Workspace *workspaces_add(Workspaces *all, const Scene *scene, uint64_t id);
/* Makes `chosen` the scene's current one. With NULL, the scene has none. */
void workspaces_choose(Workspaces *all, const Scene *scene, Workspace *chosen);
void workspaces_free(Workspaces *all);

#endif
