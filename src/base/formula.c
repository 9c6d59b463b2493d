/* A recursive descent parser, with one function for each rule of this grammar:
 *
 *     sum     = product, and any more after + or -
 *     product = factor, and any more after * or /
 *     factor  = - factor, or an operand, perhaps with ^ factor
 *     operand = name, number, pi, (sum) or function(sum) */
#include "base/formula.h"

#include "base/memory.h"

#include <math.h>
#include <strings.h>

#define RADIANS_PER_DEGREE (M_PI / 180) /* DEGREE, in double precision */

/* The argument is multiplied by `unit_in`, and the result divided by `unit_out`. */
static const struct {
    const char *name;
    double (*apply)(double);
    double unit_in, unit_out;
} functions[] = {{"sqrt", sqrt, 1, 1},
                 {"abs", fabs, 1, 1},
                 {"exp", exp, 1, 1},
                 {"ln", log, 1, 1},
                 {"sin", sin, RADIANS_PER_DEGREE, 1},
                 {"cos", cos, RADIANS_PER_DEGREE, 1},
                 {"tan", tan, RADIANS_PER_DEGREE, 1},
                 {"asin", asin, 1, RADIANS_PER_DEGREE},
                 {"acos", acos, 1, RADIANS_PER_DEGREE},
                 {"atan", atan, 1, RADIANS_PER_DEGREE}};

const char *const formula_functions = "sqrt, abs, exp, ln, sin, cos, tan, asin, acos and atan";

static void skip_spaces(Formula *formula)
{
    formula->next += strspn(formula->next, " ");
}

/* Moves past this symbol or word, if it comes next and is not the start of a longer word. */
static bool take(Formula *formula, const char *symbol)
{
    const size_t length = strlen(symbol);
    skip_spaces(formula);
    if (formula->fault != FORMULA_SOUND || strncasecmp(formula->next, symbol, length) != 0 ||
        (text_begins_with_letter(symbol) &&
         (formula->next[length] == '.' || text_begins_with_letter(formula->next + length)))) {
        return false;
    }
    formula->next += length;
    return true;
}

static double fail(Formula *formula, FormulaFault fault)
{
    if (formula->fault == FORMULA_SOUND) {
        formula->fault = fault;
    }
    return (double)NAN;
}

/* NOLINTBEGIN(misc-no-recursion): each level takes at least one character of the text */

static double rest_of_parentheses(Formula *formula)
{
    const double value = formula_evaluate(formula);
    return take(formula, ")") ? value : fail(formula, FORMULA_LACKS_PARENTHESIS);
}

static double unnamed_operand(Formula *formula)
{
    if (take(formula, "(")) {
        return rest_of_parentheses(formula);
    }
    if (take(formula, "pi")) {
        return M_PI;
    }
    for (int32_t i = 0; i < COUNT_OF(functions); i++) {
        if (take(formula, functions[i].name)) {
            const double argument = take(formula, "(") ? rest_of_parentheses(formula)
                                                       : fail(formula, FORMULA_LACKS_PARENTHESIS);
            return functions[i].apply(argument * functions[i].unit_in) / functions[i].unit_out;
        }
    }
    char *end = NULL;
    const double number = strtod(formula->next, &end);
    if (end == formula->next || text_begins_with_letter(formula->next)) { /* "inf" is no number */
        return fail(formula, FORMULA_LACKS_VALUE);
    }
    formula->next = end;
    return number;
}

static double factor(Formula *formula)
{
    double base = 0;
    skip_spaces(formula);
    const size_t length = formula->read_name(formula->context, formula->next, &base);
    formula->next += length;
    if (length == 0 && take(formula, "-")) {
        return -factor(formula);
    }
    if (length == 0) {
        base = unnamed_operand(formula);
    }
    return take(formula, "^") ? pow(base, factor(formula)) : base;
}

static double product(Formula *formula)
{
    double value = factor(formula);
    for (;;) {
        if (take(formula, "*")) {
            value *= factor(formula);
        } else if (take(formula, "/")) {
            value /= factor(formula);
        } else {
            return value;
        }
    }
}

double formula_evaluate(Formula *formula)
{
    double value = product(formula);
    for (;;) {
        if (take(formula, "+")) {
            value += product(formula);
        } else if (take(formula, "-")) {
            value -= product(formula);
        } else {
            return formula->fault == FORMULA_SOUND ? value : (double)NAN;
        }
    }
}

/* NOLINTEND(misc-no-recursion) */
