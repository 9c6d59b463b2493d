#include "app/library.h"

#include "base/path.h"
#include "files/drafts.h"
#include "files/examples.h"
#include "files/known_builds.h"
#include "files/progress.h"
#include "files/scene_file.h"
#include "files/scores.h"
#include "files/state.h"

#include <sys/stat.h>
#include <time.h>

enum { LARGEST_PREVIEWED_FILE = 1 << 20, LARGEST_PREVIEWED_WORLD = 3 << 20 }; /* bytes */

bool library_load_preview(const char *path, World *world, Message *error)
{
    struct stat status;
    if (stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || status.st_size > LARGEST_PREVIEWED_FILE)) {
        return message_set(error, "too large for a preview");
    }
    return scene_file_load(path, &(Overrides){0}, 1, world, error) &&
           (world_bytes(world) < LARGEST_PREVIEWED_WORLD ||
            message_set(error, "too large for a preview"));
}

static Message summary_in(const char *head)
{
    return scene_summary((SceneText){head, strlen(head)});
}

Message library_summary(const char *path)
{
    return summary_in(scene_file_head(path).text);
}

/* An example may name its group in a comment. */
static MenuGroup group_of_example(const char *head)
{
    static const char mark[] = "\n# menu: ";
    const char *found = strstr(head, mark);
    const char *name = found != NULL ? found + strlen(mark) : "";
    return (MenuGroup)max_int(
        text_index(menu_group_names, message_trimmed(name, name + strcspn(name, "\r\n")).text),
        MENU_WATCH);
}

static void add_example(void *context, const char *name)
{
    MenuFiles *files = context;
    MenuFile entry = {.kind = MENU_EXAMPLE};
    if (examples_find(name, entry.path)) {
        const Message head = scene_file_head(entry.path);
        message_set(&entry.name, "%s", name);
        entry.summary = summary_in(head.text);
        entry.group = group_of_example(head.text);
        *ARRAY_ADD(*files) = entry;
    }
}

static void add_recent(void *context, const char *path)
{
    MenuFiles *files = context;
    MenuFile *entry = ARRAY_ADD(*files);
    *entry = (MenuFile){.kind = MENU_RECENT, .group = MENU_MINE};
    snprintf(entry->path, sizeof entry->path, "%s", path);
    message_set(&entry->name, "%s", path_leaf(path));
    message_set(&entry->summary, "%s", path);
}

/* Those of running copies are left out, and so are this one's own. */
static void add_drafts(MenuFiles *files)
{
    DraftFiles drafts = {0};
    drafts_list(&drafts);
    for (const DraftFile *draft = drafts.items; draft < drafts.items + drafts.count; draft++) {
        char date[sizeof "2000-01-01 00:00"] = "";
        struct tm local;
        if (draft->is_in_use || draft->is_ours ||
            localtime_r(&(time_t){(time_t)draft->stamp.seconds}, &local) == NULL) {
            continue;
        }
        MenuFile *entry = ARRAY_ADD(*files);
        *entry = (MenuFile){.kind = MENU_DRAFT, .group = MENU_MINE};
        memcpy(entry->path, draft->path, sizeof entry->path);
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
        const char *name = drafts_build_name(draft->path);
        message_set(&entry->name, "unsaved %s", name[0] != '\0' ? name : date + strlen("2000-"));
        message_set(&entry->summary, "Unsaved work of %s, in %s", date, draft->path);
    }
    ARRAY_FREE(drafts);
}

void library_note_use(const char *path)
{
    recent_files_add(path);
    known_builds_add(path);
}

void library_list(MenuFiles *files)
{
    Message unused;
    add_drafts(files);
    recent_files_list(add_recent, files);
    examples_list(add_example, files, &unused);
}

Progress library_load_progress(const char *game)
{
    Progress progress = progress_load(game);
    progress.best = scores_load(game);
    return progress;
}
