/* What can be measured in a world, by name: `energy`, `bob.y`, `bob.y.max`. Plots and labels name
 * them. */
#ifndef KINETTY_KINDS_SUPPORT_QUANTITIES_H
#define KINETTY_KINDS_SUPPORT_QUANTITIES_H

#include "kinds/support/roster.h"

typedef enum Summary { SUMMARY_NOW, SUMMARY_MAX, SUMMARY_MIN, SUMMARY_PERIOD } Summary;

typedef struct Quantity {
    BodyId body; /* or NO_BODY, for the world's */
    int32_t measure;
    Summary summary;
} Quantity;

/* NO_BODY if there is none; it ignores letter case. For many names, a Roster is quicker. */
BodyId body_with_name(const World *world, const char *name);

/* Reads the measure and the summary, and leaves only the body's name in `words`. Returns false if
 * they are no quantity. */
bool quantity_split(Message *words, Quantity *quantity);
/* Whether the whole text has the form of a quantity. `body` becomes the name in it, or empty. */
bool quantity_is_well_formed(const char *text, Message *body);
/* Reads the first of a list that is separated by commas or semicolons, or ends at a '}', and moves
 * `*text` past it. With NULL for a roster, it looks for no body. */
bool quantity_parse(Roster *roster, const char **text, Quantity *quantity, Message *name,
                    Message *error);
/* As it is now, whatever its summary; NaN once its body has gone. */
float quantity_value(const World *world, Quantity quantity);
const char *quantity_unit(Quantity quantity);

#endif
