#include "app/sharing.h"

#include "files/atomic_file.h"
#include "files/scene_file.h"
#include "files/state.h"
#include "format/shared_line.h"

#include <errno.h>

/* A file's own text is far shorter than a save of what it makes, such as a pool's drops. This
 * returns NULL where that text is not the whole build, or cannot be read again. */
static char *line_of_own_text(const Stage *stage, const Source *source)
{
    const Overrides *overrides = &stage->options.overrides;
    bool is_as_written = overrides->named_count == 0 && file_stamp(source->path).size > 0;
    for (int32_t i = 0; i < MOST_SINGLE_KINDS; i++) {
        is_as_written &= !section_gives_any(&overrides->singles[i]);
    }
    FILE *file = is_as_written ? fopen(source->path, "r") : NULL;
    if (file == NULL) {
        return NULL;
    }
    char *bytes = NULL;
    size_t size = 0;
    Message unused;
    char *line = scene_stream_read(file, "", &bytes, &size, &unused) && size > 0 &&
                         !shared_line_is_in((SceneText){bytes, size})
                     ? shared_line_of((SceneText){bytes, size})
                     : NULL;
    fclose(file);
    free(bytes);
    return line;
}

bool share_print(const Stage *stage, const Source *source, Message *error)
{
    char *line = line_of_own_text(stage, source);
    if (line == NULL) {
        line = shared_line_of_world(stage_whole_world(stage));
    }
    const bool is_printed = puts(line) >= 0 && fflush(stdout) == 0;
    const int failure = errno;
    free(line);
    return is_printed ||
           message_set(error, "cannot write to standard output: %s", strerror(failure));
}

static void write_line(FILE *file, const void *line)
{
    fprintf(file, "%s\n", (const char *)line);
}

void share_hand_over(Terminal *terminal, const char *line, Message *report)
{
    char *base64 = base64_of(line, strlen(line));
    char path[PATH_MAX];
    message_set(report, "Your build is one line of %zu characters.%s", strlen(line),
                terminal_copy(terminal, base64) ? " It is copied, if this terminal allows that."
                                                : "");
    free(base64);
    if (state_path("shared.txt", path)) {
        state_make_folders(path);
        if (atomic_file_write(path, write_line, line, NULL)) {
            message_add(report, " It is in %s", path);
        }
    }
}
