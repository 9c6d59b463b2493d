/* The pulley threads a rope over a ball, and the winch makes a rope with a drum at its end. */
#include "editor/joining.h"
#include "editor/tools/tool.h"
#include "kinds/support/axles.h"
#include "kinds/support/sheaves.h"

#include <string.h>

#define PICK_RANGE 2.0F     /* pixels */
#define SHEAVE_RADIUS 0.06F /* world heights, of a new one */
#define WINCH_SPEED 2.0F    /* rad/s */
#define SHEAVE_COLOR 0x87afd7U

typedef struct Threading {
    Vec2 from, to; /* where the rope was taken hold of, and where it was let go */
} Threading;

/* The place among the sheaves at which a new one goes: after those that the rope has passed. */
static int32_t place_among_sheaves(const Route *route, Vec2 point)
{
    int32_t place = 0;
    float least = INFINITY;
    for (int32_t i = 0, passed = 0; i + 1 < route->count; i++) {
        const RouteStop *here = &route->items[i];
        const float distance = vec_distance(
            point, nearest_on_line(point, route_stop_point(here, here->onward.direction),
                                   route_stop_point(here + 1, here->onward.direction)));
        passed += here->radius != 0;
        if (distance < least) {
            least = distance;
            place = passed;
        }
    }
    return place;
}

static BodyId add_sheave(World *world, Vec2 centre)
{
    Body sheave = body_ball(centre, SHEAVE_RADIUS * world->def.height);
    sheave.color = SHEAVE_COLOR;
    sheave.mass = BODY_DENSITY * ball_area(&sheave) / 10; /* light, so that it turns easily */
    return world_add(world, &sheave);
}

/* The targets are the rope, and the ball unless a new one is wanted. The rope stays as slack as it
 * was. */
static bool thread(World *world, Selection *targets, const void *context, Message *error)
{
    const Threading *threading = context;
    const BodyId ball =
        targets->count > 1 ? targets->items[1].id : add_sheave(world, threading->to);
    Joint rope = *world_joint(world, targets->items[0].id);
    RopeStop sheaves[MOST_STOPS + 1];
    Route route = {.length = vec_length(joint_pose(&world->bodies, &rope).separation)};
    int32_t count = 0;
    if (joint_is_threaded(&rope)) {
        tackle_route(&world->joints, &world->bodies, &rope, &route);
        count = tackle_list_sheaves(&world->joints, &world->bodies, &rope, sheaves);
    }
    if (ball == NO_BODY || count == MOST_SHEAVES) {
        return message_set(error, "there is no room for another pulley");
    }
    const float slack = max_float(rope.length - route.length, 0);
    const int32_t place =
        ball == rope.a ? 0
                       : (ball == rope.b ? count : place_among_sheaves(&route, threading->from));
    memmove(sheaves + place + 1, sheaves + place, sizeof *sheaves * (size_t)(count++ - place));
    sheaves[place] = (RopeStop){.sheave = ball};
    if (!sheaves_check(world, &rope, sheaves, count, error)) {
        return false;
    }
    tackle_thread(&world->joints, &world->bodies, &rope, sheaves, count);
    tackle_route(&world->joints, &world->bodies, &rope, &route);
    rope.length = max_float(route.length, 0) + slack;
    world_replace_joint(world, rope.id, &rope);
    if (ball != rope.a && ball != rope.b) {
        axle_provide(world, ball);
    }
    return true;
}

static void finish(Editor *editor)
{
    const World *world = editor->world;
    const Joint *rope = pick_line(world, editor->anchor, PICK_RANGE * editor_pixel(editor), true);
    if (rope == NULL || is_click(editor)) {
        editor_notify(editor, "drag from a rope; make one first");
        return;
    }
    const BodyId ball = pick_body(world, editor->point, editor_pixel(editor), NO_BODY);
    Selection targets = {0};
    selection_set(&targets, (ThingId){&joint_store, rope->id});
    if (ball != NO_BODY && body_is_round(world_body(world, ball))) {
        *ARRAY_ADD(targets) = body_thing(ball);
    }
    const Threading threading = {editor->anchor, editor->point};
    editor_apply(
        editor,
        (Edit){
            .apply = thread, .context = &threading, .targets = &targets, .scope = SCOPE_IF_UNMOVED},
        NULL);
    ARRAY_FREE(targets);
}

const Tool pulley_tool = {.name = "pulley",
                          .sign = "∩n",
                          .group = TOOLS_JOINTS,
                          .hint = "drag a rope onto a ball, or to where a new pulley is to be",
                          .snaps = true,
                          .release = finish,
                          .preview = preview_line};

/* The targets are the load, and the body that carries the drum unless that is the world. Afterwards
 * the target is the drum's motor. */
static bool add_winch(World *world, Selection *targets, const void *context, Message *error)
{
    const Joining *ends = context;
    const BodyId carrier = targets->count > 1 ? targets->items[1].id : NO_BODY;
    const BodyId drum = add_sheave(world, ends->on_b);
    if (drum == NO_BODY) {
        return message_set(error, "there is no room for a drum");
    }
    Joint rope = joint_between(&world->bodies, JOINT_ROPE, drum, ends->on_b, targets->items[0].id,
                               ends->on_a);
    RopeStop stops[MOST_STOPS] = {{.sheave = drum}};
    Route route;
    world_edit(world, drum)->mass =
        max_float(world_body(world, drum)->mass, world_body(world, rope.b)->mass / 4);
    tackle_thread(&world->joints, &world->bodies, &rope, stops, 1);
    tackle_route(&world->joints, &world->bodies, &rope, &route);
    tackle_list_sheaves(&world->joints, &world->bodies, &rope, stops);
    rope.length = max_float(route.length, 0);
    world_add_joint(world, &rope);
    Joint axle = joint_between(&world->bodies, JOINT_HINGE, drum, ends->on_b, carrier, ends->on_b);
    axle.motor = (Motor){.strength = MOTOR_AMPLE,
                         .speed = -WINCH_SPEED * (float)stops[0].side,
                         .target = NAN,
                         .control = CONTROL_UP_DOWN};
    selection_set(targets, (ThingId){&joint_store, world_add_joint(world, &axle)->id});
    return true;
}

static Joining winch_ends(const Editor *editor, Vec2 from, Vec2 to)
{
    return joining_find(editor->world,
                        (JoiningGesture){DRAG_BETWEEN_BODIES, from, to, editor_pixel(editor), 0});
}

static void finish_winch(Editor *editor)
{
    const Joining ends = winch_ends(editor, editor->anchor, editor->point);
    if (ends.lack != NULL ||
        vec_distance(ends.on_a, ends.on_b) <= share_of_height(editor, SHEAVE_RADIUS)) {
        editor_notify(editor, "%s", editor->tool->hint);
        return;
    }
    selection_set(&editor->selection, body_thing(ends.a));
    if (ends.b != NO_BODY) {
        *ARRAY_ADD(editor->selection) = body_thing(ends.b);
    }
    editor_apply(editor,
                 (Edit){.apply = add_winch,
                        .context = &ends,
                        .targets = &editor->selection,
                        .scope = SCOPE_IF_UNMOVED},
                 NULL);
}

static void light_up_winch(const Editor *editor, const View *view)
{
    const Vec2 aim = editor_aim(editor);
    const Joining ends = winch_ends(editor, editor->pressed ? editor->anchor : aim, aim);
    joining_draw(view, &ends);
}

const Tool winch_tool = {.name = "winch",
                         .sign = "⊚@",
                         .group = TOOLS_JOINTS,
                         .hint = "drag from a load to where the drum is to be; Up winds it in",
                         .snaps = true,
                         .release = finish_winch,
                         .preview = preview_line,
                         .light_up = light_up_winch};
