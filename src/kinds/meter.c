#include "core/devices/meter.h"
#include "kinds/support/signal_section.h"

#include <math.h>
#include <string.h>

typedef struct MeterSection {
    SignalSection signal;
    Reference of; /* its id is unused; an edit that leaves it as it is keeps the next two */
    Measurand measurand;
    int32_t text;
    float above, below, elapsed;
    References references;
} MeterSection;

#define AT(member) offsetof(MeterSection, member)

static const Key keys[] = {
    BODY_NAME_KEY("of", AT(of), "a quantity such as pot.temperature, or a signal",
                  .syntax = SYNTAX_QUANTITY),
    SIGNED_KEY("above", AT(above), 1e30, "", "it gives 1 only above this; empty for no limit",
               .can_be_empty = true),
    SIGNED_KEY("below", AT(below), 1e30, "", "it gives 1 only below this; empty for no limit",
               .can_be_empty = true),
    NUMBER_KEY("elapsed", AT(elapsed), 0, FARTHEST, "s", "what a meter of time now reads",
               .drift = DRIFT_EITHER_WAY, .can_be_empty = true),
    CHIP_KEYS,
    GONE_KEY(AT(references)),
    STATE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(MeterSection *)record = (MeterSection){.above = -INFINITY, .below = INFINITY, .elapsed = NAN};
    signal_set_defaults(record);
}

/* One that reads nothing, or what has gone, reads a signal that does not exist. */
static bool find_measurand(Builder *builder, MeterSection *values)
{
    const char *rest = values->of.name;
    if (!values->of.has_id) {
        values->measurand = (Measurand){OF_SIGNAL, NO_BODY, 0};
        values->text = 0;
    }
    if (rest == NULL) {
        return true;
    }
    Quantity quantity;
    Message name;
    if (!builder_text(builder, rest, &values->text)) {
        return false;
    }
    if (!quantity_parse(&builder->roster, &rest, &quantity, &name, builder->error)) {
        return values->references.are_gone;
    }
    values->measurand = quantity.of;
    return (*rest == '\0' && quantity.summary == SUMMARY_NOW) ||
           message_set(builder->error,
                       "a meter reads one quantity as it is now, such as pot.temperature");
}

static bool build(Builder *builder, Section *section)
{
    MeterSection *values = section_record(section);
    if (!find_measurand(builder, values)) {
        return builder_blame(builder, values->of.name);
    }
    if (values->above >= values->below) {
        return message_set(builder->error, "nothing is both above %g and below %g",
                           (double)values->above, (double)values->below);
    }
    Meter meter = {.of = values->measurand,
                   .above = values->above,
                   .below = values->below,
                   .text = values->text,
                   .elapsed = isnan(values->elapsed) ? world_time(builder->world)
                                                     : (double)values->elapsed};
    return signal_put(builder, section, &meter.signal, false);
}

static bool has_gone(const World *world, Measurand of)
{
    return of.aspect == OF_SIGNAL
               ? signals_find(&world->devices, of.signal) == NULL
               : !world_has(world, of.body) && (of.body != NO_BODY || aspect_needs_body(of.aspect));
}

/* It follows its body or signal through a change of name. */
static const char *name_measurand(Describer *describer, Measurand of)
{
    if (of.aspect == OF_SIGNAL) {
        return describer_refer_to_signal(describer, of.signal).name;
    }
    const char *body = describer_body_name(describer, of.body);
    Message text;
    message_set(&text, "%s%s%s", body != NULL ? body : "", of.body != NO_BODY ? "." : "",
                aspect_name(of.aspect));
    return describer_keep(describer, strdup(text.text));
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Meter *meter = thing;
    MeterSection *values = section_record(section);
    *values = (MeterSection){.of.has_id = true,
                             .measurand = meter->of,
                             .text = meter->text,
                             .above = meter->above,
                             .below = meter->below,
                             .elapsed = meter->of.aspect == OF_TIME && meter->elapsed > 0
                                            ? (float)fmin(meter->elapsed, FARTHEST)
                                            : NAN};
    signal_describe(describer, &meter->signal, section);
    if (describer->purpose != TO_EDIT) {
        const bool is_gone = has_gone(describer->world, meter->of);
        values->of.name =
            is_gone ? describer_text(describer, meter->text) : name_measurand(describer, meter->of);
        values->references.are_gone = is_gone && meter->text != 0;
    }
    return true;
}

static void add_links(void *device, Links *links)
{
    Meter *meter = device;
    links_add_body(links, &meter->of.body);
    links_add_signal(links, &meter->of.signal);
}

static int32_t paste(World *world, const World *from, const void *thing)
{
    Meter meter = *(const Meter *)thing;
    meter.text = world_store_name(world, world_name(from, meter.text));
    return device_paste(world, from, &meter);
}

static void draw(const Drawing *drawing, const void *thing)
{
    const Meter *meter = thing;
    Message text = {""};
    if (isfinite(meter->above) && isfinite(meter->below)) {
        message_set(&text, "%.3g<", (double)meter->above);
    }
    message_add(&text, "%s",
                meter->of.aspect != OF_SIGNAL ? aspect_name(meter->of.aspect) : "meter");
    if (isfinite(meter->below)) {
        message_add(&text, "<%.4g", (double)meter->below);
    } else if (isfinite(meter->above)) {
        message_add(&text, ">%.4g", (double)meter->above);
    } else {
        message_add(&text, " %.3g", (double)meter->signal.now.value);
    }
    signal_draw_chip(drawing, &meter->signal, text.text);
}

static void place(Section *section, const Sketch *sketch)
{
    signal_place(section, sketch);
    if (sketch->text != NULL) {
        ((MeterSection *)section_record(section))->of.name = sketch->text;
    }
}

const Kind meter_kind = {
    .name = "meter",
    .summary = "A signal: a quantity, or whether that is within limits",
    .keys = keys,
    .main_keys = "of above below shown",
    .set_defaults = set_defaults,
    SIGNAL_KIND(meter_type, "meters", draw),
    .build = build,
    .describe = describe,
    .add_links = add_links,
    .paste = paste,
    .placements = {{"meter", "click the body that it is to read", CLICK_A_POINT, place,
                    TOOLS_MEASURE, .sign = "◔%", .picks = PICKS_QUANTITY}},
};
