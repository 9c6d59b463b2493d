#include "format/quantities.h"

#include "core/matter/table.h"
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
    FOR_EACH_BODY (id, &world->bodies) {
        if (world_body(world, id)->name != 0 &&
            text_matches(world_name(world, world_body(world, id)->name), name)) {
            return id;
        }
    }
    return NO_BODY;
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

bool quantity_parse(const World *world, const char **text, Quantity *quantity, Message *name,
                    Message *error)
{
    const char *start = *text + strspn(*text, " ");
    size_t length = strcspn(start, ",}");
    *text = start + length + (start[length] != '\0');
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    message_set(name, "%.*s", (int)length, start);
    Message words = *name;
    *quantity = (Quantity){.body = NO_BODY, .summary = take_summary(words.text)};
    char *dot = strrchr(words.text, '.');
    const char *word = dot != NULL ? dot + 1 : words.text;
    const Field *known = measures + (dot != NULL ? X : ENERGY);
    const Field *measure = field_find(known, word);
    if (measure == NULL) {
        message_set(error, "cannot measure '%.60s', which should be like energy or NAME.y",
                    name->text);
        return field_suggest(known, word, error);
    }
    quantity->measure = (int32_t)(measure - measures);
    if (dot != NULL) {
        *dot = '\0';
        quantity->body = body_with_name(world, words.text);
    }
    return dot == NULL || quantity->body != NO_BODY ||
           message_set(error, "unknown body '%.60s' in %.80s", words.text, name->text);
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

bool goal_concerns(const World *world, const Note *goal, const Body *body)
{
    const char *what = world_name(world, goal->subject);
    return text_matches(what, world_name(world, body->name)) ||
           text_matches(what, world_name(world, body->group)) ||
           text_matches(what, world_material(world, body->material)->name);
}

static bool check_list(const World *world, const char *list, int32_t most, Message *error)
{
    Quantity quantity;
    Message name;
    for (int32_t count = 1; *list != '\0'; count++) {
        if (!quantity_parse(world, &list, &quantity, &name, error)) {
            return false;
        }
        if (count > most) {
            return message_set(error, "a plot shows at most %d quantities, against one",
                               MOST_CURVES);
        }
    }
    return true;
}

bool note_check(const World *world, const Note *note, Message *error)
{
    const char *text = world_name(world, note->text);
    const char *subject = world_name(world, note->subject);
    if (note->kind == NOTE_PLOT) {
        return check_list(world, text, MOST_CURVES, error) && check_list(world, subject, 1, error);
    }
    if (note->kind == NOTE_GOAL) {
        bool exists = materials_find(&world->matter.materials, subject) != NO_MATERIAL;
        FOR_EACH_BODY (id, &world->bodies) {
            exists |= note->subject != 0 && goal_concerns(world, note, world_body(world, id));
        }
        return exists ||
               message_set(
                   error,
                   "a goal needs what = the name of a body, a group or a material, not '%.60s'",
                   subject);
    }
    Quantity quantity;
    Message name;
    while ((text = strchr(text, '{')) != NULL) {
        text++;
        if (!quantity_parse(world, &text, &quantity, &name, error)) {
            return false;
        }
    }
    return true;
}
