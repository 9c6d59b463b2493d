/* What the sections of devices share. */
#ifndef KINETTY_KINDS_SUPPORT_DEVICE_SECTION_H
#define KINETTY_KINDS_SUPPORT_DEVICE_SECTION_H

#include "kinds/support/keys.h"
#include "kinds/support/stores.h"

/* Adds a device, or puts it in the place of the one that is being edited. It returns true. */
bool device_put(Builder *builder, const Section *section, Device *device);
/* For a kind whose record is, or begins with, its device. */
bool device_describe(Describer *describer, const void *thing, Section *section);
void device_place_area(Section *section, const Sketch *sketch);
void device_draw_area(const View *view, const Device *device, Rgb color);

enum { MOST_DEVICES_OF_A_KIND = 10000 };

#define DEVICE_KIND(type, plural)                                                                  \
    .store = &device_store, .device_type = &(type),                                                \
    .limit = (&(const Limit){MOST_DEVICES_OF_A_KIND, plural})

/* For a record that begins with a Device. `preparation` may be NULL. */
#define DEVICE_PLACE_KEYS(what, preparation)                                                       \
    PLACE_KEY("x", offsetof(Device, position.x), what ", from the left",                           \
              .before_edit = (preparation)),                                                       \
        PLACE_KEY("y", offsetof(Device, position.y), what ", from the floor",                      \
                  .before_edit = (preparation))
#define DEVICE_SIZE_KEYS(preparation)                                                              \
    LENGTH_KEY("width", offsetof(Device, size.x), "of the area", .before_edit = (preparation)),    \
        LENGTH_KEY("height", offsetof(Device, size.y), "of the area",                              \
                   .before_edit = (preparation))

/* For a kind whose texts name bodies. Those need not be there if the file says that they have gone,
 * or if the texts come from a world, where they were checked once. */
typedef struct References {
    bool are_gone, are_checked;
} References;

#define GONE_KEY(at)                                                                               \
    BOOL_KEY("gone", (at) + offsetof(References, are_gone),                                        \
             "the bodies that it names need not exist")

/* NULL if the names need not be looked up. */
static inline Roster *references_roster(Builder *builder, References references)
{
    return references.are_gone || references.are_checked ? NULL : &builder->roster;
}

#endif
