/* From the sections of plots, labels and goals to a world's notes, and back. */
#include "format/goal_texts.h"
#include "format/quantities.h"
#include "format/scene_items.h"

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static bool check_list(Roster *roster, const char *list, int32_t most, Message *error)
{
    Quantity quantity;
    Message name;
    for (int32_t count = 1; *list != '\0'; count++) {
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

static bool check_braces(Roster *roster, const char *text, Message *error)
{
    Quantity quantity;
    Message name;
    while ((text = strchr(text, '{')) != NULL) {
        text++;
        if (!quantity_parse(roster, &text, &quantity, &name, error)) {
            return false;
        }
    }
    return true;
}

static bool check_subject(Roster *roster, const char *what, Message *error)
{
    return (what[0] != '\0' && (roster == NULL || roster_match(roster, what) != TEXT_DIFFERS)) ||
           message_set(error,
                       "a goal needs what = the name of a body, a group or a material, not '%.60s'",
                       what);
}

/* With NULL for a roster, what it names need not be there. */
static bool check_references(Roster *roster, const Item *item, Message *error)
{
    const char *text = or_empty(item->remark.text);
    const char *subject = or_empty(item->remark.subject);
    switch (item->kind) {
    case SECTION_PLOT:
        return (check_list(roster, text, MOST_CURVES, error) || item_blame(item, text)) &&
               (check_list(roster, subject, 1, error) || item_blame(item, subject));
    case SECTION_LABEL:
        return check_braces(roster, text, error) || item_blame(item, text);
    default:
        return check_subject(roster, subject, error) || item_blame(item, subject);
    }
}

bool item_check_note(Roster *roster, const Item *item, Message *error)
{
    const Remark *remark = &item->remark;
    Ammo ammo;
    Solution solution;
    return (check_name(or_empty(remark->text), error) || item_blame(item, remark->text)) &&
           (check_name(or_empty(remark->subject), error) || item_blame(item, remark->subject)) &&
           (ammo_parse(or_empty(remark->ammo), &ammo, error) || item_blame(item, remark->ammo)) &&
           (solution_parse(or_empty(remark->solution), &solution, error) ||
            item_blame(item, remark->solution)) &&
           check_references(remark->is_gone || remark->is_copy ? NULL : roster, item, error);
}

void item_store_note(World *world, const Item *item)
{
    const Remark *remark = &item->remark;
    Note note = remark->note;
    const bool shows_energy = note.kind == NOTE_PLOT && remark->text == NULL;
    /* The texts may be among the world's names, which move when another is stored. */
    Message text;
    Message subject;
    Message ammo;
    Message solution;
    message_set(&text, "%s", shows_energy ? "energy" : or_empty(remark->text));
    message_set(&subject, "%s", or_empty(remark->subject));
    message_set(&ammo, "%s", or_empty(remark->ammo));
    message_set(&solution, "%s", or_empty(remark->solution));
    note.text = world_store_name(world, text.text);
    note.subject = world_store_name(world, subject.text);
    note.ammo = world_store_name(world, ammo.text);
    note.solution = world_store_name(world, solution.text);
    note.name = item->name;
    if (note.kind != NOTE_PLOT) {
        default_to(&note.position.x, note.kind == NOTE_LABEL ? 0 : world->def.width / 2);
        default_to(&note.position.y, note.kind == NOTE_LABEL ? world->def.height : note.size.y / 2);
    }
    *ARRAY_ADD(world->notes) = note;
}

bool item_add_note(World *world, const Item *item, Message *error)
{
    Roster roster = {.world = world};
    const bool is_sound = item_check_note(&roster, item, error);
    roster_free(&roster);
    if (is_sound) {
        item_store_note(world, item);
    }
    return is_sound;
}

static const char *text_or_none(const World *world, int32_t text)
{
    return text != 0 ? world_name(world, text) : NULL;
}

Item item_of_note(const World *world, const Note *note)
{
    return (Item){.kind = SECTION_PLOT + note->kind,
                  .remark = {.note = *note,
                             .text = text_or_none(world, note->text),
                             .subject = text_or_none(world, note->subject),
                             .ammo = text_or_none(world, note->ammo),
                             .solution = text_or_none(world, note->solution),
                             .is_copy = true}};
}

bool note_has_lost_body(Roster *roster, const Note *note)
{
    const Item item = item_of_note(roster->world, note);
    Message cause;
    return !check_references(roster, &item, &cause);
}
