#include "kinds/goal.h"
#include "kinds/support/renaming.h"

#include "core/matter/table.h"
#include "kinds/support/signal_section.h"
#include "kinds/things.h"

typedef struct GoalSection {
    Goal goal;
    const char *subject, *text, *ammo, *solution, *parts;
    Hookup hookup;
    References references;
} GoalSection;

#define AT(member) offsetof(GoalSection, member)

enum { HIGHEST_COUNT = 1000000000 };

ASSERT_DEVICE_FITS(Goal);
const DeviceType goal_type = {.size = sizeof(Goal)};

const char *const missile_names[MISSILE_KINDS + 1] = {[MISSILE_STONE] = "stone",
                                                      [MISSILE_FIRE] = "fire",
                                                      [MISSILE_BOMB] = "bomb",
                                                      [MISSILE_WATER] = "water"};
static const char *const duties[] = {
    [MUST_REACH] = "reach", [MUST_LEAVE] = "leave", [MUST_AVOID] = "avoid", NULL};
static const GoalProgress not_begun = {.began_with = NOT_COUNTED, .began_inside = NOT_COUNTED};

bool ammo_parse(const char *text, Ammo *ammo, Message *error)
{
    const Field missile = {.name = "ammo", .type = FIELD_CHOICE, .choices = missile_names};
    ammo->count = field_parse_list(&missile, text, ammo->missiles, MOST_SHOTS, error);
    return ammo->count >= 0;
}

bool solution_parse(const char *text, Solution *solution, Message *error)
{
    const Field number = {
        .name = "solution", .type = FIELD_FLOAT, .low = -LARGEST, .high = LARGEST};
    const int32_t count = field_parse_list(&number, text, solution->pairs, 2 * MOST_SHOTS, error);
    solution->count = count / 2;
    return count >= 0 &&
           (count % 2 == 0 || message_set(error, "solution needs its numbers in pairs"));
}

static bool is_part(const World *world, const char *name)
{
    return name[0] != '\0' && (name_is_taken(world, name) || group_find(world, name) != 0);
}

bool goals_have_parts(const World *world)
{
    FOR_EACH_DEVICE (const Goal, goal, &world->devices, &goal_type) {
        for (const char *list = world_name(world, goal->parts); *list != '\0';) {
            if (is_part(world, name_list_next(&list).text)) {
                return true;
            }
        }
    }
    return false;
}

/* A file's later sections are not built yet. */
static bool will_be_part(const Builder *builder, const char *name)
{
    for (int32_t i = 0; i < builder->section_count; i++) {
        const Section *section = &builder->sections[i];
        if (section->name != 0 && section->kind->store == &device_store &&
            text_matches(world_name(builder->world, section->name), name)) {
            return true;
        }
    }
    return is_part(builder->world, name);
}

static bool check_parts(Builder *builder, Section *section, const char *list)
{
    for (int32_t count = 1; *list != '\0'; count++) {
        const Message name = name_list_next(&list);
        if (!will_be_part(builder, name.text)) {
            return message_set(
                builder->error,
                "unknown part '%.60s': no body, joint, device or group has that name", name.text);
        }
        if (count > MOST_PARTS) {
            return message_set(builder->error, "a puzzle has at most %d parts", MOST_PARTS);
        }
    }
    return true;
}

/* Leaves out those that have gone. Returns NULL if none is left. */
static const char *list_parts(Describer *describer, const Goal *goal)
{
    Message kept = {""};
    for (const char *list = world_name(describer->world, goal->parts); *list != '\0';) {
        const Message name = name_list_next(&list);
        if (is_part(describer->world, name.text)) {
            name_list_add(&kept, name.text);
        }
    }
    if (strlen(kept.text) > LONGEST_NAME) { /* by the spaces that it has added */
        return describer_text(describer, goal->parts);
    }
    return kept.text[0] != '\0' ? describer_keep(describer, strdup(kept.text)) : NULL;
}

/* A goal that asks for something else begins afresh. */
static bool restart(Builder *builder, Section *section, const char *value)
{
    ((Goal *)section_record(section))->progress = not_begun;
    return true;
}

/* A new subject must exist, but the old one may have gone. */
static bool change_subject(Builder *builder, Section *section, const char *value)
{
    GoalSection *goal = section_record(section);
    goal->references.are_checked = goal->subject != NULL && text_matches(value, goal->subject);
    return restart(builder, section, value);
}

static const Key keys[] = {
    TEXT_KEY("what", AT(subject), "a body, a group or a material", .picks = PICKS_BODY,
             .before_edit = change_subject),
    WHEN_KEY(AT(hookup), "in place of that, a signal that must reach the count"),
    CHOICE_KEY("must", AT(goal.must), duties, "reach the area, leave it, or avoid it",
               .before_edit = restart),
    TEXT_KEY("text", AT(text), "what to tell the player", .syntax = SYNTAX_PROSE),
    DEVICE_PLACE_KEYS("the centre of the area", restart),
    COLOR_KEY(AT(goal.color), "of the area; in black, it is not shown"),
    DEVICE_SIZE_KEYS(restart),
    COUNT_KEY("count", AT(goal.count), 0, HIGHEST_COUNT,
              "how many of them must; 0 is all, or a signal's 1"),
    NUMBER_KEY("hold", AT(goal.hold), 0, LARGEST, "s", "for how long it must be so"),
    NUMBER_KEY("time", AT(goal.time), 0, LARGEST, "s", "the time allowed; 0 is any"),
    COUNT_KEY("shots", AT(goal.shots), 0, MOST_SHOTS - MOST_SPARE_SHOTS,
              "gives a sling; so many shots earn three stars"),
    KEY("ammo", AT(ammo), FIELD_TEXT, 0, 0, missile_names, "",
        "a list of stone, fire, bomb and water", .syntax = SYNTAX_CHOICES, .can_be_empty = true),
    TEXT_KEY("solution", AT(solution), "pairs of numbers with which autoplay wins",
             .syntax = SYNTAX_NUMBERS),
    TEXT_KEY("parts", AT(parts), "makes it a puzzle: these things start in a tray",
             .syntax = SYNTAX_NAMES, .picks = PICKS_ANYTHING, .before_edit = check_parts),
    SIGNED_KEY("turn", AT(goal.turn), 360, "°",
               "by which the parts are turned as they leave the tray"),
    GONE_KEY(AT(references)),
    NUMBER_KEY("elapsed", AT(goal.progress.elapsed), 0, LARGEST, "s", "since the level began",
               .drift = DRIFT_EITHER_WAY),
    NUMBER_KEY("held", AT(goal.progress.held), 0, LARGEST, "s", "for how long it has been so",
               .drift = DRIFT_EITHER_WAY),
    COUNT_KEY("began_with", AT(goal.progress.began_with), 0, MOST_BODIES + MOST_DROPS,
              "how many there were when the level began"),
    COUNT_KEY("began_inside", AT(goal.progress.began_inside), 0, MOST_BODIES + MOST_DROPS,
              "how many of those were in the area"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Goal *)record = (Goal){.device = {.position = {NAN, NAN}, .size = {4, 4}},
                             .color = BODY_ANY_COLOR,
                             .progress = not_begun};
}

/* With NULL for a roster, it need not exist. */
static bool is_subject(Roster *roster, const char *name)
{
    return name != NULL && (roster == NULL || roster_match(roster, name) != TEXT_DIFFERS);
}

static bool build(Builder *builder, Section *section)
{
    GoalSection *values = section_record(section);
    Goal *goal = &values->goal;
    Ammo ammo;
    Solution solution;
    if (values->ammo != NULL && !ammo_parse(values->ammo, &ammo, builder->error)) {
        return builder_blame(builder, values->ammo);
    }
    if (values->solution != NULL && !solution_parse(values->solution, &solution, builder->error)) {
        return builder_blame(builder, values->solution);
    }
    if (values->parts != NULL && builder_is_strict(builder) &&
        !check_parts(builder, section, values->parts)) {
        return builder_blame(builder, values->parts);
    }
    if (!builder_text(builder, values->text, &goal->text) ||
        !builder_text(builder, values->parts, &goal->parts) ||
        !builder_text(builder, values->subject, &goal->subject)) {
        return false;
    }
    World *world = builder->world;
    if (!device_hook_up(builder, &values->hookup, &goal->device)) {
        return false;
    }
    const bool needs_none =
        goal->device.when != 0 || (values->references.are_gone && !builder_is_strict(builder));
    if (values->subject != NULL
            ? !is_subject(references_roster(builder, values->references), values->subject)
            : !needs_none) {
        message_set(builder->error,
                    "a goal needs what = the name of a body, a group or a material, not '%.60s'",
                    world_name(world, goal->subject));
        message_add(builder->error, "; for a signal, give when");
        return builder_blame(builder, values->subject);
    }
    goal->ammo = world_store_name(world, values->ammo != NULL ? values->ammo : "");
    goal->solution = world_store_name(world, values->solution != NULL ? values->solution : "");
    default_vec_to(&goal->device.position, vec(world->def.width / 2, goal->device.size.y / 2));
    return device_put(builder, section, &goal->device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Goal *goal = thing;
    GoalSection *values = section_record(section);
    *values = (GoalSection){*goal,
                            .subject = describer_text(describer, goal->subject),
                            .text = describer_text(describer, goal->text),
                            .ammo = describer_text(describer, goal->ammo),
                            .solution = describer_text(describer, goal->solution),
                            .parts = list_parts(describer, goal),
                            .references.are_checked = true};
    values->references.are_gone =
        values->subject == NULL
            ? goal->device.when == 0
            : describer->purpose == TO_SAVE && !is_subject(&describer->roster, values->subject);
    values->hookup = device_describe_hookup(describer, &goal->device);
    return true;
}

/* Its counts were of another area. */
static void after_move(void *goal, const Movement *movement)
{
    ((Goal *)goal)->progress = not_begun;
}

static void draw(const Drawing *drawing, const void *thing)
{
    static const Rgb colors[] = {
        [MUST_REACH] = RGB_GOOD, [MUST_LEAVE] = RGB_GOLD, [MUST_AVOID] = RGB_BAD};
    const Goal *goal = thing;
    if (goal->color != RGB_BLACK && goal->device.when == 0) {
        device_draw_area(drawing->view, &goal->device,
                         goal->color != BODY_ANY_COLOR ? goal->color : colors[goal->must]);
    }
}

/* It gives the editor something to click on. */
static void draw_chip_if_wired(const Drawing *drawing, const void *thing)
{
    const Device *goal = thing;
    if (goal->when != 0) {
        draw_chip(drawing->view, goal->position, "goal", false);
    }
}

static bool rename_parts(World *world, Goal *goal, const NewNames *names, Message *error)
{
    const World *before = names->roster.world;
    Renaming renaming = {.rest = world_name(world, goal->parts), .names = names};
    for (const char *list = renaming.rest; *list != '\0';) {
        const char *entry = list + strspn(list, " ");
        const Message name = name_list_next(&list);
        ThingId thing;
        if (things_find(before, name.text, &thing)) {
            renaming_replace(&renaming, thing, entry, strlen(name.text));
        }
    }
    return renaming_finish(&renaming, world, &goal->parts, error);
}

static bool follow_rename(World *world, void *device, NewNames *names, Message *error)
{
    Goal *goal = device;
    const char *subject = world_name(world, goal->subject);
    const char *name =
        new_name_of(names, (ThingId){&body_store, roster_body(&names->roster, subject)});
    if (name != NULL && group_find(world, subject) == 0 &&
        materials_find(&world->matter.materials, subject) == NO_MATERIAL) {
        goal->subject = world_store_name(world, name);
    }
    return rename_parts(world, goal, names, error);
}

static void place(Section *section, const Sketch *sketch)
{
    GoalSection *values = section_record(section);
    Roster roster = {.world = sketch->world};
    device_place_area(section, sketch);
    *(roster_signal(&roster, sketch->text) != 0 ? &values->hookup.when.name : &values->subject) =
        sketch->text;
    roster_free(&roster);
}

const Kind goal_kind = {
    .name = "goal",
    .summary = "Makes the world a level, which is won when all of its goals are met",
    .keys = keys,
    .main_keys = "what when must count time hold text parts",
    DEVICE_KIND(goal_type, "goals"),
    .build = build,
    .set_defaults = set_defaults,
    .describe = describe,
    .save_order = SAVE_LAST,
    .after_move = after_move,
    .follow_rename = follow_rename,
    .draw = {[LAYER_GUIDES] = draw_chip_if_wired, [LAYER_NOTES] = draw},
    .placements = {{"goal", "drag out an area to reach; that makes a level or a puzzle",
                    DRAG_AN_AREA, place, TOOLS_MEASURE, .sign = "◎X",
                    .question = "click what must get there, or type its name:",
                    .picks = PICKS_BODY_OR_SIGNAL}},
};
