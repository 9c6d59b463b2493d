/* Shows a short message in the status line. */
#include "scenes/stage/stage.h"

#define NOTICE_TIME 1.5F    /* s, and more for a long notice */
#define READING_SPEED 15.0F /* characters a second */

void stage_notify(Stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vset(&stage->notice, format, arguments);
    va_end(arguments);
    stage->notice_time = NOTICE_TIME + (float)text_width(stage->notice.text) / READING_SPEED;
}
