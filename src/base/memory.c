#include "base/memory.h"

static void *or_abort(void *memory)
{
    if (memory == NULL) {
        abort();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size)
{
    return or_abort(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    return or_abort(realloc(items, (count > 0 ? count : 1) * size));
}

void *memory_grow(void *items, int32_t *capacity, int32_t wanted, size_t size)
{
    const int64_t roomy = (int64_t)wanted + wanted / 4 + 16;
    *capacity = roomy < INT32_MAX ? (int32_t)roomy : INT32_MAX;
    return memory_resize(items, (size_t)*capacity, size);
}
