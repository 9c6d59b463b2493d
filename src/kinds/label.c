#include "draw/lettering.h"
#include "kinds/support/device_section.h"

typedef struct Label {
    Device device;
    int32_t text; /* see world_name */
    uint32_t color;
} Label;

typedef struct LabelSection {
    Label label;
    const char *text;
    References references;
} LabelSection;

#define AT(member) offsetof(LabelSection, member)

static const DeviceType label_type = {.size = sizeof(Label)};

static bool check_braces(Roster *roster, const char *text, Message *error)
{
    Quantity quantity;
    Message name;
    while (text != NULL && (text = strchr(text, '{')) != NULL) {
        text++;
        if (!quantity_parse(roster, &text, &quantity, &name, error)) {
            return false;
        }
    }
    return true;
}

/* A name that is typed must be a body's, but a label whose body has gone can still be reworded. */
static bool check_again(Builder *builder, Section *section, const char *value)
{
    LabelSection *label = section_record(section);
    Message cause;
    label->references.are_checked = !check_braces(&builder->roster, label->text, &cause);
    return true;
}

static const Key keys[] = {
    TEXT_KEY("text", AT(text), "what it says; {bob.speed} is measured live", .syntax = SYNTAX_PROSE,
             .before_edit = check_again),
    DEVICE_PLACE_KEYS("where it begins", NULL),
    COLOR_KEY(AT(label.color), "a name such as red, or #rrggbb"),
    GONE_KEY(AT(references)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Label *)record = (Label){.device.position = {NAN, NAN}, .color = BODY_ANY_COLOR};
}

static bool build(Builder *builder, Section *section)
{
    LabelSection *values = section_record(section);
    Roster *roster = references_roster(builder, values->references);
    default_vec_to(&values->label.device.position, vec(0, builder->world->def.height));
    return builder_text(builder, values->text, &values->label.text) &&
           (check_braces(roster, values->text, builder->error) ||
            builder_blame(builder, values->text)) &&
           device_put(builder, section, &values->label.device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    LabelSection *values = section_record(section);
    Message cause;
    values->label = *(const Label *)thing;
    values->text = describer_text(describer, values->label.text);
    values->references.are_checked = true;
    values->references.are_gone =
        describer->purpose == TO_SAVE && !check_braces(&describer->roster, values->text, &cause);
    return true;
}

static void observe(Observation *observation, const void *device)
{
    const char *text = world_name(observation->roster.world, ((const Label *)device)->text);
    while ((text = strchr(text, '{')) != NULL) {
        text++;
        observe_next(observation, &text);
    }
}

#define HAIR 0.01F /* cells: a label that is on the edge of a cell belongs to that cell */

static void draw(const Drawing *drawing, const void *thing)
{
    const Label *label = thing;
    const View *view = drawing->view;
    const Vec2 at = view_pixel(view, label->device.position);
    const int32_t row = floor_int(at.y / 2 + HAIR);
    Pen pen = {view->canvas, floor_int(at.x + HAIR),
               row == view->camera->area.row - 1 ? row + 1 : row};
    for (const char *text = world_name(view->world, label->text); *text != '\0';) {
        const size_t length = strcspn(text, "{");
        pen_print(&pen, label->color != BODY_ANY_COLOR ? label->color : RGB_TEXT, "%.*s",
                  (int)length, text);
        text += length;
        if (*text == '{') {
            Quantity quantity;
            Message name;
            Message error;
            text++;
            const bool is_known =
                quantity_parse(&drawing->readings->roster, &text, &quantity, &name, &error);
            const float value = is_known ? readings_value(drawing->readings, quantity) : NAN;
            pen_print(&pen, RGB_ACCENT, isnan(value) ? "?" : "%.2f",
                      (double)(fabsf(value) < 0.005F ? 0 : value));
        }
    }
}

static void place(Section *section, const Sketch *sketch)
{
    LabelSection *values = section_record(section);
    values->text = sketch->text;
    values->label.device.position = sketch->from;
}

const Kind label_kind = {
    .name = "label",
    .summary = "A text in the world, with live values",
    .keys = keys,
    DEVICE_KIND(label_type, "labels"),
    .build = build,
    .set_defaults = set_defaults,
    .describe = describe,
    .save_order = SAVE_LAST,
    .observe = observe,
    .draw = {[LAYER_NOTES] = draw},
    .placements = {{"label", "click, and type; {NAME.speed} in the text is measured live",
                    CLICK_A_POINT, place, .group = TOOLS_NOTES, .question = "label:"}},
};
