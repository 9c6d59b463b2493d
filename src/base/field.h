/* A named value in a struct. Tables of fields drive parsing, range checks, help and saving. */
#ifndef KINETTY_BASE_FIELD_H
#define KINETTY_BASE_FIELD_H

#include "base/text.h"

typedef enum FieldType {
    FIELD_FLOAT,  /* float */
    FIELD_INT,    /* int32_t */
    FIELD_BIG,    /* int64_t */
    FIELD_SEED,   /* uint64_t, over its whole range */
    FIELD_BOOL,   /* bool: yes or no */
    FIELD_CHOICE, /* int32_t: an index into `choices` */
    FIELD_COLOR,  /* uint32_t: 0xRRGGBB */
    FIELD_GLYPH,  /* uint32_t: one printable character */
    FIELD_TEXT,   /* const char *, pointing at the parsed text itself */
} FieldType;

/* The colour named `text`: the terminal's own. */
#define FIELD_TEXT_COLOR 0x1000000U

/* A table ends with a field that has no name. */
typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    double low, high;
    const char *const *choices; /* ends with NULL */
} Field;

/* Stores the value in `record`, or says what was wrong and what is allowed. */
bool field_parse(const Field *field, const char *text, void *record, Message *error);

/* Fills an array from a list whose words are separated by spaces, commas or semicolons. Returns how
 * many there are, or -1. */
int32_t field_parse_list(const Field *field, const char *text, void *values, int32_t most,
                         Message *error);

/* The shortest text that field_parse reads back to the very same value. It is in `text`, unless
 * the field is text itself. */
const char *field_format(const Field *field, const void *record, Message *text);
void field_format_float(float value, Message *text);

/* Whether field_parse would take the number, colour or glyph that `record` has. */
bool field_is_in_range(const Field *field, const void *record);
/* Brings a number into its range. Returns false if that cannot be done: for NaN, and for a colour
 * or a glyph that is none. */
bool field_clamp(const Field *field, void *record);

void field_copy(const Field *field, void *record, const void *from);
bool field_is_same(const Field *field, const void *record, const void *other);

/* Returns the names of the colours one by one, from 0, and then NULL. */
const char *field_color_name(int32_t number);

/* Ignores letter case. NULL if there is none. */
const Field *field_find(const Field *table, const char *name);

#endif
