#include "app/records.h"

#include "files/progress.h"
#include "files/scores.h"

/* A score rises too often to be written in the middle of a round. */
static void store(Records *records, Stage *stage, bool with_score)
{
    const char *name = records->game->name;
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

void records_tend(Records *records, Stage *stage, bool leaving)
{
    const Scene *game = stage->scene->level_count > 0 ? stage->scene : NULL;
    const bool changed = game != records->game;
    if (!changed) {
        records->latest = stage->game.progress;
    }
    if (records->game != NULL) {
        store(records, stage, changed || leaving || stage->game.phase != GAME_PLAYING);
    }
    records->game = game;
    if (changed && game != NULL && !leaving) {
        records->stored = progress_load(game->name);
        records->stored.best = scores_load(game->name);
        records->latest = records->stored;
        game_resume(stage, &records->stored);
    }
}
