#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

_Noreturn void memory_exhausted(void)
{
    if (exhaustion_handler != NULL) {
        exhaustion_handler();
    }
    abort();
}

void *memory_required(void *memory)
{
    if (memory == NULL) {
        memory_exhausted();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size)
{
    return memory_required(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

/* A large array is crossed faster on huge pages. Its tail stays on small ones, to save memory. */
static void *whole_lines(size_t size)
{
    const size_t unit = size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    void *memory = memory_required(aligned_alloc(unit, (size / unit + 1) * unit));
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE) {
        (void)madvise(memory, size / unit * unit, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *memory_block(size_t size)
{
    return memset(whole_lines(size), 0, size);
}

void *memory_grow(void *items, int32_t *capacity, int32_t wanted, size_t size)
{
    const size_t held = (size_t)*capacity * size;
    const int64_t roomy = (int64_t)wanted + wanted / 4 + 16;
    *capacity = roomy < INT32_MAX ? (int32_t)roomy : INT32_MAX;
    void *grown = whole_lines((size_t)*capacity * size);
    if (items != NULL) {
        memcpy(grown, items, held);
        free(items);
    }
    return grown;
}
