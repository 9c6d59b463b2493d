#include "kinds/support/quantities.h"

static const struct {
    const char *name, *unit;
    bool needs_body; /* the world as a whole has none */
} aspects[OF_SIGNAL + 1] = {[OF_SIGNAL] = {"", "", false},
                            [OF_X] = {"x", "m", true},
                            [OF_Y] = {"y", "m", true},
                            [OF_VX] = {"vx", "m/s", true},
                            [OF_VY] = {"vy", "m/s", true},
                            [OF_SPEED] = {"speed", "m/s", true},
                            [OF_ANGLE] = {"angle", "°", true},
                            [OF_SPIN] = {"spin", "rad/s", true},
                            [OF_TEMPERATURE] = {"temperature", "°C", true},
                            [OF_PRESSURE] = {"pressure", "N/m", false},
                            [OF_ENERGY] = {"energy", "J", false},
                            [OF_KINETIC] = {"kinetic", "J", false},
                            [OF_POTENTIAL] = {"potential", "J", false},
                            [OF_MOMENTUM] = {"momentum", "N s", false},
                            [OF_PX] = {"px", "N s", false},
                            [OF_PY] = {"py", "N s", false},
                            [OF_TIME] = {"time", "s", false}};

const char *quantity_unit(Quantity quantity)
{
    return aspects[quantity.summary == SUMMARY_PERIOD ? OF_TIME : quantity.of.aspect].unit;
}

const char *aspect_name(Aspect aspect)
{
    return aspects[aspect].name;
}

bool aspect_needs_body(Aspect aspect)
{
    return aspects[aspect].needs_body;
}

BodyId body_with_name(const World *world, const char *name)
{
    Roster roster = {.world = world};
    const BodyId id = roster_body(&roster, name);
    roster_free(&roster);
    return id;
}

static Summary take_summary(char *text)
{
    static const char *const names[] = {"max", "min", "period", NULL};
    static const Summary summaries[] = {SUMMARY_MAX, SUMMARY_MIN, SUMMARY_PERIOD};
    char *dot = strrchr(text, '.');
    const int32_t found = dot != NULL ? text_index(names, dot + 1) : -1;
    if (found < 0) {
        return SUMMARY_NOW;
    }
    *dot = '\0';
    return summaries[found];
}

bool quantity_split(Message *words, Quantity *quantity)
{
    *quantity = (Quantity){.of.body = NO_BODY, .summary = take_summary(words->text)};
    char *dot = strrchr(words->text, '.');
    const bool has_body = dot != NULL && dot > words->text;
    for (int32_t i = 0; i < OF_SIGNAL; i++) {
        if ((has_body || !aspects[i].needs_body) &&
            text_matches(aspects[i].name, has_body ? dot + 1 : words->text)) {
            quantity->of.aspect = (Aspect)i;
            *(has_body ? dot : words->text) = '\0';
            return true;
        }
    }
    return false;
}

bool quantity_of_signal(Roster *roster, Message *words, Quantity *quantity)
{
    Message name = *words;
    const Summary summary =
        roster_signal(roster, name.text) == 0 ? take_summary(name.text) : SUMMARY_NOW;
    const DeviceId signal = roster_signal(roster, name.text);
    if (signal != 0) {
        *quantity = (Quantity){{OF_SIGNAL, NO_BODY, signal}, summary};
        *words = name;
    }
    return signal != 0;
}

/* With no roster to ask, a plain name may be that of a signal. */
static bool may_be_signal(Message words)
{
    take_summary(words.text);
    return words.text[0] != '\0' && strchr(words.text, '.') == NULL;
}

static bool refuse_measure(Message words, Message *error)
{
    message_set(error, "cannot measure '%.60s', which should be like energy or NAME.y, or a signal",
                words.text);
    take_summary(words.text);
    const char *dot = strrchr(words.text, '.');
    const bool has_body = dot != NULL && dot > words.text;
    const char *allowed[OF_SIGNAL + 1] = {NULL};
    for (int32_t i = 0, count = 0; i < OF_SIGNAL; i++) {
        if (has_body || !aspects[i].needs_body) {
            allowed[count++] = aspects[i].name;
        }
    }
    return text_suggest(allowed, has_body ? dot + 1 : words.text, error);
}

bool quantity_is_well_formed(const char *text, Message *body)
{
    Quantity quantity;
    message_set(body, "%s", text);
    return quantity_split(body, &quantity);
}

/* A name may hold a semicolon, so one ends the entry only after a whole quantity. */
static size_t entry_length(const char *text)
{
    size_t length = strcspn(text, ";,}");
    while (text[length] == ';') {
        const Message entry = message_trimmed(text, text + length);
        Message body;
        if (quantity_is_well_formed(entry.text, &body)) {
            break;
        }
        length += 1 + strcspn(text + length + 1, ";,}");
    }
    return length;
}

bool quantity_parse(Roster *roster, const char **text, Quantity *quantity, Message *name,
                    Message *error)
{
    const char *start = *text + strspn(*text, " ");
    const size_t length = entry_length(start);
    *text = start + length + (start[length] != '\0');
    *name = message_trimmed(start, start + length);
    Message body = *name;
    if (roster != NULL && quantity_of_signal(roster, &body, quantity)) {
        return true;
    }
    if (!quantity_split(&body, quantity)) {
        *quantity = (Quantity){.of = {OF_SIGNAL, NO_BODY, 0}};
        return (roster == NULL && may_be_signal(*name)) || refuse_measure(*name, error);
    }
    if (body.text[0] == '\0' || roster == NULL) {
        return true;
    }
    quantity->of.body = roster_body(roster, body.text);
    return quantity->of.body != NO_BODY ||
           message_set(error, "unknown body '%.60s' in %.80s", body.text, name->text);
}
