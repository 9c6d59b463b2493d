/* Allocation that cannot fail, and arrays that grow. */
#ifndef KINETTY_BASE_MEMORY_H
#define KINETTY_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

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

#endif
