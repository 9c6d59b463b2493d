/* Writes a world as a scene file, leaving out the keys that have their default values. */
#include "format/comments.h"
#include "format/scene_text.h"
#include "kinds/links.h"

#include <inttypes.h>

#define CHECKSUM_LINE "\n" SCENE_SIGNATURE "%08" PRIx32 "\n"

typedef struct Writer {
    FILE *file;
    uint32_t hash; /* of all that it has written */
    bool has_begun;
    Describer describer;
} Writer;

static uint32_t hashed(uint32_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        hash = hash_add(hash, (unsigned char)text[i]);
    }
    return hash;
}

static void write_all(Writer *writer, const char *const *texts)
{
    for (; *texts != NULL; texts++) {
        fputs(*texts, writer->file);
        writer->hash = hashed(writer->hash, *texts, strlen(*texts));
    }
}

#define WRITE(writer, ...) write_all(writer, (const char *const[]){__VA_ARGS__, NULL})

static bool has_only_defaults(const Section *section, const Section *defaults)
{
    FOR_EACH_KEY (key, section->kind->keys) {
        if (!field_is_same(&key->field, section->record, defaults->record)) {
            return false;
        }
    }
    return true;
}

/* A run can take a value out of its key's range, and the file must load all the same. So a number
 * becomes the nearest that is allowed, and NaN is left to the default. */
static void write_thing(Writer *writer, ThingId thing)
{
    Section section;
    if (!thing_describe(&writer->describer, thing, &section)) {
        return;
    }
    const Section defaults = usual_section(&writer->describer, &section);
    if (thing.store->is_always_there && has_only_defaults(&section, &defaults)) {
        return;
    }
    const char *name = writer->describer.name;
    WRITE(writer, writer->has_begun ? "\n[" : "[", section.kind->name, name[0] != '\0' ? " " : "",
          name, "]\n");
    writer->has_begun = true;
    FOR_EACH_KEY (key, section.kind->keys) {
        const Field *field = &key->field;
        if (!field_is_same(field, section.record, defaults.record) &&
            field_clamp(field, section.record)) {
            Message text;
            const char *value = field_format(field, section.record, &text);
            if (field->type != FIELD_TEXT || value_reads_plainly(value)) {
                WRITE(writer, field->name, " = ", value, "\n");
            } else {
                WRITE(writer, field->name, " := \"", value, "\"\n");
            }
        }
    }
}

static void write_things(Writer *writer, int32_t store, SaveOrder order)
{
    const World *world = writer->describer.world;
    for (ThingWalk walk = {.world = world, .store = store};
         things_next(&walk) && walk.store == store;) {
        if (thing_kind(world, walk.thing)->save_order == order) {
            write_thing(writer, walk.thing);
        }
    }
}

void scene_write(FILE *file, const World *world)
{
    Writer writer = {.file = file, .hash = HASH_START, .describer = describer_of(world, TO_SAVE)};
    links_require_names(&writer.describer);
    for (int32_t store = 0; thing_stores[store] != NULL; store++) {
        for (SaveOrder order = SAVE_FIRST; order <= SAVE_LAST; order++) {
            write_things(&writer, store, order);
        }
    }
    fprintf(file, CHECKSUM_LINE, writer.hash);
    describer_free(&writer.describer);
}

bool scene_is_untouched(FILE *file)
{
    Message last_line;
    message_set(&last_line, CHECKSUM_LINE, 0U);
    const long length = (long)strlen(last_line.text);
    char bytes[4096];
    uint32_t hash = HASH_START;
    long left = fseek(file, -length, SEEK_END) == 0 ? ftell(file) : -1;
    rewind(file);
    for (size_t count = 1; left > 0 && count > 0; left -= (long)count) {
        count = fread(bytes, 1, left < (long)sizeof bytes ? (size_t)left : sizeof bytes, file);
        hash = hashed(hash, bytes, count);
    }
    message_set(&last_line, CHECKSUM_LINE, hash);
    return left == 0 && fread(bytes, 1, (size_t)length, file) == (size_t)length &&
           memcmp(bytes, last_line.text, (size_t)length) == 0;
}
