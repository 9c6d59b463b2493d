#include "kinds/support/names.h"

enum { FEWEST_SLOTS = 16 };

bool check_name(const char *name, Message *error)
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

bool check_heading_name(const char *name, Message *error)
{
    if (strchr(name, ']') != NULL) {
        return message_set(error, "a name has no brackets");
    }
    if (!text_has_plain_blanks(name)) {
        return message_set(error, "a name has only single, plain spaces, and none at its ends");
    }
    return check_name(name, error);
}

Message name_list_next(const char **list)
{
    const char *start = *list;
    const char *end = start + strcspn(start, ",");
    *list = end + (*end != '\0');
    return message_trimmed(start, end);
}

void name_list_add(Message *list, const char *name)
{
    message_add(list, "%s%s", list->text[0] != '\0' ? ", " : "", name);
}

Message name_before_number(const char *entry)
{
    const char *space = strrchr(entry, ' ');
    const bool has_number =
        space != NULL && space[1] != '\0' && strchr("0123456789+-.", space[1]) != NULL;
    return message_trimmed(entry, has_number ? space : strchr(entry, '\0'));
}

void names_free(Names *names)
{
    free(names->slots);
    *names = (Names){0};
}

/* The slot of the close match, or else the empty one where it would go. `*loose` becomes the other
 * match on the way there with the lowest number. */
static Name *probe(const Names *names, const char *text, uint32_t hash, const Name **loose)
{
    const uint32_t mask = (uint32_t)names->capacity - 1;
    for (uint32_t place = hash ^ hash >> 16;; place++) {
        Name *slot = &names->slots[place & mask];
        if (slot->text == NULL) {
            return slot;
        }
        const TextMatch match = slot->hash == hash ? text_match(slot->text, text) : TEXT_DIFFERS;
        if (match == TEXT_MATCHES_CLOSELY) {
            return slot;
        }
        if (match == TEXT_MATCHES && (*loose == NULL || slot->number < (*loose)->number)) {
            *loose = slot;
        }
    }
}

static void grow(Names *names)
{
    const Names old = *names;
    names->capacity = old.capacity > 0 ? 2 * old.capacity : FEWEST_SLOTS;
    names->slots = memory_zeroed((size_t)names->capacity, sizeof(Name));
    for (int32_t i = 0; i < old.capacity; i++) {
        const Name *loose = NULL;
        if (old.slots[i].text != NULL) {
            *probe(names, old.slots[i].text, old.slots[i].hash, &loose) = old.slots[i];
        }
    }
    free(old.slots);
}

const Name *names_add(Names *names, const char *text, int32_t number)
{
    if (2 * names->count >= names->capacity) {
        grow(names);
    }
    const uint32_t hash = text_hash(text);
    const Name *loose = NULL;
    Name *slot = probe(names, text, hash, &loose);
    if (slot->text != NULL) {
        return slot;
    }
    *slot = (Name){text, number, hash};
    names->count++;
    return NULL;
}

const Name *names_find(const Names *names, const char *text)
{
    if (names->count == 0) {
        return NULL;
    }
    const Name *loose = NULL;
    const Name *slot = probe(names, text, text_hash(text), &loose);
    return slot->text != NULL ? slot : loose;
}
