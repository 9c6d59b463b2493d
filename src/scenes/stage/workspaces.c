#include "scenes/stage/workspaces.h"

Workspace *workspaces_current(const Workspaces *all, const Scene *scene)
{
    for (int32_t i = 0; i < all->count; i++) {
        if (all->items[i]->scene == scene && !all->items[i]->is_replaced) {
            return all->items[i];
        }
    }
    return NULL;
}

Workspace *workspaces_neighbour(const Workspaces *all, const Workspace *workspace,
                                int32_t direction)
{
    int32_t i = 0;
    while (all->items[i] != workspace) {
        i++;
    }
    for (i += direction; i >= 0 && i < all->count; i += direction) {
        if (all->items[i]->lineage == workspace->lineage) {
            return all->items[i];
        }
    }
    return NULL;
}

Workspace *workspaces_unsaved_of(const Workspaces *all, const Scene *scene, FileStamp file)
{
    for (int32_t i = all->count - 1; i >= 0; i--) {
        const Document *document = &all->items[i]->editor.document;
        if (all->items[i]->scene == scene && document_is_unsaved(document) &&
            stamp_is_same(document->file.stamp, file)) {
            return all->items[i];
        }
    }
    return NULL;
}

static void close_workspace(Workspace *workspace)
{
    editor_free(&workspace->editor);
    world_free(&workspace->world);
    free(workspace);
}

static void append(Workspaces *all, Workspace *workspace)
{
    *ARRAY_ADD(*all) = workspace; /* NOLINT(bugprone-sizeof-expression): an array of pointers */
}

Workspace *workspaces_add(Workspaces *all, const Scene *scene, uint64_t id)
{
    Workspace *replaced = workspaces_current(all, scene);
    int32_t kept = 0;
    for (int32_t i = 0; i < all->count; i++) {
        Workspace *other = all->items[i];
        if (other->scene == scene && other->is_replaced &&
            !document_is_unsaved(&other->editor.document)) {
            close_workspace(other);
        } else if (other != replaced) {
            all->items[kept++] = other;
        }
    }
    all->count = kept;
    if (replaced != NULL) {
        replaced->is_replaced = true;
        append(all, replaced);
    }
    Workspace *added = memory_zeroed(1, sizeof *added);
    added->scene = scene;
    added->id = id;
    added->lineage = replaced != NULL ? replaced->lineage : id;
    append(all, added);
    return added;
}

void workspaces_choose(Workspaces *all, const Scene *scene, Workspace *chosen)
{
    for (int32_t i = 0; i < all->count; i++) {
        if (all->items[i]->scene == scene) {
            all->items[i]->is_replaced = all->items[i] != chosen;
        }
    }
}

void workspaces_free(Workspaces *all)
{
    for (int32_t i = 0; i < all->count; i++) {
        close_workspace(all->items[i]);
    }
    ARRAY_FREE(*all);
}
