#include "editor/commands.h"

#include "editor/arranging.h"
#include "editor/pasting.h"
#include "editor/prompt.h"
#include "editor/tools/toolbox.h"
#include "kinds/links.h"
#include "kinds/plot.h"

#define TURN_STEP (15 * DEGREE)
#define SIZE_STEP 1.25F
#define ZOOM_STEP 1.5F
#define MOST_ZOOM 1000.0F
#define LEAST_ZOOM 1.01F   /* anything less is 1, but for rounding errors */
#define LARGEST_BRUSH 0.3F /* world heights */
#define PASTE_OFFSET 4.0F  /* pixels, so that a copy does not hide its original */
#define TRAIL_TIME "4"     /* s */

void turn_page(Editor *editor, int32_t choice)
{
    editor->page = editor->page == PAGE_SHAPES ? PAGE_MACHINES : PAGE_SHAPES;
}

void choose_tool(Editor *editor, int32_t choice)
{
    editor->chosen_tool = &editor->tools.items[choice];
    editor_cancel(editor);
    if (!tool_is_on_page(editor->chosen_tool, editor->page)) {
        turn_page(editor, 0);
    }
    if (choice != TOOL_SELECT) {
        editor->selection.count = 0;
    }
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
    viewpoint->centre = vec_mix(editor->point, editor_middle(editor), viewpoint->zoom / zoom);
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

static bool paste(World *world, Selection *targets, const void *context, Message *error)
{
    const Editor *editor = context;
    selection_paste(world, targets, &editor->clipboard->world, &editor->clipboard->things,
                    editor->point);
    return true;
}

void copy_or_paste(Editor *editor, int32_t choice)
{
    if (choice == 0 && has_movable_selection(editor)) {
        world_copy(&editor->clipboard->world, editor->world);
        ARRAY_COPY(editor->clipboard->things, editor->selection);
        editor_notify(editor, "copied; paste puts it where you last pointed");
    } else if (choice == 1 && editor->clipboard->things.count > 0) {
        const Vec2 from = selection_centre(&editor->clipboard->world, &editor->clipboard->things);
        const float step = PASTE_OFFSET * editor_pixel(editor);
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

static void name_body(Editor *editor, BodyId id)
{
    const Message name = free_name(editor->world, &editor->document.build,
                                   thing_kind(editor->world, body_thing(id)));
    editor_apply(editor, edit_naming(name.text, &editor->selection), NULL);
}

static bool add_plot(Editor *editor, const char *list, Message *error)
{
    Section plot = section_of(&plot_kind);
    return list[0] == '\0' ||
           (section_set(&plot, kind_key(&plot_kind, "show", NULL), list, error) &&
            editor_apply(editor, edit_adding(&plot, NULL), error));
}

void plot_selection(Editor *editor, int32_t choice)
{
    const BodyId id = selection_body(&editor->selection);
    Message offer = {"kinetic, potential, energy"};
    const Signal *signal = editor->selection.count == 1
                               ? thing_signal(editor->world, editor->selection.items[0])
                               : NULL;
    if (signal != NULL) {
        message_set(&offer, "%s", world_name(editor->world, signal->device.name));
    }
    if (id != NO_BODY) {
        if (world_body(editor->world, id)->name == 0) {
            name_body(editor, id);
        }
        message_set(&offer, "%.200s.y",
                    world_name(editor->world, world_body(editor->world, id)->name));
    }
    ask(editor,
        id != NO_BODY ? "plot (x y speed angle energy temperature):" : "plot (energy momentum):",
        offer.text, add_plot);
}

void toggle_trail(Editor *editor, int32_t choice)
{
    const Body *body = world_body(editor->world, selection_body(&editor->selection));
    const Setting trail = {"trail", body->trail > 0 ? "0" : TRAIL_TIME};
    editor_apply(editor, edit_setting(&trail, &editor->selection), NULL);
}

void reweigh_selection(Editor *editor, int32_t choice)
{
    const float mass = world_body(editor->world, selection_body(&editor->selection))->mass;
    Message value;
    field_format_float(choice == 0 ? mass / 2 : 2 * mass, &value);
    editor_apply(editor, edit_setting(&(Setting){"mass", value.text}, &editor->selection), NULL);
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
