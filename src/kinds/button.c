#include "core/devices/button.h"
#include "base/input.h"
#include "kinds/support/signal_section.h"

#include <string.h>

#define RESERVED_KEYS "pqr" /* they pause, quit and restart in every world */

typedef struct ButtonSection {
    SignalSection signal;
    int32_t key; /* its place in the two tables */
} ButtonSection;

/* The tool gives each new button the first of these that is free. */
static const char key_codes[] = " " KEYS_ARROWS "abcdefghijklmnopqrstuvwxyz1234567890";
static const char *const key_names[] = {
    "space", "left", "right", "down", "up", "a", "b", "c", "d", "e", "f", "g", "h", "i",
    "j",     "k",    "l",     "m",    "n",  "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x",     "y",    "z",     "1",    "2",  "3", "4", "5", "6", "7", "8", "9", "0", NULL};

_Static_assert(sizeof key_codes == COUNT_OF(key_names), "each key has a name");

static const Key keys[] = {
    CHOICE_KEY("key", offsetof(ButtonSection, key), key_names,
               "a letter, a digit, space, left, right, up or down"),
    SIGNAL_KEY("autoplay", SIGNAL_AT(hookup.when), "autoplay holds it while this signal is on"),
    CHIP_KEYS,
    END_OF_KEYS,
};

static int32_t place_of_key(const PushButton *button)
{
    return (int32_t)(strchr(key_codes, button->key) - key_codes);
}

static bool build(Builder *builder, Section *section)
{
    PushButton button = {.key = key_codes[((const ButtonSection *)section_values(section))->key]};
    if (strchr(RESERVED_KEYS, button.key) != NULL) {
        return message_set(builder->error,
                           "%c cannot be a button: p pauses, q quits and r restarts", button.key);
    }
    return signal_put(builder, section, &button.signal, false);
}

static bool describe(Describer *describer, const void *button, Section *section)
{
    signal_describe(describer, button, section);
    ((ButtonSection *)section_record(section))->key = place_of_key(button);
    return true;
}

static void draw(const Drawing *drawing, const void *button)
{
    Message text;
    message_set(&text, "key %s", key_names[place_of_key(button)]);
    signal_draw_chip(drawing, button, text.text);
}

static bool is_taken(const World *world, int32_t key)
{
    FOR_EACH_DEVICE (const PushButton, button, &world->devices, &button_type) {
        if (button->key == key) {
            return true;
        }
    }
    return strchr(RESERVED_KEYS, key) != NULL;
}

static void place(Section *section, const Sketch *sketch)
{
    ButtonSection *values = section_record(section);
    signal_place(section, sketch);
    while (!section_gives(section, &values->key) && key_names[values->key + 1] != NULL &&
           is_taken(sketch->world, key_codes[values->key])) {
        values->key++;
    }
}

const Kind button_kind = {
    .name = "button",
    .summary = "A signal that is on while a key is held",
    .keys = keys,
    .main_keys = "key shown",
    .set_defaults = signal_set_defaults,
    SIGNAL_KIND(button_type, "buttons", draw),
    .build = build,
    .describe = describe,
    .paste = device_paste,
    .placements = {{"button", "click; it is on while its key is held", CLICK_A_POINT, place,
                    TOOLS_DEVICES, .sign = "▣o"}},
};
