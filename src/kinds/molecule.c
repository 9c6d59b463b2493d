#include "kinds/support/keys.h"
#include "kinds/support/stores.h"

typedef struct MoleculeSection {
    Molecule molecule;
    const char *material;
    float temperature;
} MoleculeSection;

#define AT(member) offsetof(MoleculeSection, member)

static const Key keys[] = {
    PLACE_KEY("x", AT(molecule.position.x), "from the left", .drift = DRIFT_EITHER_WAY),
    PLACE_KEY("y", AT(molecule.position.y), "from the floor", .drift = DRIFT_EITHER_WAY),
    SIGNED_KEY("vx", AT(molecule.velocity.x), (double)BODY_MAX_SPEED, "m/s",
               "velocity to the right", .drift = DRIFT_EITHER_WAY),
    SIGNED_KEY("vy", AT(molecule.velocity.y), (double)BODY_MAX_SPEED, "m/s", "velocity upwards",
               .drift = DRIFT_EITHER_WAY),
    NUMBER_KEY("mass", AT(molecule.mass), 1e-25, 1e13, "kg", "of the gas that it stands for",
               .drift = DRIFT_EITHER_WAY),
    TEXT_KEY("material", AT(material), "which gas it is; empty for air"),
    TEMPERATURE_KEY("temperature", AT(temperature), "how hot it is", .drift = DRIFT_EITHER_WAY),
    NUMBER_KEY("range", AT(molecule.range), 0, FARTHEST, "m", "that it can still fly in the open",
               .drift = DRIFT_EITHER_WAY),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(MoleculeSection *)record =
        (MoleculeSection){.molecule.mass = 0.001F, .temperature = ROOM_TEMPERATURE};
}

static bool build(Builder *builder, Section *section)
{
    const MoleculeSection *values = section_values(section);
    Molecule molecule = values->molecule;
    molecule.heat = heat_of(values->temperature);
    if (!builder_material(builder, values->material, USE_FOR_GAS, &molecule.material)) {
        return false;
    }
    *ARRAY_ADD(builder->world->gas.molecules) = molecule;
    return true;
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Molecule *molecule = thing;
    *(MoleculeSection *)section_record(section) =
        (MoleculeSection){.molecule = *molecule,
                          .material = describer_material_name(describer, molecule->material),
                          .temperature = savable_temperature(molecule->heat)};
    return true;
}

static bool check(const World *world, const void *molecule, Message *error)
{
    return material_suits(world, ((const Molecule *)molecule)->material, USE_FOR_GAS, error);
}

const Kind molecule_kind = {
    .name = "molecule",
    .summary = "One molecule of a gas, as a save writes them",
    .keys = keys,
    .store = &molecule_store,
    .build = build,
    .set_defaults = set_defaults,
    .limit = &(const Limit){MOST_MOLECULES, "molecules"},
    .describe = describe,
    .check = check,
};
