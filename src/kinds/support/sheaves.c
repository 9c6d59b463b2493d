#include "kinds/support/sheaves.h"

#include <stdio.h>
#include <string.h>

const char *const side_names[] = {"clockwise", "anticlockwise", NULL};

bool sheaves_check(const World *world, const Joint *rope, const RopeStop *sheaves, int32_t count,
                   Message *error)
{
    for (int32_t i = 0; i < count; i++) {
        const BodyId id = sheaves[i].sheave;
        const char *name = world_name(world, world_body(world, id)->name);
        if (!body_is_round(world_body(world, id))) {
            return message_set(error, "a rope goes over balls, but '%.60s' is none", name);
        }
        if ((id == rope->a && i > 0) || (id == rope->b && i < count - 1)) {
            return message_set(error, "as a drum, a must come first in over, and b last");
        }
        for (int32_t k = 0; k < i; k++) {
            if (sheaves[k].sheave == id) {
                return message_set(error, "a rope goes over each ball once%s%.60s",
                                   name[0] != '\0' ? ", but twice over " : "", name);
            }
        }
    }
    return true;
}

/* Returns how many there are, or -1. */
static int32_t read_sheaves(Builder *builder, const char *list, RopeStop *sheaves)
{
    int32_t count = 0;
    while (*list != '\0') {
        const Message name = name_list_next(&list);
        if (count == MOST_SHEAVES) {
            message_set(builder->error, "a rope goes over at most %d balls", MOST_SHEAVES);
            return -1;
        }
        sheaves[count] = (RopeStop){0};
        if (!builder_body(builder, name.text, &sheaves[count++].sheave)) {
            return -1;
        }
    }
    return count;
}

static bool read_sides(const char *list, RopeStop *sheaves, int32_t count, Message *error)
{
    const Field side = {.name = "sides", .type = FIELD_CHOICE, .choices = side_names};
    int32_t choices[MOST_SHEAVES];
    const int32_t given = field_parse_list(&side, list, choices, MOST_SHEAVES, error);
    if (given != count) {
        return given >= 0 &&
               message_set(error, "sides has %d entries, but over has %d", given, count);
    }
    for (int32_t i = 0; i < count; i++) {
        sheaves[i].side = choices[i] == 0 ? -1 : 1;
    }
    return true;
}

bool sheaves_thread(Builder *builder, const SheaveSection *section, Joint *rope)
{
    World *world = builder->world;
    RopeStop sheaves[MOST_STOPS];
    int32_t count = 0;
    if (section->keeps_sheaves) {
        count = tackle_list_sheaves(&world->joints, &world->bodies,
                                    world_joint(world, builder->replaces), sheaves);
    } else if (section->over != NULL) {
        count = read_sheaves(builder, section->over, sheaves);
    }
    if (count < 0 || !sheaves_check(world, rope, sheaves, count, builder->error)) {
        return builder_blame(builder, section->over);
    }
    if (section->sides != NULL && !read_sides(section->sides, sheaves, count, builder->error)) {
        return builder_blame(builder, section->sides);
    }
    if (count > 0) {
        tackle_thread(&world->joints, &world->bodies, rope, sheaves, count);
    }
    return true;
}

SheaveSection sheaves_describe(Describer *describer, const Joint *rope)
{
    const World *world = describer->world;
    RopeStop sheaves[MOST_STOPS];
    const int32_t count = joint_is_threaded(rope)
                              ? tackle_list_sheaves(&world->joints, &world->bodies, rope, sheaves)
                              : 0;
    if (count == 0 || describer->purpose == TO_EDIT || describer->purpose == TO_CHECK) {
        return (SheaveSection){.keeps_sheaves = count > 0};
    }
    ARRAY(char) over = {0};
    Message sides = {""};
    for (int32_t i = 0; i < count; i++) {
        const char *name = describer_body_name(describer, sheaves[i].sheave);
        ARRAY_RESERVE(over, over.count + LONGEST_NAME + (int32_t)sizeof ", ");
        over.count += snprintf(over.items + over.count, (size_t)(over.capacity - over.count),
                               "%s%s", i > 0 ? ", " : "", name != NULL ? name : "ball");
        name_list_add(&sides, side_names[sheaves[i].side > 0]);
    }
    return (SheaveSection){.over = describer_keep(describer, over.items),
                           .sides = describer_keep(describer, strdup(sides.text))};
}
