/* Reads an INI file with inih, as people really write them.
 *
 * inih's defaults would join an indented key to the value before it, split a long line, cut a
 * long section name, skip an empty section and keep a `#` comment. So it is fed tidied lines, and
 * sections are reported as their headings go by. */
#ifndef KINETTY_FORMAT_INI_LINES_H
#define KINETTY_FORMAT_INI_LINES_H

#include "base/text.h"

#include <stdio.h>

enum { INI_MOST_BYTES = 400 << 20, INI_LONGEST_LINE = 65536 };

typedef struct IniReader IniReader;

/* A callback that returns false stops the reading, and must have set `error`. */
struct IniReader {
    bool (*on_section)(IniReader *reader, char *heading);
    bool (*on_key)(IniReader *reader, const char *key, const char *value);
    void (*on_comment)(IniReader *reader, const char *line); /* for a line that is nothing else */
    void *context;
    /* During on_key, whose `value` ends at the first # or ; after its first character: the same
     * with the rest of the line, and whether it was spelt key := "value", and so has no comment. */
    const char *whole_value;
    bool is_exact;
    int32_t line; /* from 1 */
    Message error;
};

bool ini_lines_read(IniReader *reader, FILE *file);
/* Whether reading leaves this text's blanks as they are. */
bool ini_keeps_blanks(const char *text);

#endif
