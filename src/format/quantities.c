#include "format/quantities.h"

#include "format/sections.h"

/* The world has those from ENERGY on, and a body all but TIME. */
enum {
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
};

static const Field measures[MEASURES + 1] = {
    {.name = "x"},      {.name = "y"},       {.name = "vx"},        {.name = "vy"},
    {.name = "speed"},  {.name = "angle"},   {.name = "spin"},      {.name = "temperature"},
    {.name = "energy"}, {.name = "kinetic"}, {.name = "potential"}, {.name = "momentum"},
    {.name = "px"},     {.name = "py"},      {.name = "time"},      {0}};

const char *quantity_unit(Quantity quantity)
{
    static const char *const units[MEASURES] = {"m", "m", "m/s", "m/s", "m/s", "°",   "rad/s", "°C",
                                                "J", "J", "J",   "N s", "N s", "N s", "s"};
    return units[quantity.summary == SUMMARY_PERIOD ? TIME : quantity.measure];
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
    static const Field summaries[] = {{.name = "max"}, {.name = "min"}, {.name = "period"}, {0}};
    char *dot = strrchr(text, '.');
    const Field *found = dot != NULL ? field_find(summaries, dot + 1) : NULL;
    if (found == NULL) {
        return SUMMARY_NOW;
    }
    *dot = '\0';
    return (Summary)(SUMMARY_MAX + (found - summaries));
}

/* Leaves only the body's name in `words`. */
static bool take_measure(Message *words, Quantity *quantity, Message *error)
{
    message_set(error, "cannot measure '%.60s', which should be like energy or NAME.y",
                words->text);
    *quantity = (Quantity){.body = NO_BODY, .summary = take_summary(words->text)};
    char *dot = strrchr(words->text, '.');
    const bool has_body = dot != NULL && dot > words->text;
    const char *word = has_body ? dot + 1 : words->text;
    const Field *known = measures + (has_body ? X : ENERGY);
    const Field *measure = field_find(known, word);
    if (measure == NULL) {
        return field_suggest(known, word, error);
    }
    quantity->measure = (int32_t)(measure - measures);
    *(has_body ? dot : words->text) = '\0';
    return true;
}

bool quantity_is_well_formed(const char *text, Message *body)
{
    Quantity quantity;
    Message error;
    message_set(body, "%s", text);
    return take_measure(body, &quantity, &error);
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
    if (!take_measure(&body, quantity, error)) {
        return false;
    }
    if (body.text[0] == '\0' || roster == NULL) {
        return true;
    }
    quantity->body = roster_body(roster, body.text);
    return quantity->body != NO_BODY ||
           message_set(error, "unknown body '%.60s' in %.80s", body.text, name->text);
}

static Vec2 momentum_of(const World *world)
{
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

float quantity_value(const World *world, Quantity quantity)
{
    const bool is_worlds = quantity.body == NO_BODY;
    if (quantity.measure == TIME || (!is_worlds && !world_has(world, quantity.body))) {
        return quantity.measure == TIME ? (float)world_time(world) : NAN;
    }
    const Body *body = joint_body(&world->bodies, quantity.body);
    if (quantity.measure >= MOMENTUM) {
        const Vec2 momentum =
            is_worlds ? momentum_of(world) : vec_scale(body->velocity, body->mass);
        return quantity.measure == MOMENTUM ? vec_length(momentum)
                                            : (quantity.measure == PX ? momentum.x : momentum.y);
    }
    if (quantity.measure >= ENERGY) {
        const Energy energy =
            is_worlds
                ? world_energy(world)
                : (Energy){world_kinetic_energy_of(world, body),
                           (double)(-body->mass * vec_dot(world_gravity(world), body->position))};
        return (float)((quantity.measure != POTENTIAL ? energy.kinetic : 0) +
                       (quantity.measure != KINETIC ? energy.potential : 0));
    }
    const float values[ENERGY] = {
        body_centre(body).x, body_centre(body).y,        body->velocity.x,
        body->velocity.y,    vec_length(body->velocity), degrees_of(body_angle(body)),
        body->spin,          temperature_of(body->heat)};
    return values[quantity.measure];
}
