#include "core/devices/logic.h"
#include "kinds/support/signal_section.h"

#include <math.h>

typedef struct CounterSection {
    SignalSection signal;
    Reference times, reset;
    float start;
} CounterSection;

#define AT(member) offsetof(CounterSection, member)

/* The build's counter stands at its start, and must go on doing so. */
static bool move_with_start(Builder *builder, Section *section, const char *value)
{
    CounterSection *values = section_record(section);
    if (values->signal.state.value == values->start) {
        values->signal.state.value = NAN;
    }
    return true;
}

static const Key keys[] = {
    INPUTS_KEY("signals and their amounts, as in bumper 100, tick"),
    SIGNAL_KEY("reset", AT(reset), "while this signal is on, it goes back to its start"),
    SIGNAL_KEY("times", AT(times), "a signal by which each amount is multiplied"),
    SIGNED_KEY("start", AT(start), FARTHEST, "", "the value that it begins with",
               .before_edit = move_with_start),
    CHIP_KEYS,
    STATE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    signal_set_defaults(record);
    ((SignalSection *)record)->state.value = NAN;
}

static bool build(Builder *builder, Section *section)
{
    CounterSection *values = section_record(section);
    if (!builder_refer_to_signal(builder, &values->times) ||
        !builder_refer_to_signal(builder, &values->reset)) {
        return false;
    }
    default_to(&values->signal.state.value, values->start);
    Counter counter = {.signal = {.reset = values->reset.id, .times = values->times.id},
                       .start = values->start};
    return signal_put(builder, section, &counter.signal, true);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Counter *counter = thing;
    CounterSection *values = section_record(section);
    signal_describe(describer, &counter->signal, section);
    values->times = describer_refer_to_signal(describer, counter->signal.times);
    values->reset = describer_refer_to_signal(describer, counter->signal.reset);
    values->start = counter->start;
    return true;
}

static void adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    ((SignalSection *)defaults)->state.value =
        ((const CounterSection *)section_values(section))->start;
}

static void draw(const Drawing *drawing, const void *counter)
{
    Message text;
    message_set(&text, "count %.7g", (double)((const Signal *)counter)->now.value);
    signal_draw_chip(drawing, counter, text.text);
}

static void preset(void *record)
{
    ((SignalSection *)record)->is_shown = true;
}

const Kind counter_kind = {
    .name = "counter",
    .summary = "A signal that adds up the rises of others",
    .keys = keys,
    .main_keys = "inputs start reset shown",
    .set_defaults = set_defaults,
    SIGNAL_KIND(counter_type, "counters", draw),
    .build = build,
    .describe = describe,
    .adjust_defaults = adjust_defaults,
    .paste = device_paste,
    .first_name = "score", /* which a level shows */
    .preset = preset,
    .placements = {{"counter", "click; then wire a bumper or a sensor to it, and it counts",
                    CLICK_A_POINT, signal_place, TOOLS_MEASURE, .sign = "Σ+"}},
};
