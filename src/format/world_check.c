#include "format/world_check.h"

#include "kinds/things.h"

/* The range of one key, in a form that is quick to test. */
typedef struct Range {
    const Field *field;
    float low, high; /* of a FIELD_FLOAT */
    uint32_t default_bits;
} Range;

/* The ranges of a kind's keys. Keys that stepping can take out of range are left out, since a save
 * clamps those. */
typedef struct Ranges {
    bool is_ready;
    Range items[MOST_KEYS];
    int32_t count;
} Ranges;

typedef struct Inspection {
    Ranges ranges[MOST_KINDS];
    Names names;
    Census census;
} Inspection;

/* Numbers, colours and glyphs all take four bytes. */
static uint32_t bits_of(const Field *field, const Section *section)
{
    uint32_t bits = 0;
    memcpy(&bits, section->record + field->offset, sizeof bits);
    return bits;
}

static void list_ranges(Ranges *ranges, const Kind *kind)
{
    const Section defaults = section_of(kind);
    FOR_EACH_KEY (key, kind->keys) {
        const Field *field = &key->field;
        if (field->type != FIELD_TEXT && field->type != FIELD_BOOL &&
            key->drift != DRIFT_EITHER_WAY) {
            ranges->items[ranges->count++] =
                (Range){.field = field,
                        .low = key->drift == DRIFT_DOWN ? 0 : (float)field->low,
                        .high = (float)field->high,
                        .default_bits = bits_of(field, &defaults)};
        }
    }
    ranges->is_ready = true;
}

static bool is_within(const Range *range, const Section *section)
{
    if (range->field->type != FIELD_FLOAT) {
        return field_is_in_range(range->field, section->record);
    }
    float value = 0;
    memcpy(&value, section->record + range->field->offset, sizeof value);
    return value >= range->low && value <= range->high;
}

/* A default need not be in range, since a save leaves it out. Many defaults stand for "none". */
static bool check_keys(Inspection *inspection, const Section *section, Message *error)
{
    Ranges *ranges = &inspection->ranges[kind_index(section->kind)];
    if (!ranges->is_ready) {
        list_ranges(ranges, section->kind);
    }
    for (const Range *range = ranges->items; range < ranges->items + ranges->count; range++) {
        const Field *field = range->field;
        if (bits_of(field, section) != range->default_bits && !is_within(range, section)) {
            Message text;
            const char *value = field_format(field, section->record, &text);
            return field->type == FIELD_FLOAT || field->type == FIELD_INT
                       ? message_set(error, "%s must be from %g to %g, not %s", field->name,
                                     field->low, field->high, value)
                       : message_set(error, "%s cannot be %s", field->name, value);
        }
    }
    return true;
}

static bool check_own_name(Inspection *inspection, const char *name, Message *error)
{
    return name[0] == '\0' || (check_heading_name(name, error) &&
                               (names_add(&inspection->names, name, 0) == NULL ||
                                message_set(error, "the name '%.60s' is taken", name)));
}

bool world_check(const World *world, Message *error)
{
    Inspection *inspection = memory_zeroed(1, sizeof *inspection);
    Describer describer = describer_of(world, TO_CHECK);
    bool is_valid = true;
    for (ThingWalk walk = {.world = world}; is_valid && things_next(&walk);) {
        Section section;
        thing_describe(&describer, walk.thing, &section);
        section_count(&section, &inspection->census);
        is_valid =
            check_keys(inspection, &section, error) &&
            check_own_name(inspection, world_name(world, section.name), error) &&
            (section.kind->check == NULL ||
             section.kind->check(world, walk.thing.store->find(world, walk.thing.id), error));
    }
    is_valid = is_valid && census_check(&inspection->census, error);
    describer_free(&describer);
    names_free(&inspection->names);
    free(inspection);
    return is_valid;
}
