/* The parts of a file's name. */
#ifndef KINETTY_BASE_PATH_H
#define KINETTY_BASE_PATH_H

#include <string.h>

/* What follows the last slash. */
static inline const char *path_leaf(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

#endif
