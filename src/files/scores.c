#include "files/scores.h"

#include "base/field.h"
#include "files/atomic_file.h"
#include "files/state.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BLANKS " \t\r\n"
enum { UNREADABLE = -1 };

static bool find_path(const char *game, char path[PATH_MAX])
{
    Message name;
    message_set(&name, "%s.best", game);
    return state_path(name.text, path);
}

static int32_t parse_score(char *text)
{
    static const Field field = {"score", FIELD_INT, 0, 0, INT32_MAX, NULL};
    char *rest = NULL;
    const char *word = strtok_r(text, BLANKS, &rest);
    int32_t score = 0;
    Message error;
    return word != NULL && strtok_r(NULL, BLANKS, &rest) == NULL &&
                   field_parse(&field, word, &score, &error)
               ? score
               : UNREADABLE;
}

static int32_t read_score(const char *path)
{
    char text[64];
    if (!state_read(path, text, sizeof text)) {
        return UNREADABLE;
    }
    return access(path, F_OK) == 0 ? parse_score(text) : 0;
}

int32_t scores_load(const char *game)
{
    char path[PATH_MAX];
    const int32_t score = find_path(game, path) ? read_score(path) : 0;
    return score == UNREADABLE ? 0 : score;
}

static void write_score(FILE *file, const void *score)
{
    fprintf(file, "%d\n", *(const int32_t *)score);
}

bool scores_save(const char *game, int32_t score)
{
    char path[PATH_MAX];
    const int32_t stored = find_path(game, path) ? read_score(path) : UNREADABLE;
    if (stored == UNREADABLE || stored >= score) {
        return stored != UNREADABLE;
    }
    state_make_folders(path);
    return atomic_file_write(path, write_score, &score, NULL);
}
