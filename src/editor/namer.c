#include "editor/namer.h"

enum { LONGEST_STEM = 200 }; /* columns, which leave room for a number in any script */

const char *namer_keep(Namer *namer, const char *text)
{
    return *ARRAY_ADD(namer->texts) = memory_required(strdup(text));
}

void namer_reserve(Namer *namer, const char *name)
{
    if (names_find(&namer->taken, name) == NULL) {
        names_add(&namer->taken, namer_keep(namer, name), 0);
    }
}

Namer namer_of(const World *world)
{
    Namer namer = {0};
    FOR_EACH_THING (walk, world) {
        const int32_t name = *thing_identity(world, walk.thing).name;
        if (name != 0) {
            namer_reserve(&namer, world_name(world, name));
        }
    }
    return namer;
}

void namer_free(Namer *namer)
{
    for (int32_t i = 0; i < namer->texts.count; i++) {
        free(namer->texts.items[i]);
    }
    ARRAY_FREE(namer->texts);
    ARRAY_FREE(namer->numbers);
    names_free(&namer->taken);
    names_free(&namer->stems);
}

/* Each stem goes on counting from where it was, or many copies would take quadratic time. */
static int32_t *last_number_of(Namer *namer, const char *stem)
{
    const Name *known = names_find(&namer->stems, stem);
    if (known != NULL) {
        return &namer->numbers.items[known->number];
    }
    names_add(&namer->stems, namer_keep(namer, stem), namer->numbers.count);
    int32_t *number = ARRAY_ADD(namer->numbers);
    *number = 1;
    return number;
}

const char *namer_claim(Namer *namer, const char *wanted)
{
    Message name;
    Message stem = text_fitted(wanted, LONGEST_STEM);
    for (size_t length = strlen(stem.text);
         length > 1 && strchr("0123456789", stem.text[length - 1]) != NULL;) {
        stem.text[--length] = '\0';
    }
    message_set(&name, "%s", wanted);
    while (names_find(&namer->taken, name.text) != NULL) {
        message_set(&name, "%.900s%d", stem.text, ++*last_number_of(namer, stem.text));
    }
    const char *claimed = namer_keep(namer, name.text);
    names_add(&namer->taken, claimed, 0);
    return claimed;
}
