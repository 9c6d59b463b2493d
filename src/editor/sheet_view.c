/* How the property sheet looks. It lies over the world, so that nothing moves when it opens. While
 * a prompt has choices, it lists those. */
#include "core/matter/table.h"
#include "editor/highlights.h"
#include "editor/panels.h"
#include "editor/sheet_rows.h"
#include "kinds/settings.h"

enum { SHEET_COLUMNS = 31, KEY_COLUMNS = 12, HELP_ROWS = 2, CHOICES_ACROSS = 2 };
enum { LONGEST_SUMMARY = 52 }; /* columns, that are sure to fit the rows for help */
enum { BORDER_COLUMNS = 2, BORDER_ROWS = 1, CLOSE_COLUMNS = 4 };

/* A long list turns by whole pages, so that nothing moves under the mouse. */
typedef struct Page {
    Area area;            /* inside the border */
    int32_t across, rows; /* of entries */
    int32_t first, count, focus;
    bool has_others;
} Page;

static bool lists_choices(const Editor *editor)
{
    return editor->prompt.answer != NULL && editor->prompt.has_choices;
}

static Page page_of(const Editor *editor, const Sheet *sheet)
{
    const Area all = editor->layout.all;
    const int32_t top = all.row + editor->layout.toolbar_rows + BORDER_ROWS;
    const int32_t room = all.row + all.rows - top - BORDER_ROWS - HELP_ROWS;
    const int32_t right = max_int(all.columns - SHEET_COLUMNS - BORDER_COLUMNS, BORDER_COLUMNS);
    const bool has_choices = lists_choices(editor);
    Page page = {.count = has_choices ? editor->choices.count : sheet->count};
    page.focus = min_int(has_choices ? editor->choices.chosen : editor->row, page.count - 1);
    page.across = has_choices && page.count > room ? CHOICES_ACROSS : 1;
    page.has_others = page.count > room * page.across;
    page.rows =
        max_int(page.has_others ? room - 1 : (page.count + page.across - 1) / page.across, 1);
    page.first = max_int(page.focus, 0) / (page.rows * page.across) * page.rows * page.across;
    page.area = (Area){all.column + (editor->sheet.is_on_left ? BORDER_COLUMNS : right), top,
                       SHEET_COLUMNS, page.rows + page.has_others + HELP_ROWS};
    return page;
}

SheetSpot sheet_spot_at(const Editor *editor, int32_t column, int32_t row)
{
    Sheet sheet;
    sheet_read(&sheet, editor);
    const Page page = page_of(editor, &sheet);
    const Area area = page.area;
    sheet_free(&sheet);
    const Area framed = {area.column - BORDER_COLUMNS, area.row - BORDER_ROWS,
                         area.columns + 2 * BORDER_COLUMNS, area.rows + 2 * BORDER_ROWS};
    const int32_t line = row - area.row;
    SheetSpot spot = {.row = -1,
                      .is_outside = !area_has(framed, column, row),
                      .closes = line < 0 && column >= area.column + area.columns - CLOSE_COLUMNS,
                      .turns_page = page.has_others && line == page.rows};
    if (spot.turns_page) {
        const int32_t next = page.first + page.rows * page.across;
        spot.row = next < page.count ? next : 0;
    } else if (line >= 0 && line < page.rows) {
        const int32_t list =
            clamp_int((column - area.column) * page.across / area.columns, 0, page.across - 1);
        const int32_t entry = page.first + list * page.rows + line;
        spot.row = entry < page.count ? entry : -1;
    }
    return spot;
}

static const char *label_of(const Editor *editor, const Sheet *sheet, Row row)
{
    if (row.kind != ROW_HEADING) {
        return row.kind == ROW_KEY ? row.key->field.name
                                   : (editor->sheet.is_unfolded ? "▲ fewer" : "▼ more");
    }
    if (sheet->section.kind->is_single) {
        return sheet->section.kind == &world_kind ? "flame..." : "world...";
    }
    return editor->sheet.subject == SUBJECT_TOOL ? "reset" : "name";
}

/* A joint's bodies need have no names. */
static Message shown_value(const Editor *editor, const Sheet *sheet, const Key *key)
{
    const Message value = sheet_value(sheet, key);
    const ThingId subject = sheet_subject(editor);
    const bool is_a = strcmp(key->field.name, "a") == 0;
    if (value.text[0] != '\0' || editor->sheet.subject != SUBJECT_SELECTION ||
        subject.store != &joint_store || (!is_a && strcmp(key->field.name, "b") != 0)) {
        return value;
    }
    const Joint *joint = world_joint(editor->world, subject.id);
    const BodyId id = is_a ? joint->a : joint->b;
    return id != NO_BODY ? thing_title(editor->world, body_thing(id)) : (Message){"the world"};
}

static void write_value(const Editor *editor, const Sheet *sheet, const Key *key, Pen *pen,
                        int32_t end)
{
    const Message value = shown_value(editor, sheet, key);
    if (key->field.type == FIELD_COLOR && value.text[0] != '\0') {
        pen_write(pen,
                  *(const Rgb *)(const void *)((const char *)sheet_record(sheet, key) +
                                               key->field.offset),
                  "██ ");
    }
    const char *mark = key_has_choices(key) ? "▼" : (key_is_number(key) ? key->unit : "");
    pen_write(pen, value.text[0] != '\0' ? RGB_TEXT : RGB_FAINT,
              value.text[0] != '\0'
                  ? text_fitted(value.text, end - pen->column - 1 - text_width(mark)).text
                  : "-");
    pen_print(pen, RGB_FAINT, " %s", mark);
}

static void draw_row(const Editor *editor, const Sheet *sheet, Row row, bool has_focus, Pen pen)
{
    const int32_t end = pen.column + SHEET_COLUMNS;
    const Rgb usual = row.kind == ROW_FOLD ? RGB_GOLD : RGB_INFO;
    pen_print(&pen, has_focus ? RGB_ACCENT : usual, "%s%-*s ", has_focus ? "→" : " ",
              KEY_COLUMNS - 1, label_of(editor, sheet, row));
    if (row.kind == ROW_KEY) {
        write_value(editor, sheet, row.key, &pen, end);
    } else if (row.kind == ROW_HEADING && sheet->describer.name != NULL) {
        pen_write(&pen, RGB_TEXT, text_fitted(sheet->describer.name, end - pen.column).text);
    }
    if (row.kind == ROW_KEY && has_focus && key_is_number(row.key) && pen.column < end - 2) {
        pen_write(&(Pen){pen.canvas, end - 2, pen.row}, RGB_ACCENT, "←→");
    }
}

static void draw_choice(const Editor *editor, const char *choice, bool has_focus, int32_t columns,
                        Pen pen)
{
    const Field color_field = {.name = "", .type = FIELD_COLOR};
    const int32_t material = materials_find(&editor->world->matter.materials, choice);
    Rgb color = world_material(editor->world, material)->color;
    Message unused;
    const bool has_color = editor->sheet.key->field.type == FIELD_COLOR
                               ? field_parse(&color_field, choice, &color, &unused)
                               : editor->sheet.key->materials != 0 && material != NO_MATERIAL;
    pen_write(&pen, RGB_ACCENT, has_focus ? "→" : " ");
    pen_write(&pen, has_color ? color : RGB_TEXT, has_color ? "█ " : "");
    pen_write(&pen, has_focus ? RGB_ACCENT : RGB_TEXT,
              choice[0] != '\0' ? text_fitted(choice, columns - 3).text : "(none)");
}

static const char *help_of(const Editor *editor, const Sheet *sheet, const Page *page)
{
    if (lists_choices(editor)) {
        return editor->sheet.key->help;
    }
    const Row row = sheet->rows[page->focus];
    if (row.kind == ROW_HEADING) {
        const char *summary = sheet->section.kind->summary;
        const bool is_name = editor->sheet.subject == SUBJECT_SELECTION;
        const char *otherwise = is_name ? "what goals, labels and plots know it by" : "";
        return text_width(summary) <= LONGEST_SUMMARY ? summary : otherwise;
    }
    return row.kind == ROW_KEY ? row.key->help : "its other properties, which are seldom needed";
}

void sheet_draw(const Editor *editor, Canvas *canvas)
{
    Sheet sheet;
    sheet_read(&sheet, editor);
    const Page page = page_of(editor, &sheet);
    const Area area = page.area;
    const int32_t columns = area.columns / page.across;
    lettering_panel(canvas, area,
                    lists_choices(editor) ? editor->sheet.key->field.name : sheet.title.text);
    pen_write(&(Pen){canvas, area.column + area.columns - 3, area.row - 1}, RGB_BAD, " × ");
    for (int32_t i = 0; i < min_int(page.rows * page.across, page.count - page.first); i++) {
        const Pen pen = {canvas, area.column + i / page.rows * columns, area.row + i % page.rows};
        const int32_t entry = page.first + i;
        if (lists_choices(editor)) {
            draw_choice(editor, editor->choices.items[entry], entry == page.focus, columns, pen);
        } else {
            draw_row(editor, &sheet, sheet.rows[entry], entry == page.focus, pen);
        }
    }
    if (page.has_others) {
        pen_write(&(Pen){canvas, area.column + 1, area.row + page.rows}, RGB_GOLD, "next page...");
    }
    lettering_paragraph(
        canvas, (Area){area.column, area.row + area.rows - HELP_ROWS, area.columns, HELP_ROWS},
        RGB_FAINT, help_of(editor, &sheet, &page));
    sheet_free(&sheet);
}
