/* What a kind needs in order to turn a thing back into a section. */
#ifndef KINETTY_KINDS_SUPPORT_DESCRIBER_H
#define KINETTY_KINDS_SUPPORT_DESCRIBER_H

#include "kinds/support/roster.h"
#include "kinds/support/section.h"

/* Of its length. A body that is further off than this is moved to the end of its own rod. */
#define ROD_MISFIT 0.01F

typedef enum Purpose {
    TO_CHECK, /* only the numbers matter */
    TO_EDIT,  /* it will be built again */
    TO_SHOW,  /* what follows from other keys is worth seeing too */
    TO_SAVE,
} Purpose;

/* How the joints hold one body. */
typedef struct Ties {
    const Joint *pivot; /* a plain rod to the world, which the body's own section can say */
    bool needs_name;
} Ties;

/* It is good until the world changes. */
typedef struct Describer {
    const World *world;
    Purpose purpose;
    Roster roster;

    /* Of the thing that was described last. */
    int32_t id;
    const char *name;
    ARRAY(char *) texts; /* that its section points at */

    /* For a save. */
    Ties *ties;     /* by body number */
    int32_t series; /* of the names that it makes up for the joints' sake */
} Describer;

Describer describer_of(const World *world, Purpose purpose);
void describer_free(Describer *describer);
void describer_forget_texts(Describer *describer);

/* Takes over a text from the heap, and keeps it until the next thing is described. */
const char *describer_keep(Describer *describer, char *text);
/* A text that the world has stored; NULL for the empty one. */
const char *describer_text(Describer *describer, int32_t stored);
/* NULL for NO_MATERIAL. */
const char *describer_material_name(const Describer *describer, int32_t row);
/* NULL if it has none, and for NO_BODY. */
const char *describer_body_name(Describer *describer, BodyId id);
/* A thing that has gone gives an empty reference. */
Reference describer_refer_to_body(Describer *describer, BodyId id);
Reference describer_refer_to_signal(Describer *describer, DeviceId id);

/* A save makes up a name for this body, if it has none. */
void describer_require_name(const Describer *describer, BodyId id);

/* The rod that goes into this body's section; or NULL. */
const Joint *describer_pivot(const Describer *describer, BodyId id);

#endif
