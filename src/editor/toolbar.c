/* The toolbar's buttons wrap like words in a paragraph. The last row has the buttons for the
 * selection, or else the tool's hint. */
#include "editor/panels.h"
#include "editor/tools/toolbox.h"
#include "editor/tools/wire.h"

#define JOINT_TOOL_COLOR 0x00afafU
#define SIGNAL_TOOL_COLOR 0xaf87d7U
#define STOPWATCH_WRAP 1000 /* s, so that its label keeps its width */
enum { RUN_CONTROLS = 2 };  /* the buttons that add_run_controls adds */
enum { MOST_BUTTONS = 100, LONGEST_LABEL = 40 };

typedef struct Button {
    char label[LONGEST_LABEL];
    Command *command;
    int32_t choice;
    Rgb color;
    int32_t column, row;
} Button;

typedef struct Toolbar {
    Button buttons[MOST_BUTTONS];
    int32_t count, columns;
    int32_t column, row; /* of the next one */
    int32_t hint_column;
} Toolbar;

static void add(Toolbar *bar, const char *label, Command *command, int32_t choice, Rgb color)
{
    if (bar->column > 0 && bar->column + text_width(label) > bar->columns) {
        bar->column = 0;
        bar->row++;
    }
    Button *button = &bar->buttons[bar->count++];
    *button = (Button){.command = command,
                       .choice = choice,
                       .color = color,
                       .column = bar->column,
                       .row = bar->row};
    memcpy(button->label, label, strnlen(label, LONGEST_LABEL - 1));
    bar->column += text_width(button->label) + 1;
}

static Rgb lit_if(bool is_on)
{
    return is_on ? RGB_GOOD : RGB_TEXT;
}

/* Labels keep their widths, or the buttons would move under the mouse. */
static void add_commands(Toolbar *bar, const Editor *editor)
{
    const Material *material = world_material(editor->world, editor->material);
    const Document *document = &editor->document;
    const double time =
        fmod(world_time(editor->world) - editor->meters.stopwatch_start, STOPWATCH_WRAP);
    Message label;
    if (document_is_running(document)) {
        add(bar, "stop", return_to_build, 0, RGB_BAD);
    } else {
        add(bar, "run ", toggle_pause, 0, RGB_GOOD);
    }
    add(bar, "undo", undo_or_redo, 0,
        document->undo.count > 0 || document_is_running(document) ? RGB_TEXT : RGB_FAINT);
    add(bar, "redo", undo_or_redo, 1, document->redo.count > 0 ? RGB_TEXT : RGB_FAINT);
    add(bar, "save", ask_where_to_save, 0,
        document_has_unsaved_build(document) ? RGB_GOLD : RGB_TEXT);
    add(bar, "new", new_build, 0, RGB_TEXT);
    message_set(&label, "●%-5.5s", editor->material != NO_MATERIAL ? material->name : "plain");
    add(bar, label.text, open_palette, 0,
        editor->material != NO_MATERIAL ? material->color : RGB_TEXT);
    add(bar, "world", open_sheet, SUBJECT_WORLD, RGB_TEXT);
    add(bar, "snap", toggle_snap, 0, lit_if(editor->snaps));
    add(bar, "-", zoom_view, 0, RGB_TEXT);
    add(bar, "+", zoom_view, 1, lit_if(editor->viewpoint.zoom > 1));
    add(bar, "plot", plot_selection, 0, RGB_TEXT);
    add(bar, "arrows", toggle_arrows, 0, lit_if(editor->meters.shows_arrows));
    message_set(&label, "%5.*fs", time < 99.9 ? 2 : 1, time);
    add(bar, label.text, reset_stopwatch, 0, RGB_TEXT);
}

static void add_last_row(Toolbar *bar, const Editor *editor)
{
    const BodyId id = selection_body(&editor->selection);
    bar->column = 0;
    bar->row++;
    bar->columns = INT32_MAX;
    for (int32_t i = 0; i < wire_meaning_count(editor); i++) {
        add(bar, wire_meaning(editor, i), choose_wire_meaning, i,
            i == editor->wire.chosen ? RGB_GOOD : RGB_GOLD);
    }
    if (editor->selection.count > 0) {
        add(bar, "edit", open_sheet, SUBJECT_SELECTION, RGB_GOLD);
        add(bar, "delete", delete_selection, 0, RGB_GOLD);
        add(bar, "copy", copy_or_paste, 0, RGB_GOLD);
        add(bar, "←turn", turn_selection, 0, RGB_GOLD);
        add(bar, "turn→", turn_selection, 1, RGB_GOLD);
    } else if (editor->tool->kind != NULL) {
        add(bar, "options", open_sheet, SUBJECT_TOOL, RGB_GOLD);
    }
    if (editor->selection.count > 0 || editor->tool->has_brush) {
        add(bar, "smaller", resize_selection, 0, RGB_GOLD);
        add(bar, "larger", resize_selection, 1, RGB_GOLD);
    }
    if (id != NO_BODY) {
        add(bar, "trail", toggle_trail, 0,
            world_body(editor->world, id)->trail > 0 ? RGB_GOOD : RGB_GOLD);
        add(bar, "follow", toggle_follow, 0, editor->viewpoint.follows == id ? RGB_GOOD : RGB_GOLD);
    }
    if (editor->tool == &editor->tools.items[TOOL_SELECT] && editor->clipboard->things.count > 0) {
        add(bar, "paste", copy_or_paste, 1, RGB_GOLD);
    }
    const int32_t kept = document_is_running(&editor->document) ? text_width(" resume keep") : 0;
    if (id != NO_BODY && !world_body(editor->world, id)->fixed &&
        bar->column + text_width("lighter heavier") + kept <= editor->layout.all.columns) {
        add(bar, "lighter", reweigh_selection, 0, RGB_GOLD);
        add(bar, "heavier", reweigh_selection, 1, RGB_GOLD);
    }
}

/* These go at the end of the last row, so that no other button moves when they appear. */
static void add_run_controls(Toolbar *bar, const Editor *editor)
{
    bar->column = max_int(bar->column, editor->layout.all.columns - text_width("resume keep"));
    add(bar, editor_is_paused(editor) ? "resume" : "pause ", toggle_pause, 0, RGB_GOOD);
    add(bar, "keep", keep_moment, 0, editor->document.now.run_edits != 0 ? RGB_GOLD : RGB_TEXT);
}

static Rgb color_of(const Tool *tool)
{
    if (tool->group == TOOLS_SIGNALS) {
        return SIGNAL_TOOL_COLOR;
    }
    return tool->group == TOOLS_JOINTS || tool->group == TOOLS_MECHANISMS ? JOINT_TOOL_COLOR
                                                                          : RGB_INFO;
}

static void add_page(Toolbar *bar, const Editor *editor, ToolPage page)
{
    *bar = (Toolbar){.columns = editor->layout.all.columns, .row = editor->layout.all.row};
    for (int32_t i = 0; i < editor->tools.count; i++) {
        const Tool *tool = &editor->tools.items[i];
        if (tool_is_on_page(tool, page)) {
            add(bar, tool->name, choose_tool, i, color_of(tool));
        }
    }
}

/* Both pages take the same room, so that nothing else moves when one is turned. */
static void add_tools(Toolbar *bar, const Editor *editor)
{
    add_page(bar, editor, editor->page == PAGE_SHAPES ? PAGE_MACHINES : PAGE_SHAPES);
    const int32_t row = bar->row;
    const int32_t column = bar->column;
    add_page(bar, editor, editor->page);
    if (row > bar->row || (row == bar->row && column > bar->column)) {
        bar->row = row;
        bar->column = column;
    }
    add(bar, editor->page == PAGE_SHAPES ? "machines→" : "←shapes  ", turn_page, 0, RGB_GOLD);
}

static void lay_out(Toolbar *bar, const Editor *editor)
{
    add_tools(bar, editor);
    add_commands(bar, editor);
    add_last_row(bar, editor);
    bar->hint_column = bar->column;
    if (document_is_running(&editor->document)) {
        add_run_controls(bar, editor);
    }
}

int32_t toolbar_rows(const Editor *editor)
{
    Toolbar bar;
    if (!editor->is_open) {
        return 0;
    }
    lay_out(&bar, editor);
    return bar.row - editor->layout.all.row + 1;
}

static void draw_button(Canvas *canvas, const Button *button, bool is_chosen, bool has_focus)
{
    Pen pen = {canvas, button->column, button->row};
    const bool has_colors = canvas->display.depth > DEPTH_NONE;
    pen_write(&pen, is_chosen || has_focus ? RGB_BLACK : button->color, button->label);
    for (int32_t column = button->column;
         column < pen.column && (is_chosen || has_focus) && canvas_has(canvas, column, pen.row);
         column++) {
        canvas_row(canvas, pen.row)[column].bg =
            canvas_ink(canvas, has_focus ? RGB_GOOD : RGB_ACCENT);
    }
    if (!has_colors && (is_chosen || has_focus)) {
        pen_write(&pen, RGB_TEXT, has_focus ? "<" : "*");
    }
}

void toolbar_draw(const Editor *editor, Canvas *canvas)
{
    Toolbar bar;
    lay_out(&bar, editor);
    lettering_clear(canvas, (Area){0, editor->layout.all.row, canvas->display.columns,
                                   bar.row - editor->layout.all.row + 1});
    if (editor->selection.count == 0) {
        const int32_t end = document_is_running(&editor->document)
                                ? bar.buttons[bar.count - RUN_CONTROLS].column - 1
                                : canvas->display.columns;
        pen_print(&(Pen){canvas, bar.hint_column, bar.row}, RGB_FAINT, "%.*s",
                  max_int(end - bar.hint_column, 0),
                  wire_meaning_count(editor) > 0 ? "green is what that wire does"
                                                 : editor->tool->hint);
    }
    for (int32_t i = 0; i < bar.count; i++) {
        const Button *button = &bar.buttons[i];
        draw_button(canvas, button,
                    button->command == choose_tool &&
                        &editor->tools.items[button->choice] == editor->chosen_tool,
                    editor->focus == FOCUS_TOOLBAR && i == min_int(editor->button, bar.count - 1));
    }
}

/* Returns the last button in this row that begins at or before this column, or -1. */
static int32_t button_at(const Toolbar *bar, int32_t column, int32_t row)
{
    int32_t found = -1;
    for (int32_t i = 0; i < bar->count; i++) {
        if (bar->buttons[i].row == row && bar->buttons[i].column <= column) {
            found = i;
        }
    }
    return found;
}

/* The focus stays where it is on the screen, also if another page brings other buttons. */
static void press(Editor *editor, const Toolbar *bar, int32_t index)
{
    const Button *button = &bar->buttons[index];
    button->command(editor, button->choice);
    Toolbar after;
    lay_out(&after, editor);
    editor->button =
        button->command == turn_page ? button_at(&after, button->column, button->row) : index;
}

void toolbar_click(Editor *editor, int32_t column, int32_t row)
{
    Toolbar bar;
    lay_out(&bar, editor);
    const int32_t index = button_at(&bar, column, row);
    if (index >= 0 && column <= bar.buttons[index].column + text_width(bar.buttons[index].label)) {
        press(editor, &bar, index);
    }
}

void toolbar_key(Editor *editor, int32_t key)
{
    Toolbar bar;
    lay_out(&bar, editor);
    editor->button = min_int(editor->button, bar.count - 1);
    const Button *button = &bar.buttons[editor->button];
    if (key == INPUT_LEFT || key == INPUT_RIGHT) {
        editor->button = wrap_int(editor->button + (key == INPUT_LEFT ? -1 : 1), bar.count);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        const int32_t next =
            button_at(&bar, button->column + 1, button->row + (key == INPUT_UP ? -1 : 1));
        if (next >= 0) {
            editor->button = next;
        }
    } else if (key == INPUT_ENTER) {
        editor->focus = button->command == toggle_pause ? FOCUS_WORLD : FOCUS_TOOLBAR;
        press(editor, &bar, editor->button);
    }
}
