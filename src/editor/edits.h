/* The edits that several tools and commands make, ready for editor_apply. An Edit keeps the
 * pointers that it is given, so they must outlive it. */
#ifndef KINETTY_EDITOR_EDITS_H
#define KINETTY_EDITOR_EDITS_H

#include "editor/document.h"

/* A key of a scene file, and a value as it would be written there. */
typedef struct Setting {
    const char *key, *value;
} Setting;

/* For a joint, the targets are its bodies: a, and then b unless that is the world. A device rides
 * on a. Afterwards the target is the new joint or device, or the new chain. */
Edit edit_adding(const Section *section, Selection *targets);
Edit edit_deleting(Selection *targets);
Edit edit_moving(const Movement *movement, Selection *targets);
/* Targets that have no such key stay as they are. */
Edit edit_setting(const Setting *setting, Selection *targets);
/* The targets are an assembly, and the key is one of its kind's `layout_keys`. */
Edit edit_laying_out(const Setting *setting, Selection *targets);
/* Names the first target. The empty name removes its name. */
Edit edit_naming(const char *name, Selection *targets);

#endif
