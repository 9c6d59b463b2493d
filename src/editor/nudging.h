/* Turns a number up or down, in steps that suit its key and its size. */
#ifndef KINETTY_EDITOR_NUDGING_H
#define KINETTY_EDITOR_NUDGING_H

#include "kinds/support/section.h"

/* `value` may be NaN or infinite, for one that is not set. `pixel` is in metres. */
float nudged(const Key *key, float value, int32_t steps, float pixel);

#endif
