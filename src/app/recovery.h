/* Unsaved work is kept as drafts under the state folder: every few seconds, and at the end. Each
 * is named for the time and the process, so that two runs never share one. */
#ifndef KINETTY_APP_RECOVERY_H
#define KINETTY_APP_RECOVERY_H

#include "app/source.h"

typedef struct Draft {
    uint64_t workspace;
    bool is_of_run;   /* it holds a run with edits of its own, and not the build */
    int64_t revision; /* that is in it */
    bool is_wanted;
    char path[PATH_MAX];
} Draft;

/* Ready when zeroed. */
typedef struct Recovery {
    ARRAY(Draft) drafts;
    Nanoseconds next_time;
    int32_t files_made;
} Recovery;

/* Opens the latest draft that loads, as source_open does, and says on standard error which it has
 * passed over. The draft stays as it is until its build is changed or saved. */
const Scene *recovery_open(Recovery *recovery, Source *source, const Options *options, int *status,
                           Message *error);
/* For a draft from the menu, which the stage has just opened. */
void recovery_take_over(Recovery *recovery, Stage *stage, const char *path);
/* Call this often. */
void recovery_tend(Recovery *recovery, Stage *stage);
/* Keeps all that is unsaved, and says so on standard error. */
void recovery_end(Recovery *recovery, const Stage *stage);
void recovery_free(Recovery *recovery);

#endif
