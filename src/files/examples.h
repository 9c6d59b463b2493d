/* The installed example scene files. KINETTY_EXAMPLES names another folder for them. */
#ifndef KINETTY_FILES_EXAMPLES_H
#define KINETTY_FILES_EXAMPLES_H

#include "base/text.h"

#include <limits.h>

/* Returns whether there is an example of this name. */
bool examples_find(const char *name, char path[PATH_MAX]);

typedef void ExampleVisitor(void *context, const char *name);
/* Visits their names in order. If there are none, it says why. */
bool examples_list(ExampleVisitor *visit, void *context, Message *error);

#endif
