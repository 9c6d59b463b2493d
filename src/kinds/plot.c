#include "kinds/plot.h"

#include "kinds/support/device_section.h"
#include "kinds/support/renaming.h"

typedef struct PlotSection {
    const char *show, *against;
    References references;
} PlotSection;

#define AT(member) offsetof(PlotSection, member)

const DeviceType plot_type = {.size = sizeof(Plot)};

static bool check_list(Roster *roster, const char *list, int32_t most, Message *error)
{
    Quantity quantity;
    Message name;
    for (int32_t count = 1; list != NULL && *list != '\0'; count++) {
        if (!quantity_parse(roster, &list, &quantity, &name, error)) {
            return false;
        }
        if (count > most) {
            return message_set(error, "a plot shows at most %d quantities, against one",
                               MOST_CURVES);
        }
    }
    return true;
}

static bool has_lost_a_body(Roster *roster, const PlotSection *plot)
{
    Message cause;
    return !check_list(roster, plot->show, MOST_CURVES, &cause) ||
           !check_list(roster, plot->against, 1, &cause);
}

/* A name that is typed must be a body's, but a plot whose body has gone can still be reworded. */
static bool check_again(Builder *builder, Section *section, const char *value)
{
    PlotSection *plot = section_record(section);
    plot->references.are_checked = has_lost_a_body(&builder->roster, plot);
    return true;
}

static const Key keys[] = {
    TEXT_KEY("show", AT(show), "up to four quantities, such as energy, bob.y",
             .syntax = SYNTAX_QUANTITIES, .before_edit = check_again),
    TEXT_KEY("against", AT(against), "the quantity across the plot; empty for time",
             .syntax = SYNTAX_QUANTITY, .before_edit = check_again),
    GONE_KEY(AT(references)),
    END_OF_KEYS,
};

static bool build(Builder *builder, Section *section)
{
    const PlotSection *values = section_values(section);
    Roster *roster = references_roster(builder, values->references);
    Plot plot = {.device.position = {NAN, NAN}};
    return builder_text(builder, values->show != NULL ? values->show : "energy", &plot.show) &&
           builder_text(builder, values->against, &plot.against) &&
           (check_list(roster, values->show, MOST_CURVES, builder->error) ||
            builder_blame(builder, values->show)) &&
           (check_list(roster, values->against, 1, builder->error) ||
            builder_blame(builder, values->against)) &&
           device_put(builder, section, &plot.device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Plot *plot = thing;
    PlotSection *values = section_record(section);
    values->show = describer_text(describer, plot->show);
    values->against = describer_text(describer, plot->against);
    values->references.are_checked = true;
    values->references.are_gone =
        describer->purpose == TO_SAVE && has_lost_a_body(&describer->roster, values);
    return true;
}

static void observe(Observation *observation, const void *device)
{
    const Plot *plot = device;
    const int32_t lists[] = {plot->show, plot->against};
    for (int32_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *list = world_name(observation->roster.world, lists[i]); *list != '\0';) {
            observe_next(observation, &list);
        }
    }
}

static bool rename_in_list(World *world, int32_t *stored, NewNames *names, Message *error)
{
    Renaming renaming = {.rest = world_name(world, *stored), .names = names};
    for (const char *list = renaming.rest; *list != '\0';) {
        const char *entry = list + strspn(list, " ");
        Quantity quantity;
        Message words;
        if (!quantity_parse(&names->roster, &list, &quantity, &words, error)) {
            continue;
        }
        ThingId thing = {&device_store, quantity.of.signal};
        if (!quantity_of_signal(&names->roster, &words, &quantity)) {
            thing = (ThingId){&body_store, quantity.of.body};
            quantity_split(&words, &quantity);
        }
        renaming_replace(&renaming, thing, entry, strlen(words.text));
    }
    return renaming_finish(&renaming, world, stored, error);
}

static bool follow_rename(World *world, void *device, NewNames *names, Message *error)
{
    Plot *plot = device;
    return rename_in_list(world, &plot->show, names, error) &&
           rename_in_list(world, &plot->against, names, error);
}

const Kind plot_kind = {
    .name = "plot",
    .summary = "A live plot, beside the world",
    .keys = keys,
    .main_keys = "show against",
    DEVICE_KIND(plot_type, "plots"),
    .build = build,
    .is_built_last = true,
    .describe = describe,
    .save_order = SAVE_LAST,
    .observe = observe,
    .follow_rename = follow_rename,
};
