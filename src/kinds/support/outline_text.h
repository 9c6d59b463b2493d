/* From a polygon's points to its outline, and back. */
#ifndef KINETTY_KINDS_SUPPORT_OUTLINE_TEXT_H
#define KINETTY_KINDS_SUPPORT_OUTLINE_TEXT_H

#include "base/text.h"
#include "core/geometry/outline.h"

/* From "0 0, 4 0, 0 3". It becomes the last of the outlines. */
bool outline_read(Outlines *outlines, const char *text, bool is_shard, Message *error);
/* Whether its points are in their range. */
bool outline_check(const Outlines *outlines, int32_t number, Message *error);

/* The caller frees the texts. The first gives the points as they are. The second moves them as
 * little as it takes for outline_read to accept them, which rounding may have spoilt. */
char *outline_text(const Outlines *outlines, int32_t number);
char *outline_readable_text(const Outlines *outlines, int32_t number);

#endif
