#include "scenes/stage/world_keys.h"

#include "core/devices/button.h"
#include "core/devices/thruster.h"
#include "scenes/stage/stage.h"

#include <string.h>

static const Device *button_with(const World *world, int32_t key)
{
    FOR_EACH_DEVICE (const PushButton, button, &world->devices, &button_type) {
        if (button->key == key) {
            return &button->signal.device;
        }
    }
    return NULL;
}

int32_t world_button_key(const World *world, int32_t key)
{
    const int32_t lower = input_lower_key(key);
    if (button_with(world, lower) != NULL) {
        return lower;
    }
    return button_with(world, input_plain_key(key)) != NULL ? input_plain_key(key) : 0;
}

static bool is_listed(const KeyList *list, char key)
{
    bool is_found = false;
    for (int32_t i = 0; i < list->count; i++) {
        is_found |= strchr(list->keys[i], key) != NULL;
    }
    return is_found;
}

/* Leaves out the keys that are listed already. The label must outlive the list. */
static KeyBinding *add(KeyList *list, const char *keys, const char *label)
{
    if (list->count == MOST_LISTED_KEYS) {
        return NULL;
    }
    char *own = list->keys[list->count];
    size_t count = 0;
    for (; *keys != '\0' && count < MOST_KEYS_OF_A_BINDING; keys++) {
        own[count] = *keys;
        count += !is_listed(list, *keys);
    }
    own[count] = '\0';
    if (count == 0) {
        return NULL;
    }
    list->bindings[list->count] = (KeyBinding){own, label, NULL};
    list->bindings[list->count + 1] = (KeyBinding){0};
    return &list->bindings[list->count++];
}

/* A long name is cut short, between two characters. */
static void add_named(KeyList *list, const char *keys, const char *name, const char *otherwise)
{
    KeyBinding *binding = add(list, keys, otherwise);
    if (binding != NULL && name[0] != '\0') {
        const char *end = name;
        for (int32_t i = 0; i < LONGEST_KEY_LABEL && *end != '\0'; i++) {
            text_next(&end);
        }
        char *label = list->labels[list->count - 1];
        memcpy(label, name, (size_t)(end - name));
        label[end - name] = '\0';
        binding->label = label;
    }
}

static void add_controls(KeyList *list, const World *world)
{
    static const char *const keys[CONTROL_COUNT] = {[CONTROL_NONE] = "",
                                                    [CONTROL_LEFT_RIGHT] = KEYS_LEFT_RIGHT,
                                                    [CONTROL_UP_DOWN] = KEYS_DOWN_UP,
                                                    [CONTROL_SPACE] = " ",
                                                    [CONTROL_LEFT] = KEYS_LEFT,
                                                    [CONTROL_RIGHT] = KEYS_RIGHT,
                                                    [CONTROL_UP] = KEYS_UP,
                                                    [CONTROL_DOWN] = KEYS_DOWN};
    FOR_EACH_JOINT (joint, &world->joints) {
        const int32_t control = joint->motor.control;
        if (control != CONTROL_NONE) {
            add_named(list, keys[control],
                      joint->kind != JOINT_WHEEL ? world_name(world, joint->name) : "",
                      control == CONTROL_LEFT_RIGHT ? "drive" : "move");
        }
    }
    FOR_EACH_DEVICE (const Thruster, thruster, &world->devices, &thruster_type) {
        add_named(list, keys[thruster->control], world_name(world, thruster->device.name),
                  "thrust");
    }
}

static void add_table(KeyList *list, const KeyBinding *table)
{
    for (; table != NULL && table->keys != NULL; table++) {
        add(list, table->keys, table->label);
    }
}

void key_list_of_stage(const Stage *stage, KeyList *list)
{
    const World *world = &stage->world;
    list->count = 0;
    list->bindings[0] = (KeyBinding){0};
    FOR_EACH_DEVICE (const PushButton, button, &world->devices, &button_type) {
        if (!stage->paused || !stage->scene->has_editor) {
            add_named(list, (const char[]){(char)button->key, '\0'},
                      world_name(world, button->signal.device.name), "button");
        }
    }
    const bool lists_motors =
        stage->lists_controls ||
        (stage->scene->has_editor && !stage->paused && !stage_editor(stage)->has_cursor);
    if (lists_motors) {
        add_controls(list, world);
    }
    const bool are_arrows_taken =
        lists_motors && stage->scene->has_editor && steering_has_arrow_motors(world);
    for (const KeyBinding *binding = stage->keys; binding != NULL && binding->keys != NULL;
         binding++) {
        if (!are_arrows_taken || strcmp(binding->keys, KEYS_ARROWS) != 0) {
            add(list, binding->keys, binding->label);
        }
    }
    add_table(list, stage->scene->more_keys);
}
