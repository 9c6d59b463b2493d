/* What a kind needs in order to turn its section into things of a world. */
#ifndef KINETTY_KINDS_SUPPORT_BUILDER_H
#define KINETTY_KINDS_SUPPORT_BUILDER_H

#include "kinds/support/roster.h"
#include "kinds/support/section.h"

enum { NO_THING = -1 };

/* What a material is wanted for. */
typedef enum Use { USE_FOR_BODY, USE_FOR_DROPS, USE_FOR_GAS, USE_FOR_ANY } Use;

struct Builder {
    World *world;
    Roster roster;
    Message *error;
    const char *culprit; /* the text that the error is about, so that its line can be cited */

    /* For the editor. */
    int32_t replaces; /* the id of the thing that the new one stands in for; or NO_THING */
    BodyId a,
        b; /* what a joint holds or a device rides on, unless its section names other bodies */
    int32_t built; /* the id of the new joint or device; NO_THING if it made none, or many */

    /* For a file. */
    const Section *sections; /* NULL in the editor */
    int32_t section_count;
    int32_t line;   /* of the section that is being built */
    int32_t format; /* its version */
    bool is_a_save;
    Names groups, origins; /* of bodies and of drops, so far */
};

Builder builder_of(World *world, Message *error);
void builder_free(Builder *builder);

/* Tells whether a person wrote the section in a file. A value of theirs that cannot be honoured is
 * refused, while a save must always open, and a tool's drag is only a rough wish. */
static inline bool builder_is_strict(const Builder *builder)
{
    return builder->sections != NULL && !builder->is_a_save;
}

/* Says which text the error is about, and returns false. */
bool builder_blame(Builder *builder, const char *text);

/* These look a name up. NULL gives no group, no material (for drops, water), and no change to `id`.
 */
bool builder_group(Builder *builder, const char *name, int32_t *group);
bool builder_material(Builder *builder, const char *name, Use use, int32_t *row);
bool builder_body(Builder *builder, const char *name, BodyId *id);
/* These give a reference its id, if it has a name. One that is not set gets NO_BODY, or 0. */
bool builder_refer_to_body(Builder *builder, Reference *reference);
bool builder_refer_to_signal(Builder *builder, Reference *reference);

/* Stores a name of a file once, however often it comes. `known` is one of the builder's tables. */
bool builder_share_name(Builder *builder, Names *known, const char *name, int32_t *stored);
/* Stores a text, which may be NULL. */
bool builder_text(Builder *builder, const char *text, int32_t *stored);

bool material_suits(const World *world, int32_t row, Use use, Message *error);
/* Returns the row of a material like one of another world. If there is none, it is added, with
 * those that it turns into, and with a number after its name if that is taken. */
int32_t material_like(World *world, const World *from, int32_t row);
/* The group that a file would mean by this name, or 0 if nothing is in such a one. */
int32_t group_find(const World *world, const char *name);
/* The same, but a new one if there is none; 0 for the empty name. */
int32_t group_named(World *world, const char *name);

#endif
