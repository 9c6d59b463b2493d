/* From one round of a game to the next: its cards, and the choice of level and difficulty. */
#include "scenes/stage/stage.h"

void game_resume(Stage *stage, const Progress *progress)
{
    Game *game = &stage->game;
    const Difficulty difficulty = game->difficulty;
    game->progress = *progress;
    if (stage->options.autoplay) {
        return;
    }
    if (stage->options.difficulty == DIFFICULTY_AUTO && progress->difficulty != DIFFICULTY_AUTO) {
        game->difficulty = (Difficulty)progress->difficulty;
    }
    if (stage->options.level == 0 || stage->worlds_started > 1) {
        game->next_level = min_int(progress->reached, game_last_level(stage));
    }
    if (game->next_level != game->level || game->difficulty != difficulty) {
        stage_restart(stage, stage->scene);
    }
}

void game_choose_level(Stage *stage, int32_t choice)
{
    Game *game = &stage->game;
    const int32_t level = game->level + (int32_t)choice_sign(choice);
    if (level > min_int(max_int(game->progress.reached, game->top_level), game_last_level(stage))) {
        stage_notify(stage, "%s",
                     level > game_last_level(stage) ? "this is the last level"
                                                    : "win this level first");
    } else if (level >= 0) {
        game->next_level = level;
        stage_restart(stage, stage->scene);
    }
}

static void next_difficulty(Stage *stage, int32_t choice)
{
    Game *game = &stage->game;
    static const Difficulty next[] = {[DIFFICULTY_EASY] = DIFFICULTY_NORMAL,
                                      [DIFFICULTY_NORMAL] = DIFFICULTY_HARD,
                                      [DIFFICULTY_HARD] = DIFFICULTY_EASY};
    game->difficulty = next[game->difficulty];
    game->progress.difficulty = (int32_t)game->difficulty;
    stage_restart(stage, stage->scene);
    stage_notify(stage, "difficulty: %s", difficulty_names[game->difficulty]);
}

const KeyBinding game_keys[] = {
    {"<>", "level", game_choose_level},
    {"v", "difficulty", next_difficulty},
    {0},
};

const KeyBinding difficulty_keys[] = {
    {"v", "difficulty", next_difficulty},
    {0},
};

bool game_takes_key(Stage *stage, int32_t key)
{
    Game *game = &stage->game;
    if (strchr("<>ve", key) != NULL) { /* The keys for level, difficulty and editing always work. */
        return false;
    }
    if (game_is_on(stage)) {
        return game_is_computers_turn(stage) && !game->computer_is_typing;
    }
    const bool is_start_key = key == INPUT_ENTER || key == ' ';
    if (game->phase == GAME_OPENING) {
        game_enter(game, GAME_PLAYING);
        return is_start_key;
    }
    if (is_start_key && game->phase == GAME_LOST && stage->scene->try_again != NULL) {
        stage->scene->try_again(stage);
    } else if (is_start_key && game->phase_time > GAME_RESULT_GUARD) {
        game->next_level = (game->level + (game->phase == GAME_WON)) % (game_last_level(stage) + 1);
        stage_restart(stage, stage->scene);
    }
    return true;
}
