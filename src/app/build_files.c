#include "app/build_files.h"

#include "app/library.h"
#include "base/path.h"
#include "files/scene_file.h"
#include "scenes/catalog.h"

void build_file_path(const char *name, char path[PATH_MAX])
{
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    snprintf(path, PATH_MAX, "%s%s", home != NULL ? home : "", name + (home != NULL));
}

static bool holds_other_work(const Document *document, const char *name)
{
    char path[PATH_MAX];
    build_file_path(name, path);
    const FileStamp stamp = file_stamp(path);
    return stamp.size > 0 && !stamp_is_same(stamp, document->file.stamp);
}

/* After car.ini come car-2.ini, car-3.ini and so on. */
void build_file_find_safe_name(const Document *document, Message *name)
{
    const Message wanted = *name;
    const char *dot = strrchr(path_leaf(wanted.text), '.');
    const char *ending = dot != NULL ? dot : "";
    const int stem = (int)(strlen(wanted.text) - strlen(ending));
    const bool has_room = strlen(wanted.text) + sizeof "-2147483647" < sizeof wanted.text;
    for (int32_t number = 2; has_room && holds_other_work(document, name->text); number++) {
        message_set(name, "%.*s-%d%s", stem, wanted.text, number, ending);
    }
}

SaveOutcome build_file_save(Stage *stage, Source *source, const char *name, bool has_consent,
                            Message *report)
{
    Document *document = &stage_editor(stage)->document;
    char path[PATH_MAX];
    Destination destination;
    build_file_path(name, path);
    if (destination_find(&destination, path) && destination_is_stream(&destination)) {
        message_set(report, "cannot save to %s: it is no plain file", name);
        return SAVE_FAILED;
    }
    if (!has_consent && holds_other_work(document, name)) {
        message_set(report, "%.900s holds other work. Replace it?", name);
        return SAVE_NEEDS_CONSENT;
    }
    Backup backup;
    if (!scene_file_replace(path, &document->build, KEEP_OWN_TEXT, &backup, report)) {
        return SAVE_FAILED;
    }
    BuildFile file = {.stamp = file_stamp(path)};
    message_set(&file.name, "%s", name);
    document_note_saved(document, &file);
    library_note_use(path);
    if (stage->scene == &file_scene) {
        source_move_to(source, path, &file);
    }
    message_set(report, "saved to %s", name);
    if (backup.path[0] != '\0') {
        message_add(report, "; your own text is in %s", path_leaf(backup.path));
    }
    return SAVE_DONE;
}
