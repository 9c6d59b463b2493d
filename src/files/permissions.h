/* Who may read and write a file that stands in for another. */
#ifndef KINETTY_FILES_PERMISSIONS_H
#define KINETTY_FILES_PERMISSIONS_H

#include "files/destination.h"

/* Creates a file for writing, and fails with EEXIST if the name is taken. If the model exists, the
 * new file gets its mode, its access control list and, where the system allows, its owner and
 * group; else it is as any new file in that folder. Returns the descriptor, or -1 with errno. */
int create_like(const char *path, const Destination *model);

#endif
