/* What all games share: the opening card, score, lives, levels, turns, banners and the result. */
#ifndef KINETTY_SCENES_STAGE_GAME_H
#define KINETTY_SCENES_STAGE_GAME_H

#include "scenes/scene.h"
#include "settings/stage_options.h"

typedef enum GamePhase { GAME_OPENING, GAME_PLAYING, GAME_WON, GAME_LOST } GamePhase;

typedef struct Game {
    /* These start afresh with each round. A game that sets no lives or stars shows none. */
    GamePhase phase;
    float phase_time; /* s */
    int32_t score, lives, stars, level;
    int32_t turn;            /* 0 for the first player, 1 for the computer or the second */
    bool computer_is_typing; /* the key that is being handled is the computer's */
    Message banner;
    float banner_time; /* s left */

    /* These are kept from round to round. */
    bool two_players;
    Difficulty difficulty;
    int32_t next_level;                         /* at which the next round starts */
    Progress progress;                          /* the application loads and saves it */
    int32_t top_score, top_level, wins, losses; /* since the program started, for --stats */
} Game;

enum { MOST_STARS = 3 };
#define GAME_RESULT_GUARD 0.7F /* s for which keys are ignored, lest a held one skip the result */

/* For a Scene's `more_keys`: they choose the level and the difficulty. */
extern const KeyBinding game_keys[];
extern const KeyBinding difficulty_keys[]; /* for a game of one level */

void game_choose_level(Stage *stage, int32_t choice); /* the `act` of the first of those keys */

/* Returns the value for the present difficulty. */
float game_by_difficulty(const Stage *stage, float easy, float normal, float hard);
void game_give_lives(Stage *stage);
void game_add_score(Stage *stage, int32_t points);
void game_announce(Stage *stage, const char *format, ...) PRINTF_LIKE(2);
/* Ends the round. After a win, the next round is on the next level and keeps the score. In a game
 * of two sides, `won` is from the view of the first. */
void game_end(Stage *stage, bool won, const char *reason);
/* These two end the round after the last life or level, and return whether it goes on. */
bool game_lose_life(Stage *stage, const char *reason);
bool game_next_level(Stage *stage);

/* These are for games of two sides. */
void game_toggle_players(Stage *stage, int32_t choice); /* a KeyBinding's `act` */
/* In scene_keys.c. The computer plays by pressing the same keys as a person. During its turn, the
 * person's keys are ignored. */
void game_tap_for_side(Stage *stage, int32_t key);
bool game_is_computers_turn(const Stage *stage);
const char *game_player_name(const Stage *stage, int32_t player);

/* The rest is for the stage. The first tells whether a round is being played, which is always so in
 * a scene that is not a game. The second tells whether the game needs time to pass. */
bool game_is_on(const Stage *stage);
bool game_is_busy(const Stage *stage);
void game_reset(Stage *stage, bool same_game);
void game_enter(Game *game, GamePhase phase);
int32_t game_last_level(const Stage *stage);
/* In rounds.c. Goes back to the saved level and difficulty, unless the options have set them. */
void game_resume(Stage *stage, const Progress *progress);
/* Lets a key start a round, or the next one. Returns true if the scene must not get the key. */
bool game_takes_key(Stage *stage, int32_t key);
/* In game_cards.c. */
void game_draw(const Stage *stage, Canvas *canvas);
void game_write_status(const Stage *stage, Pen *pen);

#endif
