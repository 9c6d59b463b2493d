#include "editor/commands.h"

#include "editor/contents.h"
#include "editor/importing.h"
#include "editor/marking.h"
#include "editor/motors.h"
#include "editor/pasting.h"
#include "editor/tools/toolbox.h"
#include "editor/twins.h"
#include "kinds/goal.h"
#include "kinds/support/joint_section.h"

#define TURN_STEP (15 * DEGREE)
#define SIZE_STEP 1.25F
#define ZOOM_STEP 1.5F
#define MOST_ZOOM 1000.0F
#define LEAST_ZOOM 1.01F   /* anything less is 1, but for rounding errors */
#define LARGEST_BRUSH 0.3F /* world heights */
#define PASTE_OFFSET 4.0F  /* pixels, so that a copy does not hide its original */
#define TRAIL_TIME "4"     /* s */

void choose_tool(Editor *editor, int32_t choice)
{
    const Tool *tool = editor->chosen_tool = &editor->tools.items[choice];
    editor_cancel(editor);
    if (!tool_places_part(tool)) {
        editor->group = tool_is_in_group(tool, editor->group) ? editor->group : tool->group;
        editor->last_tools[editor->group] = tool;
    }
    if (choice != TOOL_SELECT) {
        editor->selection.count = 0;
    }
    editor->is_open = true;
}

void open_group(Editor *editor, int32_t choice)
{
    const Tool *tool = editor->last_tools[choice];
    editor->group = (ToolGroup)choice;
    choose_tool(editor, tool != NULL ? (int32_t)(tool - editor->tools.items)
                                     : toolbox_next(editor, editor->group, -1));
}

void put_tools_away(Editor *editor, int32_t choice)
{
    const Tool *last = editor->last_tools[TOOLS_HAND];
    choose_tool(editor, TOOL_GRAB);
    editor->last_tools[TOOLS_HAND] = last;
    editor->is_open = editor->hovers = editor->has_cursor = editor->shows_dials = false;
}

void focus_toolbar(Editor *editor, int32_t choice)
{
    const bool had_it = editor->focus == FOCUS_TOOLBAR;
    editor_cancel(editor);
    editor->is_open = editor->has_cursor = true;
    editor->button = -1;
    editor->focus = had_it ? FOCUS_WORLD : FOCUS_TOOLBAR;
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
    const float zoom =
        clamp_float(viewpoint->zoom * (choice == 0 ? 1 / ZOOM_STEP : ZOOM_STEP), 1, MOST_ZOOM);
    viewpoint->centre = vec_mix(editor_aim(editor), editor_middle(editor), viewpoint->zoom / zoom);
    viewpoint->zoom = zoom < LEAST_ZOOM ? 1 : zoom;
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

/* Tags tell which things a copy may stay linked to, and mean nothing in another build. */
static bool paste(World *world, Selection *targets, const void *context, Message *error)
{
    const Editor *editor = context;
    const Selection *things = &editor->clipboard->things;
    const bool is_from_here = editor->clipboard->source == editor;
    World from = copy_of_world(&editor->clipboard->world);
    if (!is_from_here) {
        twins_forget(&from);
    }
    import_prepare(&from, world, is_from_here ? things : NULL);
    Contents contents = contents_of(&from, things);
    selection_paste(world, targets, &from, things, editor->point);
    contents_paste(world, &from, &contents,
                   vec_sub(editor->point, selection_centre(&from, things)));
    contents_free(&contents);
    world_free(&from);
    return true;
}

void copy_or_paste(Editor *editor, int32_t choice)
{
    if (choice == 0 && has_movable_selection(editor)) {
        world_copy(&editor->clipboard->world, editor->world);
        editor->clipboard->source = editor;
        ARRAY_COPY(editor->clipboard->things, editor->selection);
        editor_notify(editor, "copied; paste puts it where you last pointed, in any world");
    } else if (choice == 1 && editor->clipboard->things.count > 0) {
        const Vec2 from = selection_centre(&editor->clipboard->world, &editor->clipboard->things);
        const float step = PASTE_OFFSET * editor_pixel(editor);
        editor->point = editor_aim(editor);
        if (vec_distance(from, editor->point) < step) {
            editor->point = vec_add(from, vec(step, step));
        }
        choose_tool(editor, TOOL_SELECT);
        editor->selection.count = 0;
        editor_apply(
            editor, (Edit){.apply = paste, .context = editor, .targets = &editor->selection}, NULL);
    } else if (choice == 1) {
        editor_notify(editor, "copy something first");
    }
}

void delete_selection(Editor *editor, int32_t choice)
{
    if (has_selection(editor)) {
        editor_cancel(editor);
        editor_apply(editor, edit_deleting(&editor->selection), NULL);
    }
}

static bool give_control(World *world, Selection *targets, const void *control, Message *error)
{
    motor_give_control(world, targets->items[0].id, *(const Control *)control);
    return true;
}

void choose_control(Editor *editor, int32_t choice)
{
    const Control control = (Control)choice;
    const Setting keys = {"keys", control_names[control]};
    editor_apply(
        editor,
        editor->selection.items[0].store == &joint_store
            ? (Edit){.apply = give_control, .context = &control, .targets = &editor->selection}
            : edit_setting(&keys, &editor->selection),
        NULL);
}

static bool alter(World *world, Selection *targets, const void *choice, Message *error)
{
    (*(const int32_t *)choice == 0 ? motor_reverse : motor_toggle_springing)(world,
                                                                             targets->items[0].id);
    return true;
}

void alter_motor(Editor *editor, int32_t choice)
{
    editor_apply(editor, (Edit){.apply = alter, .context = &choice, .targets = &editor->selection},
                 NULL);
}

void toggle_in_tray(Editor *editor, int32_t choice)
{
    if (editor_apply(editor, edit_marking(&editor->selection), NULL) &&
        goals_have_parts(editor->world)) {
        editor_notify(editor, "a player gets what is marked in a tray; play tries it");
    }
}

void play_build(Editor *editor, int32_t choice)
{
    editor->host->play_build(editor->host->context);
}

void toggle_trail(Editor *editor, int32_t choice)
{
    const Body *body = world_body(editor->world, selection_body(&editor->selection));
    const Setting trail = {"trail", body->trail > 0 ? "0" : TRAIL_TIME};
    editor_apply(editor, edit_setting(&trail, &editor->selection), NULL);
}

void toggle_follow(Editor *editor, int32_t choice)
{
    Viewpoint *viewpoint = &editor->viewpoint;
    const BodyId id = selection_body(&editor->selection);
    viewpoint->follows = id != viewpoint->follows ? id : NO_BODY;
    if (viewpoint->follows != NO_BODY) {
        viewpoint->zoom = max_float(viewpoint->zoom, ZOOM_STEP);
    }
    viewpoint->centre = selection_centre(editor->world, &editor->selection);
}

/* With snapping on, a single body ends at a whole multiple of TURN_STEP. */
void turn_selection(Editor *editor, int32_t choice)
{
    const BodyId id = selection_body(&editor->selection);
    const float angle = id != NO_BODY && editor->snaps ? world_body(editor->world, id)->angle : 0;
    if (has_movable_selection(editor)) {
        const float turn =
            TURN_STEP * (roundf(angle / TURN_STEP) + (choice == 0 ? 1.0F : -1.0F)) - angle;
        editor_apply(editor, edit_moving(&(Movement){.turn = turn, .scale = 1}, &editor->selection),
                     NULL);
    }
}

void resize_selection(Editor *editor, int32_t choice)
{
    const float scale = choice == 0 ? 1 / SIZE_STEP : SIZE_STEP;
    if (editor->selection.count == 0 || editor->focus == FOCUS_PALETTE) {
        editor->brush = clamp_float(editor->brush * scale, editor_pixel(editor) / 2,
                                    share_of_height(editor, LARGEST_BRUSH));
        editor_notify(editor, "brush %.2g m across", 2 * (double)editor->brush);
    } else if (has_movable_selection(editor)) {
        editor_apply(editor, edit_moving(&(Movement){.scale = scale}, &editor->selection), NULL);
    }
}
