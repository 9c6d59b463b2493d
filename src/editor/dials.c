/* Dials are the settings that keys can turn up and down while the world runs. */
#include "core/devices/emitter.h"
#include "editor/changes.h"
#include "editor/panels.h"

#define SIZE_STEP 1.12F
#define SMALLEST_RADIUS 0.002F /* m */
#define LARGEST_RADIUS 0.2F    /* of the world's height */
#define FULLEST 0.7F           /* the share of the world's area that balls may grow to fill */
#define STRONGEST 1000.0F      /* m/s^2, of gravity and wind */
#define SURFACE_STEP 0.1F      /* of bounce and friction */
#define MOST_FRICTION 2.0F

enum { DIAL_GRAVITY, DIAL_WIND, DIAL_BOUNCE, DIAL_FRICTION, DIAL_SIZE, DIAL_COUNT };

/* Rounds to a whole number of steps, and adds one more. The step may be negative. */
static float stepped(float value, float step, float low, float high)
{
    return clamp_float(roundf(value / fabsf(step)) * fabsf(step) + step, low, high);
}

static bool is_movable_ball(const Body *body)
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
        if (is_movable_ball(body)) {
            area += ball_area(body);
            smallest = min_float(smallest, body->radius);
        }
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

/* Bounce, friction and size change for all movable balls, and for those that emitters make. */
static bool apply_turn(World *world, Selection *targets, const void *context, Message *error)
{
    const Turn turn = *(const Turn *)context;
    if (turn.dial == DIAL_GRAVITY || turn.dial == DIAL_WIND) {
        *(turn.dial == DIAL_GRAVITY ? &world->def.gravity : &world->def.wind) = turn.value;
        return true;
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (is_movable_ball(world_body(world, id))) {
            adjust(world_edit(world, id), turn);
        }
    }
    FOR_EACH_DEVICE (Emitter, emitter, &world->devices, &emitter_type) {
        adjust(&emitter->ball, turn);
    }
    return true;
}

static float next_value(const Editor *editor, float direction)
{
    const Body *poured = &editor->pouring.ball;
    switch (editor->dial) {
    case DIAL_GRAVITY:
        return stepped(editor->world->def.gravity, direction, -STRONGEST, STRONGEST);
    case DIAL_WIND:
        return stepped(editor->world->def.wind, direction, -STRONGEST, STRONGEST);
    case DIAL_BOUNCE:
        return stepped(poured->bounce, SURFACE_STEP * direction, 0, 1);
    case DIAL_FRICTION:
        return stepped(poured->friction, SURFACE_STEP * direction, 0, MOST_FRICTION);
    default:
        return growth_allowed(editor, poured, direction);
    }
}

void next_dial(Editor *editor, int32_t choice)
{
    if (editor->shows_dials) {
        editor->dial = (editor->dial + 1) % DIAL_COUNT;
    }
    editor->shows_dials = true;
}

void turn_dial(Editor *editor, int32_t choice)
{
    editor->shows_dials = true;
    const Turn turn = {editor->dial, next_value(editor, choice == 0 ? -1 : 1)};
    if (editor_apply(editor, (Edit){.apply = apply_turn, .context = &turn}, NULL)) {
        adjust(&editor->pouring.ball, turn);
    }
}

void dials_draw(const Editor *editor, Pen pen)
{
    const Body *ball = &editor->pouring.ball;
    const struct {
        const char *name;
        float value;
    } dials[DIAL_COUNT] = {[DIAL_GRAVITY] = {"gravity", editor->world->def.gravity},
                           [DIAL_WIND] = {"wind", editor->world->def.wind},
                           [DIAL_BOUNCE] = {"bounce", ball->bounce},
                           [DIAL_FRICTION] = {"friction", ball->friction},
                           [DIAL_SIZE] = {"size", ball->radius}};
    for (int32_t i = 0; i < DIAL_COUNT; i++) {
        pen_print(&pen, i == editor->dial ? RGB_ACCENT : RGB_FAINT, "%s%s %.3g  ",
                  i == editor->dial ? "<>" : "", dials[i].name, (double)dials[i].value);
    }
}
