#include "kinds/support/drop_section.h"

enum { ANY_SERIAL = -1 };

typedef struct OneDropSection {
    DropSection drop;
    float mass; /* 0 for a whole drop's */
    const char *origin;
    int32_t serial;
} OneDropSection;

#define AT(member) offsetof(OneDropSection, member)

static const Key keys[] = {
    DROP_PLACE_KEYS,
    DROP_STATE_KEYS,
    NUMBER_KEY("mass", AT(mass), 1e-13, 1e13, "kg", "how heavy it is", .drift = DRIFT_DOWN),
    TEXT_KEY("of", AT(origin), "the name of what it came from, for the trace"),
    COUNT_KEY("number", AT(serial), 0, INT32_MAX, "its number in the trace"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(OneDropSection *)record = (OneDropSection){drop_section_defaults(), .serial = ANY_SERIAL};
}

static bool build(Builder *builder, Section *section)
{
    const OneDropSection *values = section_values(section);
    World *world = builder->world;
    Drops *drops = &world->liquid.drops;
    Drop drop;
    if (!drop_section_make(builder, section, 0, &drop) ||
        (values->origin != NULL &&
         !builder_share_name(builder, &builder->origins, values->origin, &drop.name)) ||
        !check_drop_count(builder, drops->count + 1)) {
        return false;
    }
    if (values->mass > 0) {
        drop.mass = values->mass;
    }
    const int32_t next_serial = drops->next_serial;
    if (values->serial != ANY_SERIAL) {
        drops->next_serial = values->serial;
    }
    drops_add(drops, &world->def, &drop);
    drops->next_serial = max_int(drops->next_serial, next_serial);
    return true;
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Drop *drop = thing;
    const Drop usual = world_drop(describer->world, drop->material, drop->position);
    const float temperature = savable_temperature(drop->heat);
    *(OneDropSection *)section_record(section) = (OneDropSection){
        .drop = {.position = drop->position,
                 .velocity = drop->velocity,
                 .material = world_material(describer->world, drop->material)->name,
                 .temperature = temperature != savable_temperature(usual.heat) ? temperature : NAN,
                 .progress = drop->progress},
        .mass = drop->mass != usual.mass ? drop->mass : 0,
        .origin = describer_text(describer, drop->name),
        .serial = drop->serial};
    return true;
}

static bool check(const World *world, const void *drop, Message *error)
{
    return material_suits(world, ((const Drop *)drop)->material, USE_FOR_DROPS, error);
}

const Kind drop_kind = {
    .name = "drop",
    .summary = "One drop, as a save writes them",
    .keys = keys,
    .store = &drop_store,
    .build = build,
    .set_defaults = set_defaults,
    .describe = describe,
    .check = check,
};
