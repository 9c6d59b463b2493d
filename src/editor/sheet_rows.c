#include "editor/sheet_rows.h"

#include "editor/members.h"
#include "editor/tools/tool.h"
#include "kinds/material.h"
#include "kinds/settings.h"

#define SHOWN_AS_ZERO 1e-6F /* a smaller number is taken for a rounding error */
#define KEYS_OF_EACH_MEMBER "material color density friction bounce"

ThingId sheet_subject(const Editor *editor)
{
    const Subject subject = editor->sheet.subject;
    if (subject == SUBJECT_MATERIAL && editor->material != NO_MATERIAL) {
        return (ThingId){&material_store, editor->material};
    }
    if (subject == SUBJECT_SELECTION && editor->selection.count > 0) {
        return editor->selection.items[0];
    }
    return (ThingId){subject == SUBJECT_FLAME ? &flame_store : &settings_store, 0};
}

static void add_key(Sheet *sheet, const Key *key)
{
    for (int32_t i = 0; i < sheet->count && key != NULL; i++) {
        if (sheet->rows[i].key == key) {
            return;
        }
    }
    if (key != NULL) {
        sheet->rows[sheet->count++] = (Row){ROW_KEY, key};
    }
}

static void add_keys(Sheet *sheet, const Kind *kind, const char *names)
{
    while (names != NULL && *names != '\0') {
        const char *end = names + strcspn(names, " ");
        add_key(sheet, kind_key(kind, message_trimmed(names, end).text, NULL));
        names = end + (*end != '\0');
    }
}

static void read_assembly(Sheet *sheet, const Editor *editor, Assembly assembly)
{
    message_set(&sheet->title, "%s", form_names[assembly.form]);
    sheet->has_blueprint =
        assembly_describe(&sheet->describer, &editor->selection, &sheet->blueprint);
    if (sheet->has_blueprint) {
        const Kind *kind = sheet->blueprint.section.kind;
        add_keys(sheet, kind, kind->layout_keys);
    }
    add_keys(sheet, sheet->section.kind, KEYS_OF_EACH_MEMBER);
}

static void read_keys(Sheet *sheet, const Editor *editor)
{
    const Kind *kind = sheet->section.kind;
    sheet->rows[sheet->count++] = (Row){.kind = ROW_HEADING};
    add_keys(sheet, kind, kind->main_keys);
    const int32_t folded = sheet->count + 1;
    sheet->rows[sheet->count++] = (Row){.kind = ROW_FOLD};
    FOR_EACH_KEY (key, kind->keys) {
        add_key(sheet, key);
    }
    if (sheet->count == folded) { /* There is nothing to fold away. */
        sheet->count--;
    } else if (!editor->sheet.is_unfolded) {
        sheet->count = folded;
    }
}

void sheet_read(Sheet *sheet, const Editor *editor)
{
    const Subject subject = editor->sheet.subject;
    *sheet = (Sheet){.describer = describer_of(editor->world, TO_SHOW)};
    if (subject == SUBJECT_TOOL) {
        sheet->section = *options_of_tool(editor);
        message_set(&sheet->title, "the next %s", editor->tool->name);
    } else {
        thing_describe(&sheet->describer, sheet_subject(editor), &sheet->section);
        message_set(&sheet->title, "%s", sheet->section.kind->name);
    }
    const int32_t others = subject == SUBJECT_SELECTION ? editor->selection.count - 1 : 0;
    const Assembly assembly =
        others > 0 ? selection_assembly(editor->world, &editor->selection) : (Assembly){0};
    if (assembly.form != FORM_NONE) {
        read_assembly(sheet, editor, assembly);
        return;
    }
    if (others > 0) {
        message_add(&sheet->title, " and %d more", others);
    }
    read_keys(sheet, editor);
}

void sheet_free(Sheet *sheet)
{
    describer_free(&sheet->describer);
}

static bool is_of_layout(const Sheet *sheet, const Key *key)
{
    return sheet->has_blueprint &&
           kind_key(sheet->blueprint.section.kind, key->field.name, NULL) == key;
}

const void *sheet_record(const Sheet *sheet, const Key *key)
{
    return is_of_layout(sheet, key) ? sheet->blueprint.section.record : sheet->section.record;
}

Message sheet_value(const Sheet *sheet, const Key *key)
{
    const Field *field = &key->field;
    const void *record = sheet_record(sheet, key);
    const void *value = (const char *)record + field->offset;
    Message text = {""};
    if (field->type == FIELD_FLOAT) {
        const float number = *(const float *)value;
        if (isfinite(number) && (number != 0 || field->low <= 0)) {
            message_set(&text, "%.5g", (double)(fabsf(number) < SHOWN_AS_ZERO ? 0 : number));
        }
        return text;
    }
    const bool is_unset =
        (field->type == FIELD_TEXT && *(const char *const *)value == NULL) ||
        (field->type == FIELD_COLOR && *(const uint32_t *)value == BODY_ANY_COLOR) ||
        (field->type == FIELD_GLYPH && *(const uint32_t *)value == 0) ||
        (field->type == FIELD_INT && !field_is_in_range(field, record));
    Message formatted;
    message_set(&text, "%s", is_unset ? "" : field_format(field, record, &formatted));
    return text;
}

static bool set_option(Editor *editor, const Key *key, const char *value, Message *error)
{
    Section *options = options_of_tool(editor);
    if (value[0] == '\0' && key->can_be_empty) {
        field_copy(&key->field, options->record, default_options(options->kind).record);
        section_mark(options, options->record + key->field.offset, false);
        return true;
    }
    return section_set(options, key, *ARRAY_ADD(editor->texts) = memory_required(strdup(value)),
                       error);
}

bool sheet_set(Editor *editor, const Key *key, const char *value, Message *error)
{
    if (editor->sheet.subject == SUBJECT_TOOL) {
        return set_option(editor, key, value, error);
    }
    Sheet sheet;
    sheet_read(&sheet, editor);
    const bool lays_out = is_of_layout(&sheet, key);
    sheet_free(&sheet);
    Selection subject = {0};
    selection_set(&subject, sheet_subject(editor));
    Selection *targets = editor->sheet.subject == SUBJECT_SELECTION ? &editor->selection : &subject;
    const Setting setting = {key->field.name, value};
    const bool is_set =
        editor_apply(editor, (lays_out ? edit_laying_out : edit_setting)(&setting, targets), error);
    ARRAY_FREE(subject);
    return is_set;
}

bool key_is_number(const Key *key)
{
    return key->field.type == FIELD_FLOAT || key->field.type == FIELD_INT;
}

bool key_has_choices(const Key *key)
{
    return key->field.type == FIELD_CHOICE || key->field.type == FIELD_COLOR ||
           key->materials != 0 || key->referent == REFERS_TO_SIGNAL;
}
