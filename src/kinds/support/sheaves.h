/* The keys `over` and `sides`, which thread a rope. */
#ifndef KINETTY_KINDS_SUPPORT_SHEAVES_H
#define KINETTY_KINDS_SUPPORT_SHEAVES_H

#include "core/joints/tackle.h"
#include "kinds/support/builder.h"
#include "kinds/support/describer.h"

typedef struct SheaveSection {
    const char *over, *sides;
    bool keeps_sheaves; /* those of the rope that is being edited, which need not have names */
} SheaveSection;

extern const char *const side_names[];

/* With no sheaves, the rope stays as it is. */
bool sheaves_thread(Builder *builder, const SheaveSection *section, Joint *rope);
SheaveSection sheaves_describe(Describer *describer, const Joint *rope);

/* Whether a rope from a to b can go over these, in this order. */
bool sheaves_check(const World *world, const Joint *rope, const RopeStop *sheaves, int32_t count,
                   Message *error);

#endif
