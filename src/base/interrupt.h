/* How long work learns that it should be given up, without knowing of keys, signals or clocks. */
#ifndef KINETTY_BASE_INTERRUPT_H
#define KINETTY_BASE_INTERRUPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Once `is_asked` has said yes, it always will. Any thread may call it. */
typedef struct Interrupt {
    bool (*is_asked)(void *context);
    void *context;
} Interrupt;

/* NULL never interrupts. */
static inline bool interrupt_is_asked(const Interrupt *interrupt)
{
    return interrupt != NULL && interrupt->is_asked(interrupt->context);
}

/* For a loop of short turns: asks only on some of them. */
static inline bool interrupt_ends_loop(const Interrupt *interrupt, int32_t turn)
{
    return turn % 16 == 15 && interrupt_is_asked(interrupt);
}

#endif
