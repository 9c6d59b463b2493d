#include "kinds/terms.h"

#include "base/formula.h"
#include "kinds/settings.h"

#include <ctype.h>

#define TERM_ENDS " +-*/^(),;}" /* what may follow a term */
enum { LONGEST_ENDING = 32 };   /* bytes after a name, with room for "world.turbulence.start" */

/* Cuts ".start" off the end, and returns whether it was there. */
static bool take_start(Message *words)
{
    char *dot = strrchr(words->text, '.');
    if (dot == NULL || !text_matches(dot, ".start")) {
        return false;
    }
    *dot = '\0';
    return true;
}

/* The id is NO_THING if no body, joint or device has this name, and it is not "world". */
static ThingId thing_named(Roster *roster, const char *name)
{
    const World *world = roster->world;
    const BodyId body = roster_body(roster, name);
    if (body != NO_BODY) {
        return body_thing(body);
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->name != 0 && text_matches(world_name(world, joint->name), name) &&
            joint_holds(&world->bodies, joint)) {
            return (ThingId){&joint_store, joint->id};
        }
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        if (device->name != 0 && text_matches(world_name(world, device->name), name) &&
            !text_matches(name, world_kind.name)) {
            return (ThingId){&device_store, device->id};
        }
    }
    return (ThingId){&settings_store, text_matches(name, world_kind.name) ? 0 : NO_THING};
}

static bool find_signal(Roster *roster, Message words, Term *term)
{
    if (!quantity_of_signal(roster, &words, &term->quantity)) {
        return false;
    }
    term->name_length = strlen(words.text);
    term->thing = (ThingId){&device_store, term->quantity.of.signal};
    return !term->is_at_start || term->quantity.summary == SUMMARY_NOW;
}

static bool find_quantity(Roster *roster, Message words, Term *term)
{
    if (!quantity_split(&words, &term->quantity) ||
        (term->is_at_start && term->quantity.summary != SUMMARY_NOW)) {
        return false;
    }
    term->name_length = strlen(words.text);
    term->quantity.of.body = term->name_length > 0 ? roster_body(roster, words.text) : NO_BODY;
    term->thing = body_thing(term->quantity.of.body);
    return term->name_length == 0 || term->quantity.of.body != NO_BODY;
}

static bool find_key(Roster *roster, Message words, Term *term)
{
    char *dot = strrchr(words.text, '.');
    if (dot == NULL) {
        return false;
    }
    *dot = '\0';
    term->name_length = strlen(words.text);
    term->thing = thing_named(roster, words.text);
    term->key = term->thing.id != NO_THING
                    ? kind_key(thing_kind(roster->world, term->thing), dot + 1, NULL)
                    : NULL;
    return term->key != NULL &&
           (term->key->field.type == FIELD_FLOAT || term->key->field.type == FIELD_INT);
}

/* Every term but a signal ends with a word, such as `x`, `max` or `pivot_y`, that is all of it or
 * follows a dot. This is far quicker to rule out than a name is to look up. */
static bool may_end_at(const char *text, size_t length)
{
    size_t word = length;
    while (word > 0 && (isalnum((unsigned char)text[word - 1]) || text[word - 1] == '_')) {
        word--;
    }
    return word < length && isalpha((unsigned char)text[word]) &&
           (word == 0 || text[word - 1] == '.') && strchr(TERM_ENDS, text[length]) != NULL;
}

Term term_at(Roster *now, Roster *start, const char *text)
{
    const int32_t longest =
        max_int(roster_longest_name(now), roster_longest_name(start)) + LONGEST_ENDING;
    for (size_t length = (size_t)min_int((int32_t)strcspn(text, ",}"), longest); length > 0;
         length--) {
        const bool may_be_signal = now->signals.count > 0 && text[length - 1] != ' ' &&
                                   strchr(TERM_ENDS, text[length]) != NULL;
        if (!may_be_signal && !may_end_at(text, length)) {
            continue;
        }
        Message words = message_trimmed(text, text + length);
        Term term = {.length = length, .is_at_start = take_start(&words)};
        Roster *roster = term.is_at_start ? start : now;
        if (find_signal(roster, words, &term) ||
            (may_end_at(text, length) &&
             (find_quantity(roster, words, &term) || find_key(roster, words, &term)))) {
            return term;
        }
    }
    return (Term){0};
}

/* What was meant as a term is taken to end with the word after its first dot, or at an operator. */
bool term_complain(Roster *roster, const char *text, Message *error)
{
    size_t length = strcspn(text, ".+*/^(),}");
    if (text[length] == '.') {
        length += strcspn(text + length, TERM_ENDS);
    }
    Message words = message_trimmed(text, text + length);
    if (words.text[0] == '\0') {
        return message_set(error, "a number or a quantity is missing before '%.20s'", text);
    }
    if (text[length] == '(' && strchr(words.text, '.') == NULL) {
        return message_set(error, "unknown function '%.60s'; there are %s", words.text,
                           formula_functions);
    }
    take_start(&words);
    Term term = {0};
    if (find_quantity(roster, words, &term)) {
        return message_set(error, "%.80s is measured over time, so it has no start", words.text);
    }
    find_key(roster, words, &term);
    if (term.key != NULL) {
        return message_set(error, "%.80s is no number to reckon with", words.text);
    }
    Message name = words;
    if (term.name_length > 0 && !quantity_is_well_formed(words.text, &name)) {
        if (term.thing.id == NO_THING) {
            return message_set(error, "unknown body or joint '%.*s' in %.80s",
                               (int)term.name_length, words.text, words.text);
        }
        if (term.thing.store != &body_store) {
            kind_key(thing_kind(roster->world, term.thing), words.text + term.name_length + 1,
                     error);
            return false;
        }
    }
    const char *list = words.text;
    quantity_parse(roster, &list, &term.quantity, &name, error);
    return false;
}

bool term_check_ending(Message words, Message *error)
{
    take_start(&words);
    const char *dot = strrchr(words.text, '.');
    bool is_sound =
        dot == NULL || !text_begins_with_letter(dot + 1) || strpbrk(dot, TERM_ENDS) != NULL;
    for (const Kind *const *kind = all_kinds; *kind != NULL && !is_sound; kind++) {
        is_sound = kind_key(*kind, dot + 1, NULL) != NULL;
    }
    const char *list = words.text;
    Quantity quantity;
    Message name;
    return is_sound || quantity_parse(NULL, &list, &quantity, &name, error);
}

static float key_value(const World *world, const Term *term, Purpose purpose)
{
    Describer describer = describer_of(world, purpose);
    Section section;
    thing_describe(&describer, term->thing, &section);
    const void *member = section.record + term->key->field.offset;
    const float value = term->key->field.type == FIELD_INT ? (float)*(const int32_t *)member
                                                           : *(const float *)member;
    describer_free(&describer);
    return value;
}

float term_value(Readings *readings, const Term *term)
{
    const World *world = term->is_at_start ? readings->start.world : readings->roster.world;
    if (term->key != NULL && term->key == kind_key(&world_kind, "drop", NULL)) {
        return world_drop_spacing(world); /* the key itself is 0 where the world chooses */
    }
    if (term->key != NULL) { /* Only a save describes a body together with its own rod. */
        const float shown = key_value(world, term, TO_SHOW);
        return isnan(shown) ? key_value(world, term, TO_SAVE) : shown;
    }
    return term->is_at_start ? measurand_value(world, term->quantity.of)
                             : readings_value(readings, term->quantity);
}
