/* Lines on standard error. */
#ifndef KINETTY_APP_COMPLAINTS_H
#define KINETTY_APP_COMPLAINTS_H

#include "base/text.h"

/* With the program's name in front, and nothing in it that a terminal would act on. */
void complain(const char *format, ...) PRINTF_LIKE(1);

#endif
