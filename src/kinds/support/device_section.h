/* What the sections of devices share. */
#ifndef KINETTY_KINDS_SUPPORT_DEVICE_SECTION_H
#define KINETTY_KINDS_SUPPORT_DEVICE_SECTION_H

#include "kinds/support/keys.h"
#include "kinds/support/stores.h"

/* Adds a device, or puts it in the place of the one that is being edited. It returns true. */
bool device_put(Builder *builder, const Section *section, Device *device);
/* The body that a device rides on, and the signal that switches it. */
typedef struct Hookup {
    Reference on, when;
} Hookup;

#define ON_KEY(at) BODY_NAME_KEY("on", (at) + offsetof(Hookup, on), "a body that it rides on")
#define WHEN_KEY(at, help) SIGNAL_KEY("when", (at) + offsetof(Hookup, when), help)

/* A device that rides and has no place of its own stands at its body's centre. Call this before any
 * other default is given. */
bool device_default_to_carrier(Builder *builder, Hookup *hookup, Vec2 *position);

/* Call this once the device has its place. */
bool device_hook_up(Builder *builder, Hookup *hookup, Device *device);
Hookup device_describe_hookup(Describer *describer, const Device *device);

/* A Kind's `paste`, for a device that holds no text. Its links are still those of the other world.
 */
int32_t device_paste(World *world, const World *from, const void *thing);

/* Where it is in this picture, in which its body may be between two steps. */
Vec2 device_pixel(const View *view, const Device *device);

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
