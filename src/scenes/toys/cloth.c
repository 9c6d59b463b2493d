/* A flag: a net of knots that waves in a gusty wind, and tears. */
#include "core/structures/net.h"
#include "draw/solids.h"
#include "editor/hand.h"
#include "scenes/stage/stage.h"

#define WIND_STEP 10.0F /* N/kg */
#define MOST_WIND 90.0F
#define GUSTINESS 1.1F    /* of the wind */
#define KNOT_MASS 0.1F    /* kg */
#define STRENGTH 60.0F    /* N of a thread, for each column of knots */
#define BLADE 0.55F       /* how near the pointer cuts a thread, in spacings */
#define MOST_STRETCH 1.7F /* a patch that is pulled wider than this has a tear in it */
#define POLE_COLOR 0x9e9e9eU
enum { ROWS = 15, MOST_COLUMNS = 40, STRIPE_ROWS = 2 };

typedef struct Cloth {
    int32_t columns;
    float spacing;
    Vec2 pointer;
    Hand hand;
} Cloth;

static void set_wind(WorldDef *def, float wind)
{
    def->wind = clamp_float(wind, -MOST_WIND, MOST_WIND);
    def->turbulence = GUSTINESS * fabsf(def->wind);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->walls = WALLS_FLOOR;
    def->drag = 1.5F;
    set_wind(def, 4 * WIND_STEP);
}

static void start(Stage *stage)
{
    Cloth *cloth = stage->state;
    World *world = &stage->world;
    const float height = 0.56F * min_float(world->def.height, world->def.width);
    cloth->spacing = height / (ROWS - 1);
    cloth->columns =
        clamp_int(floor_int(0.72F * world->def.width / cloth->spacing), 2, MOST_COLUMNS);
    const float width = cloth->spacing * (float)(cloth->columns - 1);
    Body knot = body_ball(stage_point(stage, 0.52F, 0.62F), 0.1F * cloth->spacing);
    knot.mass = KNOT_MASS;
    knot.bounce = 0;
    knot.turns = false;
    knot.glyph = GLYPH_HIDDEN;
    knot.group = world_store_name(world, "flag");
    net_add(world, &(Net){.knot = knot,
                          .width = width,
                          .height = height,
                          .columns = cloth->columns,
                          .rows = ROWS,
                          .hangs = HANGS_LEFT,
                          .breaks = STRENGTH * (float)cloth->columns});
    FOR_EACH_JOINT (thread, &world->joints) {
        thread->hidden = true;
    }
}

static void step(Stage *stage)
{
    hand_step(&((Cloth *)stage->state)->hand, &stage->world);
}

static void cut_along(Stage *stage, Vec2 from, Vec2 to)
{
    World *world = &stage->world;
    const float blade = BLADE * ((const Cloth *)stage->state)->spacing;
    FOR_EACH_JOINT (thread, &world->joints) {
        const Vec2 middle = vec_mix(joint_body(&world->bodies, thread->a)->position,
                                    joint_body(&world->bodies, thread->b)->position, 0.5F);
        thread->broken |= vec_distance(middle, nearest_on_line(middle, from, to)) < blade;
    }
    stage->busy = true;
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Cloth *cloth = stage->state;
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        cloth->pointer = mouse->point;
        cloth->hand.holding = mouse->other_button && hand_grab(&cloth->hand, &stage->world,
                                                               mouse->point, stage_pixel(stage));
    }
    if (!mouse->other_button && !cloth->hand.holding) {
        cut_along(stage, cloth->pointer, mouse->point);
    }
    cloth->pointer = cloth->hand.point = mouse->point;
    cloth->hand.holding &= mouse->kind != INPUT_MOUSE_UP;
}

static void slash(Stage *stage, int32_t choice)
{
    const World *world = &stage->world;
    const BodyId knot = random_int(&stage->world.random, 0, world->bodies.alive_count - 1);
    const Vec2 at = world_body(world, knot)->position;
    const Vec2 arm = random_direction(&stage->world.random, 0.15F * world->def.height);
    cut_along(stage, vec_sub(at, arm), vec_add(at, arm));
}

static void change_wind(Stage *stage, int32_t choice)
{
    set_wind(&stage->world.def, stage->world.def.wind + choice_sign(choice) * WIND_STEP);
    stage_notify(stage, "wind %.0f", (double)stage->world.def.wind);
}

enum { TIED_LEFT = 1, TIED_UP = 2 };

/* A fold shows as a patch that is narrower than it was made; one seen from behind is darker. */
static void draw_patch(const Stage *stage, const View *view, const BodyId knots[3], int32_t row)
{
    const float spacing = ((const Cloth *)stage->state)->spacing * view->camera->scale;
    Vec2 corners[3];
    for (int32_t i = 0; i < 3; i++) {
        corners[i] = view_body_pixel(view, world_body(view->world, knots[i]));
    }
    const Vec2 along = vec_scale(vec_sub(corners[1], corners[0]), 1 / spacing);
    const Vec2 across = vec_scale(vec_sub(corners[2], corners[0]), 1 / spacing);
    if (max_float(vec_length(along), vec_length(across)) < MOST_STRETCH) {
        const float light = vec_cross(along, across) - 0.45F * along.y * copysignf(1, along.x);
        const int32_t stripe = row / STRIPE_ROWS;
        const Rgb color = rgb_rainbow((float)stripe / 8);
        const float shadow = roundf(3 * clamp_float(1 - light, 0, 1)) / 3;
        const bool has_tones = canvas_shades(view->canvas, color);
        if (has_tones || view->canvas->display.depth > DEPTH_NONE || stripe % 2 == 0) {
            solid_polygon(view->canvas, corners, 3,
                          has_tones ? rgb_shade(color, 0.55F * shadow) : color);
        }
    }
}

/* Each square of four knots is two triangles, and each of those needs its two threads whole. */
static void draw(const Stage *stage, const View *view)
{
    const int32_t columns = ((const Cloth *)stage->state)->columns;
    const World *world = view->world;
    uint8_t ties[ROWS * MOST_COLUMNS] = {0};
    FOR_EACH_JOINT (thread, &world->joints) {
        if (thread->kind == JOINT_ROPE && !thread->broken) {
            ties[thread->a] |= thread->b == thread->a - 1 ? TIED_LEFT : TIED_UP;
        }
    }
    for (BodyId knot = columns; knot < ROWS * columns; knot++) {
        const BodyId above = knot - columns;
        if (ties[knot] == (TIED_LEFT | TIED_UP)) {
            draw_patch(stage, view, (const BodyId[]){knot, knot - 1, above}, above / columns);
        }
        if ((ties[above] & TIED_LEFT) && (ties[knot - 1] & TIED_UP)) {
            draw_patch(stage, view, (const BodyId[]){above - 1, above, knot - 1}, above / columns);
        }
    }
    const Vec2 top = vec_add(view_body_pixel(view, world_body(world, 0)), vec(-0.4F, -1.5F));
    const float radius = max_float(0.012F * world->def.height * view->camera->scale, 0.5F);
    solid_bar(view->canvas, top, vec(top.x, view_pixel(view, vec(0, 0)).y - radius), radius,
              POLE_COLOR);
    solid_ball(view->canvas, vec(top.x, top.y - radius), 2.6F * radius, RGB_GOLD);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "wind", change_wind},
    {" ", "slash", slash},
    {0},
};

const Scene cloth_scene = {
    .name = "cloth",
    .summary = "A flag that waves in the wind, and tears",
    .keys = keys,
    .mouse = "tear; right button pulls",
    .state_size = sizeof(Cloth),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw = draw,
};
