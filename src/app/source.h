/* Where the first scene comes from: the catalog, an example or a file, which is then watched. */
#ifndef KINETTY_APP_SOURCE_H
#define KINETTY_APP_SOURCE_H

#include "app/options.h"
#include "scenes/stage/stage.h"
#include "term/limiter.h"

#include <limits.h>

typedef struct Source {
    char path[PATH_MAX]; /* empty for a built-in scene */
    LoadedFile loaded_file;
    bool is_users;    /* and no example, nor a recovered build */
    bool is_switched; /* to another file than the one that the run began with */

    FileStamp last_reloaded, last_tried, last_seen;
    Nanoseconds last_look;
} Source;

/* NULL on an error, and `status` is then the exit status. */
const Scene *source_open(Source *source, const char *name, const Options *options, int *status,
                         Message *error);
/* The same for a draft, which is not watched. */
const Scene *source_open_draft(Source *source, const char *path, const Options *options,
                               int *status, Message *error);
/* The same for an argument that is - or a shared line, as the first of these tells. */
bool source_is_shared(const char *name);
const Scene *source_open_shared(Source *source, const Options *options, int *status,
                                Message *error);
void source_close(Source *source);

/* Puts a user's own file among the menu's recent ones. */
void source_note_use(const Source *source, const Stage *stage);
/* Opens a file from the menu, or says why not. Returns whether it has. */
bool source_switch(Source *source, Stage *stage, const MenuFile *file);
/* The build has been saved to this file, which is the scene file from now on. */
void source_move_to(Source *source, const char *path, const BuildFile *file);

/* Reloads the file if it has changed and then held still. Returns whether the stage changed. */
bool source_watch(Source *source, Stage *stage);
/* The file has changed because kinetty wrote it, and is not to be reloaded. */
void source_accept(Source *source);

#endif
