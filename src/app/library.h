/* Fills the menu with the examples, the drafts and the user's recent files. */
#ifndef KINETTY_APP_LIBRARY_H
#define KINETTY_APP_LIBRARY_H

#include "scenes/stage/stage.h"

/* A person has opened or saved this file. */
void library_note_use(const char *path);
void library_list(MenuFiles *files);
/* Returns what a file says of itself. */
Message library_summary(const char *path);
Progress library_load_progress(const char *game);
/* Refuses a file that would take long. */
bool library_load_preview(const char *path, World *world, Message *error);

#endif
