/* Reads a scene file: first all of its sections, and then the world that they make. */
#include "format/scene_text.h"

#include "format/comments.h"
#include "format/ini.h"
#include "kinds/settings.h"
#include "kinds/support/stores.h"
#include "kinds/table.h"

enum { IN_AN_OVERRIDE = -1 }; /* in place of a line number, for an error in --set */

/* A copy of a text value. Sections point at these, since the line buffer is reused. */
typedef struct KeptText {
    char *text;
    const Key *key;
    int32_t line;
    bool may_have_comment;
} KeptText;

typedef struct Loader {
    IniReader reader;
    World world; /* only names are stored in it until all sections are read */
    Builder builder;
    ARRAY(Section) sections;      /* those of the single kinds, such as [world], come first */
    Section *current;             /* NULL before the first heading */
    int32_t key_lines[MOST_KEYS]; /* where each key of the current section was given, or 0 */
    ARRAY(KeptText) texts;
    Census census; /* counts things against the limits of a file */
} Loader;

/* Things are counted while the file is read, so that too many are refused before any is built. */
static bool count_current(Loader *loader)
{
    if (loader->current != NULL) {
        section_count(loader->current, &loader->census);
        if (!census_check(&loader->census, &loader->reader.error)) {
            loader->reader.line = loader->current->line;
            return false;
        }
    }
    return true;
}

static Section *add_section(Loader *loader, const Kind *kind, const char *name)
{
    Section *section = ARRAY_ADD(loader->sections);
    *section = section_of(kind);
    section->name = world_store_name(&loader->world, name);
    return section;
}

static bool begin_section(IniReader *reader, char *heading)
{
    Loader *loader = reader->context;
    const size_t length = strcspn(heading, " ");
    const char *name = heading + length + (heading[length] == ' ');
    heading[length] = '\0';
    const Kind *kind = kind_named(heading, &reader->error);
    if (kind == NULL || !count_current(loader) || !check_name(name, &reader->error)) {
        return false;
    }
    Section *section = kind->is_single ? loader->sections.items : add_section(loader, kind, name);
    while (section->kind != kind) {
        section++;
    }
    if (kind->is_single && name[0] != '\0') {
        return message_set(&reader->error, "[%s] takes no name", kind->name);
    }
    if (section->line != 0) {
        return message_set(&reader->error, "[%s] is repeated; it first came on line %d", kind->name,
                           section->line);
    }
    section->line = reader->line;
    loader->current = section;
    memset(loader->key_lines, 0, sizeof loader->key_lines);
    return true;
}

static bool take_pair(IniReader *reader, const IniPair *pair)
{
    Loader *loader = reader->context;
    Message *error = &reader->error;
    if (loader->current == NULL) {
        return message_set(error, "'%.60s' comes before any section, such as [world]", pair->key);
    }
    const Key *key = kind_key(loader->current->kind, pair->key, error);
    if (key == NULL) {
        return false;
    }
    const char *name = key->field.name;
    int32_t *first_line = &loader->key_lines[key - loader->current->kind->keys];
    if (*first_line != 0) {
        return message_set(error, "the key '%s' is repeated; it first came on line %d", name,
                           *first_line);
    }
    *first_line = reader->line;
    char *value = pair->value;
    if (key->field.type != FIELD_TEXT) {
        ini_cut_comment(pair);
    } else if (value[0] == '\0') {
        return message_set(error, "%s is empty; give it a value, or leave the line out", name);
    } else {
        value = memory_required(strdup(value));
        *ARRAY_ADD(loader->texts) =
            (KeptText){.text = value,
                       .key = key,
                       .line = reader->line,
                       .may_have_comment = !pair->is_exact && comment_is_possible(value)};
    }
    if (strcmp(name, "format") == 0 && strtol(value, NULL, 10) > SCENE_FORMAT) {
        return message_set(error, "format %.20s needs a newer kinetty; this one reads format %d",
                           value, SCENE_FORMAT);
    }
    return section_parse(loader->current, key, value, error);
}

static void take_comment(IniReader *reader, const char *line)
{
    Loader *loader = reader->context;
    loader->builder.is_a_save |= strncmp(line, SCENE_SIGNATURE, strlen(SCENE_SIGNATURE)) == 0;
}

static const char *name_of(const Loader *loader, const Section *section)
{
    return world_name(&loader->world, section->name);
}

static bool remove_comment(Loader *loader, const KeptText *kept, const Names *known)
{
    loader->reader.line = kept->line;
    return !kept->may_have_comment ||
           comment_remove(kept->key, kept->text, known, &loader->reader.error);
}

/* Where a comment begins depends on the names in the file, so this runs once all of it is read. The
 * groups are done first, since they are among those names. */
static bool remove_comments(Loader *loader)
{
    Names known = {0};
    bool is_valid = true;
    bool needs_names = false;
    for (int32_t i = 0; i < loader->texts.count && is_valid; i++) {
        KeptText *kept = &loader->texts.items[i];
        if (kept->key->syntax == SYNTAX_GROUP) {
            is_valid = remove_comment(loader, kept, &known);
            kept->may_have_comment = false;
            names_add(&known, kept->text, NAMES_OTHER);
        }
        needs_names |= kept->may_have_comment;
    }
    for (int32_t i = 0; i < loader->sections.count && needs_names; i++) {
        if (loader->sections.items[i].name != 0) {
            const Section *section = &loader->sections.items[i];
            names_add(&known, name_of(loader, section),
                      kind_is_signal(section->kind) ? NAMES_SIGNAL : NAMES_OTHER);
        }
    }
    for (int32_t i = 0; i < loader->texts.count && is_valid; i++) {
        is_valid = remove_comment(loader, &loader->texts.items[i], &known);
    }
    names_free(&known);
    return is_valid;
}

static bool refuse_repeated_names(Loader *loader)
{
    const Section *sections = loader->sections.items;
    Names names = {0};
    const Name *first = NULL;
    for (int32_t i = 0; i < loader->sections.count && first == NULL; i++) {
        if (sections[i].name != 0 && sections[i].kind->is_built_in == NULL &&
            (first = names_add(&names, name_of(loader, &sections[i]), i)) != NULL) {
            loader->reader.line = sections[i].line;
            message_set(&loader->reader.error,
                        "the name '%.60s' is repeated; it first came on line %d",
                        name_of(loader, &sections[i]), sections[first->number].line);
        }
    }
    const bool are_all_different = first == NULL;
    names_free(&names);
    return are_all_different;
}

/* Finds the section with this name. For something built in, such as a material, it adds one if the
 * file has none. Returns NULL otherwise. */
static Section *find_section(Loader *loader, const char *name)
{
    Section *found = NULL;
    TextMatch best = TEXT_DIFFERS;
    for (int32_t i = 0; i < loader->sections.count; i++) {
        const TextMatch match = text_match(name_of(loader, &loader->sections.items[i]), name);
        if (match > best) {
            best = match;
            found = &loader->sections.items[i];
        }
    }
    for (const Kind *const *kind = all_kinds; *kind != NULL && found == NULL; kind++) {
        if ((*kind)->is_built_in != NULL && (*kind)->is_built_in(&loader->world, name)) {
            found = add_section(loader, *kind, name);
        }
    }
    return found;
}

static bool apply_override(Loader *loader, const Override *override, Message *error)
{
    Message name;
    Message key_name;
    override_split(override, &name, &key_name);
    Section *section = find_section(loader, name.text);
    if (section == NULL) {
        return message_set(error, "no section is named '%.60s'", name.text);
    }
    const Key *key = kind_key(section->kind, key_name.text, error);
    return key != NULL && section_set(section, key, override->value, error);
}

static bool apply_overrides(Loader *loader, const Overrides *overrides)
{
    loader->reader.line = IN_AN_OVERRIDE;
    for (int32_t i = 0; i < overrides->named_count; i++) {
        if (!apply_override(loader, &overrides->named[i], &loader->reader.error)) {
            return false;
        }
    }
    Census census = {0};
    for (int32_t i = 0; i < loader->sections.count; i++) {
        Section *section = &loader->sections.items[i];
        overrides_apply(overrides, section->kind, section->record);
        section_count(section, &census);
    }
    return census_check(&census, &loader->reader.error);
}

/* A signal may be named before its own section, or within it. So each gets its id before anything
 * is built, and its section then fills that place. Groups become known at the same time. */
static bool declare_names(Loader *loader)
{
    for (int32_t i = 0; i < loader->sections.count; i++) {
        const Section *section = &loader->sections.items[i];
        if (kind_is_signal(section->kind)) {
            DeviceSlot slot = {.bytes = {0}};
            slot.device = (Device){.type = section->kind->device_type, .name = section->name};
            loader->sections.items[i].id = world_add_device(&loader->world, &slot.device);
        }
    }
    for (int32_t i = 0; i < loader->texts.count; i++) {
        const KeptText *kept = &loader->texts.items[i];
        int32_t group = 0;
        if (kept->key->syntax == SYNTAX_GROUP &&
            !builder_group(&loader->builder, kept->text, &group)) {
            return false;
        }
    }
    return true;
}

static bool build_sections(Loader *loader, const ThingStore *store, bool of_last_kinds)
{
    Builder *builder = &loader->builder;
    for (int32_t i = 0; i < loader->sections.count; i++) {
        Section *section = &loader->sections.items[i];
        const Kind *kind = section->kind;
        if (kind->store == store && kind->build_all == NULL &&
            kind->is_built_last == of_last_kinds) {
            builder->line = section->line;
            builder->replaces = section->id != 0 ? section->id : NO_THING;
            if (!kind->build(builder, section)) {
                return false;
            }
        }
    }
    return true;
}

/* Builds the sections that add to one store, in the file's order. */
static bool fill_store(Loader *loader, const ThingStore *store)
{
    Builder *builder = &loader->builder;
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        if ((*kind)->store == store && (*kind)->build_all != NULL && !(*kind)->build_all(builder)) {
            return false;
        }
    }
    if (!build_sections(loader, store, false)) {
        return false;
    }
    if (store == &device_store) { /* The last kinds may name what has just been built. */
        roster_free(&builder->roster);
    }
    return build_sections(loader, store, true);
}

/* Gives an error the line of the key that caused it, or else that of its section's heading. */
static void cite_error(Loader *loader)
{
    loader->reader.line = loader->builder.line;
    for (int32_t i = 0; i < loader->texts.count; i++) {
        const KeptText *kept = &loader->texts.items[i];
        if (kept->text == loader->builder.culprit) {
            loader->reader.line = kept->line;
            if (kept->may_have_comment && strstr(kept->text, " #") != NULL) {
                message_add(&loader->reader.error,
                            " (if the # begins a comment, put a space after it)");
            }
        }
    }
}

static bool build_world(Loader *loader, const Overrides *overrides)
{
    if (loader->current == NULL) {
        return message_set(&loader->reader.error,
                           "the file has no section, such as [world] or [ball]");
    }
    if (!remove_comments(loader) || !refuse_repeated_names(loader) ||
        !apply_overrides(loader, overrides)) {
        return false;
    }
    loader->builder.sections = loader->sections.items;
    loader->builder.section_count = loader->sections.count;
    if (!declare_names(loader)) {
        cite_error(loader);
        return false;
    }
    for (const ThingStore *const *store = thing_stores; *store != NULL; store++) {
        if (!fill_store(loader, *store)) {
            cite_error(loader);
            return false;
        }
    }
    return true;
}

bool scene_read(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                World *world, Message *error)
{
    Loader loader = {.reader = {.on_section = begin_section,
                                .on_pair = take_pair,
                                .on_comment = take_comment,
                                .context = &loader}};
    const IniReader *reader = &loader.reader;
    const WorldDef defaults = world_defaults();
    world_init(&loader.world, &defaults, seed);
    loader.builder = builder_of(&loader.world, &loader.reader.error);
    for (const Kind *const *kind = all_kinds; *kind != NULL; kind++) {
        if ((*kind)->is_single) {
            add_section(&loader, *kind, "");
        }
    }
    const bool is_loaded =
        ini_read(&loader.reader, file) && count_current(&loader) && build_world(&loader, overrides);
    for (int32_t i = 0; i < loader.texts.count; i++) {
        free(loader.texts.items[i].text);
    }
    ARRAY_FREE(loader.texts);
    ARRAY_FREE(loader.sections);
    builder_free(&loader.builder);
    if (!is_loaded) {
        world_free(&loader.world);
        return reader->line == IN_AN_OVERRIDE
                   ? message_set(error, "--set: %s", reader->error.text)
                   : message_set(error, "%.600s:%d: %s", title, max_int(reader->line, 1),
                                 reader->error.text);
    }
    *world = loader.world;
    return true;
}

/* fmemopen wants bytes that it could write to, and at least one. */
bool scene_read_text(SceneText text, const char *title, const Overrides *overrides, uint64_t seed,
                     World *world, Message *error)
{
    char *bytes = memory_zeroed(1, text.size + 1);
    bytes[0] = '\n';
    if (text.size > 0) {
        memcpy(bytes, text.bytes, text.size);
    }
    FILE *file = memory_required(fmemopen(bytes, text.size > 0 ? text.size : 1, "r"));
    const bool is_read = scene_read(file, title, overrides, seed, world, error);
    fclose(file);
    free(bytes);
    return is_read;
}
