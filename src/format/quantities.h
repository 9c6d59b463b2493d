/* What can be measured in a world, by name: `energy`, `bob.y`, `bob.y.max`. Plots and labels name
 * them. */
#ifndef KINETTY_FORMAT_QUANTITIES_H
#define KINETTY_FORMAT_QUANTITIES_H

#include "base/text.h"
#include "core/world.h"

typedef enum Summary { SUMMARY_NOW, SUMMARY_MAX, SUMMARY_MIN, SUMMARY_PERIOD } Summary;

typedef struct Quantity {
    BodyId body; /* or NO_BODY, for the world's */
    int32_t measure;
    Summary summary;
} Quantity;

enum { MOST_CURVES = 4 }; /* in a plot */

/* NO_BODY if there is none; it ignores letter case. */
BodyId body_with_name(const World *world, const char *name);

/* Reads the first of a list that is parted by commas, or ends at a '}', and moves `*text` past it.
 */
bool quantity_parse(const World *world, const char **text, Quantity *quantity, Message *name,
                    Message *error);
/* As it is now, whatever its summary; NaN once its body has gone. */
float quantity_value(const World *world, Quantity quantity);
const char *quantity_unit(Quantity quantity);

/* Whether all that a note names exists. */
bool note_check(const World *world, const Note *note, Message *error);
/* Whether a goal's `what` is the body's name, group or material. */
bool goal_concerns(const World *world, const Note *goal, const Body *body);

#endif
