/* The edits that several tools and commands make, ready for editor_apply. What they are given must
 * outlive them. */
#ifndef KINETTY_EDITOR_EDITS_H
#define KINETTY_EDITOR_EDITS_H

#include "editor/document.h"

/* A key of a scene file, and a value as it would be written there. */
typedef struct Setting {
    const char *key, *value;
} Setting;

/* A joint's bodies are the targets: a, and b unless that is the world. */
Edit edit_adding(const Item *item, Selection *targets);
Edit edit_deleting(Selection *targets);
Edit edit_moving(const Movement *movement, Selection *targets);
/* Targets that have no such key stay as they are. */
Edit edit_setting(const Setting *setting, Selection *targets);
/* Of the first target; an empty name is none. */
Edit edit_naming(const char *name, Selection *targets);

#endif
