/* An assembly is the bodies that were made together as one chain, net, stack or jelly. The core
 * only keeps the record, for the editor to treat them as one thing. */
#ifndef KINETTY_CORE_ASSEMBLIES_H
#define KINETTY_CORE_ASSEMBLIES_H

#include "base/memory.h"
#include "core/body.h"

typedef enum AssemblyForm { FORM_NONE, FORM_CHAIN, FORM_NET, FORM_STACK, FORM_JELLY } AssemblyForm;

typedef struct Assembly {
    int32_t number;        /* which tells it from the others of its world */
    int16_t rows, columns; /* of a net or a stack, as it was laid out */
    uint8_t form;          /* an AssemblyForm */
    uint8_t style;         /* a net's Hanging, or a stack's StackShape */
} Assembly;

typedef struct Membership {
    BodyId body; /* since its number may come to be another's */
    Assembly assembly;
} Membership;

typedef struct Assemblies {
    ARRAY(Membership); /* by body number, as far as any body is in one */
    Assembly open;     /* that new bodies join, while one is being made */
} Assemblies;

/* Its form is FORM_NONE for a body that is in none. */
static inline Assembly assembly_of(const Assemblies *assemblies, BodyId id)
{
    const bool is_listed = id >= 0 && body_number(id) < assemblies->count &&
                           assemblies->items[body_number(id)].body == id;
    return is_listed ? assemblies->items[body_number(id)].assembly : (Assembly){0};
}

static inline void assembly_join(Assemblies *assemblies, BodyId id, Assembly assembly)
{
    while (assembly.form != FORM_NONE && assemblies->count <= body_number(id)) {
        *ARRAY_ADD(*assemblies) = (Membership){.body = NO_BODY};
    }
    if (body_number(id) < assemblies->count) {
        assemblies->items[body_number(id)] = (Membership){id, assembly};
    }
}

static inline bool assembly_is_same(Assembly a, Assembly b)
{
    return a.form != FORM_NONE && a.form == b.form && a.number == b.number;
}

static inline int32_t assemblies_last_number(const Assemblies *assemblies)
{
    int32_t last = 0;
    for (int32_t i = 0; i < assemblies->count; i++) {
        last = max_int(last, assemblies->items[i].assembly.number);
    }
    return last;
}

#endif
