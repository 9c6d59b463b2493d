/* The settings that can be turned while all runs on. */
#include "editor/changes.h"
#include "editor/panels.h"

#define SIZE_STEP 1.12F
#define SMALLEST_RADIUS 0.002F
#define LARGEST_RADIUS 0.2F /* of the world's height */
#define FULLEST 0.7F        /* of the world's area */

enum { DIAL_GRAVITY, DIAL_WIND, DIAL_BOUNCE, DIAL_FRICTION, DIAL_SIZE, DIAL_COUNT };

static float stepped(float value, float step, float low, float high)
{
    return clamp_float(roundf(value / fabsf(step)) * fabsf(step) + step, low, high);
}

static bool is_loose_ball(const Body *body)
{
    return body_is_movable(body) && body->shape == SHAPE_BALL;
}

static float growth_allowed(const Editor *editor, const Body *poured, float direction)
{
    const World *world = editor->world;
    float area = 0;
    float smallest = poured->radius;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        area += is_loose_ball(body) ? ball_area(body) : 0;
        smallest = is_loose_ball(body) ? min_float(smallest, body->radius) : smallest;
    }
    if (direction < 0) {
        return smallest > SMALLEST_RADIUS ? 1 / SIZE_STEP : 1;
    }
    const bool room = area * square(SIZE_STEP) < FULLEST * world->def.width * world->def.height;
    return room && poured->radius < LARGEST_RADIUS * world->def.height ? SIZE_STEP : 1;
}

static void adjust(Body *ball, int32_t dial, const Body *poured, float growth)
{
    ball->bounce = dial == DIAL_BOUNCE ? poured->bounce : ball->bounce;
    ball->friction = dial == DIAL_FRICTION ? poured->friction : ball->friction;
    ball->radius *= growth;
    ball->mass *= square(growth);
}

/* What is set for the balls to come is set for those that are there, too. */
static void turn_ball_dial(Editor *editor, int32_t dial, float direction)
{
    World *world = editor->world;
    Body *poured = &editor->pouring.ball;
    const float growth = dial == DIAL_SIZE ? growth_allowed(editor, poured, direction) : 1;
    if (dial == DIAL_BOUNCE) {
        poured->bounce = stepped(poured->bounce, 0.1F * direction, 0, 1);
    } else if (dial == DIAL_FRICTION) {
        poured->friction = stepped(poured->friction, 0.1F * direction, 0, 2);
    }
    poured->radius *= growth;
    FOR_EACH_BODY (id, &world->bodies) {
        if (is_loose_ball(world_body(world, id))) {
            adjust(world_edit(world, id), dial, poured, growth);
        }
    }
    for (int32_t i = 0; i < world->emitters.count; i++) {
        adjust(&world->emitters.items[i].ball, dial, poured, growth);
    }
}

void next_dial(Editor *editor, int32_t choice)
{
    editor->dial = editor->shows_dials ? (editor->dial + 1) % DIAL_COUNT : editor->dial;
    editor->shows_dials = true;
}

static void turn(Editor *editor, float direction)
{
    WorldDef *def = &editor->world->def;
    if (editor->dial == DIAL_GRAVITY) {
        def->gravity = stepped(def->gravity, direction, -1000, 1000);
    } else if (editor->dial == DIAL_WIND) {
        def->wind = stepped(def->wind, direction, -1000, 1000);
    } else {
        turn_ball_dial(editor, editor->dial, direction);
    }
}

static void turn_down(Editor *editor)
{
    turn(editor, -1);
}

static void turn_up(Editor *editor)
{
    turn(editor, 1);
}

void turn_dial(Editor *editor, int32_t choice)
{
    editor->shows_dials = true;
    editor_play(editor, choice == 0 ? turn_down : turn_up);
}

void dials_draw(const Editor *editor, Pen pen)
{
    static const char *const names[DIAL_COUNT] = {"gravity", "wind", "bounce", "friction", "size"};
    const Body *ball = &editor->pouring.ball;
    const float values[DIAL_COUNT] = {editor->world->def.gravity, editor->world->def.wind,
                                      ball->bounce, ball->friction, ball->radius};
    for (int32_t i = 0; i < DIAL_COUNT; i++) {
        pen_print(&pen, i == editor->dial ? RGB_ACCENT : RGB_FAINT, "%s%s %.3g  ",
                  i == editor->dial ? "<>" : "", names[i], (double)values[i]);
    }
}
