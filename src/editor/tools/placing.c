#include "editor/tools/placing.h"

#include "editor/again.h"
#include "editor/joining.h"
#include "editor/naming.h"
#include "editor/pots.h"
#include "editor/prompt.h"
#include "editor/tools/outline.h"
#include "kinds/support/keys.h"

#include <stdio.h>

enum { POINT_BYTES = 32 }; /* enough for "%g %g, " */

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

/* `bodies` are those of a joint, or NULL. `error` is as for editor_apply. A new joint or device is
 * selected, so that its properties are a click away. */
static bool place(Editor *editor, const Sketch *sketch, const Joining *bodies, Message *error)
{
    Section section = *options_of_tool(editor);
    Selection targets = {0};
    for (int32_t i = 0; i < 2 && bodies != NULL; i++) {
        if ((i == 0 ? bodies->a : bodies->b) != NO_BODY) {
            *ARRAY_ADD(targets) = body_thing(i == 0 ? bodies->a : bodies->b);
        }
    }
    editor->tool->placement->place(&section, sketch);
    const bool is_placed = editor_apply(editor, edit_adding(&section, &targets), error);
    if (is_placed) {
        ARRAY_COPY(editor->selection, targets);
    }
    ARRAY_FREE(targets);
    return is_placed;
}

static bool take_answer(Editor *editor, const char *answer, Message *error)
{
    Sketch sketch = sketch_of(editor);
    sketch.from = editor->sketched[0];
    sketch.to = editor->sketched[1];
    sketch.text = answer;
    return answer[0] == '\0' || place(editor, &sketch, NULL, error);
}

static void finish(Editor *editor)
{
    const Placement *placement = editor->tool->placement;
    const Sketch sketch = sketch_of(editor);
    const bool is_on_a_thing =
        is_click(editor) && naming_pile(editor, placement->picks, editor->point).count > 0;
    if (placement->question == NULL && !is_on_a_thing) {
        if (place(editor, &sketch, NULL, NULL)) {
            pots_provide(editor);
        }
        return;
    }
    editor->sketched[0] = sketch.from;
    editor->sketched[1] = sketch.to;
    ask(editor, placement->question != NULL ? placement->question : "", "", take_answer);
    editor->prompt.wish.picks = placement->picks;
    if (placement->question == NULL) {
        naming_answer(editor, editor->point);
    }
}

static void light_up_named(const Editor *editor, const View *view)
{
    if (!editor->pressed) {
        naming_light_up(editor, view, editor->tool->placement->picks);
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

static Joining joining_from(const Editor *editor, Vec2 from, Vec2 to, int32_t again)
{
    return joining_find(editor->world, (JoiningGesture){editor->tool->placement->gesture, from, to,
                                                        editor_pixel(editor), again});
}

/* Returns what a click would join, or the drag that is under way. */
static Joining foreseen_joining(const Editor *editor)
{
    const Vec2 aim = editor_aim(editor);
    const bool is_again = !editor->pressed && again_is_offered(editor, aim);
    return joining_from(editor, editor->pressed ? editor->anchor : aim, aim,
                        is_again ? editor->again.turn : 0);
}

/* The wheel tool on a body with no ball near it makes the ball too. */
static bool needs_a_ball(const Editor *editor, const Joining *joining)
{
    const Body *body = joining->lack == NULL ? world_body(editor->world, joining->a) : NULL;
    return editor->tool->placement->gesture == DRAG_TO_A_CHASSIS && body != NULL && !body->fixed &&
           !body_is_round(body) && joining->b == NO_BODY;
}

static void light_up_joining(const Editor *editor, const View *view)
{
    const Joining joining = foreseen_joining(editor);
    if (gesture_joins(editor->tool->placement->gesture) && !needs_a_ball(editor, &joining)) {
        joining_draw(view, &joining);
    } else if (joining.a != NO_BODY) {
        highlight_thing(view, body_thing(joining.a), HOVER_COLOR);
    }
}

static bool foretell_joining(const Editor *editor, Message *words)
{
    const Joining joining = foreseen_joining(editor);
    if (joining.lack != NULL || !gesture_joins(editor->tool->placement->gesture) ||
        again_is_offered(editor, editor_aim(editor))) {
        return false;
    }
    if (needs_a_ball(editor, &joining)) {
        message_set(words, "will put a new wheel on %s",
                    thing_title(editor->world, body_thing(joining.a)).text);
    } else {
        message_set(words, "will join %s", joining_words(editor->world, &joining).text);
    }
    return true;
}

static bool join(Editor *editor, const Joining *joining)
{
    Sketch sketch = sketch_of(editor);
    sketch.on_a = joining->on_a;
    sketch.on_b = joining->on_b;
    return place(editor, &sketch, joining, NULL);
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

/* If only the run has the joint, the notice that says so matters more, and must stay. */
static void add_pin(Editor *editor)
{
    const Joining pin = joining_from(editor, editor->anchor, editor->point, editor->again.turn);
    if (pin.lack == NULL && join(editor, &pin) && editor->document.now.run_edits == 0) {
        editor_notify(editor, "joined %s%s", joining_words(editor->world, &pin).text,
                      editor->again.count > 1 ? "; click again for another partner" : "");
    }
}

static void add_ball_and_pin(Editor *editor)
{
    const Kind *kind = kind_named("ball", NULL);
    const Sketch sketch = sketch_of(editor);
    Section ball = editor->options[kind_index(kind)];
    kind->placements[0].place(&ball, &sketch);
    if (editor_apply(editor, edit_adding(&ball, NULL), NULL)) {
        add_pin(editor);
    }
}

static void finish_joining(Editor *editor)
{
    const Joining joining = joining_from(editor, editor->anchor, editor->point, 0);
    Sketch sketch = sketch_of(editor);
    sketch.on_a = joining.on_a;
    if (joining.lack != NULL) {
        editor_notify(editor, "%s", joining.lack);
    } else if (!gesture_pins(editor->tool->placement->gesture)) {
        join(editor, &joining);
    } else if (needs_a_ball(editor, &joining) && is_click(editor)) {
        again_begin(editor, editor->anchor, 1, add_ball_and_pin);
    } else if (!add_to_pin(editor, &sketch, joining.a)) {
        again_begin(editor, editor->anchor, is_click(editor) ? joining.partner_count : 1, add_pin);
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
                          .release = finish_joining,
                          .preview = preview_arrow},
    [DRAG_BODY_TO_BODY] = {.release = finish_joining, .preview = preview_line},
    [CLICK_A_PIN] = {.snaps = true, .release = finish_joining, .preview = preview_line},
    [CLICK_A_SEAM] = {.snaps = true, .release = finish_joining, .preview = preview_line},
    [DRAG_FROM_A_PIN] = {.snaps = true,
                         .snaps_angle = true,
                         .release = finish_joining,
                         .preview = preview_line},
    [DRAG_TO_A_CHASSIS] = {.snaps = true, .release = finish_joining, .preview = preview_line},
    [DRAG_BETWEEN_BODIES] = {.snaps = true, .release = finish_joining, .preview = preview_line},
};

Tool placing_tool(const Kind *kind, const Placement *placement)
{
    const Key *material = kind_key(kind, "material", NULL);
    Tool tool = gestures[placement->gesture];
    tool.name = placement->name;
    tool.hint = placement->hint;
    tool.group = placement->group;
    tool.digit = placement->digit;
    tool.sign = placement->sign;
    tool.comes_first = placement->comes_first;
    tool.takes_material = material != NULL && material->materials != GASES &&
                          (kind->store != &joint_store || kind->form == FORM_CHAIN);
    if (tool.release == finish_joining) {
        tool.light_up = light_up_joining;
        tool.foretell = foretell_joining;
    } else if (placement->picks != PICKS_NOTHING && placement->question == NULL) {
        tool.light_up = light_up_named;
    }
    tool.kind = kind;
    tool.placement = placement;
    return tool;
}
