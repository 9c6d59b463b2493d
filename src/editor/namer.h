/* Finds names for many new things, so that each differs from all others in a world. */
#ifndef KINETTY_EDITOR_NAMER_H
#define KINETTY_EDITOR_NAMER_H

#include "kinds/support/names.h"
#include "kinds/things.h"

typedef struct Namer {
    Names taken, stems;
    ARRAY(int32_t) numbers; /* the last that was tried after each stem */
    ARRAY(char *) texts;
} Namer;

/* A zeroed one knows of no names. */
Namer namer_of(const World *world);
void namer_free(Namer *namer);
/* Returns a copy that lasts as the namer does. */
const char *namer_keep(Namer *namer, const char *text);
void namer_reserve(Namer *namer, const char *name);
/* Returns the wanted name or, if that is taken, one such as wheel2. It lasts as the namer does. */
const char *namer_claim(Namer *namer, const char *wanted);

#endif
