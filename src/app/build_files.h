/* Saves the build, at `f`. It replaces no file unasked but its own, as it last saw that. */
#ifndef KINETTY_APP_BUILD_FILES_H
#define KINETTY_APP_BUILD_FILES_H

#include "app/source.h"

/* These are as in EditorHost. */
void build_file_find_safe_name(const Document *document, Message *name);
SaveOutcome build_file_save(Stage *stage, Source *source, const char *name, bool has_consent,
                            Message *report);

/* No shell has seen a name that was typed, so this expands its ~/. */
void build_file_path(const char *name, char path[PATH_MAX]);

#endif
