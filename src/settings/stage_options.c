#include "settings/stage_options.h"

const char *const difficulty_names[] = {[DIFFICULTY_AUTO] = "auto",
                                        [DIFFICULTY_EASY] = "easy",
                                        [DIFFICULTY_NORMAL] = "normal",
                                        [DIFFICULTY_HARD] = "hard",
                                        NULL};
