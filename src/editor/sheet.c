/* The property sheet shows and edits every key that a file could give, from the kinds' key
 * tables. */
#include "editor/panels.h"
#include "editor/prompt.h"
#include "editor/tools/tool.h"
#include "kinds/material.h"
#include "kinds/settings.h"

#define SHOWN_AS_ZERO 1e-6F /* a smaller number is taken for a rounding error */
enum { KEY_COLUMNS = 11 };
enum { LONGEST_CYCLE = 12 }; /* choices; one of more is typed */
enum { FRAME_ROWS = 2 };     /* the title, and the row that says "more..." */

/* The values of what the sheet shows. Row 0 is not a key: it names a thing, resets a tool's
 * options, or switches between [world] and [flame]. */
typedef struct Sheet {
    Section section;
    Describer describer;
    int32_t rows;
} Sheet;

/* Returns the thing that the sheet shows. A tool's options are not a thing, so it is not for
 * them. */
static ThingId subject_of(const Editor *editor)
{
    if (editor->subject == SUBJECT_MATERIAL && editor->material != NO_MATERIAL) {
        return (ThingId){&material_store, editor->material};
    }
    if (editor->subject == SUBJECT_SELECTION && editor->selection.count > 0) {
        return editor->selection.items[0];
    }
    return (ThingId){editor->subject == SUBJECT_FLAME ? &flame_store : &settings_store, 0};
}

static Sheet sheet_of(const Editor *editor)
{
    Sheet sheet = {.describer = describer_of(editor->world, TO_SHOW), .rows = 1};
    if (editor->subject == SUBJECT_TOOL) {
        sheet.section = *options_of_tool(editor);
    } else {
        thing_describe(&sheet.describer, subject_of(editor), &sheet.section);
    }
    FOR_EACH_KEY (key, sheet.section.kind->keys) {
        sheet.rows++;
    }
    return sheet;
}

static const Key *key_in_row(const Sheet *sheet, int32_t row)
{
    return &sheet->section.kind->keys[row - 1];
}

/* Returns the empty string for a value that is not set. */
static const char *value_of(const Sheet *sheet, const Field *field, Message *text)
{
    const void *value = sheet->section.record + field->offset;
    if (field->type == FIELD_FLOAT) {
        const float number = *(const float *)value;
        message_set(text, "%.5g", (double)(fabsf(number) < SHOWN_AS_ZERO ? 0 : number));
        return isfinite(number) && (number != 0 || field->low <= 0) ? text->text : "";
    }
    const bool is_unset =
        (field->type == FIELD_TEXT && *(const char *const *)value == NULL) ||
        (field->type == FIELD_COLOR && *(const uint32_t *)value == BODY_ANY_COLOR) ||
        (field->type == FIELD_GLYPH && *(const uint32_t *)value == 0) ||
        (field->type == FIELD_INT && !field_is_in_range(field, sheet->section.record));
    return is_unset ? "" : field_format(field, sheet->section.record, text);
}

static const char *heading_of(const Editor *editor, const Sheet *sheet)
{
    if (sheet->section.kind->is_single) {
        return sheet->section.kind == &world_kind ? "flame..." : "world...";
    }
    return editor->subject == SUBJECT_TOOL ? "reset" : "name";
}

static void draw_row(const Editor *editor, const Sheet *sheet, int32_t row, Pen pen)
{
    const Key *key = row > 0 ? key_in_row(sheet, row) : NULL;
    Message text;
    const char *value = key != NULL ? value_of(sheet, &key->field, &text) : sheet->describer.name;
    pen_print(&pen, row == editor->row ? RGB_ACCENT : RGB_FAINT, "%s%-*s",
              row == editor->row ? "→" : " ", KEY_COLUMNS,
              key != NULL ? key->field.name : heading_of(editor, sheet));
    pen_print(&pen, RGB_TEXT, " %.60s", value != NULL ? value : "");
    pen_print(&pen, RGB_FAINT, " %s", key != NULL ? key->unit : "");
}

void sheet_write_help(const Editor *editor, Pen *pen)
{
    Sheet sheet = sheet_of(editor);
    if (editor->row > 0 && editor->row < sheet.rows) {
        const Key *key = key_in_row(&sheet, editor->row);
        pen_print(pen, RGB_ACCENT, "  %s", key->field.name);
        pen_print(pen, RGB_TEXT, "%s%s: %s", key->unit[0] != '\0' ? " in " : "", key->unit,
                  key->help);
    } else {
        pen_write(pen, RGB_TEXT, PANEL_HINT);
        const Kind *kind = sheet.section.kind;
        if (!kind->is_single &&
            pen->column + 2 + text_width(kind->summary) <= pen->canvas->display.columns) {
            pen_print(pen, RGB_FAINT, "  %s", kind->summary);
        }
    }
    describer_free(&sheet.describer);
}

void open_sheet(Editor *editor, int32_t choice)
{
    const bool closes = editor->focus == FOCUS_SHEET && choice == SUBJECT_SELECTION;
    editor_cancel(editor);
    editor->subject = (Subject)choice;
    if (choice == SUBJECT_SELECTION && editor->selection.count == 0) {
        editor->subject = editor->tool->kind != NULL ? SUBJECT_TOOL : SUBJECT_WORLD;
    }
    editor->is_open = true;
    editor->focus = closes ? FOCUS_WORLD : FOCUS_SHEET;
    editor->row = 0;
}

/* A long sheet scrolls by whole pages, so that nothing moves under the mouse. */
static int32_t first_row_in(const Editor *editor, Area area)
{
    const int32_t rows = max_int(area.rows - FRAME_ROWS, 1);
    return editor->row / rows * rows;
}

void sheet_draw(const Editor *editor, Canvas *canvas, Area area)
{
    Sheet sheet = sheet_of(editor);
    const int32_t first = first_row_in(editor, area);
    Pen title = {canvas, area.column + 1, area.row};
    pen_print(&title, RGB_INFO, "[%s]", sheet.section.kind->name);
    if (editor->subject == SUBJECT_TOOL ||
        (editor->subject == SUBJECT_SELECTION && editor->selection.count > 1)) {
        pen_print(&title, RGB_FAINT, editor->subject == SUBJECT_TOOL ? " to come" : " and %d more",
                  editor->selection.count - 1);
    }
    for (int32_t row = first; row < min_int(sheet.rows, first + area.rows - FRAME_ROWS); row++) {
        draw_row(editor, &sheet, row, (Pen){canvas, area.column, area.row + 1 + row - first});
    }
    if (sheet.rows > area.rows - FRAME_ROWS) {
        pen_write(&(Pen){canvas, area.column + 1, area.row + area.rows - 1}, RGB_GOLD, "more...");
    }
    describer_free(&sheet.describer);
}

static bool take_value(Editor *editor, const char *value, Message *error)
{
    Sheet sheet = sheet_of(editor);
    const Key *key = key_in_row(&sheet, editor->row);
    describer_free(&sheet.describer);
    if (editor->subject == SUBJECT_TOOL) {
        return section_set(options_of_tool(editor), key,
                           *ARRAY_ADD(editor->texts) = memory_required(strdup(value)), error);
    }
    Selection subject = {0};
    selection_set(&subject, subject_of(editor));
    const bool is_of_selection = editor->subject == SUBJECT_SELECTION;
    const bool is_set = editor_apply(editor,
                                     edit_setting(&(Setting){key->field.name, value},
                                                  is_of_selection ? &editor->selection : &subject),
                                     error);
    ARRAY_FREE(subject);
    return is_set;
}

static bool take_name(Editor *editor, const char *name, Message *error)
{
    return editor_apply(editor, edit_naming(name, &editor->selection), error);
}

static void activate_heading(Editor *editor, const Sheet *sheet)
{
    if (sheet->section.kind->is_single) {
        editor->subject = sheet->section.kind == &world_kind ? SUBJECT_FLAME : SUBJECT_WORLD;
    } else if (editor->subject == SUBJECT_TOOL) {
        *options_of_tool(editor) = default_options(sheet->section.kind);
    } else if (editor->subject == SUBJECT_SELECTION) {
        ask(editor, "name:", sheet->describer.name, take_name);
    }
}

static bool is_cycled(const Field *key)
{
    int32_t count = 0;
    while (key->type == FIELD_CHOICE && key->choices[count] != NULL) {
        count++;
    }
    return key->type == FIELD_BOOL || (count > 0 && count <= LONGEST_CYCLE);
}

/* A key with a short list of values, or with yes and no, goes to its next value. Others open a
 * prompt. */
static void activate(Editor *editor, const Sheet *sheet)
{
    const Field *key = &key_in_row(sheet, editor->row)->field;
    Message text;
    Message error;
    const char *value = value_of(sheet, key, &text);
    if (!is_cycled(key)) {
        const char *unit = key_in_row(sheet, editor->row)->unit;
        message_set(&error, unit[0] != '\0' ? "%s in %s =" : "%s%s =", key->name, unit);
        ask(editor, error.text, value, take_value);
        return;
    }
    static const char *const truths[] = {"no", "yes", NULL};
    const char *const *choices = key->type == FIELD_BOOL ? truths : key->choices;
    const char *next = choices[text_index(choices, value) + 1];
    if (!take_value(editor, next != NULL ? next : choices[0], &error)) {
        editor_notify(editor, "%s", error.text);
    }
}

void sheet_key(Editor *editor, int32_t key)
{
    Sheet sheet = sheet_of(editor);
    if (key == INPUT_UP || key == INPUT_DOWN) {
        editor->row = wrap_int(editor->row + (key == INPUT_UP ? -1 : 1), sheet.rows);
    } else if (key == INPUT_ENTER && editor->row == 0) {
        activate_heading(editor, &sheet);
    } else if (key == INPUT_ENTER) {
        activate(editor, &sheet);
    } else if (key == INPUT_BACKSPACE && editor->subject == SUBJECT_SELECTION) {
        delete_selection(editor, 0);
    }
    describer_free(&sheet.describer);
}

void sheet_click(Editor *editor, Area area, int32_t row)
{
    Sheet sheet = sheet_of(editor);
    const int32_t clicked = first_row_in(editor, area) + row - area.row - 1;
    describer_free(&sheet.describer);
    if (row == area.row + area.rows - 1) {
        editor->row = clicked < sheet.rows ? clicked : 0;
    } else if (row > area.row && clicked < sheet.rows) {
        editor->row = clicked;
        sheet_key(editor, INPUT_ENTER);
    }
}
