/* A soak runs a scene or an example for twenty simulated minutes, or for SOAK_SECONDS, and fails if
 * it gains more speed or energy than anything in it could supply. Two suites share the work, so
 * that it runs on two cores. */
#ifndef KINETTY_TESTS_SOAK_SOAK_H
#define KINETTY_TESTS_SOAK_SOAK_H

#include "support/test.h"

/* Of all scenes and examples. */
int32_t soak_count(void);
void soak_run(int32_t number);

#endif
