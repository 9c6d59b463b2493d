/* The palette is a grid of the materials. Two more entries follow them: one changes the chosen
 * material, and one makes a new material. */
#include "core/matter/table.h"
#include "editor/changes.h"
#include "editor/edits.h"
#include "editor/panels.h"
#include "editor/prompt.h"
#include "kinds/material.h"

enum { ENTRY_COLUMNS = 15, BORDER_COLUMNS = 2, MOST_ACROSS = 8, EXTRA_ENTRIES = 2 };

static int32_t entries_in(const Editor *editor)
{
    return editor->world->matter.materials.count + EXTRA_ENTRIES;
}

static int32_t entries_across(const Editor *editor)
{
    return clamp_int((editor->layout.all.columns - 2 * BORDER_COLUMNS) / ENTRY_COLUMNS, 1,
                     MOST_ACROSS);
}

static Area area_of(const Editor *editor)
{
    const int32_t across = entries_across(editor);
    return (Area){BORDER_COLUMNS, editor->layout.all.row + editor->layout.toolbar_rows + 1,
                  across * ENTRY_COLUMNS, (entries_in(editor) + across - 1) / across + 1};
}

void open_palette(Editor *editor, int32_t choice)
{
    const bool was_open = editor->focus == FOCUS_PALETTE;
    editor_cancel(editor);
    editor->is_open = true;
    editor->focus = was_open ? FOCUS_WORLD : FOCUS_PALETTE;
    editor->row = editor->material;
}

static const char *label_of(const Editor *editor, int32_t entry)
{
    const int32_t count = editor->world->matter.materials.count;
    if (entry >= count) {
        return entry == count ? "change it..." : "a new one...";
    }
    return entry == NO_MATERIAL ? "plain" : world_material(editor->world, entry)->name;
}

void palette_draw(const Editor *editor, Canvas *canvas)
{
    const Area area = area_of(editor);
    const int32_t count = editor->world->matter.materials.count;
    lettering_panel(canvas, area,
                    editor->selection.count > 0 ? "material for the selection"
                                                : "material for what comes next");
    for (int32_t i = 0; i < entries_in(editor); i++) {
        Pen pen = {canvas, area.column + i % entries_across(editor) * ENTRY_COLUMNS,
                   area.row + i / entries_across(editor)};
        const Material *material = world_material(editor->world, i < count ? i : NO_MATERIAL);
        pen_write(&pen, i > 0 && i < count ? material->color : RGB_FAINT,
                  i == editor->row ? "█" : "●");
        pen_print(&pen, i == editor->row ? RGB_ACCENT : RGB_TEXT, "%.13s", label_of(editor, i));
    }
    pen_write(
        &(Pen){canvas, area.column, area.row + area.rows - 1}, RGB_FAINT,
        world_material(editor->world, editor->row < count ? editor->row : NO_MATERIAL)->summary);
}

static bool add_row(World *world, Selection *targets, const void *context, Message *error)
{
    const Material *fresh = context;
    if (!check_new_material(world, fresh->name, error)) {
        return false;
    }
    *ARRAY_ADD(world->matter.materials) = *fresh;
    return true;
}

static bool add_material(Editor *editor, const char *name, Message *error)
{
    if (!check_new_material(editor->world, name, error)) {
        return false;
    }
    Material fresh = *world_material(editor->world, editor->material);
    memcpy(fresh.name, name, strlen(name) + 1);
    if (!editor_apply(editor, (Edit){.apply = add_row, .context = &fresh}, error)) {
        return false;
    }
    editor->material = materials_find(&editor->world->matter.materials, name);
    open_sheet(editor, SUBJECT_MATERIAL);
    return true;
}

static void give_to_selection(Editor *editor)
{
    const Material material = *world_material(editor->world, editor->material);
    const Setting setting = {"material", material.name};
    editor_apply(editor, edit_setting(&setting, &editor->selection), NULL);
}

static void choose(Editor *editor, int32_t entry)
{
    const int32_t count = editor->world->matter.materials.count;
    editor->focus = FOCUS_WORLD;
    if (entry < count) {
        editor->material = entry;
        if (editor->selection.count > 0) {
            give_to_selection(editor);
        }
    } else if (entry > count) {
        ask(editor, "a new material, like the chosen one, named:", "", add_material);
    } else if (editor->material != NO_MATERIAL) {
        open_sheet(editor, SUBJECT_MATERIAL);
    } else {
        editor_notify(editor, "choose a material first");
    }
}

void palette_key(Editor *editor, int32_t key)
{
    const int32_t step = key == INPUT_LEFT || key == INPUT_RIGHT ? 1 : entries_across(editor);
    if (key == INPUT_ENTER) {
        choose(editor, editor->row);
    } else if (input_is_arrow(key)) {
        editor->row = wrap_int(editor->row + (key == INPUT_LEFT || key == INPUT_UP ? -step : step),
                               entries_in(editor));
    }
}

void palette_click(Editor *editor, int32_t column, int32_t row)
{
    const Area area = area_of(editor);
    const int32_t entry =
        (row - area.row) * entries_across(editor) + (column - area.column) / ENTRY_COLUMNS;
    editor->focus = FOCUS_WORLD;
    if (area_has(area, column, row) && entry < entries_in(editor)) {
        choose(editor, entry);
    }
}
