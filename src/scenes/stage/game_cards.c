/* What a game shows over its world: the opening card, banners, the result and the status. */
#include "scenes/stage/stage.h"

enum { CARD_WIDTH = 46, GOAL_ROWS = 3, RESULT_ROWS = 3 };

/* The result and the banners stand a fifth of the way down, where they hide little of the play. */
static int32_t banner_row(const Canvas *canvas)
{
    return canvas->display.rows / 5;
}

static void add_stars(Message *text, int32_t stars)
{
    for (int32_t i = 0; i < MOST_STARS && stars > 0; i++) {
        message_add(text, "%s", i < stars ? "★" : "☆");
    }
}

static void draw_opening(const Stage *stage, Canvas *canvas)
{
    const int32_t key_rows = keys_list_of_scene(stage, (Pen){0});
    const Area area =
        lettering_centred_panel(canvas, CARD_WIDTH, GOAL_ROWS + key_rows + 2, stage->scene->name);
    lettering_paragraph(canvas, area, RGB_TEXT, stage->scene->goal);
    keys_list_of_scene(stage, (Pen){canvas, area.column, area.row + GOAL_ROWS});
    Message start;
    message_set(&start, "Space starts level %d, %s", stage->game.level + 1,
                difficulty_names[stage->game.difficulty]);
    lettering_centred(canvas, area.row + area.rows - 1, RGB_GOOD, start.text);
}

static void draw_result(const Stage *stage, Canvas *canvas)
{
    static const char *const titles[2][2] = {{"Game over", "You win!"},
                                             {"Player 2 wins!", "Player 1 wins!"}};
    static const char *const unscored_titles[] = {"Not yet", "Solved!"};
    const Game *game = &stage->game;
    const bool is_unscored = stage->scene->is_unscored;
    const bool won = game->phase == GAME_WON;
    const Area area = {max_int((canvas->display.columns - CARD_WIDTH) / 2, 0),
                       max_int(banner_row(canvas), 1), CARD_WIDTH, RESULT_ROWS};
    lettering_panel(canvas, area,
                    is_unscored ? unscored_titles[won] : titles[game->two_players][won]);
    lettering_centred(canvas, area.row, won || game->two_players ? RGB_GOOD : RGB_BAD,
                      game->banner.text);
    Message score = {""};
    add_stars(&score, game->stars);
    if (!is_unscored) {
        message_add(&score, "%sScore %d", game->stars > 0 ? "  " : "", game->score);
    }
    if (game->progress.best > 0) {
        message_add(&score, game->score == game->progress.best ? ": your best!" : ", best %d",
                    game->progress.best);
    }
    lettering_centred(canvas, area.row + 1, game->stars > 0 ? RGB_GOLD : RGB_TEXT, score.text);
    const char *way_on =
        is_unscored && !won ? "Space or a click goes back to the parts" : "r or Space plays again";
    lettering_centred(canvas, area.row + 2, RGB_FAINT,
                      won && game->level + 1 < stage->scene->level_count
                          ? "Space goes on, r plays it again"
                          : way_on);
}

void game_draw(const Stage *stage, Canvas *canvas)
{
    const Game *game = &stage->game;
    if (stage->scene->goal == NULL) {
        return;
    }
    if (game->phase == GAME_OPENING && !stage->options.screensaver) {
        draw_opening(stage, canvas);
    } else if (game->phase == GAME_WON || game->phase == GAME_LOST) {
        draw_result(stage, canvas);
    } else if (game->banner_time > 0) {
        Message padded;
        message_set(&padded, "  %s  ", game->banner.text);
        lettering_centred(canvas, banner_row(canvas), RGB_ACCENT, padded.text);
    }
}

void game_write_status(const Stage *stage, Pen *pen)
{
    const Game *game = &stage->game;
    if (stage->scene->goal == NULL) {
        return;
    }
    if (!stage->scene->is_unscored) {
        pen_print(pen, RGB_TEXT, "  score %d", game->score);
    }
    if (game->progress.best > 0) {
        pen_print(pen, RGB_FAINT, " best %d", game->progress.best);
    }
    if (stage->scene->level_count > 0) {
        Message stars = {""};
        add_stars(&stars, game->progress.stars[game->level]);
        pen_print(pen, RGB_TEXT, "  level %d/%d ", game->level + 1, stage->scene->level_count);
        pen_write(pen, RGB_GOLD, stars.text);
    }
    for (int32_t i = 0; i < game->lives; i++) {
        pen_write(pen, RGB_BAD, i == 0 && stage->scene->level_count == 0 ? " ♥" : "♥");
    }
}
