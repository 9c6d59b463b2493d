#include "kinds/settings.h"
#include "kinds/support/keys.h"

#define FLAME_KEY(name, member, most, unit, help)                                                  \
    NUMBER_KEY(name, offsetof(FireDef, member), 0, most, unit, help)

static const Key keys[] = {
    FLAME_KEY("fuel", fuel, 2, "", "the heat of a bed of fire along the floor"),
    FLAME_KEY("bed", bed_width, 10, "", "its share of the width; above 1, it burns evenly"),
    FLAME_KEY("rise", rise, 5, "heights/s", "the speed of the flame"),
    FLAME_KEY("buoyancy", buoyancy, 20, "heights/s²", "how strongly heat lifts the air"),
    FLAME_KEY("gusts", gusts, 20, "heights/s²", "how strongly the air is jostled"),
    FLAME_KEY("swirl", swirl, 20, "1/s", "how quickly eddies spin up"),
    FLAME_KEY("cooling", cooling, 20, "1/s", "the heat that is lost everywhere"),
    FLAME_KEY("patchiness", patchiness, 20, "1/s", "the heat that is lost in patches"),
    FLAME_KEY("fading", fading, 20, "1/s", "the share of its heat that a flame loses"),
    FLAME_KEY("ceiling", ceiling, 1, "heights", "above this, flame cools faster"),
    FLAME_KEY("tongues", noise_frequency.x, 100, "", "patches across the flame, in one height"),
    FLAME_KEY("ripples", noise_frequency.y, 100, "", "patches along the flame, in one height"),
    FLAME_KEY("lift", lift, 1000, "m/s²", "how full flame lifts a body"),
    BOOL_KEY("falls", offsetof(FireDef, falls), "the flame flows down, as a waterfall"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(FireDef *)record = fire_defaults();
}

static bool build(Builder *builder, Section *section)
{
    builder->world->fire.def = *(const FireDef *)section_values(section);
    return true;
}

static bool describe(Describer *describer, const void *def, Section *section)
{
    *(FireDef *)section_record(section) = *(const FireDef *)def;
    return true;
}

static const void *find(const World *world, int32_t id)
{
    return &world->fire.def;
}

const ThingStore flame_store = {.find = find, .is_always_there = true};

const Kind flame_kind = {
    .name = "flame",
    .summary = "How all fire in this world behaves",
    .keys = keys,
    .main_keys = "fuel rise gusts cooling lift",
    .set_defaults = set_defaults,
    .store = &flame_store,
    .build = build,
    .is_single = true,
    .describe = describe,
};
