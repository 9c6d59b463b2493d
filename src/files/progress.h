/* How far a game has been played: GAME.progress, beside its best score. */
#ifndef KINETTY_FILES_PROGRESS_H
#define KINETTY_FILES_PROGRESS_H

#include "settings/stage_options.h"

/* Without the score. All zero if there is none that can be read. */
Progress progress_load(const char *game);
/* Never takes back a level or a star, and leaves alone a file that it cannot understand. */
bool progress_save(const char *game, const Progress *progress);

#endif
