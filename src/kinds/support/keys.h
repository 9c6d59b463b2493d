/* What a kind's file needs in order to write its table of keys, and to fill in defaults. */
#ifndef KINETTY_KINDS_SUPPORT_KEYS_H
#define KINETTY_KINDS_SUPPORT_KEYS_H

#include "kinds/support/section.h"

/* These are wide enough for all but the wildest runs. */
#define FARTHEST 1e12
#define FASTEST 2e4
#define SMALLEST 1e-6
#define LARGEST 1e6
#define STRONGEST 1e24 /* of a force, a stiffness or the like */
enum { COLDEST = -273, HOTTEST = 100000, MOST_IN_A_ROW = 10000, MOST_IN_A_CROWD = 1000000 };

/* Each takes the key's name and its offset in the record. The help comes last, and any other
 * members of Key may follow it. */
#define KEY(name, at, type, low, high, choices, unit_, ...)                                        \
    {                                                                                              \
        {name, type, at, low, high, choices}, .unit = (unit_), .help = __VA_ARGS__                 \
    }
#define NUMBER_KEY(name, at, low, high, ...)                                                       \
    KEY(name, at, FIELD_FLOAT, low, high, NULL, __VA_ARGS__)
#define SIGNED_KEY(name, at, most, ...) NUMBER_KEY(name, at, -(most), most, __VA_ARGS__)
#define PLACE_KEY(name, at, ...) SIGNED_KEY(name, at, FARTHEST, "m", __VA_ARGS__)
#define LENGTH_KEY(name, at, ...) NUMBER_KEY(name, at, SMALLEST, LARGEST, "m", __VA_ARGS__)
#define ANGLE_KEY(name, at, ...) SIGNED_KEY(name, at, FARTHEST, "°", __VA_ARGS__)
#define TEMPERATURE_KEY(name, at, ...) NUMBER_KEY(name, at, COLDEST, HOTTEST, "°C", __VA_ARGS__)
#define COUNT_KEY(name, at, low, high, ...)                                                        \
    KEY(name, at, FIELD_INT, low, high, NULL, "", __VA_ARGS__)
#define CHOICE_KEY(name, at, choices, ...)                                                         \
    KEY(name, at, FIELD_CHOICE, 0, 0, choices, "", __VA_ARGS__)
#define PLAIN_KEY(name, at, type, ...) KEY(name, at, type, 0, 0, NULL, "", __VA_ARGS__)
#define BOOL_KEY(name, at, ...) PLAIN_KEY(name, at, FIELD_BOOL, __VA_ARGS__)
#define TEXT_KEY(name, at, ...) PLAIN_KEY(name, at, FIELD_TEXT, __VA_ARGS__, .can_be_empty = true)
#define BODY_NAME_KEY(name, at, ...) TEXT_KEY(name, at, __VA_ARGS__, .referent = REFERS_TO_BODY)
#define SIGNAL_KEY(name, at, ...) TEXT_KEY(name, at, __VA_ARGS__, .referent = REFERS_TO_SIGNAL)
#define COLOR_KEY(at, ...) PLAIN_KEY("color", at, FIELD_COLOR, __VA_ARGS__, .can_be_empty = true)

/* For a Key's `materials`. */
#define SOLIDS (1U << STATE_SOLID | 1U << STATE_GRAINS)
#define LIQUIDS (1U << STATE_LIQUID)
#define GASES (1U << STATE_GAS)

#define END_OF_KEYS                                                                                \
    {                                                                                              \
        .field.name = NULL                                                                         \
    }

#define ASSERT_RECORD_FITS(Type) _Static_assert(sizeof(Type) <= MOST_RECORD_BYTES, #Type " fits")

static inline void default_to(float *value, float otherwise)
{
    if (isnan(*value)) {
        *value = otherwise;
    }
}

static inline void default_vec_to(Vec2 *value, Vec2 otherwise)
{
    default_to(&value->x, otherwise.x);
    default_to(&value->y, otherwise.y);
}

static inline float savable_temperature(float heat)
{
    return clamp_float(temperature_of(heat), COLDEST, HOTTEST);
}

#endif
