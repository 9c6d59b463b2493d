/* What can be measured in a world, by name: `energy`, `bob.y`, `bob.y.max`, or a signal. Plots and
 * labels name them. */
#ifndef KINETTY_KINDS_SUPPORT_QUANTITIES_H
#define KINETTY_KINDS_SUPPORT_QUANTITIES_H

#include "core/devices/measurand.h"
#include "kinds/support/roster.h"

typedef enum Summary { SUMMARY_NOW, SUMMARY_MAX, SUMMARY_MIN, SUMMARY_PERIOD } Summary;

typedef struct Quantity {
    Measurand of;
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
/* Finds the signal that the words name, with any summary, and leaves only that name in them. */
bool quantity_of_signal(Roster *roster, Message *words, Quantity *quantity);

/* Its name after a body's and a dot. */
const char *aspect_name(Aspect aspect);
bool aspect_needs_body(Aspect aspect);
const char *quantity_unit(Quantity quantity);

#endif
