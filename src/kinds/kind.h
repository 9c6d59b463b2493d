/* A kind of thing, such as the ball, the hinge or the drain, is one descriptor in one file.
 * Loading, saving, the property sheet, the selection and the toolbar all go by these descriptors.
 */
#ifndef KINETTY_KINDS_KIND_H
#define KINETTY_KINDS_KIND_H

#include "core/devices/signal.h"
#include "draw/view.h"
#include "kinds/support/assembly_section.h"
#include "kinds/support/builder.h"
#include "kinds/support/census.h"
#include "kinds/support/describer.h"
#include "kinds/support/placement.h"
#include "kinds/support/series.h"

/* A turn and a scaling about a centre, and then a shift. */
typedef struct Movement {
    Vec2 centre, shift;
    float turn, scale;
} Movement;

static inline Vec2 moved_by(Vec2 point, const Movement *movement)
{
    if (movement->turn != 0 || movement->scale != 1) { /* else this would only round it */
        const Vec2 arm = vec_sub(point, movement->centre);
        point =
            vec_add(movement->centre, vec_rotate(arm, vec_polar(movement->scale, movement->turn)));
    }
    return vec_add(point, movement->shift);
}

/* Where a thing keeps its name and its tag. */
typedef struct Identity {
    int32_t *name, *tag;
} Identity;

/* A part of the world that holds things: its bodies, its joints, its devices. Many kinds may share
 * one. A `thing` is a pointer to what the store holds, such as a Body. */
typedef struct ThingStore {
    int32_t (*count)(const World *world);                /* of its slots; NULL for one */
    int32_t (*id_at)(const World *world, int32_t slot);  /* NULL if the slot is the id */
    const void *(*find)(const World *world, int32_t id); /* NULL if there is no such thing */
    bool (*is_of)(const void *thing, const Kind *kind);  /* NULL if all are of one kind */
    bool is_always_there; /* so a save leaves out those that are as usual */

    /* The rest is only for things that can be selected. */
    Identity (*identity)(const World *world, int32_t id);
    Vec2 (*place)(const World *world, int32_t id);   /* where it is picked; NaN if it has none */
    float (*extent)(const World *world, int32_t id); /* m that resizing scales; or 0 */
    void (*move)(World *world, int32_t id, const Movement *movement);
    void (*remove)(World *world, int32_t id);
} ThingStore;

/* It stays good while others come and go, and afterwards its thing is known to be gone. Only the id
 * of a drop or a molecule is good for no longer than a step. */
typedef struct ThingId {
    const ThingStore *store;
    int32_t id;
} ThingId;

static inline bool thing_is_same(ThingId a, ThingId b)
{
    return a.store == b.store && a.id == b.id;
}

/* From the back of the picture to its front. */
typedef enum Layer {
    LAYER_BEHIND,   /* the bodies and the liquid */
    LAYER_IN_FRONT, /* of those */
    LAYER_MARKS,    /* wherever there is an editor */
    LAYER_GUIDES,   /* only while its toolbar is open */
    LAYER_NOTES,
    LAYER_COUNT
} Layer;

typedef struct Drawing {
    const View *view;
    Layer layer;
    Readings *readings; /* only for LAYER_NOTES */
} Drawing;

/* This only sorts a save for its reader, so a new kind may leave it out. */
typedef enum SaveOrder { SAVE_FIRST, SAVE_SECOND, SAVE_THIRD, SAVE_LAST } SaveOrder;

enum { MOST_PLACEMENTS = 4 };

/* Where a thing keeps the ids of the signals that it reads, and of the bodies that a device rides
 * on or watches. Only those that are set are listed. */
typedef struct Links {
    DeviceId *signals[MOST_INPUTS + 4];
    BodyId *bodies[4];
    int32_t signal_count, body_count;
} Links;

static inline void links_add_signal(Links *links, DeviceId *id)
{
    links->signals[links->signal_count] = id;
    links->signal_count += *id != 0;
}

static inline void links_add_body(Links *links, BodyId *id)
{
    links->bodies[links->body_count] = id;
    links->body_count += *id != NO_BODY;
}

typedef struct NewNames NewNames; /* see support/renaming.h */

/* Only the members down to `build` are required. */
struct Kind {
    const char *name; /* of its section */
    const char *summary;
    const Key *keys;
    const ThingStore *store; /* that it adds to */
    /* Makes the section's things. It may change the section, which is not used again. */
    bool (*build)(Builder *builder, Section *section);

    /* The keys that matter most, separated by spaces. The property sheet folds the others away. */
    const char *main_keys;

    void (*set_defaults)(void *record); /* of a zeroed record */
    /* For a kind whose names are its own, and may be those of other things too: whether there is
     * one of this name even without a section. */
    bool (*is_built_in)(const World *world, const char *name);

    /* For a kind whose sections depend on each other; it builds those of a file, in place of
     * `build`. */
    bool (*build_all)(Builder *builder);

    const Limit *limit;                                    /* against which each counts as one */
    void (*count)(const Section *section, Census *census); /* adds whatever else it makes */

    /* Which things of its store are of this kind. With no `describe`, none is: it makes others. */
    int32_t variant; /* a Shape or a JointKind */
    const DeviceType *device_type;
    /* Fills a section that would make the thing again, as it now is. It returns false if another
     * section says all that. */
    bool (*describe)(Describer *describer, const void *thing, Section *section);
    /* Changes the defaults to what a save of this section can leave out. */
    void (*adjust_defaults)(const Describer *describer, const Section *section, void *defaults);
    /* Whether such a section would load, apart from the ranges of its keys. */
    bool (*check)(const World *world, const void *thing, Message *error);
    SaveOrder save_order; /* within its store, a save lists things by this, and then by age */

    /* For a kind that makes an assembly. The function fills the blueprint's section with what would
     * make that again where its members now are, unless too little of it is left. A change to one
     * of the `layout_keys` needs that; others are made to each member. */
    AssemblyForm form;
    bool (*describe_assembly)(Describer *describer, const Members *members, Blueprint *blueprint);
    const char *layout_keys;

    /* For a device that has more to move than its place and size, such as a direction. */
    void (*after_move)(void *device, const Movement *movement);
    /* Adds a copy from another world, and returns its id. Without this, it is described and built.
     */
    int32_t (*paste)(World *world, const World *from, const void *thing);
    /* For a device that has links beyond those of a Device or a Signal. */
    void (*add_links)(void *device, Links *links);

    /* Asks for the quantities that it shows to be followed over time. */
    void (*observe)(Observation *observation, const void *device);
    /* For a device whose texts name things: rewrites them for things that are about to get these
     * names, or says why it cannot. */
    bool (*follow_rename)(World *world, void *device, NewNames *names, Message *error);
    /* For joints and devices. Bodies and drops are drawn all together, by draw/. */
    void (*draw[LAYER_COUNT])(const Drawing *drawing, const void *thing);

    bool is_single;     /* a file has at most one, with no name */
    bool is_built_last; /* of its store, since it looks at what the other sections have made */
    bool must_ride;     /* a device that cannot stand in a world by itself */
    bool is_strip;      /* it is drawn, and so picked, all along its width */

    Placement placements[MOST_PLACEMENTS];
    const char *first_name;       /* that a tool gives the first of its kind in a world; or NULL */
    void (*preset)(void *record); /* the options that its tools start with, beyond the defaults */
};

static inline bool kind_is_signal(const Kind *kind)
{
    return kind->device_type != NULL && kind->device_type->evaluate_all != NULL;
}

#endif
