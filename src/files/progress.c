#include "files/progress.h"

#include "base/scalar.h"
#include "files/atomic_file.h"
#include "files/state.h"

#include <string.h>

#define SEPARATORS " \t\r\n="
enum { LONGEST_FILE = 1024 };

static const Field keys[] = {
    {"level", FIELD_INT, offsetof(Progress, reached), 1, MOST_GAME_LEVELS, NULL},
    {"difficulty", FIELD_CHOICE, offsetof(Progress, difficulty), 0, 0, difficulty_names},
    {"stars", FIELD_INT, offsetof(Progress, stars), 0, 3, NULL},
    {0},
};

/* Each key is followed by its value; `stars` has one for each level. */
static bool read_progress(const char *path, Progress *progress)
{
    char text[LONGEST_FILE];
    bool sound = state_read(path, text, sizeof text);
    *progress = (Progress){.reached = 1};
    Field key = {0};
    int32_t room = 0;
    char *rest = NULL;
    for (const char *word = sound ? strtok_r(text, SEPARATORS, &rest) : NULL; word != NULL && sound;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        const Field *found = field_find(keys, word);
        if (found != NULL) {
            key = *found;
            room = key.offset == offsetof(Progress, stars) ? MOST_GAME_LEVELS : 1;
        } else {
            Message error;
            sound = room-- > 0 && field_parse(&key, word, progress, &error);
            key.offset += sizeof(int32_t);
        }
    }
    progress->reached--;
    return sound;
}

static bool find_path(const char *game, char path[PATH_MAX])
{
    Message name;
    message_set(&name, "%s.progress", game);
    return state_path(name.text, path);
}

Progress progress_load(const char *game)
{
    char path[PATH_MAX];
    Progress progress;
    return find_path(game, path) && read_progress(path, &progress) ? progress : (Progress){0};
}

static void write_progress(FILE *file, const void *record)
{
    const Progress *progress = record;
    fprintf(file, "level = %d\ndifficulty = %s\nstars =", progress->reached + 1,
            difficulty_names[progress->difficulty]);
    for (int32_t level = 0; level <= progress->reached; level++) {
        fprintf(file, " %d", progress->stars[level]);
    }
    fputc('\n', file);
}

bool progress_save(const char *game, const Progress *progress)
{
    char path[PATH_MAX];
    Progress merged;
    if (!find_path(game, path) || !read_progress(path, &merged)) {
        return false;
    }
    merged.reached = max_int(merged.reached, progress->reached);
    merged.difficulty = progress->difficulty;
    for (int32_t level = 0; level < MOST_GAME_LEVELS; level++) {
        merged.stars[level] = max_int(merged.stars[level], progress->stars[level]);
    }
    state_make_folders(path);
    return atomic_file_write(path, write_progress, &merged, NULL);
}
