#include "editor/panels.h"
#include "editor/tools/tool.h"

#define TURN_STEP (15 * DEGREE)
#define SIZE_STEP 1.25F
#define ZOOM_STEP 1.5F
#define MOST_ZOOM 1000.0F
#define TRAIL_TIME 4.0F /* s */

void choose_tool(Editor *editor, int32_t choice)
{
    editor_cancel(editor);
    editor->tool = choice;
    editor->selection.count = choice == TOOL_SELECT ? editor->selection.count : 0;
    editor->is_open = true;
}

void put_tools_away(Editor *editor, int32_t choice)
{
    choose_tool(editor, TOOL_GRAB);
    editor->is_open = editor->has_cursor = editor->shows_dials = false;
}

void focus_toolbar(Editor *editor, int32_t choice)
{
    const bool had_it = editor->focus == FOCUS_TOOLBAR;
    editor_cancel(editor);
    editor->is_open = editor->has_cursor = true;
    editor->focus = had_it ? FOCUS_WORLD : FOCUS_TOOLBAR;
}

void toggle_pause(Editor *editor, int32_t choice)
{
    editor->wishes.toggles_pause = true;
}

void undo_or_redo(Editor *editor, int32_t choice)
{
    static const char *const reports[2][2] = {{"nothing to undo", "undone"},
                                              {"nothing to redo", "redone"}};
    editor_cancel(editor);
    const bool is_done = choice == 0 ? snapshots_swap(&editor->undo, &editor->redo, editor->world)
                                     : snapshots_swap(&editor->redo, &editor->undo, editor->world);
    editor->selection.count = 0;
    editor->material =
        editor->material < editor->world->matter.materials.count ? editor->material : NO_MATERIAL;
    editor->work += is_done && editor->work > 0;
    editor->wishes.has_jumped = is_done;
    editor_notify(editor, "%s", reports[choice][is_done]);
}

static bool save_as(Editor *editor, const char *name, Message *error)
{
    const char *leaf = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    if (leaf[0] == '\0') {
        return message_set(error, "type a name, or Esc");
    }
    const bool is_new = strcmp(name, editor->file_name.text) != 0;
    message_set(&editor->file_name, "%s%s", name,
                is_new && strchr(leaf, '.') == NULL ? ".ini" : "");
    editor->wishes.saves = true;
    return true;
}

void ask_where_to_save(Editor *editor, int32_t choice)
{
    editor_cancel(editor);
    ask(editor, "save as:", editor->file_name.text, save_as);
}

void toggle_snap(Editor *editor, int32_t choice)
{
    editor->snaps = !editor->snaps;
    editor_notify(editor, "%s",
                  editor->snaps ? "snapping to the grid, and to 15°" : "not snapping");
}

/* The pointer's place in the world stays where it is on the screen. */
void zoom_view(Editor *editor, int32_t choice)
{
    Viewpoint *viewpoint = &editor->viewpoint;
    const Camera camera = editor_camera(editor, editor->area, 1);
    const Vec2 middle =
        camera_point(&camera, vec((float)camera.area.column + (float)camera.area.columns / 2,
                                  (float)(2 * camera.area.row + camera.area.rows)));
    const float zoom =
        clamp_float(viewpoint->zoom * (choice == 0 ? 1 / ZOOM_STEP : ZOOM_STEP), 1, MOST_ZOOM);
    viewpoint->centre = vec_mix(editor->point, middle, viewpoint->zoom / zoom);
    viewpoint->zoom = zoom < 1.01F ? 1 : zoom;
}

void toggle_arrows(Editor *editor, int32_t choice)
{
    editor->meters.shows_arrows = !editor->meters.shows_arrows;
    editor_notify(editor, "%s",
                  editor->meters.shows_arrows ? "green is velocity, and red the net force"
                                              : "no arrows");
}

void reset_stopwatch(Editor *editor, int32_t choice)
{
    editor->meters.stopwatch_start = world_time(editor->world);
}

static bool has_selection(Editor *editor)
{
    if (editor->selection.count == 0) {
        editor_notify(editor, "select something first");
    }
    return editor->selection.count > 0;
}

/* A plot has no place, and so cannot be moved or copied. */
static bool has_movable_selection(Editor *editor)
{
    return has_selection(editor) && isfinite(selection_centre(editor->world, &editor->selection).x);
}

void copy_or_paste(Editor *editor, int32_t choice)
{
    if (choice == 0 && has_movable_selection(editor)) {
        world_copy(&editor->clipboard, editor->world);
        ARRAY_COPY(editor->copied, editor->selection);
        editor_notify(editor, "copied; paste puts it where you last pointed");
    } else if (choice == 1 && editor->copied.count > 0) {
        const Vec2 from = selection_centre(&editor->clipboard, &editor->copied);
        const float step = 4 * editor_pixel(editor);
        editor->point = vec_distance(from, editor->point) < step ? vec_add(from, vec(step, step))
                                                                 : editor->point;
        choose_tool(editor, TOOL_SELECT);
        editor_note(editor, CHANGE_WORK);
        selection_paste(editor->world, &editor->selection, &editor->clipboard, &editor->copied,
                        editor->point);
    } else if (choice == 1) {
        editor_notify(editor, "copy something first");
    }
}

void delete_selection(Editor *editor, int32_t choice)
{
    if (has_selection(editor)) {
        editor_cancel(editor);
        editor_note(editor, CHANGE_WORK);
        selection_delete(editor->world, &editor->selection);
    }
}

static void name_body(World *world, BodyId id)
{
    static const char *const shapes[] = {[SHAPE_BALL] = "ball",
                                         [SHAPE_BOX] = "box",
                                         [SHAPE_POLYGON] = "polygon",
                                         [SHAPE_WALL] = "wall"};
    Message name;
    for (int32_t number = 1; world_body(world, id)->name == 0; number++) {
        message_set(&name, "%s%d", shapes[world_body(world, id)->shape], number);
        if (!name_is_taken(world, name.text)) {
            *thing_name(world, (Ref){FAMILY_BODY, id}) = world_store_name(world, name.text);
        }
    }
}

static bool add_plot(Editor *editor, const char *list, Message *error)
{
    Item item = item_defaults(SECTION_PLOT);
    item.remark.text = list;
    return list[0] == '\0' || tool_build(editor, &item, NO_BODY, NO_BODY) ||
           message_set(error, "%s", editor->wishes.notice.text);
}

void plot_selection(Editor *editor, int32_t choice)
{
    const BodyId id = selection_body(&editor->selection);
    Message offer = {"kinetic, potential, energy"};
    if (id != NO_BODY && world_body(editor->world, id)->name == 0) {
        editor_note(editor, CHANGE_WORK);
        name_body(editor->world, id);
    }
    if (id != NO_BODY) {
        message_set(&offer, "%.200s.y",
                    world_name(editor->world, world_body(editor->world, id)->name));
    }
    ask(editor,
        id != NO_BODY ? "plot (x y speed angle energy temperature):" : "plot (energy momentum):",
        offer.text, add_plot);
}

void plots_click(Editor *editor, Area area, int32_t row)
{
    const int32_t index = plots_at(editor->world, area, row);
    if (index >= 0) {
        editor->is_open = true;
        selection_set(&editor->selection, (Ref){FAMILY_NOTE, index});
        open_sheet(editor, SUBJECT_SELECTION);
    }
}

void toggle_trail(Editor *editor, int32_t choice)
{
    editor_note(editor, CHANGE_WORK);
    for (const Ref *ref = editor->selection.items;
         ref < editor->selection.items + editor->selection.count; ref++) {
        if (ref->family == FAMILY_BODY) {
            Body body = *world_body(editor->world, ref->index);
            body.trail = body.trail > 0 ? 0 : TRAIL_TIME;
            world_replace(editor->world, ref->index, &body);
        }
    }
}

void toggle_follow(Editor *editor, int32_t choice)
{
    Viewpoint *viewpoint = &editor->viewpoint;
    const BodyId id = selection_body(&editor->selection);
    viewpoint->follows = id != viewpoint->follows ? id : NO_BODY;
    viewpoint->zoom =
        viewpoint->follows != NO_BODY ? max_float(viewpoint->zoom, ZOOM_STEP) : viewpoint->zoom;
    viewpoint->centre = selection_centre(editor->world, &editor->selection);
}

/* With snapping, one body ends on a whole multiple of the step. */
void turn_selection(Editor *editor, int32_t choice)
{
    const BodyId id = selection_body(&editor->selection);
    const float angle = id != NO_BODY && editor->snaps ? world_body(editor->world, id)->angle : 0;
    if (has_movable_selection(editor)) {
        editor_note(editor, CHANGE_WORK);
        const float turn =
            TURN_STEP * (roundf(angle / TURN_STEP) + (choice == 0 ? 1.0F : -1.0F)) - angle;
        selection_move(editor->world, &editor->selection, (Movement){.turn = turn, .scale = 1});
    }
}

void resize_selection(Editor *editor, int32_t choice)
{
    const float scale = choice == 0 ? 1 / SIZE_STEP : SIZE_STEP;
    if (editor->selection.count == 0 || editor->focus == FOCUS_PALETTE) {
        editor->brush = clamp_float(editor->brush * scale, editor_pixel(editor) / 2,
                                    share_of_height(editor, 0.3F));
        editor_notify(editor, "brush %.2g m across", 2 * (double)editor->brush);
    } else if (has_movable_selection(editor)) {
        editor_note(editor, CHANGE_WORK);
        selection_move(editor->world, &editor->selection, (Movement){.scale = scale});
    }
}
