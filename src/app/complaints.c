#include "app/complaints.h"

#include <stdio.h>

void complain(const char *format, ...)
{
    Message line;
    va_list arguments;
    va_start(arguments, format);
    message_vset(&line, format, arguments);
    va_end(arguments);
    text_make_printable(line.text);
    fprintf(stderr, "kinetty: %s\n", line.text);
}
