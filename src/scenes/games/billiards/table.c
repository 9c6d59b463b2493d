#include "scenes/games/billiards/table.h"

#include "base/text.h"
#include "draw/figures.h"
#include "draw/solids.h"

#define CORNER_GAP 2.5F /* m from a corner to the start of its cushions */
#define SIDE_GAP 1.7F   /* m from a side pocket's middle */
#define POCKET_RADIUS 1.0F
#define ROW_PITCH 0.866F /* sin 60 degrees: between the rows of the rack, in spacings */
#define BALL_BOUNCE 0.96F
/* A real rack is squeezed as a whole, and every ball gets a share. Perfect hits, one at a time,
 * would send out only the corners; so the balls are duller while the rack comes apart. */
#define RACK_BOUNCE 0.7F

/* Struck at half its radius, a sphere turns so that its rim has 1.25 times its speed. */
#define SPIN_AT_THE_LIMIT 1.25F
#define RESTING_SPEED 1e-3F /* m/s */
#define CUSHION_GRIP 0.3F

static Vec2 on_table(float x, float y)
{
    return vec(RAIL + x, RAIL + y);
}

/* The point of the table's edge where the pocket is, moved outwards. */
static Vec2 pocket_place(int32_t pocket, float outwards)
{
    const int32_t column = pocket % 3;
    const float side = pocket < 3 ? -1 : 1;
    const Vec2 edge = on_table((float)column * TABLE_LENGTH / 2, pocket < 3 ? 0 : TABLE_WIDTH);
    return vec_along(edge, column == 1 ? vec(0, side) : vec((float)column - 1, side), outwards);
}

Vec2 table_pocket_mouth(int32_t pocket)
{
    return pocket_place(pocket, pocket % 3 == 1 ? 0 : -0.7F);
}

static void add_fixture(World *world, Body body, int32_t tag)
{
    body.fixed = true;
    body.friction = CUSHION_GRIP;
    body.tag = tag;
    body.glyph = GLYPH_HIDDEN;
    world_add(world, &body);
}

/* The eight in the middle, and one of each kind at the back corners. No rack is quite tight. */
static void rack(World *world)
{
    static const BodyId order[POOL_BALLS - 1] = {1, 9, 2, 3, 8, 10, 11, 4, 12, 5, 6, 13, 7, 14, 15};
    const float pitch = 2.06F * BALL_RADIUS;
    for (int32_t row = 0, i = 0; row < 5; row++) {
        for (int32_t k = 0; k <= row; k++) {
            const Vec2 place =
                vec_along(FOOT_SPOT, vec(ROW_PITCH * (float)row, (float)k - (float)row / 2), pitch);
            world_place(world, order[i++],
                        vec_add(place, random_in_disc(&world->random, 0.028F * BALL_RADIUS)));
        }
    }
}

void table_build(World *world)
{
    for (BodyId number = 0; number < POOL_BALLS; number++) {
        Body ball = body_ball(HEAD_SPOT, BALL_RADIUS);
        ball.bounce = RACK_BOUNCE;
        ball.friction = 0;
        ball.glyph = GLYPH_HIDDEN;
        world_add(world, &ball);
    }
    rack(world);
    for (int32_t side = 0; side < 2; side++) {
        const float x = (float)side * TABLE_LENGTH;
        const float y = (float)side * TABLE_WIDTH;
        add_fixture(world,
                    body_wall(on_table(x, CORNER_GAP), on_table(x, TABLE_WIDTH - CORNER_GAP)),
                    TAG_CUSHION);
        add_fixture(world,
                    body_wall(on_table(CORNER_GAP, y), on_table(TABLE_LENGTH / 2 - SIDE_GAP, y)),
                    TAG_CUSHION);
        add_fixture(world,
                    body_wall(on_table(TABLE_LENGTH / 2 + SIDE_GAP, y),
                              on_table(TABLE_LENGTH - CORNER_GAP, y)),
                    TAG_CUSHION);
    }
    for (int32_t pocket = 0; pocket < POCKETS; pocket++) {
        add_fixture(world,
                    body_ball(pocket_place(pocket, pocket % 3 == 1 ? 1.6F : 0.3F), POCKET_RADIUS),
                    TAG_POCKET);
    }
}

void table_end_break(World *world)
{
    for (BodyId ball = 0; ball < POOL_BALLS; ball++) {
        world_edit(world, ball)->bounce = BALL_BOUNCE;
    }
}

void table_strike(World *world, Vec2 velocity, Vec2 tip)
{
    Body *ball = world_edit(world, CUE_BALL);
    ball->velocity = velocity;
    ball->roll = vec_scale(velocity, tip.y * SPIN_AT_THE_LIMIT);
    ball->spin = tip.x * SPIN_AT_THE_LIMIT * vec_length(velocity) / BALL_RADIUS;
    ball->friction = tip.x != 0 ? CUSHION_GRIP : 0;
}

bool table_is_at_rest(const World *world)
{
    for (BodyId number = 0; number < POOL_BALLS; number++) {
        const Body *ball = world_body(world, number);
        if (vec_length(ball->velocity) + vec_length(ball->roll) > RESTING_SPEED) {
            return false;
        }
    }
    return true;
}

bool table_has(const World *world, BodyId ball)
{
    return !world_body(world, ball)->fixed;
}

void table_pocket(World *world, BodyId ball)
{
    world_set_fixed(world, ball, true);
    Body *body = world_edit(world, ball);
    body->velocity = body->roll = vec(0, 0);
    body->spin = 0;
    world_place(world, ball, vec(3 * BALL_RADIUS * (float)ball, -TABLE_WIDTH));
}

bool table_is_free(const World *world, BodyId ball, Vec2 place)
{
    for (BodyId other = 0; other < POOL_BALLS; other++) {
        if (other != ball &&
            vec_distance(place, world_body(world, other)->position) < 2.05F * BALL_RADIUS) {
            return false;
        }
    }
    const Vec2 off = vec_sub(place, on_table(TABLE_LENGTH / 2, TABLE_WIDTH / 2));
    return fabsf(off.x) < TABLE_LENGTH / 2 - 1.3F * BALL_RADIUS &&
           fabsf(off.y) < TABLE_WIDTH / 2 - 1.3F * BALL_RADIUS;
}

void table_spot(World *world, BodyId ball, Vec2 place)
{
    for (int32_t i = 1; i < 200 && !table_is_free(world, ball, place); i++) {
        place.x += (i % 2 == 0 ? 0.5F : -0.5F) * (float)i;
    }
    world_set_fixed(world, ball, false);
    world_place(world, ball, place);
}

static float distance_to_edge(float from, float direction, float size)
{
    const float edge = direction > 0 ? RAIL + size - BALL_RADIUS : RAIL + BALL_RADIUS;
    return fabsf(direction) < 1e-6F ? INFINITY : max_float((edge - from) / direction, 0);
}

static bool is_other_object_ball(BodyId id, const Body *body, const void *rolling)
{
    return id != CUE_BALL && id < POOL_BALLS && id != *(const BodyId *)rolling;
}

RayHit table_roll(const World *world, BodyId ball, Vec2 direction)
{
    const Vec2 from = world_body(world, ball)->position;
    const Ray path = {.origin = from,
                      .direction = direction,
                      .length = min_float(distance_to_edge(from.x, direction.x, TABLE_LENGTH),
                                          distance_to_edge(from.y, direction.y, TABLE_WIDTH)),
                      .radius = BALL_RADIUS};
    return bodies_cast_ray(&world->bodies, path, (BodyFilter){is_other_object_ball, &ball});
}

void table_draw(const View *view)
{
    Canvas *canvas = view->canvas;
    const Vec2 low = view_pixel(view, on_table(0, 0));
    const Vec2 high = view_pixel(view, on_table(TABLE_LENGTH, TABLE_WIDTH));
    const bool rich = canvas_is_rich(canvas);
    if (rich) {
        const Vec2 cushion = vec_scale(vec(0.3F * RAIL, -0.3F * RAIL), view->camera->scale);
        view_figure(view, figure_block, vec(0, 0),
                    on_table(TABLE_LENGTH + RAIL, TABLE_WIDTH + RAIL), 0x875f00);
        figure_rectangle(canvas, vec_sub(low, cushion), vec_add(high, cushion), 0x00875f);
        figure_rectangle(canvas, low, high, 0x005f00);
    } else {
        figure_frame(canvas, low, high, RGB_GOOD);
    }
    for (int32_t pocket = 0; pocket < POCKETS; pocket++) {
        const Vec2 at = view_pixel(view, pocket_place(pocket, pocket % 3 == 1 ? 0.5F : -0.1F));
        (rich ? solid_disc : figure_circle)(canvas, at, 1.55F * view->camera->scale,
                                            rich ? 0x080808 : RGB_GOOD);
    }
}

static Rgb ball_color(BodyId ball)
{
    static const Rgb colors[] = {0x1c1c1c, 0xffd700, 0x005fff, 0xff0000,
                                 0x875fd7, 0xff8700, 0x00d75f, 0xaf005f};
    return ball == CUE_BALL ? RGB_WHITE : colors[ball % EIGHT_BALL];
}

/* Solids carry their number on their colour, and stripes on white. */
static void draw_number(Canvas *canvas, Vec2 at, BodyId ball)
{
    const Rgb color = ball_color(ball);
    const bool rich = canvas_is_rich(canvas);
    const bool stripe = ball > EIGHT_BALL;
    Message text;
    message_set(&text, rich ? "%d" : (stripe ? "[%d]" : "(%d)"), ball);
    const Vec2 first = {at.x - (float)(strlen(text.text) - 1) / 2, at.y};
    const Rgb paper = stripe ? RGB_WHITE : color;
    const Rgb plain = ball == EIGHT_BALL ? RGB_TEXT : color;
    for (int32_t i = 0; text.text[i] != '\0'; i++) {
        const Rgb lettering = rgb_brightness(paper) > 0.5F ? RGB_BLACK : RGB_WHITE;
        Cell *cell = figure_glyph(canvas, vec_add(first, vec((float)i, 0)), (uint32_t)text.text[i],
                                  rich ? lettering : plain);
        if (cell != NULL && rich) {
            cell->bg = canvas_ink(canvas, paper);
        }
    }
}

void table_draw_balls(const View *view)
{
    Canvas *canvas = view->canvas;
    const float radius = BALL_RADIUS * view->camera->scale;
    for (BodyId ball = 0; ball < POOL_BALLS; ball++) {
        const Vec2 at = view_body_pixel(view, world_body(view->world, ball));
        if (table_has(view->world, ball) && (canvas_is_rich(canvas) || ball == CUE_BALL)) {
            solid_ball(canvas, at, max_float(radius, 1.8F), ball_color(ball));
        }
        if (table_has(view->world, ball) && canvas_is_rich(canvas) && ball > EIGHT_BALL &&
            radius > 3) {
            solid_bar(canvas, vec(at.x - radius + 1.4F, at.y), vec(at.x + radius - 1.4F, at.y),
                      0.36F * radius, RGB_WHITE);
        }
    }
    for (BodyId ball = 1; ball < POOL_BALLS; ball++) {
        if (table_has(view->world, ball)) {
            draw_number(canvas, view_body_pixel(view, world_body(view->world, ball)), ball);
        }
    }
}
