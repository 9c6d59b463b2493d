#include "kinds/support/signal_section.h"

#include "draw/lettering.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CHIP_CLEARANCE 6.0F /* pixels */

/* Signals with no place of their own stand in rows along the top of the world. */
enum { CHIPS_IN_A_ROW = 6, ROWS_OF_CHIPS = 10 };

void signal_set_defaults(void *record)
{
    ((Device *)record)->position = vec(NAN, NAN);
}

/* A whole entry that names a signal is no name and weight, even if it ends with a number. */
static bool read_input(Builder *builder, const char *entry, bool has_weights, Wire *input)
{
    static const Field weight = {"an input's amount", FIELD_FLOAT, 0, -FARTHEST, FARTHEST, NULL};
    const Message name = name_before_number(entry);
    const bool is_whole = roster_signal(&builder->roster, entry) != 0 ||
                          roster_signal(&builder->roster, name.text) == 0;
    Reference reference = {.name = is_whole ? entry : name.text};
    if (!builder_refer_to_signal(builder, &reference)) {
        return false;
    }
    *input = (Wire){reference.id, 1};
    if (is_whole) {
        return true;
    }
    return has_weights
               ? field_parse(&weight, strrchr(entry, ' ') + 1, &input->weight, builder->error)
               : message_set(builder->error,
                             "only a counter's inputs have amounts, as '%.60s' does", entry);
}

static bool read_inputs(Builder *builder, const char *list, bool has_weights, Signal *signal)
{
    while (list != NULL && *list != '\0') {
        const Message entry = name_list_next(&list);
        if (signal->input_count == MOST_INPUTS) {
            return message_set(builder->error, "a gate or a counter has at most %d inputs",
                               MOST_INPUTS);
        }
        if (!read_input(builder, entry.text, has_weights, &signal->inputs[signal->input_count++])) {
            return false;
        }
    }
    return true;
}

static Vec2 usual_place(const Builder *builder)
{
    const int32_t number = max_int(builder->replaces - 1, 0);
    const int32_t row = number / CHIPS_IN_A_ROW % ROWS_OF_CHIPS;
    const Vec2 size = world_size(builder->world);
    return vec(size.x * ((float)(number % CHIPS_IN_A_ROW) + 0.5F) / CHIPS_IN_A_ROW,
               size.y * (1 - ((float)row + 0.5F) / ROWS_OF_CHIPS));
}

bool signal_put(Builder *builder, Section *section, Signal *signal, bool has_weights)
{
    SignalSection *values = section_record(section);
    *signal = (Signal){.device = values->device,
                       .now = values->state,
                       .is_shown = values->is_shown,
                       .reset = signal->reset,
                       .times = signal->times};
    if (strchr(world_name(builder->world, section->name), ',') != NULL) {
        return message_set(builder->error, "the name of a signal can have no comma");
    }
    if (!read_inputs(builder, values->inputs, has_weights, signal)) {
        return builder_blame(builder, values->inputs);
    }
    default_vec_to(&signal->device.position, usual_place(builder));
    return device_hook_up(builder, &values->hookup, &signal->device) &&
           device_put(builder, section, &signal->device);
}

/* Where there is also a signal "lane 2", the amount 2 of "lane" is written 02. */
static Message amount_of(Describer *describer, const char *name, float weight)
{
    Message amount;
    Message entry;
    Message digits;
    field_format_float(fabsf(weight), &digits);
    for (int zeros = 0; zeros == 0 || roster_signal(&describer->roster, entry.text) != 0; zeros++) {
        message_set(&amount, "%s%.*d%s", weight < 0 ? "-" : "", zeros, 0, digits.text);
        message_set(&entry, "%s %s", name, amount.text);
    }
    return amount;
}

static const char *list_inputs(Describer *describer, const Signal *signal)
{
    ARRAY(char) text = {0};
    for (const Wire *input = signal->inputs; input < signal->inputs + signal->input_count;
         input++) {
        const Signal *source = signals_find(&describer->world->devices, input->signal);
        if (source == NULL) {
            continue;
        }
        const char *name = world_name(describer->world, source->device.name);
        const Message weight =
            input->weight != 1 ? amount_of(describer, name, input->weight) : (Message){""};
        ARRAY_RESERVE(text,
                      text.count + (int32_t)(strlen(name) + strlen(weight.text) + sizeof ",  "));
        text.count +=
            snprintf(text.items + text.count, (size_t)(text.capacity - text.count), "%s%s%s%s",
                     text.count > 0 ? ", " : "", name, input->weight != 1 ? " " : "", weight.text);
    }
    return text.count > 0 ? describer_keep(describer, text.items) : NULL;
}

void signal_describe(Describer *describer, const Signal *signal, Section *section)
{
    *(SignalSection *)section_record(section) = (SignalSection){
        .device = signal->device,
        .hookup = device_describe_hookup(describer, &signal->device),
        .state = signal->now,
        .is_shown = signal->is_shown,
        .inputs = describer->purpose != TO_CHECK ? list_inputs(describer, signal) : NULL};
}

/* One that was made by a click on a body stands clear of that. */
void signal_place(Section *section, const Sketch *sketch)
{
    const float clearance = sketch->text != NULL ? CHIP_CLEARANCE * sketch->pixel : 0;
    const bool has_room_above = sketch->from.y + clearance < sketch->world->def.height;
    ((Device *)section_record(section))->position =
        vec_add(sketch->from, vec(0, has_room_above ? clearance : -clearance));
}

/* With no colours, stars mark one that is lit. */
void draw_chip(const View *view, Vec2 centre, const char *text, bool is_lit)
{
    Canvas *canvas = view->canvas;
    const bool has_colors = canvas->display.depth > DEPTH_NONE;
    const char *edges = has_colors ? "  " : (is_lit ? "**" : "[]");
    const Vec2 at = view_pixel(view, centre);
    const int32_t first = floor_int(at.x) - text_width(text) / 2 - 1;
    Pen pen = {canvas, first, floor_int(at.y / 2)};
    if (!area_has(view->camera->area, floor_int(at.x), pen.row)) {
        return;
    }
    pen_print(&pen, is_lit ? RGB_BLACK : RGB_WHITE, "%c%s%c", edges[0], text, edges[1]);
    for (int32_t column = first; column < pen.column; column++) {
        if (canvas_has(canvas, column, pen.row)) {
            canvas_row(canvas, pen.row)[column].bg =
                canvas_ink(canvas, is_lit ? WIRE_ON_COLOR : WIRE_OFF_COLOR);
        }
    }
}

void signal_draw_chip(const Drawing *drawing, const Signal *signal, const char *text)
{
    if (signal_is_in_layer(drawing, signal)) {
        draw_chip(drawing->view, signal->device.position, text, signal->now.value != 0);
    }
}
