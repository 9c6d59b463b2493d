/* Copies a text, with a new name wherever it had the old one. */
#ifndef KINETTY_KINDS_SUPPORT_RENAMING_H
#define KINETTY_KINDS_SUPPORT_RENAMING_H

#include "kinds/support/roster.h"

/* Begin with `rest` as the whole text, and `name`. */
typedef struct Renaming {
    const char *rest; /* what is not copied yet */
    const char *name;
    Message text;
} Renaming;

/* Call it for each mention of the old name, in order. */
static inline void renaming_replace(Renaming *renaming, const char *old_name, size_t length)
{
    message_add(&renaming->text, "%.*s%s", (int)(old_name - renaming->rest), renaming->rest,
                renaming->name);
    renaming->rest = old_name + length;
}

/* Stores the new text, if there was a mention. */
static inline bool renaming_finish(Renaming *renaming, World *world, int32_t *stored,
                                   Message *error)
{
    if (renaming->text.text[0] == '\0') {
        return true;
    }
    message_add(&renaming->text, "%s", renaming->rest);
    if (strpbrk(renaming->name, ",}") != NULL) {
        return message_set(error, "a label or plot shows it, so its name can have no , or }");
    }
    if (strlen(renaming->text.text) > LONGEST_NAME) {
        return message_set(error, "a label or plot that shows it would pass the limit of %d bytes",
                           LONGEST_NAME);
    }
    *stored = world_store_name(world, renaming->text.text);
    return true;
}

#endif
