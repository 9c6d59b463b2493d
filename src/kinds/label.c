#include "base/formula.h"
#include "draw/lettering.h"
#include "kinds/support/device_section.h"
#include "kinds/support/renaming.h"
#include "kinds/terms.h"

typedef struct Label {
    Device device;
    int32_t text; /* see world_name */
    uint32_t color;
} Label;

typedef struct LabelSection {
    Label label;
    const char *text;
    Hookup hookup;
    References references;
} LabelSection;

#define AT(member) offsetof(LabelSection, member)

static const DeviceType label_type = {.size = sizeof(Label)};

/* One pass over the formulas of a text. Of the members after `now`, those that are set say what is
 * done with each term. */
typedef struct Pass {
    Roster *now;
    Readings *readings;
    Observation *observation;
    Renaming *renaming;
    int32_t signals, others; /* counts the terms that have been read */
} Pass;

static size_t read_term(void *context, const char *text, double *value)
{
    Pass *pass = context;
    const Term term =
        term_at(pass->now, pass->readings != NULL ? &pass->readings->start : pass->now, text);
    if (term.length == 0) {
        return 0;
    }
    (*(term.key == NULL && term.quantity.of.aspect == OF_SIGNAL ? &pass->signals
                                                                : &pass->others))++;
    *value = pass->readings != NULL ? (double)term_value(pass->readings, &term) : 0;
    if (pass->observation != NULL && term.key == NULL && term.quantity.summary != SUMMARY_NOW) {
        observe_quantity(pass->observation, term.quantity);
    }
    if (pass->renaming != NULL) {
        renaming_replace(pass->renaming, term.thing, text, term.name_length);
    }
    return term.length;
}

/* A lone quantity may also end as it does in a plot's list: at a comma, a semicolon or the end. */
static bool is_at_end(const char *start, const char *next)
{
    Message body;
    return *next == '}' || (strchr(",;", *next) != NULL &&
                            quantity_is_well_formed(message_trimmed(start, next).text, &body));
}

/* Evaluates the formula after a '{', and moves `*text` past its end. `error` may be NULL. */
static bool read_formula(Pass *pass, const char **text, double *value, Message *error)
{
    const char *start = *text;
    Formula formula = {.next = start, .read_name = read_term, .context = pass};
    *value = formula_evaluate(&formula);
    const bool is_sound = formula.fault == FORMULA_SOUND && is_at_end(start, formula.next);
    const char *end = formula.next + (is_sound ? 0 : strcspn(formula.next, "}"));
    *text = end + (*end != '\0');
    if (is_sound || error == NULL) {
        return is_sound;
    }
    if (formula.fault == FORMULA_LACKS_VALUE) {
        return term_complain(pass->now, formula.next, error);
    }
    const char *missing = "an operator such as *";
    if (formula.next == end && formula.fault == FORMULA_SOUND) {
        missing = "the }";
    } else if (formula.fault == FORMULA_LACKS_PARENTHESIS || *formula.next == ')') {
        missing = "a parenthesis";
    }
    return message_set(error, "%s is missing after '{%.*s'", missing, (int)(formula.next - start),
                       start);
}

/* Returns whether all are sound. With an `error` to fill, it stops at the first that is not. */
static bool read_formulas(Pass pass, const char *text, Message *error)
{
    bool are_sound = true;
    while (text != NULL && (are_sound || error == NULL) && (text = strchr(text, '{')) != NULL) {
        double value = 0;
        text++;
        are_sound &= read_formula(&pass, &text, &value, error);
    }
    return are_sound;
}

/* Only the names tell where a term begins. So with no roster, just the end of each formula is
 * checked. */
static bool check_braces(Roster *roster, const char *text, Message *error)
{
    if (roster != NULL) {
        return read_formulas((Pass){.now = roster}, text, error);
    }
    for (; text != NULL && (text = strchr(text, '{')) != NULL; text += strcspn(text, ",}")) {
        text++;
        if (!term_check_ending(message_trimmed(text, text + strcspn(text, ",}")), error)) {
            return false;
        }
    }
    return true;
}

/* A name that is typed must be a body's, but a label whose body has gone can still be reworded. */
static bool check_again(Builder *builder, Section *section, const char *value)
{
    LabelSection *label = section_record(section);
    label->references.are_checked = !check_braces(&builder->roster, label->text, NULL);
    return true;
}

static const Key keys[] = {
    TEXT_KEY("text", AT(text), "what it says; {2 * bob.speed} is worked out live",
             .syntax = SYNTAX_PROSE, .before_edit = check_again),
    DEVICE_PLACE_KEYS("where it begins", NULL),
    COLOR_KEY(AT(label.color), "a name such as red, or #rrggbb"),
    WHEN_KEY(AT(hookup), "it shows only while this signal is on"),
    ON_KEY(AT(hookup)),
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
    if (!device_default_to_carrier(builder, &values->hookup, &values->label.device.position)) {
        return false;
    }
    default_vec_to(&values->label.device.position, vec(0, builder->world->def.height));
    return builder_text(builder, values->text, &values->label.text) &&
           (check_braces(roster, values->text, builder->error) ||
            builder_blame(builder, values->text)) &&
           device_hook_up(builder, &values->hookup, &values->label.device) &&
           device_put(builder, section, &values->label.device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    LabelSection *values = section_record(section);
    values->label = *(const Label *)thing;
    values->text = describer_text(describer, values->label.text);
    values->hookup = device_describe_hookup(describer, thing);
    values->references.are_checked = true;
    values->references.are_gone =
        describer->purpose == TO_SAVE && !check_braces(&describer->roster, values->text, NULL);
    return true;
}

static void observe(Observation *observation, const void *device)
{
    const char *text = world_name(observation->roster.world, ((const Label *)device)->text);
    read_formulas((Pass){.now = &observation->roster, .observation = observation}, text, NULL);
}

static bool follow_rename(World *world, void *device, NewNames *names, Message *error)
{
    Label *label = device;
    Renaming renaming = {.rest = world_name(world, label->text), .names = names};
    read_formulas((Pass){.now = &names->roster, .renaming = &renaming}, renaming.rest, NULL);
    return renaming_finish(&renaming, world, &label->text, error);
}

#define HAIR 0.01F /* cells: a label that is on the edge of a cell belongs to that cell */

#define HUGE_VALUE 1e9       /* from here on, all the digits would crowd out the text */
#define ROUNDS_TO_ZERO 0.005 /* below this, a sign would make "-0.00" */

/* Signals mostly count things, so a whole number that comes from them alone has no decimals. */
static void print_value(Pen *pen, double value, bool is_of_signals)
{
    if (!isfinite(value)) {
        pen_print(pen, RGB_ACCENT, "?");
    } else if (is_of_signals && value == round(value) && fabs(value) < HUGE_VALUE) {
        pen_print(pen, RGB_ACCENT, "%.0f", value + 0.0);
    } else if (fabs(value) >= HUGE_VALUE) {
        pen_print(pen, RGB_ACCENT, "%g", value);
    } else {
        pen_print(pen, RGB_ACCENT, "%.2f", fabs(value) < ROUNDS_TO_ZERO ? 0 : value);
    }
}

static void draw(const Drawing *drawing, const void *thing)
{
    const Label *label = thing;
    const View *view = drawing->view;
    if (!device_is_on(&view->world->devices, &label->device)) {
        return;
    }
    const Vec2 at = device_pixel(view, &label->device);
    const int32_t row = floor_int(at.y / 2 + HAIR);
    Pen pen = {view->canvas, floor_int(at.x + HAIR),
               row == view->camera->area.row - 1 ? row + 1 : row};
    for (const char *text = world_name(view->world, label->text); *text != '\0';) {
        const size_t length = strcspn(text, "{");
        pen_print(&pen, label->color != BODY_ANY_COLOR ? label->color : RGB_TEXT, "%.*s",
                  (int)length, text);
        text += length;
        if (*text == '{') {
            Pass pass = {.now = &drawing->readings->roster, .readings = drawing->readings};
            double value = 0;
            text++;
            const bool is_sound = read_formula(&pass, &text, &value, NULL);
            print_value(&pen, is_sound ? value : (double)NAN, pass.signals > 0 && pass.others == 0);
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
    .main_keys = "text color when",
    DEVICE_KIND(label_type, "labels"),
    .build = build,
    .is_built_last = true,
    .set_defaults = set_defaults,
    .describe = describe,
    .save_order = SAVE_LAST,
    .observe = observe,
    .follow_rename = follow_rename,
    .draw = {[LAYER_NOTES] = draw},
    .placements = {{"label", "click, and type; {NAME.speed} in the text is measured live",
                    CLICK_A_POINT, place, TOOLS_MEASURE, .sign = "¶T", .question = "label:"}},
};
