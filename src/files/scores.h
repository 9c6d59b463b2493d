/* Best scores: a file for each game under $XDG_STATE_HOME/kinetty, holding one number. */
#ifndef KINETTY_FILES_SCORES_H
#define KINETTY_FILES_SCORES_H

#include <stdbool.h>
#include <stdint.h>

/* 0 if there is none, or none that can be read. */
int32_t scores_load(const char *game);
/* Keeps the higher of this score and the stored one. A file that cannot be understood is left
 * alone. Returns whether the store now holds at least this score. */
bool scores_save(const char *game, int32_t score);

#endif
