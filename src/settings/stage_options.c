#include "settings/stage_options.h"

const char *const difficulty_names[] = {"auto", "easy", "normal", "hard", NULL};
