/* Finds where a value ends and its comment begins. A name, a list or a text may itself contain #
 * and ;, so the answer depends on the key and on the names in the file. kinetty(5) gives the
 * rules. */
#ifndef KINETTY_FORMAT_COMMENTS_H
#define KINETTY_FORMAT_COMMENTS_H

#include "kinds/support/names.h"
#include "kinds/support/section.h"

/* The numbers in a table of `known` names. */
enum { NAMES_OTHER, NAMES_SIGNAL };

/* Tells whether any part of the value could be taken for a comment. */
bool comment_is_possible(const char *value);

/* Cuts the comment off the value of a FIELD_TEXT, and turns a list's semicolons into commas. The
 * value's blanks must be single spaces. `known` has the names of the file's sections and groups.
 * Fails if the value is ambiguous. */
bool comment_remove(const Key *key, char *value, const Names *known, Message *error);

/* Tells whether `key = value` is sure to read back as this value, whatever else the file holds. If
 * not, it must be written as key := "value". */
bool value_reads_plainly(const char *value);

#endif
