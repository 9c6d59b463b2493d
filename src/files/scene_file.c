#include "files/scene_file.h"

#include "files/ini_lines.h"
#include "files/scene_items.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

enum { MOST_KEYS = 32, MOST_SOURCES = 10000 };

typedef struct Loader {
    World world; /* holds the names from the start, and the rest at the end */
    WorldSection settings;
    ARRAY(Item) items;
    int32_t kind; /* of the current section; -1 before the first */
    int32_t first_lines[SECTION_KINDS];
    int32_t key_lines[MOST_KEYS];
    int32_t bodies, sources;
} Loader;

static bool check_name(const char *name, Message *error)
{
    if (strlen(name) > LONGEST_NAME) {
        return message_set(error, "the name is longer than the limit of %d bytes", LONGEST_NAME);
    }
    for (const char *rest = name; *rest != '\0';) {
        const uint32_t character = text_next(&rest);
        if (text_character_width(character) < 0) {
            return message_set(error, "the name '%.60s' %s", name,
                               character == TEXT_INVALID ? "is not UTF-8"
                                                         : "holds a control character");
        }
    }
    return true;
}

/* Counted as the file goes by, so that too much is refused before any of it is built. */
static bool count_last_item(Loader *loader, IniReader *reader)
{
    if (loader->kind < SECTION_BALL) {
        return true;
    }
    const Item *item = &loader->items.items[loader->items.count - 1];
    loader->sources += item->kind >= SECTION_CROWD;
    loader->bodies += item->kind == SECTION_CROWD ? item->count : item->kind < SECTION_CROWD;
    if (loader->bodies > WORLD_MAX_BODIES || loader->sources > MOST_SOURCES) {
        reader->line = item->line;
        return message_set(&reader->error,
                           "a world holds at most %d bodies, and %d crowds, emitters and fires",
                           WORLD_MAX_BODIES, MOST_SOURCES);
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
        item->body.name = world_store_name(&loader->world, name);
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
    return field_parse(field, value, current_record(loader), error);
}

typedef struct Name {
    const char *text;
    int32_t line;
} Name;

static int by_name_then_line(const void *first, const void *second)
{
    const Name *a = first;
    const Name *b = second;
    const int order = strcasecmp(a->text, b->text);
    return order != 0 ? order : a->line - b->line;
}

static bool check_names_differ(const Loader *loader, IniReader *reader)
{
    Name *names = memory_zeroed((size_t)loader->items.count, sizeof *names);
    size_t count = 0;
    for (int32_t i = 0; i < loader->items.count; i++) {
        const Item *item = &loader->items.items[i];
        names[count] = (Name){world_name(&loader->world, item->body.name), item->line};
        count += item->body.name != 0;
    }
    qsort(names, count, sizeof *names, by_name_then_line);
    bool differ = true;
    for (size_t i = 1; i < count; i++) {
        if (strcasecmp(names[i - 1].text, names[i].text) == 0 &&
            (differ || names[i].line < reader->line)) {
            reader->line = names[i].line;
            differ = message_set(&reader->error,
                                 "the name '%.60s' is repeated; it first came on line %d",
                                 names[i].text, names[i - 1].line);
        }
    }
    free(names);
    return differ;
}

static bool build_world(Loader *loader, IniReader *reader, const Overrides *overrides)
{
    if (loader->kind < 0) {
        return message_set(&reader->error, "the file has no section, such as [world] or [ball]");
    }
    loader->world.def = loader->settings.def;
    overrides_apply(overrides, &loader->world.def);
    for (int32_t i = 0; i < loader->items.count; i++) {
        reader->line = loader->items.items[i].line;
        if (!item_add(&loader->world, loader->items.items[i], &reader->error)) {
            return false;
        }
    }
    return true;
}

bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return message_set(error, "%.600s: %s", path, strerror(errno));
    }
    Loader loader = {.settings = {SCENE_FORMAT, world_defaults()}, .kind = -1};
    world_init(&loader.world, &loader.settings.def, seed);
    IniReader reader = {.on_section = begin_section, .on_key = take_key, .context = &loader};
    const bool loaded = ini_lines_read(&reader, file) && count_last_item(&loader, &reader) &&
                        check_names_differ(&loader, &reader) &&
                        build_world(&loader, &reader, overrides);
    fclose(file);
    ARRAY_FREE(loader.items);
    if (!loaded) {
        world_free(&loader.world);
        return message_set(error, "%.600s:%d: %s", path, max_int(reader.line, 1),
                           reader.error.text);
    }
    *world = loader.world;
    return true;
}
