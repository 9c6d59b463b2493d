#include "format/built_in.h"

int32_t built_in_count(const char *folder)
{
    int32_t count = 0;
    for (const BuiltIn *file = built_ins; file->folder != NULL; file++) {
        count += strcmp(file->folder, folder) == 0;
    }
    return count;
}

const BuiltIn *built_in_at(const char *folder, int32_t number)
{
    const BuiltIn *first = built_ins;
    while (strcmp(first->folder, folder) != 0) {
        first++;
    }
    return first + number;
}
