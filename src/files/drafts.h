/* The folder of unsaved builds. */
#ifndef KINETTY_FILES_DRAFTS_H
#define KINETTY_FILES_DRAFTS_H

#include "base/file_stamp.h"
#include "base/memory.h"

#include <limits.h>

typedef struct DraftFile {
    char path[PATH_MAX];
    FileStamp stamp;
    bool is_in_use; /* by a process that runs, though after a reboot that may be no kinetty */
    bool is_ours;
} DraftFile;

typedef ARRAY(DraftFile) DraftFiles;

/* Those that are not in use come first, and of these the latest. */
void drafts_list(DraftFiles *files);
/* A name for this process's draft of that number, which tells the name of the build's own file.
 * False, with errno, if there is no folder. */
bool drafts_name(int32_t number, const char *build_name, char path[PATH_MAX]);
/* That name again, without its folder; empty if the build had none. */
const char *drafts_build_name(const char *path);

#endif
