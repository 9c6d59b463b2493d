/* Copies a text, with new names wherever it had the old ones. */
#ifndef KINETTY_KINDS_SUPPORT_RENAMING_H
#define KINETTY_KINDS_SUPPORT_RENAMING_H

#include "kinds/kind.h"

typedef struct NewName {
    ThingId thing;
    Message name;
} NewName;

/* The things are those of the roster's world, in which they have their old names. */
struct NewNames {
    Roster roster;
    ARRAY(NewName);
};

static inline void new_names_free(NewNames *names)
{
    roster_free(&names->roster);
    ARRAY_FREE(*names);
}

/* NULL if it keeps its name. */
static inline const char *new_name_of(const NewNames *names, ThingId thing)
{
    for (int32_t i = 0; i < names->count; i++) {
        if (thing_is_same(names->items[i].thing, thing)) {
            return names->items[i].name.text;
        }
    }
    return NULL;
}

/* Begin with `rest` as the whole text, and `names`. */
typedef struct Renaming {
    const char *rest; /* what is not copied yet */
    const NewNames *names;
    bool would_end_term; /* a new name has a character that does */
    Message text;
} Renaming;

/* Call it for each mention of a thing, in order. */
static inline void renaming_replace(Renaming *renaming, ThingId thing, const char *old_name,
                                    size_t length)
{
    const char *name = new_name_of(renaming->names, thing);
    if (name != NULL) {
        message_add(&renaming->text, "%.*s%s", (int)(old_name - renaming->rest), renaming->rest,
                    name);
        renaming->rest = old_name + length;
        renaming->would_end_term |= strpbrk(name, ",}") != NULL;
    }
}

/* Stores the new text, if there was a mention. */
static inline bool renaming_finish(Renaming *renaming, World *world, int32_t *stored,
                                   Message *error)
{
    if (renaming->text.text[0] == '\0') {
        return true;
    }
    message_add(&renaming->text, "%s", renaming->rest);
    if (renaming->would_end_term) {
        return message_set(error, "a label, plot or goal lists it, so its name can have no , or }");
    }
    if (strlen(renaming->text.text) > LONGEST_NAME) {
        return message_set(error,
                           "a label, plot or goal that names it would pass the limit of %d bytes",
                           LONGEST_NAME);
    }
    *stored = world_store_name(world, renaming->text.text);
    return true;
}

#endif
