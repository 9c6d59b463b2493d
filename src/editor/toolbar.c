/* The toolbar has three rows: the groups and the commands that always show, the tools of the open
 * group, and what can be done just now. On a narrow screen the first two wrap. */
#include "draw/button_bar.h"
#include "editor/motors.h"
#include "editor/naming.h"
#include "editor/panels.h"
#include "editor/tools/toolbox.h"
#include "editor/tools/wire.h"
#include "kinds/goal.h"

#define STOPWATCH_WRAP 1000 /* s, so that its label keeps its width */
#define BUILD_COMMANDS "►run ■stop undo redo save share"
#define RUN_CONTROLS "resume keep"
enum { ROOMY_COLUMNS = 100 }; /* from which there is room for wider gaps */

static const struct {
    const char *name;
    Rgb color;
} groups[TOOL_GROUPS] = {
    [TOOLS_HAND] = {"hand", RGB_TEXT},       [TOOLS_SHAPES] = {"shapes", RGB_INFO},
    [TOOLS_JOINTS] = {"joints", 0x00afaf},   [TOOLS_MATTER] = {"matter", 0xd7875f},
    [TOOLS_DEVICES] = {"devices", 0xaf87d7}, [TOOLS_MEASURE] = {"measure", 0x5faf5f},
};

typedef struct Toolbar {
    ButtonBar bar;
    Command *commands[MOST_BUTTONS];
    int32_t hint_column, hint_end;
} Toolbar;

static Button *add(Toolbar *toolbar, const char *label, Command *command, int32_t choice, Rgb color)
{
    Button *button = bar_add(&toolbar->bar, label, color, choice);
    toolbar->commands[toolbar->bar.count - 1] = command;
    toolbar->bar.column += toolbar->bar.columns >= ROOMY_COLUMNS;
    return button;
}

static void add_groups(Toolbar *toolbar, const Editor *editor)
{
    const bool is_for_parts = editor->focus == FOCUS_SHELF || tool_places_part(editor->tool);
    for (int32_t group = 0; group < TOOL_GROUPS; group++) {
        add(toolbar, groups[group].name, open_group, group, groups[group].color)->is_chosen =
            group == (int32_t)editor->group && !is_for_parts;
    }
    add(toolbar, "parts", open_shelf, 0, RGB_GOLD)->is_chosen = is_for_parts;
}

static void add_build_commands(Toolbar *toolbar, const Editor *editor)
{
    const Document *document = &editor->document;
    const bool is_running = document_is_running(document);
    if (toolbar->bar.columns < ROOMY_COLUMNS) {
        bar_align_right(&toolbar->bar, text_width(BUILD_COMMANDS));
    } else {
        toolbar->bar.column += 2;
    }
    add(toolbar, "►run", toggle_pause, 0, editor_is_paused(editor) ? RGB_GOOD : RGB_FAINT);
    add(toolbar, "■stop", return_to_build, 0, is_running ? RGB_BAD : RGB_FAINT);
    add(toolbar, "undo", undo_or_redo, 0,
        document->undo.count > 0 || is_running ? RGB_TEXT : RGB_FAINT);
    add(toolbar, "redo", undo_or_redo, 1, document->redo.count > 0 ? RGB_TEXT : RGB_FAINT);
    add(toolbar, "save", ask_where_to_save, 0,
        document_has_unsaved_build(document) ? RGB_GOLD : RGB_TEXT);
    add(toolbar, "share", share_build, 0, RGB_TEXT);
}

static Message label_of(const Tool *tool, bool has_plain_font, bool is_roomy)
{
    const char *plain = tool->sign;
    text_next(&plain);
    Message label;
    message_set(&label, "%.*s%s%s", has_plain_font ? 1 : (int)(plain - tool->sign),
                has_plain_font ? plain : tool->sign, is_roomy ? " " : "", tool->name);
    return label;
}

/* Labels keep their widths, or the buttons would move under the mouse. */
static void add_group(Toolbar *toolbar, const Editor *editor, ToolGroup group)
{
    for (int32_t i = toolbox_next(editor, group, -1); i >= 0; i = toolbox_next(editor, group, i)) {
        const Tool *tool = &editor->tools.items[i];
        const Message label = label_of(tool, editor->layout.has_plain_font,
                                       toolbar->bar.columns >= ROOMY_COLUMNS + ROOMY_COLUMNS / 5);
        Button *button = add(toolbar, label.text, choose_tool, i, groups[group].color);
        button->is_chosen = tool == editor->chosen_tool;
        button->has_sign = true;
    }
    if (group == TOOLS_HAND) {
        add(toolbar, "zoom-", zoom_view, 0, RGB_GOLD);
        add(toolbar, "zoom+", zoom_view, 1, editor->viewpoint.zoom > 1 ? RGB_GOOD : RGB_GOLD);
        add(toolbar, "snap", toggle_snap, 0, editor->snaps ? RGB_GOOD : RGB_GOLD);
        add(toolbar, "world", open_sheet, SUBJECT_WORLD, RGB_GOLD);
        add(toolbar, "new", new_build, 0, RGB_GOLD);
    } else if (group == TOOLS_MEASURE) {
        const double time =
            fmod(world_time(editor->world) - editor->meters.stopwatch_start, STOPWATCH_WRAP);
        Message label;
        message_set(&label, "%5.*fs", time < 99.9 ? 2 : 1, time);
        add(toolbar, "arrows", toggle_arrows, 0, editor->meters.shows_arrows ? RGB_GOOD : RGB_GOLD);
        add(toolbar, label.text, reset_stopwatch, 0, RGB_TEXT);
    }
}

/* Every group takes as many rows as the largest, so that the world stays where it is. */
static void add_tools(Toolbar *toolbar, const Editor *editor)
{
    const int32_t count = toolbar->bar.count;
    const int32_t first_row = toolbar->bar.row + 1;
    int32_t last_row = first_row;
    for (int32_t i = 0; i <= TOOL_GROUPS; i++) {
        toolbar->bar.count = count;
        toolbar->bar.row = first_row;
        toolbar->bar.column = 0;
        add_group(toolbar, editor, i < TOOL_GROUPS ? (ToolGroup)i : editor->group);
        last_row = max_int(last_row, toolbar->bar.row);
    }
    toolbar->bar.row = last_row;
}

/* The last row does not wrap: what has no room is left out. */
static void offer(Toolbar *toolbar, const char *label, Command *command, int32_t choice, bool is_on)
{
    if (toolbar->bar.column + text_width(label) <= toolbar->hint_end) {
        add(toolbar, label, command, choice, is_on ? RGB_GOOD : RGB_GOLD);
    }
}

static void offer_material(Toolbar *toolbar, const Editor *editor, int32_t row)
{
    const Material *material = world_material(editor->world, row);
    Message label;
    message_set(&label, "●%-5s",
                row != NO_MATERIAL ? text_fitted(material->name, 5).text : "plain");
    if (toolbar->bar.column + text_width(label.text) <= toolbar->hint_end) {
        add(toolbar, label.text, open_palette, 0, row != NO_MATERIAL ? material->color : RGB_TEXT);
    }
}

static void offer_for_motor(Toolbar *toolbar, const Editor *editor, ThingId motor)
{
    static const char *const labels[] = {
        [CONTROL_NONE] = "always", [CONTROL_LEFT_RIGHT] = "←→", [CONTROL_UP_DOWN] = "↓↑",
        [CONTROL_SPACE] = "Space", [CONTROL_LEFT] = "←",        [CONTROL_RIGHT] = "→"};
    const int32_t control = motor_control(editor->world, motor);
    for (int32_t i = 0; i < COUNT_OF(labels) && control >= 0; i++) {
        offer(toolbar, labels[i], choose_control, i, i == control);
    }
    if (control >= 0 && motor.store == &joint_store) {
        const Joint *joint = world_joint(editor->world, motor.id);
        offer(toolbar, "reverse", alter_motor, 0, false);
        if (joint->kind != JOINT_WHEEL) {
            offer(toolbar, "springs back", alter_motor, 1, motor_springs_back(joint));
        }
    }
}

static void offer_for_bodies(Toolbar *toolbar, const Editor *editor)
{
    const BodyId id = selection_body(&editor->selection);
    const ThingId first = editor->selection.items[0];
    offer(toolbar, "copy", copy_or_paste, 0, false);
    offer(toolbar, "←turn", turn_selection, 0, false);
    offer(toolbar, "turn→", turn_selection, 1, false);
    offer(toolbar, "smaller", resize_selection, 0, false);
    offer(toolbar, "larger", resize_selection, 1, false);
    if (!document_is_running(&editor->document)) {
        if (first.store == &body_store) {
            offer_material(toolbar, editor, world_body(editor->world, first.id)->material);
        }
        offer(toolbar, "to parts", keep_selection, 0, false);
    }
    if (editor->clipboard->things.count > 0) {
        offer(toolbar, "paste", copy_or_paste, 1, false);
    }
    if (id != NO_BODY) {
        offer(toolbar, "follow", toggle_follow, 0, editor->viewpoint.follows == id);
        offer(toolbar, "trail", toggle_trail, 0, world_body(editor->world, id)->trail > 0);
    }
}

static bool has_goal(const Editor *editor)
{
    return devices_next(&editor->document.build.devices, &goal_type, NULL) != NULL;
}

static void offer_for_selection(Toolbar *toolbar, const Editor *editor)
{
    const ThingId first = editor->selection.items[0];
    const bool is_selecting = editor->tool == &editor->tools.items[TOOL_SELECT];
    offer(toolbar, "edit", open_sheet, SUBJECT_SELECTION, false);
    offer(toolbar, "delete", delete_selection, 0, false);
    if (editor->selection.count == 1) {
        offer_for_motor(toolbar, editor, first);
    }
    if (has_goal(editor) && !document_is_running(&editor->document) &&
        first.store->identity != NULL &&
        thing_kind(editor->world, first)->device_type != &goal_type) {
        offer(toolbar, "tray", toggle_in_tray, 0, false);
    }
    if (is_selecting && first.store != &joint_store &&
        isfinite(thing_place(editor->world, first).x)) {
        offer_for_bodies(toolbar, editor);
    }
}

static void offer_for_tool(Toolbar *toolbar, const Editor *editor)
{
    const Tool *tool = editor->tool;
    if (tool->takes_material) {
        offer_material(toolbar, editor, editor->material);
    }
    if (tool->kind != NULL) {
        offer(toolbar, "options", open_sheet, SUBJECT_TOOL, false);
    }
    if (tool->has_brush) {
        offer(toolbar, "smaller", resize_selection, 0, false);
        offer(toolbar, "larger", resize_selection, 1, false);
    }
    if (tool == &editor->tools.items[TOOL_SELECT] && editor->clipboard->things.count > 0) {
        offer(toolbar, "paste", copy_or_paste, 1, false);
    }
}

/* Those at its right end go there so that no other button moves when they appear. */
static void add_last_row(Toolbar *toolbar, const Editor *editor)
{
    ButtonBar *bar = &toolbar->bar;
    const bool is_running = document_is_running(&editor->document);
    const char *at_end = is_running ? RUN_CONTROLS : (has_goal(editor) ? "play" : "");
    const int32_t end = min_int(bar->columns, ROOMY_COLUMNS + ROOMY_COLUMNS / 4);
    bar_new_row(bar);
    toolbar->hint_end = end - text_width(at_end) - (at_end[0] != '\0') - (end >= ROOMY_COLUMNS);
    for (int32_t i = 0; i < wire_meaning_count(editor); i++) {
        offer(toolbar, wire_meaning(editor, i), choose_wire_meaning, i, i == editor->wire.chosen);
    }
    for (int32_t i = 0; i < naming_aspect_count(editor); i++) {
        offer(toolbar, naming_aspect(i), choose_aspect, i, i == editor->naming.aspect);
    }
    (editor->selection.count > 0 ? offer_for_selection : offer_for_tool)(toolbar, editor);
    toolbar->hint_column = bar->column;
    bar->column = max_int(toolbar->hint_end + 1, 0);
    bar->columns = INT32_MAX;
    if (is_running) {
        bar_add(bar, editor_is_paused(editor) ? "resume" : "pause ", RGB_GOOD, 0);
        toolbar->commands[bar->count - 1] = toggle_pause;
        add(toolbar, "keep", keep_moment, 0,
            editor->document.now.run_edits != 0 ? RGB_GOLD : RGB_TEXT);
    } else if (has_goal(editor)) {
        add(toolbar, "play", play_build, 0, RGB_GOOD);
    }
}

static void add_wrapping_rows(Toolbar *toolbar, const Editor *editor)
{
    toolbar->bar =
        (ButtonBar){.columns = editor->layout.all.columns, .row = editor->layout.all.row};
    add_groups(toolbar, editor);
    add_build_commands(toolbar, editor);
    add_tools(toolbar, editor);
}

static void lay_out(Toolbar *toolbar, const Editor *editor)
{
    add_wrapping_rows(toolbar, editor);
    add_last_row(toolbar, editor);
}

int32_t toolbar_rows(const Editor *editor)
{
    Toolbar toolbar;
    if (!editor->is_open) {
        return 0;
    }
    add_wrapping_rows(&toolbar, editor);
    return toolbar.bar.row - editor->layout.all.row + 2;
}

static int32_t focused_button(const Toolbar *toolbar, const Editor *editor)
{
    int32_t chosen = 0;
    for (int32_t i = 0; i < toolbar->bar.count; i++) {
        chosen = toolbar->bar.buttons[i].is_chosen ? i : chosen;
    }
    return editor->button < 0 ? chosen : min_int(editor->button, toolbar->bar.count - 1);
}

/* Returns the colour for the words. */
static Rgb find_hint(const Editor *editor, int32_t columns, Message *words)
{
    const Tool *tool = editor->tool;
    const bool is_aiming =
        (editor_is_pointing(editor) || tool_places_part(tool)) && editor->focus == FOCUS_WORLD;
    if (wire_meaning_count(editor) > 0 || naming_aspect_count(editor) > 0) {
        message_set(words, "%s",
                    wire_meaning_count(editor) > 0 ? "green is what that wire does"
                                                   : "green is measured");
        return RGB_FAINT;
    }
    const bool is_foretold = is_aiming && tool->foretell != NULL && tool->foretell(editor, words);
    if (editor->pressed && editor->has_cursor) {
        message_set(words, "%s; Enter again lets go",
                    is_foretold ? text_fitted(words->text, columns).text : "the arrows drag");
        return HOVER_COLOR;
    }
    if (is_foretold) {
        return HOVER_COLOR;
    }
    message_set(words, "%s", tool->hint);
    if (tool->digit != 0 && text_width(tool->hint) + text_width(" (key 1)") <= columns) {
        message_add(words, " (key %d)", tool->digit);
    }
    return RGB_FAINT;
}

/* Beside the buttons for a selection, it is shown only whole. */
static void write_hint(const Editor *editor, Pen pen, int32_t columns)
{
    Message words = {""};
    const Rgb color = find_hint(editor, columns, &words);
    if (editor->selection.count == 0 || text_width(words.text) <= columns) {
        pen_write(&pen, color, text_fitted(words.text, columns).text);
    }
}

void toolbar_draw(const Editor *editor, Canvas *canvas)
{
    Toolbar toolbar;
    lay_out(&toolbar, editor);
    const ButtonBar *bar = &toolbar.bar;
    lettering_clear(canvas, (Area){0, editor->layout.all.row, canvas->display.columns,
                                   bar->row - editor->layout.all.row + 1});
    write_hint(editor, (Pen){canvas, toolbar.hint_column, bar->row},
               toolbar.hint_end - toolbar.hint_column);
    bar_draw(bar, canvas, editor->focus == FOCUS_TOOLBAR ? focused_button(&toolbar, editor) : -1);
}

static void press(Editor *editor, const Toolbar *toolbar, int32_t index)
{
    editor->button = index;
    toolbar->commands[index](editor, toolbar->bar.buttons[index].choice);
}

/* A panel stays open for a button that may close it, or that only changes what it shows. */
void toolbar_click(Editor *editor, int32_t column, int32_t row)
{
    Toolbar toolbar;
    lay_out(&toolbar, editor);
    const int32_t index = bar_button_at(&toolbar.bar, column, row);
    Command *command = index >= 0 ? toolbar.commands[index] : NULL;
    if (command != open_shelf && command != open_palette && command != choose_aspect &&
        command != open_sheet) {
        editor->focus = FOCUS_WORLD;
    }
    if (command != NULL) {
        press(editor, &toolbar, index);
    }
}

/* After a group is opened, the focus goes to its chosen tool. */
void toolbar_key(Editor *editor, int32_t key)
{
    Toolbar toolbar;
    lay_out(&toolbar, editor);
    const ButtonBar *bar = &toolbar.bar;
    const int32_t index = editor->button = focused_button(&toolbar, editor);
    const Button *button = &bar->buttons[index];
    if (key == INPUT_LEFT || key == INPUT_RIGHT) {
        editor->button = wrap_int(index + (key == INPUT_LEFT ? -1 : 1), bar->count);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        const int32_t next =
            bar_button_before(bar, button->column + 1, button->row + (key == INPUT_UP ? -1 : 1));
        const bool reaches_groups = next >= 0 && key == INPUT_UP &&
                                    bar->buttons[next].row == bar->buttons[0].row &&
                                    toolbar.commands[index] == choose_tool;
        editor->button = reaches_groups ? (int32_t)editor->group : (next >= 0 ? next : index);
    } else if (key == INPUT_ENTER) {
        editor->focus = toolbar.commands[index] == toggle_pause ? FOCUS_WORLD : FOCUS_TOOLBAR;
        press(editor, &toolbar, index);
        if (toolbar.commands[index] == open_group) {
            editor->focus = FOCUS_TOOLBAR;
            editor->button = -1;
        }
    }
}
