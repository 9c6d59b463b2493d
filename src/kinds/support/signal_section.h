/* What the sections of signals share. The record of such a kind begins with a SignalSection. */
#ifndef KINETTY_KINDS_SUPPORT_SIGNAL_SECTION_H
#define KINETTY_KINDS_SUPPORT_SIGNAL_SECTION_H

#include "kinds/support/device_section.h"

typedef struct SignalSection {
    Device device;
    Hookup hookup;
    SignalState state;
    bool is_shown;
    const char *inputs;
} SignalSection;

#define SIGNAL_AT(member) offsetof(SignalSection, member)

#define CHIP_KEYS DEVICE_PLACE_KEYS("where it is drawn", NULL), SHOWN_KEY
#define SHOWN_KEY                                                                                  \
    BOOL_KEY("shown", SIGNAL_AT(is_shown), "it and its wires show without the toolbar")
#define STATE_KEYS                                                                                 \
    SIGNED_KEY("value", SIGNAL_AT(state.value), 1e30, "", "what it now gives",                     \
               .drift = DRIFT_EITHER_WAY),                                                         \
        COUNT_KEY("rises", SIGNAL_AT(state.rises), 0, INT32_MAX,                                   \
                  "how often it rose in the last step")
#define INPUTS_KEY(help)                                                                           \
    TEXT_KEY("inputs", SIGNAL_AT(inputs), help, .syntax = SYNTAX_NAMES,                            \
             .referent = REFERS_TO_SIGNALS)

void signal_set_defaults(void *record);

/* Completes the Signal that a kind's device begins with, and puts that device into the world. Only
 * a counter's inputs may have weights. */
bool signal_put(Builder *builder, Section *section, Signal *signal, bool has_weights);
void signal_describe(Describer *describer, const Signal *signal, Section *section);
void signal_place(Section *section, const Sketch *sketch);

#define WIRE_ON_COLOR 0xd7af00U
#define WIRE_OFF_COLOR 0x5f5f87U

/* A short word in a coloured field, which stands for a thing that has no shape. */
void draw_chip(const View *view, Vec2 centre, const char *text, bool is_lit);

/* Signals show while the toolbar is open, and some whenever there is an editor. */
static inline bool signal_is_in_layer(const Drawing *drawing, const Signal *signal)
{
    return drawing->layer == (signal->is_shown ? LAYER_MARKS : LAYER_GUIDES);
}

void signal_draw_chip(const Drawing *drawing, const Signal *signal, const char *text);

#define SIGNAL_KIND(type, plural, drawer)                                                          \
    DEVICE_KIND(type, plural), .draw = {[LAYER_MARKS] = (drawer), [LAYER_GUIDES] = (drawer)}
#endif
