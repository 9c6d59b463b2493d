/* The property sheet: every key that a file could give, from the file's own tables. */
#include "editor/panels.h"
#include "editor/prompt.h"
#include "editor/tools/tool.h"
#include "format/scene_materials.h"

enum { KEY_COLUMNS = 12 };

/* The subject's values. Its first row is no key: it names a thing, or leads from the world to the
 * flame and back. */
typedef struct Sheet {
    SectionKind kind;
    union {
        Item item;
        WorldSection world;
        FireDef flame;
    };
    int32_t rows;
} Sheet;

static const char *name_of_end(const World *world, BodyId id)
{
    return id != NO_BODY && world_body(world, id)->name != 0
               ? world_name(world, world_body(world, id)->name)
               : NULL;
}

/* A thing's section leaves out what follows from other keys, but here that is worth seeing. */
static void fill_in(const World *world, Ref ref, Item *item)
{
    if (ref.family == FAMILY_JOINT) {
        item->link.a = name_of_end(world, world->joints.items[ref.index].a);
        item->link.b = name_of_end(world, world->joints.items[ref.index].b);
    } else if (ref.family == FAMILY_BODY) {
        const Body *body = world_body(world, ref.index);
        item->thing.speed = vec_length(body->velocity);
        item->thing.heading = degrees_of((double)vec_angle(body->velocity));
        item->thing.density =
            body->mass / (BODY_DENSITY * shape_measures(&world->bodies.outlines, body).area);
        item->thing.temperature = temperature_of(body->heat);
        item->thing.body.heat = body->heat;
    }
}

static Sheet sheet_of(const Editor *editor)
{
    const World *world = editor->world;
    Sheet sheet = {.kind = SECTION_WORLD, .world = {SCENE_FORMAT, world->def}};
    if (editor->subject == SUBJECT_FLAME) {
        sheet = (Sheet){.kind = SECTION_FLAME, .flame = world->fire.def};
    } else if (editor->subject == SUBJECT_MATERIAL) {
        Item defaults;
        sheet = (Sheet){.kind = SECTION_MATERIAL,
                        .item = item_of_material(world, editor->material, &defaults)};
        const Material *row = world_material(world, editor->material);
        sheet.item.recipe.melts_to = world_material(world, row->melts_to)->name;
        sheet.item.recipe.freezes_to = world_material(world, row->freezes_to)->name;
        sheet.item.recipe.boils_to = world_material(world, row->boils_to)->name;
        sheet.item.recipe.burns_to = world_material(world, row->burns_to)->name;
        sheet.item.recipe.fumes_to = world_material(world, row->fumes_to)->name;
    } else if (editor->subject == SUBJECT_TOOL) {
        sheet = (Sheet){.kind = editor->tool->kind, .item = editor->models[editor->tool->kind]};
        sheet.item.thing.points = sheet.kind == SECTION_POLYGON ? NULL : sheet.item.thing.points;
    } else if (editor->subject == SUBJECT_SELECTION && editor->selection.count > 0) {
        sheet.item = item_of_thing(world, editor->selection.items[0]);
        sheet.kind = (SectionKind)sheet.item.kind;
        fill_in(world, editor->selection.items[0], &sheet.item);
    }
    for (sheet.rows = 1; section_keys[sheet.kind][sheet.rows - 1].name != NULL;) {
        sheet.rows++;
    }
    return sheet;
}

static void sheet_free(Sheet *sheet)
{
    if (sheet->kind == SECTION_POLYGON) {
        item_free(&sheet->item);
    }
}

/* Empty for what is not set. */
static const char *value_of(const Sheet *sheet, const Field *key, Message *text)
{
    const char *place = (const char *)&sheet->item + key->offset;
    if (key->type == FIELD_FLOAT) {
        const float value = *(const float *)(const void *)place;
        message_set(text, "%.5g", (double)(fabsf(value) < 1e-6F ? 0 : value));
        return isfinite(value) ? text->text : "";
    }
    const bool is_unset = key->type == FIELD_TEXT
                              ? *(const char *const *)(const void *)place == NULL
                              : (key->type == FIELD_COLOR || key->type == FIELD_GLYPH) &&
                                    *(const uint32_t *)(const void *)place ==
                                        (key->type == FIELD_COLOR ? BODY_ANY_COLOR : 0);
    return is_unset ? "" : field_format(key, &sheet->item, text);
}

static const char *heading_of(const Editor *editor, const Sheet *sheet, const char **value)
{
    *value = "";
    if (sheet->kind <= SECTION_FLAME) {
        return sheet->kind == SECTION_WORLD ? "flame..." : "world...";
    }
    *value = editor->subject == SUBJECT_MATERIAL ? sheet->item.recipe.row.name
                                                 : world_name(editor->world, sheet->item.name);
    return editor->subject == SUBJECT_TOOL ? "reset" : "name";
}

void open_sheet(Editor *editor, int32_t choice)
{
    const bool closes = editor->focus == FOCUS_SHEET && choice == SUBJECT_SELECTION;
    editor_cancel(editor);
    editor->subject = (Subject)choice;
    if (choice == SUBJECT_SELECTION && editor->selection.count == 0) {
        editor->subject = editor->tool->kind != SECTION_WORLD ? SUBJECT_TOOL : SUBJECT_WORLD;
    }
    editor->is_open = true;
    editor->focus = closes ? FOCUS_WORLD : FOCUS_SHEET;
    editor->row = 0;
}

/* A long sheet turns by pages, so that nothing moves under the mouse. */
static int32_t first_row_in(const Editor *editor, Area area)
{
    const int32_t rows = max_int(area.rows - 2, 1);
    return editor->row / rows * rows;
}

void sheet_draw(const Editor *editor, Canvas *canvas, Area area)
{
    Sheet sheet = sheet_of(editor);
    const int32_t first = first_row_in(editor, area);
    Pen title = {canvas, area.column + 1, area.row};
    pen_print(&title, RGB_INFO, "[%s]", section_names[sheet.kind].name);
    if (editor->subject == SUBJECT_TOOL ||
        (editor->subject == SUBJECT_SELECTION && editor->selection.count > 1)) {
        pen_print(&title, RGB_FAINT, editor->subject == SUBJECT_TOOL ? " to come" : " and %d more",
                  editor->selection.count - 1);
    }
    for (int32_t row = first; row < min_int(sheet.rows, first + area.rows - 2); row++) {
        Message text;
        const char *value =
            row > 0 ? value_of(&sheet, &section_keys[sheet.kind][row - 1], &text) : NULL;
        const char *key =
            row > 0 ? section_keys[sheet.kind][row - 1].name : heading_of(editor, &sheet, &value);
        Pen pen = {canvas, area.column, area.row + 1 + row - first};
        pen_print(&pen, row == editor->row ? RGB_ACCENT : RGB_FAINT, "%s%-*s",
                  row == editor->row ? "→" : " ", KEY_COLUMNS, key);
        pen_print(&pen, RGB_TEXT, "%.60s", value);
    }
    if (sheet.rows > area.rows - 2) {
        pen_write(&(Pen){canvas, area.column + 1, area.row + area.rows - 1}, RGB_GOLD, "more...");
    }
    sheet_free(&sheet);
}

/* A new value for a key of the world, its flame or one of its materials. */
typedef struct Entry {
    const Field *key;
    const char *value;
    Material material;
} Entry;

static bool set_world(World *world, Selection *targets, const void *how, Message *error)
{
    const Entry *entry = how;
    WorldSection section = {SCENE_FORMAT, world->def};
    if (strcmp(entry->key->name, "drop") == 0 && world->liquid.drops.count > 0) {
        return message_set(error, "the drops that are there have settled it");
    }
    if (!field_parse(entry->key, entry->value, &section, error)) {
        return false;
    }
    world->def = section.def;
    world->liquid.drops.spacing = world->liquid.drops.count > 0 ? world->liquid.drops.spacing : 0;
    return true;
}

static bool set_flame(World *world, Selection *targets, const void *how, Message *error)
{
    const Entry *entry = how;
    return field_parse(entry->key, entry->value, &world->fire.def, error);
}

static bool set_material(World *world, Selection *targets, const void *how, Message *error)
{
    const Entry *entry = how;
    int32_t row = NO_MATERIAL;
    return material_named(world, entry->material.name, USE_FOR_ANY, &row, error) &&
           material_set(world, row, entry->key, entry->value, error);
}

static bool take_value(Editor *editor, const char *value, Message *error)
{
    Sheet sheet = sheet_of(editor);
    sheet_free(&sheet);
    const Entry entry = {&section_keys[sheet.kind][editor->row - 1], value,
                         *world_material(editor->world, editor->material)};
    switch (editor->subject) {
    case SUBJECT_WORLD:
        return editor_apply(editor, (Edit){.apply = set_world, .how = &entry}, error);
    case SUBJECT_FLAME:
        return editor_apply(editor, (Edit){.apply = set_flame, .how = &entry}, error);
    case SUBJECT_MATERIAL:
        return editor_apply(editor, (Edit){.apply = set_material, .how = &entry}, error);
    case SUBJECT_TOOL:
        return item_set(&editor->models[sheet.kind], entry.key,
                        *ARRAY_ADD(editor->texts) = memory_required(strdup(value)), error);
    default:
        return editor_apply(
            editor, edit_setting(&(Setting){entry.key->name, value}, &editor->selection), error);
    }
}

static bool take_name(Editor *editor, const char *name, Message *error)
{
    return editor_apply(editor, edit_naming(name, &editor->selection), error);
}

static void activate_heading(Editor *editor, const Sheet *sheet)
{
    if (sheet->kind <= SECTION_FLAME) {
        editor->subject = sheet->kind == SECTION_WORLD ? SUBJECT_FLAME : SUBJECT_WORLD;
    } else if (editor->subject == SUBJECT_TOOL) {
        editor->models[sheet->kind] = item_defaults(sheet->kind);
    } else if (editor->subject == SUBJECT_SELECTION) {
        ask(editor, "name:", world_name(editor->world, sheet->item.name), take_name);
    }
}

/* A yes or no, or a choice, goes to its next value; the rest is typed. */
static void activate(Editor *editor, const Sheet *sheet)
{
    const Field *key = &section_keys[sheet->kind][editor->row - 1];
    Message text;
    Message error;
    const char *value = value_of(sheet, key, &text);
    if (key->type != FIELD_BOOL && key->type != FIELD_CHOICE) {
        message_set(&error, "%s =", key->name);
        ask(editor, error.text, value, take_value);
        return;
    }
    static const char *const truths[] = {"no", "yes", NULL};
    const char *const *choices = key->type == FIELD_BOOL ? truths : key->choices;
    const char *next = "";
    for (int32_t i = 0; choices[i] != NULL; i++) {
        const bool follows = i == 0 || strcmp(choices[i - 1], value) == 0;
        next = follows ? choices[i] : next;
    }
    if (!take_value(editor, next, &error)) {
        editor_notify(editor, "%s", error.text);
    }
}

void sheet_key(Editor *editor, int32_t key)
{
    Sheet sheet = sheet_of(editor);
    if (key == INPUT_UP || key == INPUT_DOWN) {
        editor->row = wrap_int(editor->row + (key == INPUT_UP ? -1 : 1), sheet.rows);
    } else if (key == INPUT_ENTER) {
        (editor->row == 0 ? activate_heading : activate)(editor, &sheet);
    } else if (key == INPUT_BACKSPACE && editor->subject == SUBJECT_SELECTION) {
        delete_selection(editor, 0);
    }
    sheet_free(&sheet);
}

void sheet_click(Editor *editor, Area area, int32_t row)
{
    Sheet sheet = sheet_of(editor);
    const int32_t clicked = first_row_in(editor, area) + row - area.row - 1;
    sheet_free(&sheet);
    if (row == area.row + area.rows - 1) {
        editor->row = clicked < sheet.rows ? clicked : 0;
    } else if (row > area.row && clicked < sheet.rows) {
        editor->row = clicked;
        sheet_key(editor, INPUT_ENTER);
    }
}
