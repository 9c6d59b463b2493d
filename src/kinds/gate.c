#include "core/devices/logic.h"
#include "kinds/support/signal_section.h"

typedef struct GateSection {
    SignalSection signal;
    int32_t logic;
} GateSection;

static const char *const logics[] = {[LOGIC_AND] = "and",
                                     [LOGIC_OR] = "or",
                                     [LOGIC_NOT] = "not",
                                     [LOGIC_XOR] = "xor",
                                     [LOGIC_LATCH] = "latch",
                                     [LOGIC_TOGGLE] = "toggle",
                                     NULL};

static const Key keys[] = {
    CHOICE_KEY("logic", offsetof(GateSection, logic), logics, "and, or, not, xor, latch or toggle"),
    INPUTS_KEY("signals, as in a, b; a latch's first sets it"),
    CHIP_KEYS,
    STATE_KEYS,
    END_OF_KEYS,
};

static bool build(Builder *builder, Section *section)
{
    Gate gate = {.logic = ((const GateSection *)section_values(section))->logic};
    return signal_put(builder, section, &gate.signal, false);
}

static bool describe(Describer *describer, const void *gate, Section *section)
{
    signal_describe(describer, gate, section);
    ((GateSection *)section_record(section))->logic = ((const Gate *)gate)->logic;
    return true;
}

static void draw(const Drawing *drawing, const void *gate)
{
    signal_draw_chip(drawing, gate, logics[((const Gate *)gate)->logic]);
}

const Kind gate_kind = {
    .name = "gate",
    .summary = "A signal that follows from others by logic",
    .keys = keys,
    .main_keys = "logic inputs shown",
    .set_defaults = signal_set_defaults,
    SIGNAL_KIND(gate_type, "gates", draw),
    .build = build,
    .describe = describe,
    .paste = device_paste,
    .placements = {{"gate", "click; it joins signals by and, or, not, latch or toggle",
                    CLICK_A_POINT, signal_place, TOOLS_DEVICES, .sign = "&&"}},
};
