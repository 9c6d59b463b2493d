/* Saves the moment, at `o` and at exit, without ever losing what the file held. */
#ifndef KINETTY_APP_SAVES_H
#define KINETTY_APP_SAVES_H

#include "app/source.h"

typedef struct Saves {
    const char *path;     /* of --save, or NULL */
    bool is_scripted;     /* the run is headless */
    bool replaces_source; /* it is the scene file itself */
    FileStamp known;      /* the file as it was at the start, or as `o` last wrote it */

    /* What `o` last wrote there: the build of this workspace, or else a moment of this opening. */
    uint64_t workspace, world_number;
} Saves;

/* Fails, with errno, if the file could not be written. */
bool saves_prepare(Saves *saves, const Options *options, const Source *source);
/* Tells the user how it went, and lets play go on. */
void saves_write_now(Saves *saves, Stage *stage, Source *source);
/* Fails with errno. If it leaves the file alone or keeps a backup, it says so on standard error. */
bool saves_write_at_exit(Saves *saves, Stage *stage, Source *source);

#endif
