/* All the kinds, and all the stores that hold their things. Both lists end with NULL. */
#ifndef KINETTY_KINDS_TABLE_H
#define KINETTY_KINDS_TABLE_H

#include "kinds/kind.h"

/* Within a group of the toolbar, tools stand in this order. */
extern const Kind *const all_kinds[];
/* A file is built and saved in this order, so a thing may refer to those of earlier stores. */
extern const ThingStore *const thing_stores[];

enum { MOST_KINDS = 64 };

/* NULL if there is none; then it says so in `error`, unless that is NULL. It ignores letter case.
 */
const Kind *kind_named(const char *name, Message *error);
/* Of what a store's `find` has given. NULL for the user's grab, which is of no kind. */
const Kind *kind_in(const ThingStore *store, const void *thing);
int32_t kind_index(const Kind *kind);
/* Adds what a section would make. */
void section_count(const Section *section, Census *census);

#endif
