#include "files/backup.h"

#include "files/atomic_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK = 4096 }; /* bytes */

static void write_copy(FILE *file, const void *source)
{
    FILE *old = *(FILE *const *)source;
    char bytes[BLOCK];
    rewind(old);
    for (size_t count = 0; (count = fread(bytes, 1, sizeof bytes, old)) > 0;) {
        fwrite(bytes, 1, count, file);
    }
}

static bool is_copy_of(const char *path, FILE *old, off_t size)
{
    struct stat status;
    const bool may_be =
        lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == size;
    FILE *other = may_be ? fopen(path, "r") : NULL;
    if (other == NULL) {
        return false;
    }
    char bytes[2][BLOCK];
    bool is_same = true;
    rewind(old);
    for (size_t count = 0; is_same && (count = fread(bytes[0], 1, BLOCK, old)) > 0;) {
        is_same =
            fread(bytes[1], 1, BLOCK, other) == count && memcmp(bytes[0], bytes[1], count) == 0;
    }
    fclose(other);
    return is_same && !ferror(old);
}

static bool name_backup(const Destination *file, int32_t number, char path[PATH_MAX])
{
    const int length = number == 1 ? snprintf(path, PATH_MAX, "%s~", file->path)
                                   : snprintf(path, PATH_MAX, "%s.~%d~", file->path, number);
    errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

bool backup_make(const Destination *file, Backup *backup)
{
    FILE *old = fopen(file->path, "r");
    bool is_kept = false;
    for (int32_t number = 1; old != NULL && !is_kept && name_backup(file, number, backup->path);
         number++) {
        backup->is_new = file_create(backup->path, file, write_copy, &old);
        if (!backup->is_new && errno != EEXIST) {
            break;
        }
        is_kept =
            backup->is_new ? !ferror(old) : is_copy_of(backup->path, old, file->status.st_size);
        if (ferror(old)) {
            break;
        }
    }
    const int cause = errno;
    if (old != NULL) {
        fclose(old);
    }
    errno = cause;
    if (!is_kept) {
        backup_withdraw(backup);
    }
    return is_kept;
}

bool backup_is_needless(const Backup *backup, const char *path)
{
    FILE *file = backup->path[0] != '\0' ? fopen(path, "r") : NULL;
    const bool is_same = file != NULL && is_copy_of(backup->path, file, file_stamp(path).size);
    if (file != NULL) {
        fclose(file);
    }
    return is_same;
}

void backup_withdraw(Backup *backup)
{
    const int cause = errno;
    if (backup->is_new) {
        unlink(backup->path);
    }
    *backup = (Backup){.is_new = false};
    errno = cause;
}
