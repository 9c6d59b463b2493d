#include "format/goal_texts.h"

#include <string.h>

const char *const missile_names[MISSILE_KINDS + 1] = {"stone", "fire", "bomb", "water", NULL};

/* The values are four bytes each. Returns how many there are, or -1. */
static int32_t parse_list(Field field, const char *text, void *values, int32_t most, Message *error)
{
    Message list;
    if (strlen(text) >= sizeof list.text) {
        message_set(error, "%s is longer than the limit of %zu bytes", field.name,
                    sizeof list.text - 1);
        return -1;
    }
    message_set(&list, "%s", text);
    char *rest = NULL;
    int32_t count = 0;
    for (const char *word = strtok_r(list.text, ",; \t", &rest); word != NULL;
         word = strtok_r(NULL, ",; \t", &rest)) {
        field.offset = sizeof(int32_t) * (size_t)count;
        if (count++ == most) {
            message_set(error, "%s has more than %d words", field.name, most);
            return -1;
        }
        if (!field_parse(&field, word, values, error)) {
            return -1;
        }
    }
    return count;
}

bool ammo_parse(const char *text, Ammo *ammo, Message *error)
{
    const Field missile = {"ammo", FIELD_CHOICE, 0, 0, 0, missile_names};
    ammo->count = parse_list(missile, text, ammo->missiles, MOST_SHOTS, error);
    return ammo->count >= 0;
}

bool solution_parse(const char *text, Solution *solution, Message *error)
{
    const Field number = {"solution", FIELD_FLOAT, 0, -1e6, 1e6, NULL};
    const int32_t count = parse_list(number, text, solution->pairs, 2 * MOST_SHOTS, error);
    solution->count = count / 2;
    return count >= 0 &&
           (count % 2 == 0 || message_set(error, "solution needs its numbers in pairs"));
}
