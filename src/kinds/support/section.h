/* A section of a scene file, held as values, and the keys that give them. */
#ifndef KINETTY_KINDS_SUPPORT_SECTION_H
#define KINETTY_KINDS_SUPPORT_SECTION_H

#include "base/field.h"
#include "core/material.h"

typedef struct Builder Builder;
typedef struct Kind Kind;
typedef struct Section Section;

/* What a text holds. That decides where it ends, and where a comment after it begins. */
typedef enum Syntax {
    SYNTAX_NAME,       /* of a section, a group or a material */
    SYNTAX_GROUP,      /* a name that the key itself brings into being */
    SYNTAX_PROSE,      /* words for a person to read */
    SYNTAX_QUANTITY,   /* such as bob.y */
    SYNTAX_QUANTITIES, /* this and the rest are lists */
    SYNTAX_NAMES,      /* of sections, each perhaps with a number after it */
    SYNTAX_POINTS,
    SYNTAX_NUMBERS,
    SYNTAX_CHOICES, /* among those of its field */
} Syntax;

/* Which way a running world can take a value out of its key's range. That is no fault: a save then
 * writes the nearest value that is allowed. */
typedef enum Drift { DRIFT_NONE, DRIFT_DOWN, DRIFT_EITHER_WAY } Drift;

/* Adjusts a thing's other values before the editor sets one key to `value`, or refuses. */
typedef bool EditPreparation(Builder *builder, Section *section, const char *value);

/* What a text names, if a wire can be dragged to set it. */
typedef enum Referent {
    REFERS_TO_NOTHING,
    REFERS_TO_BODY,
    REFERS_TO_SIGNAL,
    REFERS_TO_SIGNALS
} Referent;

/* What a person can click, in place of typing its name. */
typedef enum Pickable {
    PICKS_NOTHING,
    PICKS_BODY,
    PICKS_SIGNAL,
    PICKS_BODY_OR_SIGNAL,
    PICKS_QUANTITY, /* a signal, or something that can be measured of a body */
    PICKS_ANYTHING,
} Pickable;

/* The value of a key that names one body or signal. A thing that is described for an edit gives
 * only the id, since a body need not have a name. */
typedef struct Reference {
    const char *name; /* NULL for none, or for the one with that id */
    int32_t id;
    bool has_id;
} Reference;

/* A table of keys ends with one that has no name. */
typedef struct Key {
    Field field;
    const char *unit; /* empty for a pure number, and for what is no number */
    const char *help; /* one line, which the editor shows after "NAME in UNIT: " */
    Syntax syntax;
    Referent referent;  /* with one body or signal, the value is a Reference */
    Pickable picks;     /* beyond what the two above imply; see key_picks */
    uint32_t materials; /* a bit for each MaterialState that it can name, for the editor to list */
    Drift drift;
    bool can_be_empty;  /* in the editor, which takes it back to its default */
    size_t alternative; /* the offset of a key that says the same in another way; 0 for none */
    EditPreparation *before_edit;
} Key;

enum { MOST_KEYS = 56, MOST_RECORD_BYTES = 384 };

#define FOR_EACH_KEY(key, keys)                                                                    \
    for (const Key *key = (keys); /* NOLINT(bugprone-macro-parentheses): a name */                 \
         (key)->field.name != NULL; (key)++)

/* The record is a struct that the kind defines. In it, angles are in degrees, and NaN stands for a
 * default that depends on something else. Its texts must outlive it. */
struct Section {
    const Kind *kind;
    int32_t name;                         /* see world_name */
    int32_t line;                         /* of its heading; 0 if it is in no file */
    int32_t id;                           /* of its signal, once a file has reserved that; else 0 */
    uint8_t given[MOST_RECORD_BYTES / 8]; /* a bit for each offset: whether a key has set it */
    _Alignas(double) unsigned char record[MOST_RECORD_BYTES];
};

/* With its kind's defaults. */
Section section_of(const Kind *kind);
/* NULL if there is none; then it says so in `error`, unless that is NULL. It ignores letter case.
 */
const Key *kind_key(const Kind *kind, const char *name, Message *error);

Pickable key_picks(const Key *key);

/* Reads a value from a file's line. */
bool section_parse(Section *section, const Key *key, const char *value, Message *error);
/* The same, but it takes back what the value contradicts, as a density does a mass. */
bool section_set(Section *section, const Key *key, const char *value, Message *error);

/* `member` points into its record. */
bool section_gives(const Section *section, const void *member);
void section_mark(Section *section, const void *member, bool is_given);
bool section_gives_any(const Section *section);
void section_mark_all(Section *section, bool is_given);
/* Copies the values that it gives into another record of its kind. */
void section_copy_given(const Section *section, void *record);

static inline void *section_record(Section *section)
{
    return section->record;
}

static inline const void *section_values(const Section *section)
{
    return section->record;
}

/* Exact along the axes, so that heading = 90 goes straight up. */
static inline Vec2 direction_of(float degrees)
{
    const Vec2 direction = {(float)cos(radians_of(degrees)), (float)sin(radians_of(degrees))};
    return fmodf(degrees, 90) == 0 ? vec(roundf(direction.x) + 0.0F, roundf(direction.y) + 0.0F)
                                   : direction;
}

#endif
