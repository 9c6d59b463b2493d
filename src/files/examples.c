#include "files/examples.h"

#include <dirent.h>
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

void examples_list(Message *names)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder(), &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *dot = strrchr(name, '.');
        if (dot != NULL && strcmp(dot, ENDING) == 0) {
            message_add(names, " %.*s", (int)(dot - name), name);
        }
        free(entries[i]);
    }
    free(entries);
}
