/* The property sheet's keys and mouse. Numbers are dragged or typed, choices are lists, and what
 * names a thing takes a click on that. */
#include "editor/nudging.h"
#include "editor/panels.h"
#include "editor/prompt.h"
#include "editor/sheet_rows.h"
#include "editor/tools/tool.h"
#include "kinds/settings.h"

#define SPACE_BUTTON "Space key"
#define NEAR_THE_SHEET 0.55F /* of the width: a subject beyond this has its sheet on the left */

void open_sheet(Editor *editor, int32_t choice)
{
    const bool closes = editor->focus == FOCUS_SHEET && choice == SUBJECT_SELECTION;
    const bool has_thing = choice == SUBJECT_SELECTION && editor->selection.count > 0;
    editor_cancel(editor);
    editor->sheet = (SheetState){.subject = (Subject)choice};
    if (choice == SUBJECT_SELECTION && !has_thing) {
        editor->sheet.subject = editor->tool->kind != NULL ? SUBJECT_TOOL : SUBJECT_WORLD;
    }
    if (has_thing) {
        const Camera camera = editor_camera(editor, 1);
        editor->sheet.is_on_left =
            camera_pixel(&camera, selection_centre(editor->world, &editor->selection)).x >
            NEAR_THE_SHEET * (float)editor->layout.all.columns;
    }
    editor->is_open = true;
    editor->focus = closes ? FOCUS_WORLD : FOCUS_SHEET;
    editor->row = 0;
}

/* A list of signals offers Space, and choosing that makes the button. */
static bool take_value(Editor *editor, const char *value, Message *error)
{
    const Key *key = editor->sheet.key;
    if (key->referent != REFERS_TO_SIGNAL || strcmp(value, SPACE_BUTTON) != 0 ||
        name_is_taken(editor->world, value)) {
        return sheet_set(editor, key, value, error);
    }
    const Section button = section_of(kind_named("button", NULL));
    Selection added = {0};
    editor->joins_edits = true;
    editor->has_edited = false;
    const bool is_set = editor_apply(editor, edit_adding(&button, &added), error) &&
                        editor_apply(editor, edit_naming(SPACE_BUTTON, &added), error) &&
                        sheet_set(editor, key, value, error);
    editor->joins_edits = false;
    ARRAY_FREE(added);
    return is_set;
}

static void set_or_complain(Editor *editor, const Key *key, const char *value)
{
    Message error;
    if (!sheet_set(editor, key, value, &error)) {
        editor_notify(editor, "%s", error.text);
    }
}

static bool take_name(Editor *editor, const char *name, Message *error)
{
    return editor_apply(editor, edit_naming(name, &editor->selection), error);
}

static void activate_heading(Editor *editor, const Sheet *sheet)
{
    if (sheet->section.kind->is_single) {
        editor->sheet.subject = sheet->section.kind == &world_kind ? SUBJECT_FLAME : SUBJECT_WORLD;
    } else if (editor->sheet.subject == SUBJECT_TOOL) {
        *options_of_tool(editor) = default_options(sheet->section.kind);
    } else if (editor->sheet.subject == SUBJECT_SELECTION) {
        ask(editor, "name:", sheet->describer.name, take_name);
    }
}

static void offer_choices(Editor *editor, const Key *key)
{
    const World *world = editor->world;
    if (key->can_be_empty) {
        offer_choice(editor, "");
    }
    for (int32_t i = 0; key->field.choices != NULL && key->field.choices[i] != NULL; i++) {
        offer_choice(editor, key->field.choices[i]);
    }
    for (int32_t i = 0; key->field.type == FIELD_COLOR && field_color_name(i) != NULL; i++) {
        offer_choice(editor, field_color_name(i));
    }
    for (int32_t row = NO_MATERIAL + 1; row < world->matter.materials.count; row++) {
        if ((key->materials & 1U << world_material(world, row)->state) != 0) {
            offer_choice(editor, world_material(world, row)->name);
        }
    }
    for (int32_t i = 0; i < world->devices.count && key->referent == REFERS_TO_SIGNAL; i++) {
        const Device *device = &world->devices.items[i].device;
        if (device_is_signal(device)) {
            offer_choice(editor, world_name(world, device->name));
        }
    }
    if (key->referent == REFERS_TO_SIGNAL && !name_is_taken(world, SPACE_BUTTON)) {
        offer_choice(editor, SPACE_BUTTON);
    }
}

static void ask_for_value(Editor *editor, const Sheet *sheet, const Key *key)
{
    Message question;
    const Pickable picks = key_picks(key);
    message_set(&question, "%s%s%s%s =", key->field.name, key->unit[0] != '\0' ? " in " : "",
                key->unit, picks != PICKS_NOTHING ? " (click it, or type)" : "");
    ask(editor, question.text, sheet_value(sheet, key).text, take_value);
    editor->sheet.key = key;
    editor->prompt.wish =
        (Wish){picks, key->syntax == SYNTAX_NAMES || key->syntax == SYNTAX_QUANTITIES};
    if (key_has_choices(key)) {
        offer_choices(editor, key);
    }
}

/* Goes to the next value of a key with yes and no, or with a list of its own. */
static void turn_choice(Editor *editor, const Sheet *sheet, const Key *key, int32_t direction)
{
    static const char *const truths[] = {"no", "yes", NULL};
    const char *const *choices = key->field.type == FIELD_BOOL ? truths : key->field.choices;
    int32_t count = 1;
    while (choices[count] != NULL) {
        count++;
    }
    set_or_complain(
        editor, key,
        choices[wrap_int(text_index(choices, sheet_value(sheet, key).text) + direction, count)]);
}

static void activate(Editor *editor, const Sheet *sheet, Row row)
{
    if (row.kind == ROW_HEADING) {
        activate_heading(editor, sheet);
    } else if (row.kind == ROW_FOLD) {
        editor->sheet.is_unfolded = !editor->sheet.is_unfolded;
    } else if (row.key->field.type == FIELD_BOOL) {
        turn_choice(editor, sheet, row.key, 1);
    } else {
        ask_for_value(editor, sheet, row.key);
    }
}

static float number_of(const Sheet *sheet, const Key *key)
{
    const void *value = (const char *)sheet_record(sheet, key) + key->field.offset;
    return key->field.type == FIELD_INT ? (float)*(const int32_t *)value : *(const float *)value;
}

static void nudge(Editor *editor, const Key *key, float from, int32_t steps)
{
    const float value = nudged(key, from, steps, editor_pixel(editor));
    Message text;
    if (key->field.type == FIELD_INT) {
        message_set(&text, "%.0f", (double)value);
    } else {
        field_format_float(value, &text);
    }
    set_or_complain(editor, key, text.text);
}

static void turn(Editor *editor, const Sheet *sheet, const Key *key, int32_t direction)
{
    if (key_is_number(key)) {
        nudge(editor, key, number_of(sheet, key), direction);
    } else if (key->field.type == FIELD_BOOL || key->field.type == FIELD_CHOICE) {
        turn_choice(editor, sheet, key, direction);
    }
}

/* Going down past the fold opens it. */
void sheet_key(Editor *editor, int32_t key)
{
    Sheet sheet;
    sheet_read(&sheet, editor);
    editor->row = min_int(editor->row, sheet.count - 1);
    const Row row = sheet.rows[editor->row];
    if (key == INPUT_DOWN && row.kind == ROW_FOLD) {
        editor->sheet.is_unfolded = true;
        editor->row++;
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        editor->row = wrap_int(editor->row + (key == INPUT_UP ? -1 : 1), sheet.count);
    } else if (input_is_arrow(key) && row.kind == ROW_KEY) {
        turn(editor, &sheet, row.key, key == INPUT_LEFT ? -1 : 1);
    } else if (key == INPUT_ENTER) {
        activate(editor, &sheet, row);
    } else if (key == INPUT_BACKSPACE && editor->sheet.subject == SUBJECT_SELECTION) {
        delete_selection(editor, 0);
    }
    sheet_free(&sheet);
}

static void press_row(Editor *editor, const Sheet *sheet, int32_t column)
{
    const Row row = sheet->rows[editor->row];
    if (row.kind != ROW_KEY || !key_is_number(row.key)) {
        activate(editor, sheet, row);
        return;
    }
    SheetState *state = &editor->sheet;
    state->key = row.key;
    state->is_dragging = editor->joins_edits = true;
    state->has_dragged = editor->has_edited = false;
    state->first_column = column;
    state->steps = 0;
    state->first_value = number_of(sheet, row.key);
}

/* A click that has not moved asks for the number instead. */
void sheet_drag(Editor *editor, const Input *input)
{
    SheetState *state = &editor->sheet;
    const int32_t steps = input->column - state->first_column;
    if (steps != state->steps) {
        state->steps = steps;
        state->has_dragged = true;
        nudge(editor, state->key, state->first_value, steps);
    }
    if (input->kind == INPUT_MOUSE_UP) {
        state->is_dragging = editor->joins_edits = false;
        if (!state->has_dragged) {
            sheet_key(editor, INPUT_ENTER);
        }
    }
}

static void point_at_choice(Editor *editor, int32_t choice, bool is_click)
{
    if (choice >= 0 && (is_click || editor->prompt.is_fresh)) {
        prompt_choose(editor, choice);
    }
    if (choice >= 0 && is_click) {
        prompt_key(editor, &(Input){.key = INPUT_ENTER});
    }
}

bool sheet_mouse(Editor *editor, const Input *input)
{
    const bool is_click = input->kind == INPUT_MOUSE_DOWN;
    const bool is_asking = editor->prompt.answer != NULL;
    const SheetSpot spot = sheet_spot_at(editor, input->column, input->row);
    if (spot.is_outside) {
        return false;
    }
    if (is_asking && editor->prompt.has_choices && !spot.closes) {
        point_at_choice(editor, is_click || !spot.turns_page ? spot.row : -1,
                        is_click && !spot.turns_page);
        return true;
    }
    if (!is_click) {
        editor->row = spot.row >= 0 && !spot.turns_page && !is_asking ? spot.row : editor->row;
        return true;
    }
    editor->prompt.answer = NULL;
    editor->row = spot.row >= 0 ? spot.row : editor->row;
    if (spot.closes && !(is_asking && editor->prompt.has_choices)) {
        editor_cancel(editor);
    } else if (spot.row >= 0 && !spot.turns_page) {
        Sheet sheet;
        sheet_read(&sheet, editor);
        press_row(editor, &sheet, input->column);
        sheet_free(&sheet);
    }
    return true;
}
