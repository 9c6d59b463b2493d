#include "files/known_builds.h"

#include "base/text.h"
#include "files/destination.h"
#include "files/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LIST "builds"

/* The 64-bit FNV-1a hash. The list stores these, so it cannot change to the 32-bit hash_add. */
static uint64_t checksum_of(const char *path)
{
    uint64_t hash = 14695981039346656037U;
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        for (int byte = 0; (byte = getc_unlocked(file)) != EOF;) {
            hash = (hash ^ (uint64_t)byte) * 1099511628211U;
        }
        fclose(file);
    }
    return hash;
}

static bool has_line_that_begins(const char *start)
{
    char path[PATH_MAX];
    FILE *list = state_path(LIST, path) && file_stamp(path).size > 0 ? fopen(path, "r") : NULL;
    if (list == NULL) {
        return false;
    }
    bool is_found = false;
    for (Message line; !is_found && fgets(line.text, sizeof line.text, list) != NULL;) {
        is_found = strncmp(line.text, start, strlen(start)) == 0;
    }
    fclose(list);
    return is_found;
}

/* The size comes first, so that a huge trace need not be read. */
bool known_builds_have(const char *path)
{
    Message entry;
    message_set(&entry, "%" PRId64 " ", file_stamp(path).size);
    if (!has_line_that_begins(entry.text)) {
        return false;
    }
    message_add(&entry, "%016" PRIx64, checksum_of(path));
    return has_line_that_begins(entry.text);
}

/* Lines are only ever added, so that two copies of the program cannot drop each other's. */
void known_builds_add(const char *path)
{
    char list_path[PATH_MAX];
    const int64_t size = file_stamp(path).size;
    if (size == 0 || known_builds_have(path) || !state_path(LIST, list_path)) {
        return;
    }
    state_make_folders(list_path);
    FILE *list = fopen(list_path, "a");
    if (list != NULL) {
        fprintf(list, "%" PRId64 " %016" PRIx64 "\n", size, checksum_of(path));
        fclose(list);
    }
}
