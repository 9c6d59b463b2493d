/* What the property sheet lists: every key that a file could give, from the kinds' key tables. The
 * main ones come first, and a fold hides the rest. */
#ifndef KINETTY_EDITOR_SHEET_ROWS_H
#define KINETTY_EDITOR_SHEET_ROWS_H

#include "editor/editor.h"

/* The heading names a thing, resets a tool's options, or switches between [world] and [flame]. */
typedef enum RowKind { ROW_HEADING, ROW_KEY, ROW_FOLD } RowKind;

typedef struct Row {
    RowKind kind;
    const Key *key;
} Row;

/* It is good until the world changes. */
typedef struct Sheet {
    Message title;
    Row rows[MOST_KEYS + 2];
    int32_t count;

    Describer describer;
    Section section;
    bool has_blueprint; /* it is of an assembly, whose layout keys have their values there */
    Blueprint blueprint;
} Sheet;

void sheet_read(Sheet *sheet, const Editor *editor);
void sheet_free(Sheet *sheet);
/* Returns the thing that it shows. A tool's options are not a thing, so it is not for them. */
ThingId sheet_subject(const Editor *editor);

/* Returns the record that holds a key's value. */
const void *sheet_record(const Sheet *sheet, const Key *key);
/* Returns the empty text for a value that is not set. */
Message sheet_value(const Sheet *sheet, const Key *key);
bool sheet_set(Editor *editor, const Key *key, const char *value, Message *error);

bool key_is_number(const Key *key);
/* Tells whether its prompt has a list. */
bool key_has_choices(const Key *key);

#endif
