/* Refuses outputs that would destroy one of the run's inputs, or each other. */
#ifndef KINETTY_APP_CLASHES_H
#define KINETTY_APP_CLASHES_H

#include "app/options.h"
#include "files/destination.h"

/* For --trace, where `-` is standard output, and for the other two. */
bool clashes_find_output(const Options *options, const char *name, Destination *destination);

/* `scene_path` is empty for a built-in scene. Returns whether all is well. */
bool clashes_check(const Options *options, const char *scene_path, Message *error);

#endif
