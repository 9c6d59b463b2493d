/* Allocation that cannot fail, and arrays that grow. */
#ifndef KINETTY_BASE_MEMORY_H
#define KINETTY_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 }; /* bytes */

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* A growing array, empty when zeroed. It never shrinks, so a steady workload stops allocating.
 * Its items begin at the start of a cache line. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        int32_t count, capacity;                                                                   \
    }

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array).capacity                                                                   \
         ? (void)((array).items = memory_grow((array).items, &(array).capacity, (wanted),          \
                                              sizeof *(array).items))                              \
         : (void)0)

#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (void)((array).count = (wanted)))

/* Adds an item and gives its address. */
#define ARRAY_ADD(array) (ARRAY_RESERVE(array, (array).count + 1), &(array).items[(array).count++])

#define ARRAY_APPEND(array, other)                                                                 \
    (ARRAY_RESERVE(array, (array).count + (other).count + 1),                                      \
     memory_append((array).items, &(array).count, (other).items, (other).count,                    \
                   sizeof *(array).items))

#define ARRAY_COPY(array, other) ((array).count = 0, ARRAY_APPEND(array, other))

#define ARRAY_SWAP(array, other)                                                                   \
    do {                                                                                           \
        const ARRAY(void) kept = {(array).items, (array).count, (array).capacity};                 \
        (array).items = (other).items, (array).count = (other).count,                              \
        (array).capacity = (other).capacity;                                                       \
        (other).items = kept.items, (other).count = kept.count, (other).capacity = kept.capacity;  \
    } while (0)

/* Gives it this many items, all zero. */
#define ARRAY_ZERO(array, wanted)                                                                  \
    (ARRAY_RESERVE(array, (wanted) + 1), (array).count = (wanted),                                 \
     (void)memset((array).items, 0, (size_t)(array).count * sizeof *(array).items))

/* For items that begin with an int32_t id, and are sorted by it. NULL if none has this one. */
#define ARRAY_FIND_BY_ID(array, id)                                                                \
    memory_find((array).items, (array).count, sizeof *(array).items, id)

#define ARRAY_FREE(array)                                                                          \
    (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))

/* Any thread may find that memory has run out. The handler must end the program, which else aborts.
 */
void memory_on_exhaustion(void (*handler)(void));
_Noreturn void memory_exhausted(void);
/* Passes on what a library has allocated, unless that is NULL. */
void *memory_required(void *memory) __attribute__((returns_nonnull));

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
/* Zeroed, and at the start of a cache line. */
void *memory_block(size_t size) __attribute__((returns_nonnull));
void *memory_grow(void *items, int32_t *capacity, int32_t wanted, size_t size)
    __attribute__((returns_nonnull));

void memory_append(void *items, int32_t *count, const void *more, int32_t more_count, size_t size);
void *memory_find(void *items, int32_t count, size_t size, int32_t id);
/* Afterwards item i is what item `order[i]` was. */
void memory_reorder(void *items, const int32_t *order, int32_t count, size_t size);

#endif
