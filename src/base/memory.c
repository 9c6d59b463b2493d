#include "base/memory.h"

#include <stdbool.h>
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

void memory_append(void *items, int32_t *count, const void *more, int32_t more_count, size_t size)
{
    if (more_count > 0) {
        memcpy((char *)items + (size_t)*count * size, more, (size_t)more_count * size);
        *count += more_count;
    }
}

/* In place: each cycle of the order is followed round, with its first item set aside. */
void memory_reorder(void *items, const int32_t *order, int32_t count, size_t size)
{
    char *bytes = items;
    char *first = memory_zeroed(1, size);
    bool *done = memory_zeroed((size_t)count, sizeof *done);
    for (int32_t start = 0; start < count; start++) {
        memcpy(first, bytes + (size_t)start * size, done[start] ? 0 : size);
        for (int32_t i = start; !done[i]; i = order[i]) {
            memcpy(bytes + (size_t)i * size,
                   order[i] == start ? first : bytes + (size_t)order[i] * size, size);
            done[i] = true;
        }
    }
    free(first);
    free(done);
}

static int compare_ids(const void *first, const void *second)
{
    const int32_t a = *(const int32_t *)first;
    const int32_t b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

void *memory_find(void *items, int32_t count, size_t size, int32_t id)
{
    return count > 0 ? bsearch(&id, items, (size_t)count, size, compare_ids) : NULL;
}
