/* The installed example scene files. KINETTY_EXAMPLES names another folder for them. */
#ifndef KINETTY_FILES_EXAMPLES_H
#define KINETTY_FILES_EXAMPLES_H

#include "base/text.h"

#include <limits.h>

/* Returns whether there is an example of this name. */
bool examples_find(const char *name, char path[PATH_MAX]);
/* Appends their names in order, each after a space. */
void examples_list(Message *names);

#endif
