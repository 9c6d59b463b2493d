/* What the user asked for at the start. */
#ifndef KINETTY_SETTINGS_STAGE_OPTIONS_H
#define KINETTY_SETTINGS_STAGE_OPTIONS_H

#include "base/interrupt.h"
#include "draw/palette.h"
#include "format/overrides.h"

enum { COUNT_UNSET = -1, MAX_COUNT = 1000000 };

/* DIFFICULTY_AUTO is as the game was last played, or else normal. */
typedef enum Difficulty {
    DIFFICULTY_AUTO,
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD
} Difficulty;
extern const char *const difficulty_names[];

enum { MOST_GAME_LEVELS = 32 };

/* What is remembered of a person's play of one game. */
typedef struct Progress {
    int32_t best;       /* score */
    int32_t reached;    /* the furthest level, from 0; one more once the last is won */
    int32_t difficulty; /* the Difficulty last played */
    int32_t stars[MOST_GAME_LEVELS];
} Progress;

typedef struct StageOptions {
    uint64_t seed;
    int32_t count; /* of balls, or COUNT_UNSET */
    int32_t threads;
    int32_t level;      /* of a game, from 1; 0 for the furthest that was reached */
    int32_t difficulty; /* a Difficulty */
    Overrides overrides;
    Ramp own_colors;            /* in place of the palette, if there are any */
    const Interrupt *interrupt; /* for steps and pictures; or NULL */
    bool autoplay;
    bool screensaver;
    bool hides_status;
    bool is_interactive; /* a person is there, so the past is kept and the workshop waits */
    bool plays_playlist; /* scenes take turns */
    bool text_piped;     /* standard input will bring text */
} StageOptions;

#endif
