#include "files/examples.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ENDING ".ini"

static const char *folder(void)
{
    const char *chosen = getenv("KINETTY_EXAMPLES");
    return chosen != NULL && chosen[0] != '\0' ? chosen : EXAMPLES_DIR;
}

bool examples_find(const char *name, char path[PATH_MAX])
{
    return strchr(name, '/') == NULL &&
           snprintf(path, PATH_MAX, "%s/%s" ENDING, folder(), name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

static int is_example(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot != NULL && strcmp(dot, ENDING) == 0;
}

bool examples_list(ExampleVisitor *visit, void *context, Message *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder(), &entries, is_example, alphasort);
    if (count <= 0) {
        message_set(error,
                    "no examples in %.300s (%s); run make install, or name their folder in "
                    "KINETTY_EXAMPLES",
                    folder(), count < 0 ? strerror(errno) : "it holds no " ENDING " file");
    }
    for (int i = 0; i < count; i++) {
        *strrchr(entries[i]->d_name, '.') = '\0';
        text_make_printable(entries[i]->d_name);
        visit(context, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count > 0;
}
