#include "kinds/material.h"

#include "core/matter/table.h"
#include "kinds/support/keys.h"

#define USUAL_THRESHOLD 1000.0F /* degrees Celsius */

typedef struct MaterialSection {
    Material row;
    const char *like, *melts_to, *freezes_to, *boils_to, *burns_to, *fumes_to;
    float airborne;
} MaterialSection;
ASSERT_RECORD_FITS(MaterialSection);

static bool refuse_edit(Builder *builder, Section *section, const char *value)
{
    return message_set(builder->error,
                       "for that, choose the one to start from, and make a new one");
}

static bool refuse_if_in_use(Builder *builder, Section *section, const char *value)
{
    const World *world = builder->world;
    double masses[MOST_MATERIALS];
    if (builder->replaces < BUILT_IN_MATERIALS) {
        return refuse_edit(builder, section, value);
    }
    matter_weigh(&world->matter, &world->bodies, &world->liquid.drops, &world->gas.molecules,
                 masses);
    return masses[builder->replaces] <= 0 ||
           message_set(builder->error, "some of it is in the world already");
}

static const char *const states[] = {[STATE_SOLID] = "solid",
                                     [STATE_GRAINS] = "grains",
                                     [STATE_LIQUID] = "liquid",
                                     [STATE_GAS] = "gas",
                                     NULL};

#define AT(member) offsetof(MaterialSection, member)
#define TRAIT(name, low, high, unit, help) NUMBER_KEY(#name, AT(row.name), low, high, unit, help)
#define THRESHOLD(name, help) TEMPERATURE_KEY(#name, AT(row.name), help)
#define PRODUCT(name, ...) PLAIN_KEY(#name, AT(name), FIELD_TEXT, __VA_ARGS__)

static const Key keys[] = {
    PRODUCT(like, "the material that a new one starts as", .before_edit = refuse_edit),
    CHOICE_KEY("state", AT(row.state), states, "solid, liquid, gas, or grains, which heap up",
               .before_edit = refuse_if_in_use),
    COLOR_KEY(AT(row.color), "a name such as red, or #rrggbb"),
    TRAIT(density, 1e-3, 1000, "kg/m²", "water has 1; below 0.05, it rises in air"),
    TRAIT(friction, 0, 100, "", "0 is ice, 1 is rubber"),
    TRAIT(bounce, 0, 1, "", "0 stops dead, 1 loses nothing"),
    TRAIT(viscosity, 0, LARGEST, "", "how thick a liquid is; water has 1"),
    TRAIT(strength, 0, FASTEST, "m/s", "a fall this fast shatters it; 0 is never"),
    TRAIT(toughness, 0, STRONGEST, "N/m", "the stress that snaps a beam; 0 is never"),
    THRESHOLD(temperature, "that it starts at"),
    TRAIT(capacity, 0.01, 100, "", "the heat that it holds; water has 1"),
    TRAIT(conducts, 0, 1000, "kg/(m s)", "how fast it passes heat on; iron has 3"),
    TRAIT(expands, -1, 1, "1/°C", "the share of weight that a warm liquid loses"),
    THRESHOLD(melts, "its melting point"),
    PRODUCT(melts_to, "the material that it melts to"),
    THRESHOLD(freezes, "where it freezes or, if it is a gas, condenses"),
    PRODUCT(freezes_to, "the material that it freezes to"),
    THRESHOLD(boils, "its boiling point"),
    PRODUCT(boils_to, "the material that it boils to"),
    TRAIT(latent, 0, LARGEST, "°C", "heat to melt or boil it, as if it were water"),
    THRESHOLD(ignites, "above this, it burns"),
    TRAIT(burns, 0.01, LARGEST, "s", "how long a piece burns that is a metre thick"),
    TRAIT(flame, 0, 2, "", "the heat of its flame; 1 is a good fire"),
    TRAIT(smoke, 0, 100, "", "how thick its smoke is"),
    TRAIT(blast, 0, 1000, "m/s", "makes it explode, and throw things this fast"),
    PRODUCT(burns_to, "the solid that is left when it has burnt"),
    PRODUCT(fumes_to, "the gas that the rest becomes"),
    TRAIT(eats, 0, 1000, "1/s", "how much of a body it eats, for its own mass"),
    BOOL_KEY("resists", AT(row.resists), "it is safe from being eaten"),
    NUMBER_KEY("airborne", AT(airborne), 0, STRONGEST, "kg",
               "how much of a gas has gone into the air", .drift = DRIFT_EITHER_WAY),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    ((MaterialSection *)record)->row = built_in_materials[MATERIAL_NONE];
}

static bool is_built_in(const World *world, const char *name)
{
    return materials_find(&world->matter.materials, name) != NO_MATERIAL;
}

/* Names end up in the trace and in the stats, where these need no quoting. */
static bool check_material_name(const char *name, Message *error)
{
    bool is_plain = text_begins_with_letter(name) && strlen(name) <= LONGEST_MATERIAL_NAME;
    for (const char *character = name; *character != '\0'; character++) {
        is_plain &= (unsigned char)*character >= 0x80 || strchr(",;\"= ", *character) == NULL;
    }
    return is_plain
               ? check_heading_name(name, error)
               : message_set(error,
                             "a material needs a name that begins with a letter, has no space, "
                             "comma, quote or '=', and at most %d bytes",
                             LONGEST_MATERIAL_NAME);
}

static bool check_room(const World *world, Message *error)
{
    return world->matter.materials.count < MOST_MATERIALS ||
           message_set(error, "a world has at most %d materials", MOST_MATERIALS - 1);
}

bool check_new_material(const World *world, const char *name, Message *error)
{
    return (!is_built_in(world, name) || message_set(error, "there is one of that name already")) &&
           check_material_name(name, error) && check_room(world, error);
}

/* Notes the section in `sections`, at the row of its name. That is a new row if need be. */
static bool claim_row(Builder *builder, const Section *section, const Section **sections)
{
    Materials *materials = &builder->world->matter.materials;
    const char *name = world_name(builder->world, section->name);
    const char *like = ((const MaterialSection *)section_values(section))->like;
    int32_t row = materials_find(materials, name);
    if (!check_material_name(name, builder->error)) {
        return false;
    }
    /* As with other names, Ä may stand beside ä. */
    if (text_match(materials->items[row].name, name) != TEXT_MATCHES_CLOSELY) {
        if (!check_room(builder->world, builder->error)) {
            return false;
        }
        row = materials->count;
        *ARRAY_ADD(*materials) = built_in_materials[MATERIAL_NONE];
        memcpy(materials->items[row].name, name, strlen(name) + 1);
    } else if (sections[row] != NULL) {
        return message_set(builder->error, "[material %s] is repeated; it first came on line %d",
                           name, sections[row]->line);
    } else if (like != NULL) {
        message_set(builder->error,
                    "%s is built in, and 'like' is for a new material: choose another name", name);
        return builder_blame(builder, like);
    }
    sections[row] = section;
    return true;
}

static bool take_product(Builder *builder, const char *name, int32_t *row)
{
    return name == NULL || builder_material(builder, name, USE_FOR_ANY, row);
}

/* The row starts as the row `like`, or else as it is. */
static bool fill_row(Builder *builder, const Section *section, int32_t row, int32_t like)
{
    World *world = builder->world;
    const MaterialSection *values = section_values(section);
    Material *material = &world->matter.materials.items[row];
    MaterialSection merged = {.row = *world_material(world, like != NO_MATERIAL ? like : row)};
    memcpy(merged.row.name, material->name, sizeof material->name);
    if (like == NO_MATERIAL && row >= BUILT_IN_MATERIALS &&
        section_gives(section, &values->row.viscosity)) {
        merged.row.state = STATE_LIQUID;
    }
    section_copy_given(section, &merged);
    *material = merged.row;
    world->matter.airborne[row] = (double)values->airborne;
    return take_product(builder, values->melts_to, &material->melts_to) &&
           take_product(builder, values->freezes_to, &material->freezes_to) &&
           take_product(builder, values->boils_to, &material->boils_to) &&
           take_product(builder, values->burns_to, &material->burns_to) &&
           take_product(builder, values->fumes_to, &material->fumes_to);
}

static bool check_change(const char *key, float threshold, int32_t product, Message *error)
{
    return isfinite(threshold) == (product != NO_MATERIAL) ||
           message_set(error,
                       "%s and %s_to go together: give both the temperature and what it becomes",
                       key, key);
}

/* `section` is the row's own, or NULL. */
static bool check_row(Builder *builder, int32_t row, const Section *section)
{
    const World *world = builder->world;
    const Material *material = world_material(world, row);
    const MaterialSection *values =
        section != NULL ? section_values(section) : &(const MaterialSection){0};
    Message *error = builder->error;
    if (material->freezes > min_float(material->melts, material->boils)) {
        return message_set(error, "%s would freeze at a higher temperature than it melts or boils",
                           material->name);
    }
    if (!material_suits(world, material->burns_to, USE_FOR_BODY, error)) {
        message_set(error, "what %s burns_to must be a solid; for a gas there is fumes_to",
                    material->name);
        return builder_blame(builder, values->burns_to);
    }
    if (world_material(world, material->fumes_to)->state != STATE_GAS) {
        message_set(error, "what %s fumes_to must be a gas", material->name);
        return builder_blame(builder, values->fumes_to);
    }
    return check_change("melts", material->melts, material->melts_to, error) &&
           check_change("freezes", material->freezes, material->freezes_to, error) &&
           check_change("boils", material->boils, material->boils_to, error);
}

/* One may be like another that stands later, so each round fills those whose model is ready. */
static bool fill_rows(Builder *builder, const Section *const *sections)
{
    const int32_t count = builder->world->matter.materials.count;
    bool is_filled[MOST_MATERIALS] = {false};
    for (int32_t round = 0; round <= count; round++) {
        for (int32_t row = 1; row < count; row++) {
            if (sections[row] == NULL || is_filled[row]) {
                continue;
            }
            const char *model = ((const MaterialSection *)section_values(sections[row]))->like;
            int32_t like = NO_MATERIAL;
            builder->line = sections[row]->line;
            if (round == count) {
                message_set(builder->error, "'like' leads round in a circle");
                return builder_blame(builder, model);
            }
            if (!take_product(builder, model, &like)) {
                return false;
            }
            is_filled[row] = sections[like] == NULL || is_filled[like];
            if (is_filled[row] && !fill_row(builder, sections[row], row, like)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_rows(Builder *builder, const Section *const *sections)
{
    for (int32_t row = 1; row < builder->world->matter.materials.count; row++) {
        if (sections[row] != NULL) {
            builder->line = sections[row]->line;
        }
        if (!check_row(builder, row, sections[row])) {
            return false;
        }
    }
    return true;
}

static bool build_all(Builder *builder)
{
    const Section *sections[MOST_MATERIALS] = {NULL}; /* by row */
    for (int32_t i = 0; i < builder->section_count; i++) {
        const Section *section = &builder->sections[i];
        if (section->kind == &material_kind) {
            builder->line = section->line;
            if (!claim_row(builder, section, sections)) {
                return false;
            }
        }
    }
    return fill_rows(builder, sections) && check_rows(builder, sections);
}

static void pair_up(float *threshold, int32_t *product, float usual_threshold,
                    int32_t usual_product)
{
    if (isfinite(*threshold) && *product == NO_MATERIAL) {
        *product = usual_product;
    } else if (!isfinite(*threshold) && *product != NO_MATERIAL) {
        *threshold = usual_threshold;
    }
}

/* In the editor, a threshold and its product come one at a time, so each brings a stand-in for the
 * other. */
static bool build(Builder *builder, Section *section)
{
    const int32_t row = builder->replaces;
    Material *material = &builder->world->matter.materials.items[row];
    if (!fill_row(builder, section, row, row)) {
        return false;
    }
    pair_up(&material->melts, &material->melts_to, USUAL_THRESHOLD, MATERIAL_LAVA);
    pair_up(&material->freezes, &material->freezes_to, COLDEST, MATERIAL_ICE);
    pair_up(&material->boils, &material->boils_to, USUAL_THRESHOLD, MATERIAL_SMOKE);
    return check_rows(builder, (const Section *const[MOST_MATERIALS]){NULL});
}

static const Material *usual_row(int32_t row)
{
    return &built_in_materials[row < BUILT_IN_MATERIALS ? row : MATERIAL_NONE];
}

static const char *product_name(const Describer *describer, int32_t product, int32_t usual)
{
    return product != usual || describer->purpose == TO_SHOW
               ? world_material(describer->world, product)->name
               : NULL;
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Material *own = thing;
    const Material *usual = usual_row(describer->id);
    describer->name = own->name;
    *(MaterialSection *)section_record(section) =
        (MaterialSection){.row = *own,
                          .melts_to = product_name(describer, own->melts_to, usual->melts_to),
                          .freezes_to = product_name(describer, own->freezes_to, usual->freezes_to),
                          .boils_to = product_name(describer, own->boils_to, usual->boils_to),
                          .burns_to = product_name(describer, own->burns_to, usual->burns_to),
                          .fumes_to = product_name(describer, own->fumes_to, usual->fumes_to),
                          .airborne = (float)describer->world->matter.airborne[describer->id]};
    return true;
}

/* A new one always gives its state, or a plain one would have no section. */
static void adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    Material *usual = &((MaterialSection *)defaults)->row;
    *usual = *usual_row(describer->id);
    if (describer->id >= BUILT_IN_MATERIALS) {
        usual->state = -1;
    }
}

static int32_t count_rows(const World *world)
{
    return world->matter.materials.count;
}

static const void *find(const World *world, int32_t row)
{
    return row != NO_MATERIAL && row < count_rows(world) ? world_material(world, row) : NULL;
}

const ThingStore material_store = {.count = count_rows, .find = find, .is_always_there = true};

const Kind material_kind = {
    .name = "material",
    .summary = "A new material, or changes to a built-in one of the same name",
    .keys = keys,
    .main_keys = "state color density friction bounce strength melts ignites",
    .store = &material_store,
    .build = build,
    .set_defaults = set_defaults,
    .is_built_in = is_built_in,
    .build_all = build_all,
    .describe = describe,
    .adjust_defaults = adjust_defaults,
};
