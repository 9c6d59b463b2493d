#include "format/scene_materials.h"

#include "core/matter/table.h"
#include "format/scene_names.h"

bool material_suits(const World *world, int32_t row, Use use, Message *error)
{
    const Material *material = world_material(world, row);
    const int32_t state = material->state;
    if (use == USE_FOR_DROPS && state != STATE_LIQUID) {
        return message_set(error, "%s is no liquid%s", material->name,
                           state == STATE_GRAINS ? "; for a heap of it, use [crowd]" : "");
    }
    if (use == USE_FOR_BODY && state > STATE_GRAINS) {
        return message_set(error, "%s is no solid%s", material->name,
                           state == STATE_LIQUID ? "; for a pool of it, use [liquid]" : "");
    }
    return true;
}

bool material_named(const World *world, const char *name, Use use, int32_t *row, Message *error)
{
    const Materials *materials = &world->matter.materials;
    if (name == NULL) {
        *row = use == USE_FOR_DROPS ? MATERIAL_WATER : NO_MATERIAL;
        return material_suits(world, *row, use, error);
    }
    *row = materials_find(materials, name);
    if (*row == NO_MATERIAL) {
        Field names[MOST_MATERIALS] = {0};
        for (int32_t i = 1; i < materials->count; i++) {
            names[i - 1].name = materials->items[i].name;
        }
        message_set(error, "unknown material '%.60s'", name);
        return field_suggest(names, name, error);
    }
    return material_suits(world, *row, use, error);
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

static bool claim_row(World *world, const Item *item, const Item **sections, Message *error)
{
    Materials *materials = &world->matter.materials;
    const char *name = world_name(world, item->name);
    int32_t row = materials_find(materials, name);
    if (!check_material_name(name, error)) {
        return false;
    }
    if (text_match(materials->items[row].name, name) != TEXT_MATCHES_CLOSELY) {
        row = NO_MATERIAL; /* as with other names, Ä may stand beside ä */
    }
    if (row != NO_MATERIAL && sections[row] != NULL) {
        return message_set(error, "[material %s] is repeated; it first came on line %d", name,
                           sections[row]->line);
    }
    if (row != NO_MATERIAL && item->recipe.like != NULL) {
        message_set(error, "%s is built in, and 'like' is for a new material: choose another name",
                    name);
        return item_blame(item, item->recipe.like);
    }
    if (row == NO_MATERIAL && materials->count == MOST_MATERIALS) {
        return message_set(error, "a world has at most %d materials", MOST_MATERIALS - 1);
    }
    if (row == NO_MATERIAL) {
        row = materials->count;
        *ARRAY_ADD(*materials) = built_in_materials[MATERIAL_NONE];
        memcpy(materials->items[row].name, name, strlen(name) + 1);
    }
    sections[row] = item;
    return true;
}

static bool take_product(const World *world, const Item *item, const char *name, int32_t *row,
                         Message *error)
{
    return name == NULL || material_named(world, name, USE_FOR_ANY, row, error) ||
           item_blame(item, name);
}

static bool fill_row(World *world, const Item *item, int32_t row, int32_t like, Message *error)
{
    Material *material = &world->matter.materials.items[row];
    Item merged = {.recipe.row = *world_material(world, like != NO_MATERIAL ? like : row)};
    memcpy(merged.recipe.row.name, material->name, sizeof material->name);
    if (like == NO_MATERIAL && row >= BUILT_IN_MATERIALS && item_gives(item, "viscosity")) {
        merged.recipe.row.state = STATE_LIQUID;
    }
    for (const Field *key = section_keys[SECTION_MATERIAL]; key->name != NULL; key++) {
        if (item_gives(item, key->name)) {
            field_copy(key, &merged, item);
        }
    }
    *material = merged.recipe.row;
    const Recipe *recipe = &item->recipe;
    world->matter.airborne[row] = (double)recipe->airborne;
    return take_product(world, item, recipe->melts_to, &material->melts_to, error) &&
           take_product(world, item, recipe->freezes_to, &material->freezes_to, error) &&
           take_product(world, item, recipe->boils_to, &material->boils_to, error) &&
           take_product(world, item, recipe->burns_to, &material->burns_to, error) &&
           take_product(world, item, recipe->fumes_to, &material->fumes_to, error);
}

static bool check_change(const char *key, float threshold, int32_t product, Message *error)
{
    return isfinite(threshold) == (product != NO_MATERIAL) ||
           message_set(error,
                       "%s and %s_to go together: give both the temperature and what it becomes",
                       key, key);
}

/* `item` is its section, or an empty one. */
static bool check_row(const World *world, const Material *material, const Item *item,
                      Message *error)
{
    if (material->freezes > min_float(material->melts, material->boils)) {
        return message_set(error, "%s would freeze at a higher temperature than it melts or boils",
                           material->name);
    }
    if (world_material(world, material->burns_to)->state > STATE_GRAINS) {
        message_set(error, "what %s burns_to must be a solid; for a gas there is fumes_to",
                    material->name);
        return item_blame(item, item->recipe.burns_to);
    }
    if (world_material(world, material->fumes_to)->state != STATE_GAS) {
        message_set(error, "what %s fumes_to must be a gas", material->name);
        return item_blame(item, item->recipe.fumes_to);
    }
    return check_change("melts", material->melts, material->melts_to, error) &&
           check_change("freezes", material->freezes, material->freezes_to, error) &&
           check_change("boils", material->boils, material->boils_to, error);
}

/* One may be like another that stands later, so each round fills those whose model is ready. */
static bool fill_rows(World *world, const Item *const *sections, int32_t *line, Message *error)
{
    const int32_t count = world->matter.materials.count;
    bool filled[MOST_MATERIALS] = {false};
    for (int32_t round = 0; round <= count; round++) {
        for (int32_t row = 1; row < count; row++) {
            int32_t like = NO_MATERIAL;
            if (sections[row] == NULL || filled[row]) {
                continue;
            }
            *line = sections[row]->line;
            if (round == count) {
                message_set(error, "'like' leads round in a circle");
                return item_blame(sections[row], sections[row]->recipe.like);
            }
            if (!take_product(world, sections[row], sections[row]->recipe.like, &like, error)) {
                return false;
            }
            filled[row] = sections[like] == NULL || filled[like];
            if (filled[row] && !fill_row(world, sections[row], row, like, error)) {
                return false;
            }
        }
    }
    return true;
}

bool items_add_materials(World *world, const Item *items, int32_t count, int32_t *line,
                         Message *error)
{
    const Item *sections[MOST_MATERIALS] = {NULL}; /* by row */
    for (const Item *item = items; item < items + count; item++) {
        *line = item->kind == SECTION_MATERIAL ? item->line : *line;
        if (item->kind == SECTION_MATERIAL && !claim_row(world, item, sections, error)) {
            return false;
        }
    }
    if (!fill_rows(world, sections, line, error)) {
        return false;
    }
    for (int32_t row = 1; row < world->matter.materials.count; row++) {
        *line = sections[row] != NULL ? sections[row]->line : *line;
        if (!check_row(world, world_material(world, row),
                       sections[row] != NULL ? sections[row] : &(Item){0}, error)) {
            return false;
        }
    }
    return true;
}

static const char *new_product(const World *world, int32_t row, int32_t usual)
{
    return row != usual ? world_material(world, row)->name : NULL;
}

Item item_of_material(const World *world, int32_t row, Item *defaults)
{
    const Material *own = world_material(world, row);
    const Material *usual = &built_in_materials[row < BUILT_IN_MATERIALS ? row : MATERIAL_NONE];
    *defaults = (Item){.recipe.row = *usual, .kind = SECTION_MATERIAL};
    defaults->recipe.row.state = row < BUILT_IN_MATERIALS ? usual->state : -1;
    return (Item){.kind = SECTION_MATERIAL,
                  .recipe = {.row = *own,
                             .melts_to = new_product(world, own->melts_to, usual->melts_to),
                             .freezes_to = new_product(world, own->freezes_to, usual->freezes_to),
                             .boils_to = new_product(world, own->boils_to, usual->boils_to),
                             .burns_to = new_product(world, own->burns_to, usual->burns_to),
                             .fumes_to = new_product(world, own->fumes_to, usual->fumes_to),
                             .airborne = (float)world->matter.airborne[row]}};
}

bool check_new_material(const World *world, const char *name, Message *error)
{
    if (materials_find(&world->matter.materials, name) != NO_MATERIAL) {
        return message_set(error, "there is one of that name already");
    }
    return check_material_name(name, error) &&
           (world->matter.materials.count < MOST_MATERIALS ||
            message_set(error, "a world has at most %d materials", MOST_MATERIALS - 1));
}

/* A threshold and its product come one at a time here, so each brings a stand-in for the other. */
static void complete(float *threshold, int32_t *product, float usual_threshold,
                     int32_t usual_product)
{
    *product = isfinite(*threshold) && *product == NO_MATERIAL ? usual_product : *product;
    *threshold = !isfinite(*threshold) && *product != NO_MATERIAL ? usual_threshold : *threshold;
}

bool material_set(World *world, int32_t row, const Field *key, const char *value, Message *error)
{
    Material *material = &world->matter.materials.items[row];
    const Material before = *material;
    if (strcmp(key->name, "like") == 0 ||
        (strcmp(key->name, "state") == 0 && row < BUILT_IN_MATERIALS)) {
        return message_set(error, "for that, choose the one to start from, and make a new one");
    }
    double masses[MOST_MATERIALS];
    matter_weigh(&world->matter, &world->bodies, &world->liquid.drops, masses);
    if (strcmp(key->name, "state") == 0 && masses[row] > 0) {
        return message_set(error, "some of it is in the world already");
    }
    Item item = item_defaults(SECTION_MATERIAL);
    item.recipe.airborne = (float)world->matter.airborne[row];
    bool is_sound = item_set(&item, key, value, error) && fill_row(world, &item, row, row, error);
    complete(&material->melts, &material->melts_to, 1000, MATERIAL_LAVA);
    complete(&material->freezes, &material->freezes_to, COLDEST, MATERIAL_ICE);
    complete(&material->boils, &material->boils_to, 1000, MATERIAL_SMOKE);
    for (int32_t other = 1; other < world->matter.materials.count; other++) {
        is_sound = is_sound && check_row(world, world_material(world, other), &item, error);
    }
    *material = is_sound ? *material : before;
    return is_sound;
}
