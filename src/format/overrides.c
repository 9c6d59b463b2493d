#include "format/overrides.h"

#include "kinds/table.h"

void override_split(const Override *override, Message *name, Message *key)
{
    message_set(name, "%.*s", override->length, override->path);
    char *dot = strrchr(name->text, '.');
    message_set(key, "%s", dot != NULL ? dot + 1 : name->text);
    *(dot != NULL ? dot : name->text) = '\0';
}

bool overrides_add(Overrides *overrides, const char *path, const char *value, Message *error)
{
    const Override override = {path, value, (int32_t)strcspn(path, "=")};
    Message name;
    Message key_name;
    override_split(&override, &name, &key_name);
    const Kind *kind = kind_named(name.text[0] != '\0' ? name.text : "world", NULL);
    if (kind != NULL && kind->is_single) {
        Section *section = overrides->singles;
        while (section->kind != NULL && section->kind != kind) {
            section++;
        }
        section->kind = kind;
        const Key *key = kind_key(kind, key_name.text, error);
        return key != NULL && section_parse(section, key, value, error);
    }
    if (overrides->named_count == MOST_OVERRIDES) {
        return message_set(error, "at most %d keys of named sections can be set", MOST_OVERRIDES);
    }
    overrides->named[overrides->named_count++] = override;
    return true;
}

void overrides_apply(const Overrides *overrides, const Kind *kind, void *record)
{
    for (int32_t i = 0; i < MOST_SINGLE_KINDS; i++) {
        if (overrides->singles[i].kind == kind) {
            section_copy_given(&overrides->singles[i], record);
        }
    }
}
