/* The names in a label's formula. A term is a quantity, such as `bob.y.max`, a signal, or a key of
 * a named thing or of the world, such as `bob.mass`. With `.start` after it, it is read from the
 * build. */
#ifndef KINETTY_KINDS_TERMS_H
#define KINETTY_KINDS_TERMS_H

#include "kinds/things.h"

typedef struct Term {
    size_t length;      /* of its text; 0 if there is no such term */
    size_t name_length; /* of the thing's name, with which that begins; 0 if it has none */
    bool is_at_start;
    ThingId thing;
    const Key *key; /* NULL for a quantity */
    Quantity quantity;
} Term;

/* Finds the longest term that the text begins with, so the hyphen in `a-b.x` is part of a name if
 * there is a body `a-b`. `start` is the roster of the build. */
Term term_at(Roster *now, Roster *start, const char *text);
/* Says why the text begins with no term, and returns false. */
bool term_complain(Roster *roster, const char *text, Message *error);
/* Refuses a text that ends with a dot and a word, if no thing has such a quantity or key. */
bool term_check_ending(Message words, Message *error);
/* NaN if it is not known. */
float term_value(Readings *readings, const Term *term);

#endif
