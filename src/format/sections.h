/* The sections of a scene file and their keys. Reading and saving both go by these tables. */
#ifndef KINETTY_FORMAT_SECTIONS_H
#define KINETTY_FORMAT_SECTIONS_H

#include "core/world.h"
#include "settings/world_keys.h"

typedef enum SectionKind {
    SECTION_WORLD,
    SECTION_FLAME,
    SECTION_BALL,
    SECTION_BOX,
    SECTION_WALL,
    SECTION_CROWD,
    SECTION_EMITTER,
    SECTION_FIRE,
    SECTION_POLYGON,
    SECTION_STACK,
    SECTION_NET,
    SECTION_JELLY,
    SECTION_LIQUID,
    SECTION_DROP,
    SECTION_DRAIN,
    SECTION_MATERIAL,
    SECTION_PLOT, /* these three in the order of NoteKind */
    SECTION_LABEL,
    SECTION_GOAL,
    SECTION_HINGE, /* from here on in the order of JointKind */
    SECTION_SLIDER,
    SECTION_WELD,
    SECTION_WHEEL,
    SECTION_SPRING,
    SECTION_ROD,
    SECTION_ROPE,
    SECTION_KINDS,
} SectionKind;

/* What a section of bodies, or a source, can say. */
typedef struct Thing {
    Body body;
    float width, height; /* a wall's thickness is its width */
    float angle, speed, heading, density, temperature;
    const char *group, *points, *material, *emits;
    Vec2 pivot;
    float rod;
    int32_t count, serial;
    float rate, spread, due;
    int32_t rows, columns, layout;
    float stiffness, damping, breaks, thickness;
    bool is_shard;
} Thing;

/* What a joint's section can say. */
typedef struct Link {
    const char *a, *b, *material;
    Vec2 on_a, on_b;
    float heading, angle, travel, low, high;
    float length, stiffness, damping;
    float strength, speed, target;
    float breaks, thickness, mass;
    float temperature, progress;
    int32_t control, links;
    uint32_t color;
    bool collide, hidden;
} Link;

/* What a material's section can say. */
typedef struct Recipe {
    Material row;
    const char *like, *melts_to, *freezes_to, *boils_to, *burns_to, *fumes_to;
    float airborne;
} Recipe;

/* What a plot, a label or a goal can say. */
typedef struct Remark {
    Note note;
    const char *text, *subject, *ammo, *solution;
    bool is_gone; /* the file says that a body which it names has gone */
    bool is_copy; /* of a world's note, whose bodies need not be there either */
} Remark;

/* Any section from [ball] on. Angles are in degrees. NaN stands for a default that depends on
 * something else. */
typedef struct Item {
    union {
        Thing thing;
        Link link;
        Recipe recipe;
        Remark remark;
    };
    int32_t kind; /* a SectionKind */
    int32_t name, line;
    uint64_t given;       /* a bit for each key of its table */
    const char **culprit; /* NULL, or where to put the text that an error is about */
} Item;

enum { MOST_KEYS = 48 }; /* of a section */

#define STRONGEST 1e24 /* of a force, a stiffness or the like */

/* Only their names count; the table lets field_find and field_suggest search them. */
extern const Field section_names[SECTION_KINDS + 1];
/* Fields of a WorldSection, of a FireDef, and from there on of an Item. */
extern const Field *const section_keys[SECTION_KINDS];

Item item_defaults(SectionKind kind);
/* Parses a value into it, and takes back what that contradicts, as a density does a mass. A text
 * must outlive the item. */
bool item_set(Item *item, const Field *key, const char *value, Message *error);
bool item_gives(const Item *item, const char *key);
/* The names of what an emitter can emit, apart from materials; by Emission. */
extern const Field emission_names[];

/* `names` has a space before and after each. */
bool key_is_one_of(const Field *key, const char *names);

/* Which way a running world can take a key's value out of its range. */
typedef enum Drift { DRIFT_NONE, DRIFT_DOWN, DRIFT_EITHER_WAY } Drift;
Drift key_drift(SectionKind kind, const Field *key);

static inline bool item_is_joint(const Item *item)
{
    return item->kind >= SECTION_HINGE;
}

static inline bool item_is_note(const Item *item)
{
    return item->kind >= SECTION_PLOT && item->kind <= SECTION_GOAL;
}

static inline bool item_is_thing(const Item *item)
{
    return item->kind < SECTION_MATERIAL;
}

/* Says which of its texts is at fault, so that an error can cite that line. Returns false. */
static inline bool item_blame(const Item *item, const char *text)
{
    if (item->culprit != NULL) {
        *item->culprit = text;
    }
    return false;
}

/* One that says nothing but what its body does. */
static inline Thing bare_thing(const Body *body)
{
    return (Thing){.body = *body,
                   .speed = NAN,
                   .heading = NAN,
                   .density = NAN,
                   .temperature = NAN,
                   .serial = -1,
                   .pivot = {NAN, NAN},
                   .rod = NAN,
                   .stiffness = NAN,
                   .damping = NAN};
}

static inline void default_to(float *value, float otherwise)
{
    *value = isnan(*value) ? otherwise : *value;
}

static inline float savable_temperature(float heat)
{
    return clamp_float(temperature_of(heat), COLDEST, HOTTEST);
}

static inline double radians_of(float degrees)
{
    return (double)degrees * (M_PI / 180);
}

/* Exact along the axes, so that heading = 90 goes straight up. */
static inline Vec2 direction_of(float degrees)
{
    const Vec2 direction = {(float)cos(radians_of(degrees)), (float)sin(radians_of(degrees))};
    return fmodf(degrees, 90) == 0 ? vec(roundf(direction.x) + 0.0F, roundf(direction.y) + 0.0F)
                                   : direction;
}

static inline float degrees_of(double radians)
{
    return (float)(radians * (180 / M_PI)) + 0.0F; /* adding 0 turns -0 into 0 */
}

#endif
