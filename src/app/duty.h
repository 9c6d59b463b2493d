/* Threads make a step shorter, but use more of the processor in all. So a world on the screen gets
 * them only while one alone would be busy. Their number changes no result. */
#ifndef KINETTY_APP_DUTY_H
#define KINETTY_APP_DUTY_H

#include "base/scalar.h"

#include <stdbool.h>

#define BUSY_DUTY 0.35F /* the share of the time spent on steps, from which one thread is busy */
#define DUTY_TIME 0.25F /* s over which that is averaged */

/* Ready when zeroed. */
typedef struct Duty {
    float share;
    bool wants_threads;
} Duty;

/* Notes that `stepping` of the last `elapsed` seconds went on steps. Returns how many threads the
 * next ones should use. */
static inline int32_t duty_choose_threads(Duty *duty, float stepping, float elapsed, int32_t most)
{
    duty->share = (duty->share * DUTY_TIME + stepping) / (DUTY_TIME + elapsed);
    /* Hysteresis: threads are at most `most` times as fast, so below the lower limit one thread
     * alone will not be busy. */
    duty->wants_threads =
        duty->share > (duty->wants_threads ? 0.8F * BUSY_DUTY / (float)most : BUSY_DUTY);
    return duty->wants_threads ? most : 1;
}

#endif
