/* What the kinds that make an assembly share, and how a body says that it is in one. */
#ifndef KINETTY_KINDS_SUPPORT_ASSEMBLY_SECTION_H
#define KINETTY_KINDS_SUPPORT_ASSEMBLY_SECTION_H

#include "kinds/support/builder.h"
#include "kinds/support/describer.h"

typedef ARRAY(BodyId) Members;

/* The section that would make an assembly again, and for a chain the bodies at its ends. */
typedef struct Blueprint {
    Section section;
    BodyId a, b;
} Blueprint;

extern const char *const form_names[], *const hanging_names[], *const stack_shape_names[];

/* The bodies that are added between these two calls are its members. It gets its number here. */
void assembly_begin(Builder *builder, const Section *section, Assembly assembly);
void assembly_end(Builder *builder);

/* The value of the key part_of, such as "net 2 4x6 top". The first returns NULL for none. */
const char *assembly_text(Describer *describer, BodyId id);
bool assembly_parse(const char *text, Assembly *assembly, Message *error);

/* Tells whether it is the hinge between the end of a chain and what that is tied to. */
bool is_end_pin(const World *world, const Joint *joint);

/* Returns the box round the centres of the members, as it is once `rotation` is undone. */
Bounds assembly_span(const World *world, const Members *members, Vec2 rotation);

#endif
