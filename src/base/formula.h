/* Arithmetic as it is written by hand: + - * / ^, parentheses, pi, and functions such as sqrt(2)
 * and sin(30), whose angles are in degrees. What names stand for is up to the caller. */
#ifndef KINETTY_BASE_FORMULA_H
#define KINETTY_BASE_FORMULA_H

#include "base/text.h"

/* If `text` begins with a name, it writes that name's value and returns its length; else 0. It is
 * asked first, so a name may hold any character, even an operator. */
typedef size_t NameReader(void *context, const char *text, double *value);

typedef enum FormulaFault {
    FORMULA_SOUND,
    FORMULA_LACKS_VALUE, /* what comes next is no number, name or function */
    FORMULA_LACKS_PARENTHESIS,
} FormulaFault;

/* Begin with all but `fault` set. */
typedef struct Formula {
    const char *next; /* the text that is still to be read */
    NameReader *read_name;
    void *context;
    FormulaFault fault;
} Formula;

/* Reads as far as the text is a formula, or up to the first fault, which makes the value NaN. */
double formula_evaluate(Formula *formula);
/* The functions' names, for a message. */
extern const char *const formula_functions;

#endif
