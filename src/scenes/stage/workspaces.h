/* The builds that are open. Each has an editor, and is found again as it was left. */
#ifndef KINETTY_SCENES_STAGE_WORKSPACES_H
#define KINETTY_SCENES_STAGE_WORKSPACES_H

#include "editor/editor.h"
#include "scenes/scene.h"

typedef struct Workspace {
    const Scene *scene;
    Editor editor;
    Message title;
    uint64_t id;
    uint64_t lineage; /* shared with the builds that it replaced, to which undo leads back */
    bool is_retired;  /* another has its place in the scene */

    /* The stage's own, kept here while another scene runs. */
    World world;
    uint64_t opening;
    bool paused, follows_screen;
} Workspace;

/* In the order in which they replaced each other. Ready when zeroed. */
typedef ARRAY(Workspace *) Workspaces;

/* The one that the scene opens, or NULL. */
Workspace *workspaces_current(const Workspaces *all, const Scene *scene);
/* The one before (-1) or after it (1) in its lineage, or NULL. */
Workspace *workspaces_neighbour(const Workspaces *all, const Workspace *workspace,
                                int32_t direction);
/* One that has unsaved work on this very text of a file, or NULL. */
Workspace *workspaces_unsaved_of(const Workspaces *all, const Scene *scene, FileStamp file);

/* Adds an empty one, which retires the scene's current one and continues its lineage. Those that
 * were retired before are closed, unless they have unsaved work. */
Workspace *workspaces_add(Workspaces *all, const Scene *scene, uint64_t id);
/* Leaves the scene with none, or with this one. */
void workspaces_choose(Workspaces *all, const Scene *scene, Workspace *chosen);
void workspaces_free(Workspaces *all);

#endif
