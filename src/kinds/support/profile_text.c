#include "kinds/support/profile_text.h"

#include "core/profile.h"
#include "kinds/support/keys.h"

typedef struct List {
    float items[MOST_BODY_SLICES];
    int32_t count;
} List;

static bool read_list(Builder *builder, const Field *field, const char *text, List *list)
{
    list->count =
        text == NULL ? 0
                     : field_parse_list(field, text, list->items, MOST_BODY_SLICES, builder->error);
    return list->count >= 0 || builder_blame(builder, text);
}

/* A list may be shorter than the other one, and is then stretched. */
static float item_for(const List *list, const Slices *slices, int32_t index)
{
    return list->items[(2 * index + 1) * list->count / (2 * slices->count)];
}

bool profile_read(Builder *builder, ProfileText text, Body *body)
{
    const bool is_fuel = material_is_fuel(world_material(builder->world, body->material));
    const Field temperature = {"temperatures", FIELD_FLOAT, 0, COLDEST, HOTTEST, NULL};
    const Field progress = {"progresses",           FIELD_FLOAT,           0,
                            is_fuel ? 0 : -LARGEST, is_fuel ? 1 : LARGEST, NULL};
    List temperatures;
    List progresses;
    if (!read_list(builder, &temperature, text.temperatures, &temperatures) ||
        !read_list(builder, &progress, text.progresses, &progresses)) {
        return false;
    }
    const int32_t count = max_int(temperatures.count, progresses.count);
    if (count == 0) {
        return true;
    }
    Slices slices;
    if (!body_slice_into(&builder->world->bodies, body, count, &slices)) {
        message_set(builder->error,
                    "temperatures and progresses need a straight body with a material");
        return !builder_is_strict(builder) ||
               builder_blame(builder, temperatures.count > 0 ? text.temperatures : text.progresses);
    }
    for (int32_t i = 0; i < count; i++) {
        if (temperatures.count > 0) {
            slices.heat[i] = heat_of(item_for(&temperatures, &slices, i));
        }
        if (progresses.count > 0) {
            slices.progress[i] = item_for(&progresses, &slices, i);
        }
    }
    body_write_slices(&builder->world->bodies, body, &slices);
    return true;
}

/* For show, the values are rounded to this many parts of their unit. */
static const char *text_of(Describer *describer, const Slices *slices, const float *values,
                           float parts)
{
    if (values[slices_lowest(slices, values)] == values[slices_highest(slices, values)]) {
        return NULL;
    }
    Message text = {""};
    for (int32_t i = 0; i < slices->count; i++) {
        Message number;
        field_format_float(
            describer->purpose == TO_SHOW ? roundf(values[i] * parts) / parts : values[i], &number);
        message_add(&text, "%s%s", i == 0 ? "" : " ", number.text);
    }
    return describer_keep(describer, strdup(text.text));
}

ProfileText profile_text(Describer *describer, const Body *body)
{
    if (body->profile == 0 || describer->purpose == TO_CHECK) {
        return (ProfileText){0};
    }
    Slices slices;
    body_read_slices_afresh(&describer->world->bodies, body, &slices);
    const bool is_fuel = material_is_fuel(world_material(describer->world, body->material));
    float temperatures[MOST_BODY_SLICES] = {0};
    for (int32_t i = 0; i < slices.count; i++) {
        temperatures[i] = savable_temperature(slices.heat[i]);
        slices.progress[i] = is_fuel ? clamp_float(slices.progress[i], 0, 1)
                                     : clamp_float(slices.progress[i], -LARGEST, LARGEST);
    }
    return (ProfileText){.temperatures = text_of(describer, &slices, temperatures, 1),
                         .progresses = text_of(describer, &slices, slices.progress, 100)};
}
