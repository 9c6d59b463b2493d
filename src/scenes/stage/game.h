/* What all games share: the opening card, score, lives, levels, turns, banners and the result. */
#ifndef KINETTY_SCENES_STAGE_GAME_H
#define KINETTY_SCENES_STAGE_GAME_H

#include "scenes/scene.h"
#include "settings/stage_options.h"

typedef enum GamePhase { GAME_OPENING, GAME_PLAYING, GAME_WON, GAME_LOST } GamePhase;

typedef struct Game {
    /* Of this round. A game that sets no lives or stars shows none. */
    GamePhase phase;
    float phase_time; /* s */
    int32_t score, lives, stars, level;
    int32_t turn; /* 0 for the first player, 1 for the computer or the second */
    bool computer_is_typing;
    Message banner;
    float banner_time; /* s left */

    /* Kept from round to round. */
    bool two_players;
    Difficulty difficulty;
    int32_t next_level;                         /* at which the next round starts */
    Progress progress;                          /* the program round the stage loads and saves it */
    int32_t top_score, top_level, wins, losses; /* of this run */
} Game;

enum { MOST_STARS = 3 };
#define GAME_RESULT_GUARD 0.7F /* s: a key that is still held must not skip the result */

/* For a Scene's `more_keys`: they choose the level and the difficulty. */
extern const KeyBinding game_keys[];

/* One of three values, by the difficulty. */
float game_dial(const Stage *stage, float easy, float normal, float hard);
void game_give_lives(Stage *stage);
void game_add_score(Stage *stage, int32_t points);
void game_announce(Stage *stage, const char *format, ...) PRINTF_LIKE(2);
/* After a win, the next round is on the next level, and keeps the score. */
void game_end(Stage *stage, bool won, const char *reason);
/* These two end the round after the last life or level, and return whether it goes on. */
bool game_lose_life(Stage *stage, const char *reason);
bool game_next_level(Stage *stage);

/* For games of two sides. */
void game_toggle_players(Stage *stage, int32_t choice); /* a KeyBinding's `act` */
void game_end_match(Stage *stage, int32_t winner, const char *reason);
/* In scene_keys.c. The computer plays through the same keys as a person, whose keys are ignored
 * meanwhile. */
void game_tap_for_side(Stage *stage, int32_t key);
bool game_is_computers_turn(const Stage *stage);
const char *game_player_name(const Stage *stage, int32_t player);

/* For the stage. A scene that is no game is always on. */
bool game_is_on(const Stage *stage);
bool game_is_busy(const Stage *stage);
void game_reset(Stage *stage, bool same_game);
void game_enter(Game *game, GamePhase phase);
int32_t game_last_level(const Stage *stage);
/* In rounds.c. Takes up the game as it was left, as far as the options leave that open. */
void game_resume(Stage *stage, const Progress *progress);
/* Starts or restarts a round if one is waiting. Returns whether the key is used up. */
bool game_takes_key(Stage *stage, int32_t key);
/* In game_cards.c. */
void game_draw(const Stage *stage, Canvas *canvas);
void game_write_status(const Stage *stage, Pen *pen);

#endif
