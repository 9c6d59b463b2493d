/* The names in a scene: what they may be, and a table in which to look them up.
 *
 * Letter case does not count. But saves exist in which one body is Ä and another ä, so names that
 * differ in the case of such a letter may stand side by side, and then the closer match wins. */
#ifndef KINETTY_KINDS_SUPPORT_NAMES_H
#define KINETTY_KINDS_SUPPORT_NAMES_H

#include "base/memory.h"
#include "base/text.h"

enum { LONGEST_NAME = 1000 }; /* bytes */

/* Whether it can stand as a name or a text. */
bool check_name(const char *name, Message *error);
/* Whether it also reads back from a section's heading. */
bool check_heading_name(const char *name, Message *error);

/* Reads the first entry of a list that is separated by commas, and moves `*list` past it. */
Message name_list_next(const char **list);
void name_list_add(Message *list, const char *name);

/* An entry without the number that may end it, as in "bumper 100". */
Message name_before_number(const char *entry);

typedef struct Name {
    const char *text;
    int32_t number; /* the caller's number for what has this name */
    uint32_t hash;
} Name;

/* A hash table, empty when zeroed. The texts must outlive it. */
typedef struct Names {
    Name *slots;
    int32_t count, capacity;
} Names;

void names_free(Names *names);
/* Adds the name and returns NULL; or returns the one that it would repeat. */
const Name *names_add(Names *names, const char *text, int32_t number);
/* NULL if there is none. The result is good until a name is added. */
const Name *names_find(const Names *names, const char *text);

#endif
