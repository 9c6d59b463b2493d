#include "scenes/stage/stage.h"

#define BANNER_TIME 2.0F /* s */
enum { EASY_LIVES = 5, NORMAL_LIVES = 3, HARD_LIVES = 2 };
enum { POINTS_PER_LIFE = 100 }; /* that is left after the last level */

bool game_is_on(const Stage *stage)
{
    return stage->scene->goal == NULL || stage->game.phase == GAME_PLAYING;
}

bool game_is_busy(const Stage *stage)
{
    return stage->scene->goal != NULL &&
           (stage->game.phase == GAME_PLAYING || stage->game.phase_time <= GAME_RESULT_GUARD);
}

void game_enter(Game *game, GamePhase phase)
{
    game->phase = phase;
    game->phase_time = 0;
}

int32_t game_last_level(const Stage *stage)
{
    return max_int(stage->scene->level_count - 1, 0);
}

/* --level applies to the first scene of a run, or to all of a playlist. Without it, a playlist
 * picks a level by the seed. */
static int32_t first_level(const Stage *stage)
{
    if (stage->options.plays_playlist && stage->options.level == 0) {
        return (int32_t)((stage->options.seed + stage->worlds_started) %
                         (uint64_t)(game_last_level(stage) + 1));
    }
    return stage->worlds_started == 0 || stage->options.plays_playlist
               ? clamp_int(stage->options.level - 1, 0, game_last_level(stage))
               : 0;
}

void game_reset(Stage *stage, bool same_game)
{
    Game *game = &stage->game;
    const Game old = *game;
    *game = (Game){.level = same_game ? old.next_level : first_level(stage),
                   .difficulty = stage->options.difficulty != DIFFICULTY_AUTO
                                     ? (Difficulty)stage->options.difficulty
                                     : DIFFICULTY_NORMAL,
                   .top_score = old.top_score,
                   .wins = old.wins,
                   .losses = old.losses};
    if (same_game) {
        game->phase = old.phase == GAME_OPENING ? GAME_OPENING : GAME_PLAYING;
        game->score = old.phase == GAME_WON && game->level == old.level + 1 ? old.score : 0;
        game->two_players = old.two_players;
        game->difficulty = old.difficulty;
        game->progress = old.progress;
        game->top_level = old.top_level;
    }
    game->next_level = game->level;
    game->top_level = max_int(game->top_level, game->level);
}

float game_by_difficulty(const Stage *stage, float easy, float normal, float hard)
{
    const Difficulty difficulty = stage->game.difficulty;
    return difficulty == DIFFICULTY_EASY ? easy : (difficulty == DIFFICULTY_HARD ? hard : normal);
}

static int32_t full_lives(const Stage *stage)
{
    return round_int(game_by_difficulty(stage, EASY_LIVES, NORMAL_LIVES, HARD_LIVES));
}

void game_give_lives(Stage *stage)
{
    stage->game.lives = full_lives(stage);
}

static bool counts_as_progress(const Stage *stage)
{
    return !stage->options.autoplay && !stage->game.two_players;
}

static void note_level_won(Stage *stage)
{
    Game *game = &stage->game;
    Progress *progress = &game->progress;
    if (counts_as_progress(stage)) {
        progress->reached =
            max_int(progress->reached, min_int(game->level + 1, stage->scene->level_count));
        progress->stars[game->level] = max_int(progress->stars[game->level], game->stars);
    }
}

void game_add_score(Stage *stage, int32_t points)
{
    Game *game = &stage->game;
    game->score += points;
    game->top_score = max_int(game->top_score, game->score);
    if (counts_as_progress(stage)) {
        game->progress.best = max_int(game->progress.best, game->score);
    }
}

void game_announce(Stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vset(&stage->game.banner, format, arguments);
    va_end(arguments);
    stage->game.banner_time = BANNER_TIME;
}

void game_end(Stage *stage, bool won, const char *reason)
{
    Game *game = &stage->game;
    if (game->phase == GAME_PLAYING) {
        game_enter(game, won ? GAME_WON : GAME_LOST);
        if (won) {
            note_level_won(stage);
        }
        game->wins += won;
        game->losses += !won;
        message_set(&game->banner, "%s", reason);
        steering_release_all(&stage->steering);
    }
}

bool game_lose_life(Stage *stage, const char *reason)
{
    if (--stage->game.lives > 0) {
        game_announce(stage, "%s", reason);
    } else {
        game_end(stage, false, reason);
    }
    return stage->game.lives > 0;
}

bool game_next_level(Stage *stage)
{
    Game *game = &stage->game;
    if (game->level >= game_last_level(stage)) {
        game_add_score(stage, POINTS_PER_LIFE * game->lives);
        game_end(stage, true, "That was the last level");
        return false;
    }
    note_level_won(stage);
    game->next_level = ++game->level;
    game->top_level = max_int(game->top_level, game->level);
    if (game->lives < full_lives(stage)) {
        game->lives++;
    }
    game_announce(stage, "Level %d", game->level + 1);
    return true;
}

void game_toggle_players(Stage *stage, int32_t choice)
{
    stage->game.two_players = !stage->game.two_players;
    game_announce(stage, "%s",
                  stage->game.two_players ? "Two players" : "You against the computer");
}

bool game_is_computers_turn(const Stage *stage)
{
    return stage->game.turn == 1 && !stage->game.two_players;
}

const char *game_player_name(const Stage *stage, int32_t player)
{
    static const char *const names[2][2] = {{"You", "Computer"}, {"Player 1", "Player 2"}};
    return names[stage->game.two_players][player];
}
