/* What [liquid] and [drop] share. The record of either begins with a DropSection. */
#ifndef KINETTY_KINDS_SUPPORT_DROP_SECTION_H
#define KINETTY_KINDS_SUPPORT_DROP_SECTION_H

#include "kinds/support/keys.h"
#include "kinds/support/stores.h"

typedef struct DropSection {
    Vec2 position, velocity;
    const char *material;
    float temperature, progress;
} DropSection;

#define DROP_AT(member) offsetof(DropSection, member)

#define DROP_PLACE_KEYS                                                                            \
    PLACE_KEY("x", DROP_AT(position.x), "its centre, from the left", .drift = DRIFT_EITHER_WAY),   \
        PLACE_KEY("y", DROP_AT(position.y), "its centre, from the floor",                          \
                  .drift = DRIFT_EITHER_WAY)
#define DROP_STATE_KEYS                                                                            \
    SIGNED_KEY("vx", DROP_AT(velocity.x), (double)BODY_MAX_SPEED, "m/s", "velocity to the right",  \
               .drift = DRIFT_EITHER_WAY),                                                         \
        SIGNED_KEY("vy", DROP_AT(velocity.y), (double)BODY_MAX_SPEED, "m/s", "velocity upwards",   \
                   .drift = DRIFT_EITHER_WAY),                                                     \
        TEXT_KEY("material", DROP_AT(material), "which liquid it is; empty for water",             \
                 .materials = LIQUIDS),                                                            \
        TEMPERATURE_KEY("temperature", DROP_AT(temperature), "how hot it is",                      \
                        .drift = DRIFT_EITHER_WAY),                                                \
        SIGNED_KEY("progress", DROP_AT(progress), LARGEST, "",                                     \
                   "how far it is towards boiling; below 0, freezing", .drift = DRIFT_EITHER_WAY)

static inline DropSection drop_section_defaults(void)
{
    return (DropSection){.position = {NAN, NAN}, .temperature = NAN};
}

/* With no place, it is in the middle of a pool of this depth on the floor. */
static inline bool drop_section_make(Builder *builder, Section *section, float depth, Drop *drop)
{
    DropSection *values = section_record(section);
    int32_t material = NO_MATERIAL;
    if (!builder_material(builder, values->material, USE_FOR_DROPS, &material)) {
        return false;
    }
    default_vec_to(&values->position, vec(builder->world->def.width / 2, depth / 2));
    *drop = world_drop(builder->world, material, values->position);
    drop->velocity = values->velocity;
    drop->progress = values->progress;
    drop->name = section->name;
    if (!isnan(values->temperature)) {
        drop->heat = heat_of(values->temperature);
    }
    return true;
}

static inline bool check_drop_count(const Builder *builder, double count)
{
    return count <= MOST_DROPS ||
           message_set(builder->error,
                       "that makes %.0f drops, %g m apart, but a world holds at most %d; "
                       "give a larger drop in [world]",
                       count, (double)world_drop_spacing(builder->world), MOST_DROPS);
}

#endif
