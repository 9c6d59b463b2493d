#include "scenes/stage/stage.h"

#include <stdarg.h>
#include <stdio.h>

/* Times in seconds. */
#define BANNER_TIME 2.0F
#define AUTOPLAY_OPENING 1.5F
#define AUTOPLAY_RESULT 3.0F
#define RESULT_GUARD 0.7F /* a key that is still held must not skip the result */
enum { CARD_WIDTH = 46, GOAL_ROWS = 3 };

bool game_is_on(const Stage *stage)
{
    return stage->scene->goal == NULL || stage->game.phase == GAME_PLAYING;
}

bool game_is_busy(const Stage *stage)
{
    return stage->scene->goal != NULL &&
           (stage->game.phase == GAME_PLAYING || stage->game.phase_time <= RESULT_GUARD);
}

static void enter(Game *game, GamePhase phase)
{
    game->phase = phase;
    game->phase_time = 0;
}

void game_reset(Stage *stage, bool same_game)
{
    const Game old = stage->game;
    const bool knows_controls = same_game && old.phase != GAME_OPENING;
    stage->game = (Game){.phase = knows_controls ? GAME_PLAYING : GAME_OPENING,
                         .two_players = same_game && old.two_players,
                         .best = same_game ? old.best : 0,
                         .top_score = old.top_score,
                         .wins = old.wins,
                         .losses = old.losses};
}

void game_add_score(Stage *stage, int32_t points)
{
    Game *game = &stage->game;
    game->score += points;
    game->top_score = max_int(game->top_score, game->score);
    if (!stage->options.autoplay && !game->two_players) {
        game->best = max_int(game->best, game->score);
    }
}

void game_announce(Stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stage->game.banner.text, sizeof stage->game.banner.text, format, arguments);
    va_end(arguments);
    stage->game.banner_time = BANNER_TIME;
}

void game_end(Stage *stage, bool won, const char *reason)
{
    Game *game = &stage->game;
    if (game->phase == GAME_PLAYING) {
        enter(game, won ? GAME_WON : GAME_LOST);
        game->wins += won;
        game->losses += !won;
        message_set(&game->banner, "%s", reason);
        steering_let_go(&stage->steering);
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
    if (game->level + 1 >= game->level_count) {
        game_add_score(stage, 100 * game->lives);
        game_end(stage, true, "That was the last level");
        return false;
    }
    game->level++;
    game_announce(stage, "Level %d", game->level + 1);
    return true;
}

void game_toggle_players(Stage *stage, int32_t choice)
{
    stage->game.two_players = !stage->game.two_players;
    game_announce(stage, "%s",
                  stage->game.two_players ? "Two players" : "You against the computer");
}

void game_end_match(Stage *stage, int32_t winner, const char *reason)
{
    game_end(stage, winner == 0, reason);
}

void game_tap_for_side(Stage *stage, int32_t key)
{
    stage->game.computer_is_typing = true;
    stage_tap(stage, key);
    stage->game.computer_is_typing = false;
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

void game_step(Stage *stage)
{
    Game *game = &stage->game;
    game->phase_time += world_dt(&stage->world);
    game->banner_time -= game->banner_time > 0 ? world_dt(&stage->world) : 0;
    const float wait = game->phase == GAME_OPENING ? AUTOPLAY_OPENING : AUTOPLAY_RESULT;
    if (!game_is_on(stage) && stage->options.autoplay && game->phase_time > wait) {
        stage_tap(stage, INPUT_ENTER);
    }
}

bool game_takes_key(Stage *stage, int32_t key)
{
    Game *game = &stage->game;
    if (game_is_on(stage)) {
        return game_is_computers_turn(stage) && !game->computer_is_typing;
    }
    const bool starter = key == INPUT_ENTER || key == ' ';
    if (game->phase == GAME_OPENING) {
        enter(game, GAME_PLAYING);
        return starter;
    }
    if (starter && game->phase_time > RESULT_GUARD) {
        stage_restart(stage, stage->scene);
    }
    return true;
}

static void draw_opening(const Stage *stage, Canvas *canvas)
{
    const int32_t key_rows = hud_list_scene_keys(stage, (Pen){0});
    const Area area =
        lettering_centred_panel(canvas, CARD_WIDTH, GOAL_ROWS + key_rows + 2, stage->scene->name);
    lettering_paragraph(canvas, area, RGB_TEXT, stage->scene->goal);
    hud_list_scene_keys(stage, (Pen){canvas, area.column, area.row + GOAL_ROWS});
    lettering_centred(canvas, area.row + area.rows - 1, RGB_GOOD, "Space starts");
}

static void draw_result(const Stage *stage, Canvas *canvas)
{
    static const char *const titles[2][2] = {{"Game over", "You win!"},
                                             {"Player 2 wins!", "Player 1 wins!"}};
    const Game *game = &stage->game;
    const bool won = game->phase == GAME_WON;
    const Area area = {max_int((canvas->display.columns - CARD_WIDTH) / 2, 0),
                       max_int(canvas->display.rows / 5, 1), CARD_WIDTH, 3};
    lettering_panel(canvas, area, titles[game->two_players][won]);
    lettering_centred(canvas, area.row, won || game->two_players ? RGB_GOOD : RGB_BAD,
                      game->banner.text);
    Message score;
    message_set(&score, "Score %d", game->score);
    if (game->best > 0) {
        message_add(&score, game->score == game->best ? ": your best!" : ", best %d", game->best);
    }
    lettering_centred(canvas, area.row + 1, RGB_TEXT, score.text);
    lettering_centred(canvas, area.row + 2, RGB_FAINT, "r or Space plays again");
}

void game_draw(const Stage *stage, Canvas *canvas)
{
    const Game *game = &stage->game;
    if (stage->scene->goal == NULL) {
        return;
    }
    if (game->phase == GAME_OPENING && !stage->options.screensaver) {
        draw_opening(stage, canvas);
    } else if (game->phase >= GAME_WON) {
        draw_result(stage, canvas);
    } else if (game->banner_time > 0) {
        Message padded;
        message_set(&padded, "  %s  ", game->banner.text);
        lettering_centred(canvas, canvas->display.rows / 5, RGB_ACCENT, padded.text);
    }
}

void game_write_status(const Stage *stage, Pen *pen)
{
    const Game *game = &stage->game;
    if (stage->scene->goal == NULL) {
        return;
    }
    pen_print(pen, RGB_TEXT, "  score %d", game->score);
    if (game->best > 0) {
        pen_print(pen, RGB_FAINT, " best %d", game->best);
    }
    if (game->level_count > 0) {
        pen_print(pen, RGB_TEXT, "  level %d/%d ", game->level + 1, game->level_count);
    }
    for (int32_t i = 0; i < game->lives; i++) {
        pen_write(pen, RGB_BAD, "♥");
    }
}
