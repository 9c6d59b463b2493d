/* Tells where a name, a list or a text ends and its comment begins. # and ; can be part of either,
 * so that depends on the key, and on the names in the file. */
#ifndef KINETTY_FORMAT_COMMENTS_H
#define KINETTY_FORMAT_COMMENTS_H

#include "base/field.h"
#include "format/scene_names.h"

/* Whether any part of it could be taken for a comment. */
bool comment_is_possible(const char *value);

/* Cuts the comment off the value of a FIELD_TEXT, whose blanks are single spaces, and turns a
 * list's semicolons into commas. `known` has the file's sections and groups. Fails if it could be
 * read in two ways. */
bool comment_remove(const Field *key, char *value, const Names *known, Message *error);

/* Whether `key = value` reads back as this very value, whatever else the file holds. If not, it
 * takes key := "value". */
bool value_reads_plainly(const char *value);

#endif
