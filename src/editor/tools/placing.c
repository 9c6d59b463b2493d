#include "editor/tools/placing.h"

#include "editor/prompt.h"
#include "editor/tools/outline.h"

#include <stdio.h>

enum { POINT_BYTES = 32 };  /* enough for "%g %g, " */
#define CENTRING_RANGE 1.6F /* pixels from a body's centre, at which a pin jumps to it */

static Sketch sketch_of(const Editor *editor)
{
    return (Sketch){.world = editor->world,
                    .from = editor->anchor,
                    .to = editor->point,
                    .pixel = editor_pixel(editor),
                    .material = editor->material != NO_MATERIAL
                                    ? world_material(editor->world, editor->material)
                                    : NULL,
                    .poured = &editor->pouring.ball};
}

/* `bodies` are those of a joint, or NULL. `error` is as for editor_apply. */
static bool place(Editor *editor, const Sketch *sketch, Selection *bodies, Message *error)
{
    Section section = *options_of_tool(editor);
    editor->tool->placement->place(&section, sketch);
    return editor_apply(editor, edit_adding(&section, bodies), error);
}

static bool take_answer(Editor *editor, const char *answer, Message *error)
{
    Sketch sketch = sketch_of(editor);
    sketch.text = answer;
    return answer[0] == '\0' || place(editor, &sketch, NULL, error);
}

static void finish(Editor *editor)
{
    const Sketch sketch = sketch_of(editor);
    if (editor->tool->placement->question != NULL) {
        ask(editor, editor->tool->placement->question, "", take_answer);
    } else {
        place(editor, &sketch, NULL, NULL);
    }
}

static void finish_line(Editor *editor)
{
    if (!is_click(editor)) {
        finish(editor);
    }
}

static void finish_outline(Editor *editor)
{
    const Vec2 *corners = editor->corners.items;
    char points[OUTLINE_MOST_POINTS * POINT_BYTES] = "";
    for (int32_t i = 0, used = 0; i < editor->corners.count; i++) {
        used +=
            snprintf(points + used, sizeof points - (size_t)used, "%s%g %g", i > 0 ? ", " : "",
                     (double)(corners[i].x - corners[0].x), (double)(corners[i].y - corners[0].y));
    }
    Sketch sketch = sketch_of(editor);
    sketch.from = corners[0];
    sketch.text = points;
    place(editor, &sketch, NULL, NULL);
    editor->corners.count = 0;
}

static void click_corner(Editor *editor)
{
    if (outline_add_corner(editor)) {
        finish_outline(editor);
    }
}

static void finish_freehand(Editor *editor)
{
    outline_simplify(editor);
    finish_outline(editor);
}

/* The mouse is only as exact as a cell, but a wheel needs its pin exactly in the centre. So a point
 * near a body's centre jumps to it. */
static Vec2 point_on(const Editor *editor, BodyId id, Vec2 point)
{
    const Vec2 centre = id != NO_BODY ? body_centre(world_body(editor->world, id)) : point;
    return vec_distance(centre, point) <= CENTRING_RANGE * editor_pixel(editor) ? centre : point;
}

static BodyId body_at(const Editor *editor, Vec2 point, BodyId other_than)
{
    return pick_body(editor->world, point, editor_pixel(editor), other_than);
}

/* Adds a joint and selects it. A chain is many joints, and none of those is selected. */
static bool join(Editor *editor, const Sketch *sketch, BodyId a, BodyId b)
{
    Selection bodies = {0};
    selection_set(&bodies, body_thing(a));
    if (b != NO_BODY) {
        *ARRAY_ADD(bodies) = body_thing(b);
    }
    const bool is_joined = place(editor, sketch, &bodies, NULL);
    if (is_joined) {
        ARRAY_COPY(editor->selection, bodies);
    }
    ARRAY_FREE(bodies);
    return is_joined;
}

/* Returns false if the body has no pin of the tool's kind at that place. */
static bool add_to_pin(Editor *editor, const Sketch *sketch, BodyId a)
{
    const World *world = editor->world;
    const char *added_key = editor->tool->placement->added_key;
    Section section = *options_of_tool(editor);
    FOR_EACH_JOINT (joint, &world->joints) {
        const ThingId pin = {&joint_store, joint->id};
        if (added_key != NULL && (joint->a == a || joint->b == a) && thing_exists(world, pin) &&
            thing_kind(world, pin) == section.kind &&
            vec_distance(thing_place(world, pin), sketch->on_a) <= CENTRING_RANGE * sketch->pixel) {
            Message text;
            editor->tool->placement->place(&section, sketch);
            const char *value = field_format(&kind_key(section.kind, added_key, NULL)->field,
                                             section.record, &text);
            selection_set(&editor->selection, pin);
            editor_apply(editor, edit_setting(&(Setting){added_key, value}, &editor->selection),
                         NULL);
            return true;
        }
    }
    return false;
}

static void finish_pin(Editor *editor)
{
    const World *world = editor->world;
    BodyId a = body_at(editor, editor->anchor, NO_BODY);
    BodyId b = body_at(editor, editor->anchor, a);
    if (a == NO_BODY) {
        editor_notify(editor, "click on a body, or where two overlap");
        return;
    }
    if (b != NO_BODY && !world_body(world, b)->fixed && body_is_round(world_body(world, b)) &&
        !body_is_round(world_body(world, a))) {
        const BodyId ball = b; /* It is probably a wheel, so it becomes body a. */
        b = a;
        a = ball;
    }
    Sketch sketch = sketch_of(editor);
    sketch.on_a = point_on(editor, a, editor->anchor);
    if (editor->tool->placement->gesture == DRAG_TO_A_CHASSIS) {
        sketch.on_a = body_centre(world_body(world, a));
        if (!is_click(editor)) {
            b = body_at(editor, editor->point, a);
        }
    }
    if (add_to_pin(editor, &sketch, a)) {
        return;
    }
    /* If only the run has the joint, the notice that says so matters more, and must stay. */
    if (join(editor, &sketch, a, b) && editor->document.now.run_edits == 0) {
        editor_notify(editor, "joined to %s; e sets its limits and its motor",
                      b != NO_BODY ? "the body behind" : "the world");
    }
}

static void finish_rider(Editor *editor)
{
    const BodyId id = body_at(editor, editor->anchor, NO_BODY);
    if (id == NO_BODY) {
        editor_notify(editor, "begin on a body");
        return;
    }
    Sketch sketch = sketch_of(editor);
    sketch.on_a = point_on(editor, id, editor->anchor);
    join(editor, &sketch, id, NO_BODY);
}

static void finish_pair(Editor *editor)
{
    const BodyId a = body_at(editor, editor->anchor, NO_BODY);
    const BodyId b = body_at(editor, editor->point, a);
    const Sketch sketch = sketch_of(editor);
    if (a == NO_BODY || b == NO_BODY) {
        editor_notify(editor, "drag from one body to another");
    } else {
        join(editor, &sketch, a, b);
    }
}

static void finish_stroke(Editor *editor)
{
    Sketch sketch = sketch_of(editor);
    sketch.stroke = editor->corners.items;
    sketch.stroke_count = editor->corners.count;
    if (!is_click(editor) ||
        vec_distance(sketch.from, sketch.stroke[sketch.stroke_count / 2]) > 0) {
        place(editor, &sketch, NULL, NULL);
    }
    editor->corners.count = 0;
}

static void finish_link(Editor *editor)
{
    const Vec2 ends[] = {editor->anchor, editor->point};
    BodyId ids[] = {body_at(editor, ends[0], NO_BODY), NO_BODY};
    ids[1] = body_at(editor, ends[1], ids[0]);
    /* `a` and `b` index the two ends. Body a must exist, and should be one that can move. */
    const int32_t a =
        ids[0] == NO_BODY || (ids[1] != NO_BODY && world_body(editor->world, ids[0])->fixed);
    const int32_t b = 1 - a;
    if (ids[a] == NO_BODY || is_click(editor)) {
        editor_notify(editor, "drag from a body to another, or to a place");
        return;
    }
    Sketch sketch = sketch_of(editor);
    sketch.on_a = point_on(editor, ids[a], ends[a]);
    sketch.on_b = point_on(editor, ids[b], ends[b]);
    join(editor, &sketch, ids[a], ids[b]);
}

static void preview_circle(const Editor *editor, const View *view)
{
    figure_circle(view->canvas, view_pixel(view, editor->anchor),
                  vec_length(drag_of(editor)) * view->camera->scale, RGB_ACCENT);
}

static void preview_strip(const Editor *editor, const View *view)
{
    view_figure(view, figure_line, editor->anchor, vec(editor->point.x, editor->anchor.y),
                RGB_ACCENT);
}

static void preview_arrow(const Editor *editor, const View *view)
{
    view_figure(view, figure_arrow, editor->anchor, editor->point, RGB_ACCENT);
}

static const Tool gestures[] = {
    [CLICK_A_POINT] = {.release = finish},
    [DRAG_AN_AREA] = {.snaps = true, .release = finish, .preview = preview_frame},
    [DRAG_A_RADIUS] = {.snaps = true, .release = finish, .preview = preview_circle},
    [DRAG_A_STRIP] = {.snaps = true, .release = finish, .preview = preview_strip},
    [DRAG_A_LINE] = {.snaps = true,
                     .snaps_angle = true,
                     .release = finish_line,
                     .preview = preview_line},
    [DRAG_AN_ARROW] = {.snaps = true,
                       .snaps_angle = true,
                       .release = finish,
                       .preview = preview_arrow},
    [CLICK_CORNERS] = {.snaps = true, .press = click_corner, .preview = preview_outline},
    [DRAW_AN_OUTLINE] = {.press = outline_extend,
                         .move = outline_extend,
                         .release = finish_freehand,
                         .preview = preview_outline},
    [DRAW_A_STROKE] = {.snaps = true,
                       .press = outline_extend,
                       .move = outline_extend,
                       .release = finish_stroke,
                       .preview = preview_outline},
    [DRAG_FROM_A_BODY] = {.snaps = true,
                          .snaps_angle = true,
                          .release = finish_rider,
                          .preview = preview_arrow},
    [DRAG_BODY_TO_BODY] = {.release = finish_pair, .preview = preview_line},
    [CLICK_A_PIN] = {.snaps = true, .release = finish_pin, .preview = preview_line},
    [CLICK_A_SEAM] = {.snaps = true, .release = finish_pin, .preview = preview_line},
    [DRAG_FROM_A_PIN] = {.snaps = true,
                         .snaps_angle = true,
                         .release = finish_pin,
                         .preview = preview_line},
    [DRAG_TO_A_CHASSIS] = {.snaps = true, .release = finish_pin, .preview = preview_line},
    [DRAG_BETWEEN_BODIES] = {.snaps = true, .release = finish_link, .preview = preview_line},
};

Tool placing_tool(const Kind *kind, const Placement *placement)
{
    Tool tool = gestures[placement->gesture];
    tool.name = placement->name;
    tool.hint = placement->hint;
    tool.group = placement->group;
    tool.digit = placement->digit;
    tool.is_on_every_page = placement->is_on_every_page;
    tool.kind = kind;
    tool.placement = placement;
    return tool;
}
