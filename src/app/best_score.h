/* Keeps the running game's best score in step with the stored one. */
#ifndef KINETTY_APP_BEST_SCORE_H
#define KINETTY_APP_BEST_SCORE_H

#include "scenes/stage/stage.h"

typedef struct BestScore {
    const Scene *game;
    int32_t best, stored;
} BestScore;

/* It tells the user of a failure, and lets play go on. */
void best_score_tend(BestScore *score, Stage *stage, bool leaving);

#endif
