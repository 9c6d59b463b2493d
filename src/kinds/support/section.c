#include "kinds/kind.h"

Section section_of(const Kind *kind)
{
    Section section = {.kind = kind};
    if (kind->set_defaults != NULL) {
        kind->set_defaults(section.record);
    }
    return section;
}

const Key *kind_key(const Kind *kind, const char *name, Message *error)
{
    const char *names[MOST_KEYS + 1] = {NULL};
    FOR_EACH_KEY (key, kind->keys) {
        if (text_matches(key->field.name, name)) {
            return key;
        }
        names[key - kind->keys] = key->field.name;
    }
    if (error != NULL) {
        message_set(error, "unknown key '%.60s' in [%s]", name, kind->name);
        text_suggest(names, name, error);
    }
    return NULL;
}

bool section_parse(Section *section, const Key *key, const char *value, Message *error)
{
    if (!field_parse(&key->field, value, section->record, error)) {
        return false;
    }
    section_mark(section, section->record + key->field.offset, true);
    return true;
}

static bool is_alternative_to(const Key *key, const Key *other)
{
    return key->alternative != 0 && key->alternative == other->field.offset;
}

bool section_set(Section *section, const Key *key, const char *value, Message *error)
{
    if (!section_parse(section, key, value, error)) {
        return false;
    }
    const Section defaults = section_of(section->kind);
    FOR_EACH_KEY (other, section->kind->keys) {
        if (is_alternative_to(key, other) || is_alternative_to(other, key)) {
            field_copy(&other->field, section->record, defaults.record);
            section_mark(section, section->record + other->field.offset, false);
        }
    }
    return true;
}

bool section_gives(const Section *section, const void *member)
{
    const ptrdiff_t offset = (const unsigned char *)member - section->record;
    return (section->given[offset / 8] >> offset % 8 & 1) != 0;
}

void section_mark(Section *section, const void *member, bool is_given)
{
    const ptrdiff_t offset = (const unsigned char *)member - section->record;
    if (section_gives(section, member) != is_given) {
        section->given[offset / 8] ^= (uint8_t)(1U << offset % 8);
    }
}

bool section_gives_any(const Section *section)
{
    return memcmp(section->given, (Section){0}.given, sizeof section->given) != 0;
}

void section_mark_all(Section *section, bool is_given)
{
    memset(section->given, is_given ? UINT8_MAX : 0, sizeof section->given);
}

void section_copy_given(const Section *section, void *record)
{
    FOR_EACH_KEY (key, section->kind->keys) {
        if (section_gives(section, section->record + key->field.offset)) {
            field_copy(&key->field, record, section->record);
        }
    }
}

Pickable key_picks(const Key *key)
{
    if (key->syntax == SYNTAX_QUANTITY || key->syntax == SYNTAX_QUANTITIES) {
        return PICKS_QUANTITY;
    }
    if (key->referent != REFERS_TO_NOTHING) {
        return key->referent == REFERS_TO_BODY ? PICKS_BODY : PICKS_SIGNAL;
    }
    return key->picks;
}
