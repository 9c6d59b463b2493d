/* Reads a scene file: first all of its sections, and then the world that they make. */
#include "format/scene_text.h"

#include "core/matter/table.h"
#include "format/comments.h"
#include "format/ini_lines.h"
#include "format/scene_items.h"
#include "format/scene_materials.h"
#include "format/scene_names.h"

enum { IN_AN_OVERRIDE = -1 };

/* A value that must outlive its line. */
typedef struct Quote {
    char *text;
    const Field *key;
    int32_t line;
    bool may_have_comment;
} Quote;

typedef struct Loader {
    World world; /* holds the names from the start, and the rest at the end */
    WorldSection settings;
    ARRAY(Item) items;
    ARRAY(Quote) quotes;
    int32_t kind; /* of the current section; -1 before the first */
    int32_t first_lines[SECTION_KINDS];
    int32_t key_lines[MOST_KEYS];
    Census census;
    bool is_a_save;
    const char *culprit; /* the text that an error is about */
    Names names;
    ARRAY(BodyId) bodies; /* by item */
} Loader;

/* Counted as the file goes by, so that too much is refused before any of it is built. */
static bool count_last_item(Loader *loader, IniReader *reader)
{
    if (loader->kind < SECTION_BALL) {
        return true;
    }
    const Item *item = &loader->items.items[loader->items.count - 1];
    census_add(&loader->census, item_census(item), 1);
    if (!census_check(&loader->census, &reader->error)) {
        reader->line = item->line;
        return false;
    }
    return true;
}

static bool begin_section(IniReader *reader, char *heading)
{
    Loader *loader = reader->context;
    const size_t length = strcspn(heading, " ");
    const char *name = heading + length + (heading[length] == ' ');
    heading[length] = '\0';
    const Field *known = field_find(section_names, heading);
    if (known == NULL) {
        message_set(&reader->error, "unknown section [%.60s]", heading);
        return field_suggest(section_names, heading, &reader->error);
    }
    if (!count_last_item(loader, reader) || !check_name(name, &reader->error)) {
        return false;
    }
    loader->kind = (int32_t)(known - section_names);
    memset(loader->key_lines, 0, sizeof loader->key_lines);
    if (loader->kind >= SECTION_BALL) {
        Item *item = ARRAY_ADD(loader->items);
        *item = item_defaults((SectionKind)loader->kind);
        item->line = reader->line;
        item->culprit = &loader->culprit;
        item->name = world_store_name(&loader->world, name);
    } else if (name[0] != '\0') {
        return message_set(&reader->error, "[%s] takes no name", known->name);
    } else if (loader->first_lines[loader->kind] != 0) {
        return message_set(&reader->error, "[%s] is repeated; it first came on line %d",
                           known->name, loader->first_lines[loader->kind]);
    }
    loader->first_lines[loader->kind] = reader->line;
    return true;
}

static void *current_record(Loader *loader)
{
    if (loader->kind >= SECTION_BALL) {
        return &loader->items.items[loader->items.count - 1];
    }
    return loader->kind == SECTION_WORLD ? (void *)&loader->settings
                                         : (void *)&loader->world.fire.def;
}

static bool take_key(IniReader *reader, const char *key, const char *value)
{
    Loader *loader = reader->context;
    Message *error = &reader->error;
    if (loader->kind < 0) {
        return message_set(error, "'%.60s' comes before any section, such as [world]", key);
    }
    const Field *keys = section_keys[loader->kind];
    const Field *field = field_find(keys, key);
    if (field == NULL) {
        message_set(error, "unknown key '%.60s' in [%s]", key, section_names[loader->kind].name);
        return field_suggest(keys, key, error);
    }
    int32_t *first_line = &loader->key_lines[field - keys];
    if (*first_line != 0) {
        return message_set(error, "the key '%s' is repeated; it first came on line %d", field->name,
                           *first_line);
    }
    *first_line = reader->line;
    if (strcmp(field->name, "format") == 0 && strtol(value, NULL, 10) > SCENE_FORMAT) {
        return message_set(error, "format %.20s needs a newer kinetty; this one reads format %d",
                           value, SCENE_FORMAT);
    }
    if (loader->kind >= SECTION_BALL) {
        ((Item *)current_record(loader))->given |= (uint64_t)1 << (field - keys);
    }
    if (field->type == FIELD_TEXT && value[0] == '\0') {
        return message_set(error, "%s is empty; give it a value, or leave the line out",
                           field->name);
    }
    if (field->type == FIELD_TEXT) {
        char *text = memory_required(strdup(reader->whole_value));
        *ARRAY_ADD(loader->quotes) =
            (Quote){text, field, reader->line, !reader->is_exact && comment_is_possible(text)};
        value = text;
    }
    return field_parse(field, value, current_record(loader), error);
}

static void take_comment(IniReader *reader, const char *line)
{
    Loader *loader = reader->context;
    loader->is_a_save |= strncmp(line, SCENE_SIGNATURE, strlen(SCENE_SIGNATURE)) == 0;
}

static bool remove_comment(const Quote *quote, const Names *known, IniReader *reader)
{
    reader->line = quote->line;
    return !quote->may_have_comment ||
           comment_remove(quote->key, quote->text, known, &reader->error);
}

/* Where a comment begins depends on the names in the file, so this runs once all of it is read. The
 * values of `group` are done first, since they are among those names. */
static bool remove_comments(Loader *loader, IniReader *reader)
{
    Names known = {0};
    bool is_clear = true;
    bool is_needed = false;
    for (int32_t i = 0; i < loader->quotes.count && is_clear; i++) {
        Quote *quote = &loader->quotes.items[i];
        if (strcmp(quote->key->name, "group") == 0) {
            is_clear = remove_comment(quote, &known, reader);
            quote->may_have_comment = false;
            names_add(&known, quote->text, i);
        }
        is_needed |= quote->may_have_comment;
    }
    for (int32_t i = 0; i < loader->items.count && is_needed; i++) {
        if (loader->items.items[i].name != 0) {
            names_add(&known, world_name(&loader->world, loader->items.items[i].name), i);
        }
    }
    for (int32_t i = 0; i < loader->quotes.count && is_clear; i++) {
        is_clear = remove_comment(&loader->quotes.items[i], &known, reader);
    }
    names_free(&known);
    return is_clear;
}

/* Moves an error from a section's heading to the key that it is about. */
static void cite_culprit(const Loader *loader, IniReader *reader)
{
    for (int32_t i = 0; i < loader->quotes.count; i++) {
        const Quote *quote = &loader->quotes.items[i];
        if (quote->text == loader->culprit) {
            reader->line = quote->line;
            if (quote->may_have_comment && strstr(quote->text, " #") != NULL) {
                message_add(&reader->error, " (if the # begins a comment, put a space after it)");
            }
        }
    }
}

/* The first body of a group lends it its name. A save spells each group in one way, so there Ä and
 * ä are two. */
static bool number_group(Loader *loader, Names *groups, int32_t index, Message *error)
{
    Item *items = loader->items.items;
    const char *group = items[index].thing.group;
    const Name *first = loader->is_a_save ? NULL : names_find(groups, group);
    if (first == NULL) {
        first = names_add(groups, group, index);
    }
    items[index].thing.body.group = first != NULL ? items[first->bearer].thing.body.group
                                                  : world_store_name(&loader->world, group);
    return first != NULL || check_name(group, error) || item_blame(&items[index], group);
}

static bool number_groups(Loader *loader, IniReader *reader)
{
    Names groups = {0};
    Names origins = {0}; /* a drop's `of` is stored in the group field, but is no group */
    bool is_sound = true;
    for (int32_t i = 0; i < loader->items.count && is_sound; i++) {
        const Item *item = &loader->items.items[i];
        if (item_is_thing(item) && item->thing.group != NULL) {
            reader->line = item->line;
            is_sound = number_group(loader, item->kind == SECTION_DROP ? &origins : &groups, i,
                                    &reader->error);
        }
    }
    names_free(&groups);
    names_free(&origins);
    return is_sound;
}

/* The list is good until the world stores another name. */
static bool list_names(Loader *loader, IniReader *reader)
{
    const Item *items = loader->items.items;
    for (int32_t i = 0; i < loader->items.count; i++) {
        const char *text = world_name(&loader->world, items[i].name);
        const Name *first = items[i].name != 0 && items[i].kind != SECTION_MATERIAL
                                ? names_add(&loader->names, text, i)
                                : NULL;
        if (first != NULL) {
            reader->line = items[i].line;
            return message_set(&reader->error,
                               "the name '%.60s' is repeated; it first came on line %d", text,
                               items[first->bearer].line);
        }
    }
    return true;
}

/* This is all that sets format 1 apart. */
static void keep_boxes_upright(Loader *loader)
{
    for (int32_t i = 0; i < loader->items.count; i++) {
        Item *item = &loader->items.items[i];
        if (item->kind == SECTION_BOX && !item_gives(item, "turns")) {
            item->thing.body.turns = false;
        }
    }
}

static bool add_things(Loader *loader, IniReader *reader)
{
    ARRAY_RESIZE(loader->bodies, loader->items.count);
    for (int32_t i = 0; i < loader->items.count; i++) {
        const Item *item = &loader->items.items[i];
        loader->bodies.items[i] = NO_BODY;
        if (item->kind < SECTION_LIQUID &&
            !item_add(&loader->world, item, &loader->bodies.items[i], &reader->error)) {
            reader->line = item->line;
            return false;
        }
    }
    return true;
}

static bool find_body(Loader *loader, IniReader *reader, const char *text, BodyId *id)
{
    const Name *name = text != NULL ? names_find(&loader->names, text) : NULL;
    *id = name != NULL ? loader->bodies.items[name->bearer] : NO_BODY;
    if (text == NULL || *id != NO_BODY) {
        return true;
    }
    loader->culprit = text;
    return name == NULL
               ? message_set(&reader->error, "unknown body '%.60s': no section has that name", text)
               : message_set(&reader->error,
                             "'%.60s' is a [%s], but a joint holds a ball, box, polygon or wall",
                             text, section_names[loader->items.items[name->bearer].kind].name);
}

static bool add_joints(Loader *loader, IniReader *reader)
{
    for (int32_t i = 0; i < loader->items.count; i++) {
        const Item *item = &loader->items.items[i];
        if (!item_is_joint(item)) {
            continue;
        }
        reader->line = item->line;
        if (item->link.a == NULL) {
            return message_set(&reader->error, "a joint needs a = NAME, the body that it holds");
        }
        BodyId a = NO_BODY;
        BodyId b = NO_BODY;
        if (!find_body(loader, reader, item->link.a, &a) ||
            !find_body(loader, reader, item->link.b, &b) ||
            !item_add_joint(&loader->world, item, a, b, &reader->error)) {
            return false;
        }
    }
    return true;
}

static bool add_liquids(Loader *loader, IniReader *reader)
{
    for (int32_t i = 0; i < loader->items.count; i++) {
        const Item *item = &loader->items.items[i];
        reader->line = item->line;
        if (item->kind >= SECTION_LIQUID && item_is_thing(item) &&
            !item_add_liquid(&loader->world, item, &reader->error)) {
            return false;
        }
    }
    return true;
}

/* All are checked before any is stored, which would outdate the roster. */
static bool add_notes(Loader *loader, IniReader *reader)
{
    const Item *items = loader->items.items;
    Roster roster = {.world = &loader->world};
    bool is_sound = true;
    for (int32_t i = 0; i < loader->items.count && is_sound; i++) {
        reader->line = items[i].line;
        is_sound = !item_is_note(&items[i]) || item_check_note(&roster, &items[i], &reader->error);
    }
    roster_free(&roster);
    for (int32_t i = 0; i < loader->items.count && is_sound; i++) {
        if (item_is_note(&items[i])) {
            item_store_note(&loader->world, &items[i]);
        }
    }
    return is_sound;
}

/* The section of that name; for a built-in material that has none, a new one. */
static Item *find_section(Loader *loader, const char *name)
{
    Item *found = NULL;
    TextMatch best = TEXT_DIFFERS;
    for (int32_t i = 0; i < loader->items.count; i++) {
        const TextMatch match =
            text_match(world_name(&loader->world, loader->items.items[i].name), name);
        if (match > best) {
            best = match;
            found = &loader->items.items[i];
        }
    }
    if (found != NULL || materials_find(&loader->world.matter.materials, name) == NO_MATERIAL) {
        return found;
    }
    Item *item = ARRAY_ADD(loader->items);
    *item = item_defaults(SECTION_MATERIAL);
    item->name = world_store_name(&loader->world, name);
    return item;
}

static bool apply_override(Loader *loader, const Override *override, Message *error)
{
    Message name;
    Message key;
    override_split(override, &name, &key);
    Item *item = find_section(loader, name.text);
    if (item == NULL) {
        return message_set(error, "no section is named '%.60s'", name.text);
    }
    const Field *field = field_find(section_keys[item->kind], key.text);
    if (field == NULL) {
        message_set(error, "unknown key '%.60s' in [%s]", key.text, section_names[item->kind].name);
        return field_suggest(section_keys[item->kind], key.text, error);
    }
    census_add(&loader->census, item_census(item), -1);
    if (!item_set(item, field, override->value, error)) {
        return false;
    }
    census_add(&loader->census, item_census(item), 1);
    return census_check(&loader->census, error);
}

static bool apply_overrides(Loader *loader, IniReader *reader, const Overrides *overrides)
{
    overrides_apply(overrides, &loader->world.def);
    overrides_apply_to_flame(overrides, &loader->world.fire.def);
    fire_cover(&loader->world.fire, world_size(&loader->world));
    for (int32_t i = 0; i < overrides->named_count; i++) {
        if (!apply_override(loader, &overrides->named[i], &reader->error)) {
            reader->line = IN_AN_OVERRIDE;
            return false;
        }
    }
    return true;
}

static bool build_world(Loader *loader, IniReader *reader, const Overrides *overrides)
{
    if (loader->kind < 0) {
        return message_set(&reader->error, "the file has no section, such as [world] or [ball]");
    }
    loader->world.def = loader->settings.def;
    if (loader->settings.format == 1) {
        keep_boxes_upright(loader);
    }
    return remove_comments(loader, reader) && apply_overrides(loader, reader, overrides) &&
           number_groups(loader, reader) &&
           items_add_materials(&loader->world, loader->items.items, loader->items.count,
                               &reader->line, &reader->error) &&
           add_things(loader, reader) && list_names(loader, reader) && add_joints(loader, reader) &&
           add_liquids(loader, reader) && add_notes(loader, reader);
}

static void free_loader(Loader *loader)
{
    for (int32_t i = 0; i < loader->quotes.count; i++) {
        free(loader->quotes.items[i].text);
    }
    ARRAY_FREE(loader->quotes);
    ARRAY_FREE(loader->items);
    names_free(&loader->names);
    ARRAY_FREE(loader->bodies);
}

bool scene_read(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                World *world, Message *error)
{
    Loader loader = {.settings = {SCENE_FORMAT, world_defaults()}, .kind = -1};
    world_init(&loader.world, &loader.settings.def, seed);
    IniReader reader = {.on_section = begin_section,
                        .on_key = take_key,
                        .on_comment = take_comment,
                        .context = &loader};
    const bool loaded = ini_lines_read(&reader, file) && count_last_item(&loader, &reader) &&
                        build_world(&loader, &reader, overrides);
    cite_culprit(&loader, &reader);
    free_loader(&loader);
    if (!loaded) {
        world_free(&loader.world);
        return reader.line == IN_AN_OVERRIDE
                   ? message_set(error, "--set: %s", reader.error.text)
                   : message_set(error, "%.600s:%d: %s", title, max_int(reader.line, 1),
                                 reader.error.text);
    }
    *world = loader.world;
    return true;
}
