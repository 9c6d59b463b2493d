#include "kinds/support/quantities.h"

typedef enum Measure {
    X,
    Y,
    VX,
    VY,
    SPEED,
    ANGLE,
    SPIN,
    TEMPERATURE,
    ENERGY,
    KINETIC,
    POTENTIAL,
    MOMENTUM,
    PX,
    PY,
    TIME,
    MEASURES
} Measure;

static const struct {
    const char *name, *unit;
    bool needs_body; /* the world as a whole has none */
} measures[MEASURES] = {[X] = {"x", "m", true},
                        [Y] = {"y", "m", true},
                        [VX] = {"vx", "m/s", true},
                        [VY] = {"vy", "m/s", true},
                        [SPEED] = {"speed", "m/s", true},
                        [ANGLE] = {"angle", "°", true},
                        [SPIN] = {"spin", "rad/s", true},
                        [TEMPERATURE] = {"temperature", "°C", true},
                        [ENERGY] = {"energy", "J", false},
                        [KINETIC] = {"kinetic", "J", false},
                        [POTENTIAL] = {"potential", "J", false},
                        [MOMENTUM] = {"momentum", "N s", false},
                        [PX] = {"px", "N s", false},
                        [PY] = {"py", "N s", false},
                        [TIME] = {"time", "s", false}};

const char *quantity_unit(Quantity quantity)
{
    return measures[quantity.summary == SUMMARY_PERIOD ? TIME : quantity.measure].unit;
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
    *quantity = (Quantity){.body = NO_BODY, .summary = take_summary(words->text)};
    char *dot = strrchr(words->text, '.');
    const bool has_body = dot != NULL && dot > words->text;
    for (int32_t i = 0; i < MEASURES; i++) {
        if ((has_body || !measures[i].needs_body) &&
            text_matches(measures[i].name, has_body ? dot + 1 : words->text)) {
            quantity->measure = i;
            *(has_body ? dot : words->text) = '\0';
            return true;
        }
    }
    return false;
}

static bool refuse_measure(Message words, Message *error)
{
    message_set(error, "cannot measure '%.60s', which should be like energy or NAME.y", words.text);
    take_summary(words.text);
    const char *dot = strrchr(words.text, '.');
    const bool has_body = dot != NULL && dot > words.text;
    const char *allowed[MEASURES + 1] = {NULL};
    for (int32_t i = 0, count = 0; i < MEASURES; i++) {
        if (has_body || !measures[i].needs_body) {
            allowed[count++] = measures[i].name;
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
    if (!quantity_split(&body, quantity)) {
        return refuse_measure(*name, error);
    }
    if (body.text[0] == '\0' || roster == NULL) {
        return true;
    }
    quantity->body = roster_body(roster, body.text);
    return quantity->body != NO_BODY ||
           message_set(error, "unknown body '%.60s' in %.80s", body.text, name->text);
}

static Vec2 momentum_of(const World *world, BodyId id)
{
    if (id != NO_BODY) {
        return vec_scale(world_body(world, id)->velocity, world_body(world, id)->mass);
    }
    Vec2 sum = {0, 0};
    for (const Body *body = world->bodies.items; body < world->bodies.items + world->bodies.count;
         body++) {
        sum = vec_along(sum, body->velocity, body_is_movable(body) ? body->mass : 0);
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        sum = vec_along(sum, world->liquid.drops.items[i].velocity,
                        world->liquid.drops.items[i].mass);
    }
    return sum;
}

static Energy energy_of(const World *world, BodyId id)
{
    if (id == NO_BODY) {
        return world_energy(world);
    }
    const Body *body = world_body(world, id);
    return (Energy){world_kinetic_energy_of(world, body),
                    (double)(-body->mass * vec_dot(world_gravity(world), body->position))};
}

float quantity_value(const World *world, Quantity quantity)
{
    const Measure measure = (Measure)quantity.measure;
    if (measure != TIME && quantity.body != NO_BODY && !world_has(world, quantity.body)) {
        return NAN;
    }
    if (measure == MOMENTUM || measure == PX || measure == PY) {
        const Vec2 momentum = momentum_of(world, quantity.body);
        return measure == MOMENTUM ? vec_length(momentum)
                                   : (measure == PX ? momentum.x : momentum.y);
    }
    if (measure == ENERGY || measure == KINETIC || measure == POTENTIAL) {
        const Energy energy = energy_of(world, quantity.body);
        return (float)((measure != POTENTIAL ? energy.kinetic : 0) +
                       (measure != KINETIC ? energy.potential : 0));
    }
    if (measure == TIME) {
        return (float)world_time(world);
    }
    const Body *body = world_body(world, quantity.body);
    const float values[MEASURES] = {[X] = body_centre(body).x,
                                    [Y] = body_centre(body).y,
                                    [VX] = body->velocity.x,
                                    [VY] = body->velocity.y,
                                    [SPEED] = vec_length(body->velocity),
                                    [ANGLE] = degrees_of(body_angle(body)),
                                    [SPIN] = body->spin,
                                    [TEMPERATURE] = temperature_of(body->heat)};
    return values[measure];
}
