/* Reads what a scene file says of itself. */
#include "format/scene_text.h"

Message scene_summary(SceneText text)
{
    Message start;
    Message summary = {""};
    message_set(&start, "%.*s",
                (int)(text.size < sizeof start.text ? text.size : sizeof start.text), text.bytes);
    const char *line = start.text + text_blank_length(start.text);
    while (*line == '#' && strncmp(line, SCENE_SIGNATURE, strlen(SCENE_SIGNATURE)) != 0) {
        const char *end = line + strcspn(line, "\r\n");
        if (message_trimmed(line + 1, end).text[0] == '\0') {
            break;
        }
        message_add(&summary, "%s%s", summary.text[0] != '\0' ? " " : "",
                    message_trimmed(line + 1, end).text);
        line = end + (*end == '\r');
        line += *line == '\n';
    }
    text_make_printable(summary.text);
    return summary;
}
