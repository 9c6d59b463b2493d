#include "core/devices/logic.h"
#include "kinds/support/signal_section.h"

#include <math.h>

typedef struct TimerSection {
    SignalSection signal;
    float after, lasts, every, elapsed;
} TimerSection;

#define AT(member) offsetof(TimerSection, member)

/* With another signal to start it, or none, it begins afresh. */
static bool restart(Builder *builder, Section *section, const char *value)
{
    ((TimerSection *)section_record(section))->elapsed = NAN;
    return true;
}

static const Key keys[] = {
    NUMBER_KEY("after", AT(after), 0, LARGEST, "s", "until it comes on"),
    NUMBER_KEY("lasts", AT(lasts), 0, LARGEST, "s", "how long it stays on; 0 is for ever"),
    NUMBER_KEY("every", AT(every), 0, LARGEST, "s", "how often it comes on again; 0 is never"),
    SIGNAL_KEY("when", SIGNAL_AT(hookup.when), "it starts when this signal rises",
               .before_edit = restart),
    CHIP_KEYS,
    NUMBER_KEY("elapsed", AT(elapsed), 0, FARTHEST, "s", "since it started; empty if it has not",
               .can_be_empty = true, .drift = DRIFT_EITHER_WAY),
    STATE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    signal_set_defaults(record);
    ((TimerSection *)record)->elapsed = NAN;
}

static void preset(void *record)
{
    ((TimerSection *)record)->after = 1;
}

/* It only ever counts whole steps, which a float cannot hold exactly. */
static bool build(Builder *builder, Section *section)
{
    const TimerSection *values = section_values(section);
    const double rate = builder->world->def.rate;
    Timer timer = {.after = values->after,
                   .lasts = values->lasts,
                   .every = values->every,
                   .elapsed = round((double)values->elapsed * rate) / rate};
    return signal_put(builder, section, &timer.signal, false);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Timer *timer = thing;
    *(TimerSection *)section_record(section) =
        (TimerSection){.after = timer->after,
                       .lasts = timer->lasts,
                       .every = timer->every,
                       .elapsed = isnan(timer->elapsed) ? NAN : (float)timer->elapsed};
    signal_describe(describer, &timer->signal, section);
    return true;
}

static void draw(const Drawing *drawing, const void *thing)
{
    const Timer *timer = thing;
    Message text;
    if (timer->every > 0) {
        message_set(&text, "every %.3gs", (double)timer->every);
    } else if (timer->after == 0 && timer->lasts > 0) {
        message_set(&text, "for %.3gs", (double)timer->lasts);
    } else {
        message_set(&text, "after %.3gs", (double)timer->after);
    }
    signal_draw_chip(drawing, &timer->signal, text.text);
}

static void place_pulse(Section *section, const Sketch *sketch)
{
    TimerSection *values = section_record(section);
    signal_place(section, sketch);
    if (values->every == 0) {
        values->every = 1;
    }
}

const Kind timer_kind = {
    .name = "timer",
    .summary = "A signal that comes on after a time, or again and again",
    .keys = keys,
    .main_keys = "after lasts every when shown",
    .set_defaults = set_defaults,
    SIGNAL_KIND(timer_type, "timers", draw),
    .build = build,
    .describe = describe,
    .paste = device_paste,
    .placements = {{"timer", "click; it comes on a second after its wire, or the start",
                    CLICK_A_POINT, signal_place, TOOLS_DEVICES, .sign = "◷t"},
                   {"pulse", "click; a timer that comes on once a second", CLICK_A_POINT,
                    place_pulse, TOOLS_DEVICES, .sign = "⊓n"}},
    .preset = preset,
};
