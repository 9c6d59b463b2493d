/* Tells one state of a file from any other, without knowing of files. */
#ifndef KINETTY_BASE_FILE_STAMP_H
#define KINETTY_BASE_FILE_STAMP_H

#include <stdbool.h>
#include <stdint.h>

/* All zero where there is no plain file. */
typedef struct FileStamp {
    uint64_t device, inode;
    int64_t size;
    int64_t seconds, nanoseconds; /* of its last change */
} FileStamp;

static inline bool stamp_is_same(FileStamp a, FileStamp b)
{
    return a.device == b.device && a.inode == b.inode && a.size == b.size &&
           a.seconds == b.seconds && a.nanoseconds == b.nanoseconds;
}

/* Negative if the first was changed earlier, and positive if later. */
static inline int stamp_order(FileStamp a, FileStamp b)
{
    const int64_t later =
        a.seconds != b.seconds ? a.seconds - b.seconds : a.nanoseconds - b.nanoseconds;
    return (later > 0) - (later < 0);
}

#endif
