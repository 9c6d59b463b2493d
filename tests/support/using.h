/* Uses the real program as a person does, through mouse reports and pastes. */
#ifndef KINETTY_TESTS_SUPPORT_USING_H
#define KINETTY_TESTS_SUPPORT_USING_H

#include "support/screen.h"

/* Runs it in the scratch folder, with all that it keeps in the folder `state` there. */
Screen *screen_open(const char *state, const char *arguments);

void screen_drag(Screen *screen, int32_t column, int32_t row, int32_t to_column, int32_t to_row);
/* Waits for this text, and clicks where it is first shown. */
void screen_click(Screen *screen, const char *text);
void screen_hover(Screen *screen, int32_t column, int32_t row);
void screen_paste(Screen *screen, const char *text);

#endif
