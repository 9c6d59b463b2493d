#include "app/records.h"

#include "app/library.h"
#include "files/progress.h"
#include "files/scores.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* A score rises too often to be written in the middle of a round. */
static void store(Records *records, Stage *stage, bool with_score)
{
    const char *name = records->name.text;
    Progress *stored = &records->stored;
    Progress latest = records->latest;
    if (with_score && latest.best > stored->best) {
        stored->best = latest.best;
        if (!scores_save(name, latest.best)) {
            stage_notify(stage, "the best score could not be stored");
        }
    }
    latest.best = stored->best;
    if (memcmp(&latest, stored, sizeof latest) != 0) {
        *stored = latest;
        if (!progress_save(name, &latest)) {
            stage_notify(stage, "your progress could not be stored");
        }
    }
}

/* A user's level is known by where its file is. One that is being built has no record yet. */
static Message record_name(const Stage *stage)
{
    Message name = {""};
    char path[PATH_MAX];
    if (stage->scene->level_count > 0) {
        message_set(&name, "%s", stage->scene->name);
    } else if (stage->scene->plays_file && stage->level_source == NULL &&
               realpath(stage->loaded_file->file.name.text, path) != NULL) {
        uint32_t hash = HASH_START;
        for (const char *byte = path; *byte != '\0'; byte++) {
            hash = hash_add(hash, (unsigned char)*byte);
        }
        message_set(&name, "level-%08" PRIx32, hash);
    }
    return name;
}

void records_tend(Records *records, Stage *stage, bool leaving)
{
    const bool is_same_world = stage->world_number == records->world_number;
    const Message name = is_same_world ? records->name : record_name(stage);
    const bool changed = strcmp(name.text, records->name.text) != 0;
    if (!changed) {
        records->latest = stage->game.progress;
    }
    if (records->name.text[0] != '\0') {
        store(records, stage, changed || leaving || stage->game.phase != GAME_PLAYING);
    }
    records->name = name;
    if (changed && name.text[0] != '\0' && !leaving) {
        records->stored = library_load_progress(name.text);
        records->latest = records->stored;
        game_resume(stage, &records->stored);
    }
    records->world_number = stage->world_number;
}
