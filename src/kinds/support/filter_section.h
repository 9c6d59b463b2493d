/* The key `what` of a sensor or a drain. */
#ifndef KINETTY_KINDS_SUPPORT_FILTER_SECTION_H
#define KINETTY_KINDS_SUPPORT_FILTER_SECTION_H

#include "core/devices/passages.h"
#include "kinds/support/device_section.h"

typedef struct FilterSection {
    Reference what; /* its id is unused; an edit that leaves it as it is keeps `filter` */
    Filter filter;
    References references;
} FilterSection;

#define FILTER_KEYS(at, help)                                                                      \
    BODY_NAME_KEY("what", (at) + offsetof(FilterSection, what), help),                             \
        GONE_KEY((at) + offsetof(FilterSection, references))

/* Afterwards the section's `filter` is ready. */
bool filter_build(Builder *builder, FilterSection *section);
FilterSection filter_describe(Describer *describer, const Filter *filter);

/* The same filter for another world, but for its body. */
Filter filter_copy_from(World *world, const World *from, Filter filter);

#endif
