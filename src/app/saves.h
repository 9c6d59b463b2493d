/* Saving the world, at `o` and at exit, without ever replacing one world by another unasked. */
#ifndef KINETTY_APP_SAVES_H
#define KINETTY_APP_SAVES_H

#include "app/source.h"

typedef struct Saves {
    const char *path;     /* of --save, or NULL */
    bool replaces_source; /* it is the scene file itself */
    uint64_t opening;     /* the stage's, when `o` last wrote there; else 0 */
} Saves;

/* Fails, with errno, if the file could not be written. */
bool saves_prepare(Saves *saves, const char *path, const Source *source);
/* Tells the user how it went, and lets play go on. */
void saves_write_now(Saves *saves, Stage *stage, Source *source);
/* The same, under a name that the user has typed. */
void saves_write_as(Stage *stage, Source *source, const char *name);
/* Fails with errno. If it leaves the file alone, it says why on standard error. */
bool saves_write_at_exit(const Saves *saves, const Stage *stage, const Source *source);

#endif
