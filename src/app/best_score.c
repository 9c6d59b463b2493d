#include "app/best_score.h"

#include "files/scores.h"

void best_score_tend(BestScore *score, Stage *stage, bool leaving)
{
    const Scene *game = stage->scene->goal != NULL ? stage->scene : NULL;
    const bool changed = game != score->game;
    score->best = changed ? score->best : max_int(score->best, stage->game.best);
    if (score->game != NULL && score->best > score->stored &&
        (changed || leaving || stage->game.phase != GAME_PLAYING)) {
        if (!scores_save(score->game->name, score->best)) {
            stage_notify(stage, "the best score could not be stored");
        }
        score->stored = score->best;
    }
    if (changed) {
        score->game = game;
        score->best = score->stored = game != NULL ? scores_load(game->name) : 0;
    }
    stage->game.best = score->best;
}
