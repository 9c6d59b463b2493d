/* Where the first scene comes from: the catalog, an example or a file, which is then watched. */
#ifndef KINETTY_APP_SOURCE_H
#define KINETTY_APP_SOURCE_H

#include "app/options.h"
#include "scenes/stage/stage.h"
#include "term/limiter.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct Source {
    char path[PATH_MAX]; /* empty for a built-in scene */
    Message title;
    bool is_users;     /* and no example, nor a recovered build */
    bool is_recovered; /* so its file is ours, and is not watched */
    bool is_switched;  /* to another file than the one that the run began with */
    World world;
    struct stat loaded, last_tried, last_seen;
    uint64_t opening; /* the stage's, when it last took a new text */
    Nanoseconds last_look;
} Source;

/* A build that is being recovered has its `path` set already, and that for a name. NULL on an
 * error, and `status` is then the exit status. */
const Scene *source_open(Source *source, const char *name, const Options *options, int *status,
                         Message *error);
void source_close(Source *source);

/* Tells the stage of it, and its editor where to save. */
void source_present(const Source *source, Stage *stage);
/* Opens a file from the menu, or says why not. */
void source_switch(Source *source, Stage *stage, const MenuFile *file);

/* Reloads the file if it has changed and then held still. Returns whether the stage changed. */
bool source_watch(Source *source, Stage *stage);
bool source_has_unread_changes(const Source *source);
/* Takes the file as it is now for the one that is running: after saving over it. */
void source_accept(Source *source);

#endif
