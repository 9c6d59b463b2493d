#include "files/permissions.h"

#include "base/memory.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>

#define ACCESS_LIST "system.posix_acl_access"
enum { LARGEST_ATTRIBUTE = 65536 }; /* bytes */

/* With a list, the mode's group bits are its mask, and without the list they would open the file to
 * the whole group. Nor must a file with no list get one from its folder. */
static bool copy_access_list(int descriptor, const char *model)
{
    void *list = memory_zeroed(1, LARGEST_ATTRIBUTE);
    const ssize_t size = getxattr(model, ACCESS_LIST, list, LARGEST_ATTRIBUTE);
    const bool is_copied =
        size < 0 || fsetxattr(descriptor, ACCESS_LIST, list, (size_t)size, 0) == 0;
    if (size < 0) {
        fremovexattr(descriptor, ACCESS_LIST);
    }
    free(list);
    return is_copied;
}
#else
static bool copy_access_list(int descriptor, const char *model)
{
    return true;
}
#endif

int create_like(const char *path, const Destination *model)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, model->exists ? 0600 : 0666);
    if (descriptor < 0 || !model->exists) {
        return descriptor;
    }
    /* Only root may give a file away; others can still keep its group. */
    if (fchown(descriptor, model->status.st_uid, model->status.st_gid) != 0) {
        (void)!fchown(descriptor, (uid_t)-1, model->status.st_gid);
    }
    const mode_t bits = copy_access_list(descriptor, model->path) ? 0777 : 0707;
    fchmod(descriptor, model->status.st_mode & bits);
    return descriptor;
}
