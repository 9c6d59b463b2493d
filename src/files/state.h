/* The folder for what kinetty keeps between runs: $XDG_STATE_HOME/kinetty. */
#ifndef KINETTY_FILES_STATE_H
#define KINETTY_FILES_STATE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* False if there is no home for it. */
bool state_path(const char *name, char path[PATH_MAX]);
/* The same in $XDG_DATA_HOME/kinetty, which is for what the user has made. */
bool data_path(const char *name, char path[PATH_MAX]);
/* Makes the folders that lead to it. */
void state_make_folders(char *path);
/* Reads a short text whole, without any byte order mark. A missing file is an empty text. */
bool state_read(const char *path, char *text, size_t size);

/* The scene files that were last opened or saved, the latest first. */
typedef void RecentVisitor(void *context, const char *path);
void recent_files_list(RecentVisitor *visit, void *context);
void recent_files_add(const char *path);

#endif
