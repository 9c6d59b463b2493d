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

/* The new value of one dial. */
typedef struct Turn {
    int32_t dial;
    float value; /* for the size, a factor */
} Turn;

static void adjust(Body *ball, Turn turn)
{
    if (turn.dial == DIAL_BOUNCE) {
        ball->bounce = turn.value;
    } else if (turn.dial == DIAL_FRICTION) {
        ball->friction = turn.value;
    } else if (turn.dial == DIAL_SIZE) {
        ball->radius *= turn.value;
        ball->mass *= square(turn.value);
    }
}

/* What is set for the balls to come is set for those that are there, too. */
static bool apply_turn(World *world, Selection *targets, const void *how, Message *error)
{
    const Turn turn = *(const Turn *)how;
    if (turn.dial == DIAL_GRAVITY || turn.dial == DIAL_WIND) {
        *(turn.dial == DIAL_GRAVITY ? &world->def.gravity : &world->def.wind) = turn.value;
        return true;
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (is_loose_ball(world_body(world, id))) {
            adjust(world_edit(world, id), turn);
        }
    }
    for (int32_t i = 0; i < world->emitters.count; i++) {
        adjust(&world->emitters.items[i].ball, turn);
    }
    return true;
}

static float next_value(const Editor *editor, float direction)
{
    const Body *poured = &editor->pouring.ball;
    switch (editor->dial) {
    case DIAL_GRAVITY:
        return stepped(editor->world->def.gravity, direction, -1000, 1000);
    case DIAL_WIND:
        return stepped(editor->world->def.wind, direction, -1000, 1000);
    case DIAL_BOUNCE:
        return stepped(poured->bounce, 0.1F * direction, 0, 1);
    case DIAL_FRICTION:
        return stepped(poured->friction, 0.1F * direction, 0, 2);
    default:
        return growth_allowed(editor, poured, direction);
    }
}

void next_dial(Editor *editor, int32_t choice)
{
    editor->dial = editor->shows_dials ? (editor->dial + 1) % DIAL_COUNT : editor->dial;
    editor->shows_dials = true;
}

void turn_dial(Editor *editor, int32_t choice)
{
    editor->shows_dials = true;
    const Turn turn = {editor->dial, next_value(editor, choice == 0 ? -1 : 1)};
    if (editor_apply(editor, (Edit){.apply = apply_turn, .how = &turn}, NULL)) {
        adjust(&editor->pouring.ball, turn);
    }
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
