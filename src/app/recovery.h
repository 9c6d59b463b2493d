/* Unsaved work is kept under the state folder: every few seconds, and at the end. Each file is
 * named for the time and the process, so that two runs never share one. */
#ifndef KINETTY_APP_RECOVERY_H
#define KINETTY_APP_RECOVERY_H

#include "scenes/stage/stage.h"
#include "term/limiter.h"

typedef struct Draft {
    const Editor *editor;
    char path[PATH_MAX]; /* empty while there is no file */
    int64_t work;        /* that is in it */
} Draft;

/* Ready when zeroed. */
typedef struct Recovery {
    ARRAY(Draft) drafts;
    Nanoseconds next_time;
    int32_t files_made;
    bool has_kept_abandoned;
} Recovery;

/* Takes over the latest file that no running kinetty is using, and gives its new name. */
bool recovery_claim(Recovery *recovery, char path[PATH_MAX], Message *error);
/* After the stage has opened that file: its world is still unsaved. */
void recovery_resume(Recovery *recovery, const char *path, Editor *editor);
/* Call this often. */
void recovery_tend(Recovery *recovery, Stage *stage);
/* Keeps all that is unsaved, and says so on standard error. */
void recovery_end(Recovery *recovery, Stage *stage);

#endif
