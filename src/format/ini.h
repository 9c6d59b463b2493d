/* Splits an INI file into headings and pairs of key and value. It accepts any line ending, indents
 * and a byte order mark. */
#ifndef KINETTY_FORMAT_INI_H
#define KINETTY_FORMAT_INI_H

#include "base/text.h"

#include <stdio.h>

enum { INI_MOST_BYTES = 400 << 20, INI_LONGEST_LINE = 65536 };

typedef struct IniPair {
    const char *key;
    char *value;   /* the rest of the line, with any comment */
    bool is_exact; /* it was written key := "value", and so holds no comment */
} IniPair;

typedef struct IniReader IniReader;

/* A callback that returns false stops the reading, and must have set `error`. */
struct IniReader {
    bool (*on_section)(IniReader *reader, char *heading);
    bool (*on_pair)(IniReader *reader, const IniPair *pair);
    void (*on_comment)(IniReader *reader, const char *line); /* for a blank line too */
    void *context;
    int32_t line; /* from 1 */
    Message error;
};

bool ini_read(IniReader *reader, FILE *file);
/* Cuts the value at the first # or ;. Its first character is exempt, since a colour begins with
 * #. */
void ini_cut_comment(const IniPair *pair);

#endif
