/* The shelf lists the parts, each with a picture: the user's own, those that are built in, and then
 * any other scene files. */
#include "editor/importing.h"
#include "editor/panels.h"
#include "editor/parts.h"
#include "editor/prompt.h"
#include "editor/tools/toolbox.h"
#include "format/built_in.h"
#include "kinds/picture.h"

#define PICTURE_MARGIN 0.06F /* of the part's size */
#define LEAST_SHOWN 0.25F    /* of the height of its world */
enum { MOST_COLUMNS = 100, MOST_ROWS = 28, MARGIN_COLUMNS = 4, MARGIN_ROWS = 2 };
enum { LIST_COLUMNS = 20, SUMMARY_ROWS = 2 };

typedef enum EntryKind { ENTRY_KEEPS, ENTRY_FILE, ENTRY_BUILT_IN, ENTRY_ASKS } EntryKind;

typedef struct Entry {
    EntryKind kind;
    const PartFile *file;
    const BuiltIn *built_in;
} Entry;

static const PartStore *store_of(const Editor *editor)
{
    return editor->host->part_store(editor->host->context);
}

/* A joint is nothing without its bodies, and a plot has no place. */
static bool can_keep(const Editor *editor)
{
    const Selection *selection = &editor->selection;
    return selection->count > 0 && selection->items[0].store != &joint_store &&
           isfinite(selection_centre(editor->world, selection).x);
}

static int32_t entry_count(const Editor *editor)
{
    return 1 + editor->shelf.files.count + built_in_count("parts") + 1;
}

/* The store lists the kept parts first. */
static Entry entry_at(const Editor *editor, int32_t row)
{
    const PartFiles *files = &editor->shelf.files;
    const int32_t built_in = built_in_count("parts");
    int32_t kept = 0;
    while (kept < files->count && files->items[kept].is_kept) {
        kept++;
    }
    row--;
    if (row < kept) {
        return row < 0 ? (Entry){.kind = ENTRY_KEEPS}
                       : (Entry){ENTRY_FILE, .file = &files->items[row]};
    }
    if (row < kept + built_in) {
        return (Entry){ENTRY_BUILT_IN, .built_in = built_in_at("parts", row - kept)};
    }
    return row == kept + built_in ? (Entry){.kind = ENTRY_ASKS}
                                  : (Entry){ENTRY_FILE, .file = &files->items[row - built_in - 1]};
}

static const char *name_of(Entry entry)
{
    if (entry.file != NULL || entry.built_in != NULL) {
        return entry.file != NULL ? entry.file->name.text : entry.built_in->name;
    }
    return entry.kind == ENTRY_KEEPS ? "add your own..." : "any file...";
}

static Message summary_of(Entry entry)
{
    if (entry.file != NULL || entry.built_in != NULL) {
        return entry.file != NULL ? entry.file->summary
                                  : scene_summary(built_in_text(entry.built_in));
    }
    return entry.kind == ENTRY_KEEPS
               ? (Message){"Keep what is selected under a name, to place it in any world."}
               : (Message){"Any scene file can be placed as a part."};
}

static bool load(Editor *editor, Entry entry, bool is_preview)
{
    Shelf *shelf = &editor->shelf;
    world_free(&shelf->part);
    message_set(&shelf->name, "%s", name_of(entry));
    shelf->error.text[0] = '\0';
    if (entry.kind == ENTRY_KEEPS && !can_keep(editor)) {
        message_set(&shelf->error, "Select something first, with the hand.");
    } else if (entry.kind == ENTRY_KEEPS) {
        part_extract(&shelf->part, editor->world, &editor->selection);
    } else if (entry.built_in != NULL) {
        scene_read_text(built_in_text(entry.built_in), name_of(entry), &(Overrides){0}, 1,
                        &shelf->part, &shelf->error);
    } else if (entry.file != NULL &&
               !store_of(editor)->load(entry.file->path, is_preview, &shelf->part, &shelf->error)) {
        world_free(&shelf->part);
    }
    const Bounds bounds = part_bounds(&shelf->part);
    if (shelf->part.solver != NULL && bounds.low.x > bounds.high.x) {
        message_set(&shelf->error, "there is nothing in it to place");
        world_free(&shelf->part);
    }
    return shelf->part.solver != NULL;
}

static void show(Editor *editor, int32_t row)
{
    editor->row = row;
    load(editor, entry_at(editor, row), true);
}

/* The part that is being placed is about to be replaced by a preview. */
void open_shelf(Editor *editor, int32_t choice)
{
    const bool was_open = editor->focus == FOCUS_SHELF;
    if (tool_places_part(editor->chosen_tool)) {
        choose_tool(editor, TOOL_SELECT);
    }
    editor_cancel(editor);
    editor->is_open = true;
    if (!was_open) {
        editor->focus = FOCUS_SHELF;
        editor->shelf.files.count = 0;
        store_of(editor)->list(&editor->shelf.files);
        show(editor, 1);
    }
}

static SaveOutcome keep(Editor *editor, const char *name, bool has_consent, Message *report)
{
    World part;
    part_extract(&part, editor->world, &editor->selection);
    const SaveOutcome outcome = store_of(editor)->keep(name, &part, has_consent, report);
    if (outcome == SAVE_DONE) {
        editor_notify(editor, "%s", report->text);
    }
    world_free(&part);
    return outcome;
}

static bool replace_part(Editor *editor, const char *name, Message *error)
{
    return keep(editor, name, true, error) == SAVE_DONE;
}

static Answer keep_as;

static bool ask_for_name(Editor *editor, const char *offer, Message *error)
{
    ask(editor, "keep it among the parts as:", offer, keep_as);
    return true;
}

static bool keep_as(Editor *editor, const char *name, Message *error)
{
    const SaveOutcome outcome = keep(editor, name, false, error);
    if (outcome == SAVE_NEEDS_CONSENT) {
        ask_yes_or_no(editor, error->text, name, replace_part, ask_for_name);
    }
    return outcome != SAVE_FAILED;
}

void keep_selection(Editor *editor, int32_t choice)
{
    editor_cancel(editor);
    ask_for_name(editor, "", NULL);
}

static bool take(Editor *editor, Entry entry, Message *error)
{
    if (!load(editor, entry, false)) {
        *error = editor->shelf.error;
        return false;
    }
    import_prepare(&editor->shelf.part, editor->world, NULL);
    choose_tool(editor, toolbox_part_tool(editor));
    return true;
}

static bool take_file(Editor *editor, const char *path, Message *error)
{
    PartFile file = {.name = {"file"}};
    memcpy(file.path, path, strlen(path) + 1);
    return path[0] == '\0' || take(editor, (Entry){ENTRY_FILE, .file = &file}, error);
}

static void choose(Editor *editor)
{
    const Entry entry = entry_at(editor, editor->row);
    Message error;
    if (entry.kind == ENTRY_KEEPS && can_keep(editor)) {
        keep_selection(editor, 0);
    } else if (entry.kind == ENTRY_ASKS) {
        editor_cancel(editor);
        ask(editor, "place the file:", "", take_file);
    } else {
        take(editor, entry, &error); /* The panel shows the error. */
    }
}

static Area area_of(const Editor *editor)
{
    const Area all = editor->layout.all;
    const int32_t top = all.row + editor->layout.toolbar_rows;
    return (Area){all.column + MARGIN_COLUMNS / 2, top + 1,
                  clamp_int(all.columns - MARGIN_COLUMNS, 1, MOST_COLUMNS),
                  clamp_int(all.row + all.rows - top - MARGIN_ROWS, 1, MOST_ROWS)};
}

/* The list turns by whole pages, so that nothing moves under the mouse. The last row of a page is
 * for the way to the next. */
static int32_t page_rows(const Editor *editor)
{
    return max_int(area_of(editor).rows - 1, 1);
}

static int32_t first_listed(const Editor *editor)
{
    return editor->row / page_rows(editor) * page_rows(editor);
}

static void turn_page(Editor *editor, int32_t direction)
{
    const int32_t pages = (entry_count(editor) - 1) / page_rows(editor) + 1;
    show(editor, wrap_int(editor->row / page_rows(editor) + direction, pages) * page_rows(editor));
}

void shelf_key(Editor *editor, int32_t key)
{
    editor->row = min_int(editor->row, entry_count(editor) - 1);
    if (key == INPUT_ENTER) {
        editor->has_cursor = true;
        choose(editor);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        show(editor, wrap_int(editor->row + (key == INPUT_UP ? -1 : 1), entry_count(editor)));
    } else if (input_is_arrow(key)) {
        turn_page(editor, key == INPUT_LEFT ? -1 : 1);
    }
}

bool shelf_mouse(Editor *editor, const Input *input)
{
    const Area area = area_of(editor);
    if (!area_has(area, input->column, input->row)) {
        return false;
    }
    const bool is_in_list = input->column < area.column + LIST_COLUMNS;
    const int32_t line = input->row - area.row;
    const int32_t row = is_in_list ? first_listed(editor) + line : editor->row;
    if (is_in_list && line == page_rows(editor)) {
        if (input->kind == INPUT_MOUSE_DOWN) {
            turn_page(editor, 1);
        }
    } else if (row < entry_count(editor) && input->kind == INPUT_MOUSE_DOWN) {
        editor->row = row;
        choose(editor);
    } else if (row < entry_count(editor) && row != editor->row) {
        show(editor, row);
    }
    return true;
}

static void draw_picture(const World *part, Canvas *canvas, Area area)
{
    const Bounds bounds = part_bounds(part);
    const Vec2 size = vec_sub(bounds.high, bounds.low);
    const float margin = 2 * PICTURE_MARGIN * max_float(size.x, size.y);
    const float least = LEAST_SHOWN * part->def.height;
    const Vec2 pixels = {(float)area.columns, 2 * (float)area.rows};
    const float scale = min_float(pixels.x / max_float(size.x + margin, least),
                                  pixels.y / max_float(size.y + margin, least));
    const Camera camera = {
        {0, 0, area.columns, area.rows},
        scale,
        vec_along(vec_mix(bounds.low, bounds.high, 0.5F), pixels, -0.5F / scale)};
    Canvas small = {0};
    canvas_begin(&small, display_resized(canvas->display, area.columns, area.rows));
    picture_draw_still(&(View){&small, &camera, part, 1, NULL});
    canvas_inset(canvas, &small, area.column, area.row);
    canvas_free(&small);
}

static Rgb color_of(Entry entry)
{
    if (entry.file != NULL) {
        return entry.file->is_kept ? RGB_GOOD : RGB_TEXT;
    }
    return entry.built_in != NULL ? RGB_INFO : RGB_GOLD;
}

void shelf_draw(const Editor *editor, Canvas *canvas)
{
    const Area area = area_of(editor);
    const Shelf *shelf = &editor->shelf;
    const int32_t first = first_listed(editor);
    lettering_panel(canvas, area, "parts: click one, and then where it is to go");
    for (int32_t row = first; row < min_int(first + page_rows(editor), entry_count(editor));
         row++) {
        const Entry entry = entry_at(editor, row);
        pen_print(&(Pen){canvas, area.column, area.row + row - first},
                  row == editor->row ? RGB_ACCENT : color_of(entry), "%s%s",
                  row == editor->row ? "→" : " ",
                  text_fitted(name_of(entry), LIST_COLUMNS - 2).text);
    }
    if (entry_count(editor) > page_rows(editor)) {
        pen_write(&(Pen){canvas, area.column + 1, area.row + page_rows(editor)}, RGB_GOLD,
                  "more...");
    }
    const Area words = {area.column + LIST_COLUMNS, area.row, area.columns - LIST_COLUMNS,
                        SUMMARY_ROWS};
    const Area picture = {words.column, area.row + SUMMARY_ROWS, words.columns,
                          area.rows - SUMMARY_ROWS};
    if (picture.columns < LIST_COLUMNS || picture.rows < 1) {
        return;
    }
    lettering_paragraph(
        canvas, words, RGB_TEXT,
        summary_of(entry_at(editor, min_int(editor->row, entry_count(editor) - 1))).text);
    if (shelf->part.solver != NULL) {
        draw_picture(&shelf->part, canvas, picture);
    } else {
        lettering_paragraph(canvas, picture, RGB_BAD, shelf->error.text);
    }
}
