/* A tank of water with boats and ducks. */
#include "core/forces.h"
#include "core/matter/table.h"
#include "core/queries.h"
#include "draw/solids.h"
#include "editor/hand.h"
#include "scenes/stage/stage.h"

#define DEPTH 0.38F /* of the world's height */
#define FULLEST 0.8F
#define TILT_STEP (7 * DEGREE)
#define MOST_TILT (35 * DEGREE)
#define POUR_SPEED 7.0F   /* m/s */
#define SPOON_RADIUS 1.1F /* m */
#define SPOON_SPEED 22.0F /* m/s */
#define SPOON_RATE 12.0F  /* 1/s at which it catches up with the pointer */
#define HULL_DENSITY 0.3F /* kg/m^2 */
#define KEEL_DEPTH 0.8F   /* of a hull's radius */
#define MOST_HEEL (45 * DEGREE)
#define DUCK_COLOR 0xffd700U
enum { TAG_DUCK = 1, TAG_BOAT, USUAL_DROPS = 1900, MOST_FLOATS = 40 };

typedef struct Water {
    float tilt;
    bool pouring;
    Vec2 pointer;
    BodyId spoon;
    Hand hand;
} Water;

/* Only the hull is a body. The head and the sails are drawn on top of it. */
static void launch(Stage *stage, int32_t tag, Vec2 at)
{
    static const Vec2 duck[] = {{-1.7F, 0.75F}, {-1.2F, -0.4F}, {-0.6F, -0.7F}, {0.9F, -0.7F},
                                {1.5F, -0.2F},  {1.4F, 0.45F},  {0, 0.55F}};
    static const Vec2 boat[] = {{-3.6F, 0.9F}, {-2.5F, -0.7F}, {2.3F, -0.7F}, {3.9F, 0.9F}};
    Outlines *outlines = &stage->world.bodies.outlines;
    Body body = tag == TAG_DUCK ? body_of_points(outlines, duck, COUNT_OF(duck), at)
                                : body_of_points(outlines, boat, COUNT_OF(boat), at);
    body.mass = HULL_DENSITY * shape_measures(outlines, &body).area;
    body.color = tag == TAG_DUCK ? DUCK_COLOR : 0xd75f00;
    body.tag = tag;
    world_add(&stage->world, &body);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 16;
    def->walls = WALLS_CUP;
    def->drop = sqrtf(DEPTH * def->width * def->height /
                      (float)clamp_int(stage_count(stage, USUAL_DROPS), 100, MOST_DROPS / 4));
}

/* Part of the water starts as a wall, so that there is a wave at once. */
static void start(Stage *stage)
{
    World *world = &stage->world;
    ((Water *)stage->state)->spoon = NO_BODY;
    launch(stage, TAG_BOAT, stage_point(stage, 0.55F, DEPTH - 0.02F));
    launch(stage, TAG_DUCK, stage_point(stage, 0.3F, DEPTH));
    launch(stage, TAG_DUCK, stage_point(stage, 0.83F, DEPTH));
    Body stone = body_ball(stage_point(stage, 0.7F, 0.9F), 1.1F);
    world_make_of(world, &stone, MATERIAL_STONE);
    stone.color = 0xff5f87;
    world_add(world, &stone);
    world_pour(world, MATERIAL_WATER, stage_point(stage, 0.5F, 0.16F),
               stage_point(stage, 1, 0.32F));
    world_pour(world, MATERIAL_WATER, stage_point(stage, 0.08F, 0.5F),
               stage_point(stage, 0.16F, 0.36F));
}

/* A hull floats as well upside down. So one that a wave has rolled over is righted, as if its
 * weight hung from a keel. An upright one is left alone, and can sleep. */
static void right_hulls(World *world)
{
    const Vec2 gravity = world_gravity(world);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const Vec2 down = vec_rotate(vec(0, -1), body_rotation(body));
        if ((body->tag == TAG_DUCK || body->tag == TAG_BOAT) &&
            vec_dot(down, vec_unit(gravity)) < cosf(MOST_HEEL)) {
            const Vec2 weight = vec_scale(gravity, body->mass);
            bodies_apply_force(&world->bodies, id, weight,
                               vec_along(body->position, down, KEEL_DEPTH * body->outline_radius));
            bodies_apply_force(&world->bodies, id, vec_negate(weight), body->position);
        }
    }
}

static void step(Stage *stage)
{
    Water *water = stage->state;
    World *world = &stage->world;
    right_hulls(world);
    const float spacing = world_drop_spacing(world);
    const float filled =
        drops_total_area(&world->liquid.drops) / (world->def.width * world->def.height);
    if (water->pouring && filled < FULLEST) {
        Drop drop = world_drop(world, MATERIAL_WATER, water->pointer);
        drop.velocity.y = -POUR_SPEED;
        world_fill(world, &(Pool){.like = drop, .size = {4 * spacing, spacing}});
    }
    if (world_has(world, water->spoon)) {
        Body *spoon = world_edit(world, water->spoon);
        spoon->velocity =
            vec_limit(vec_scale(vec_sub(water->pointer, spoon->position), SPOON_RATE), SPOON_SPEED);
    }
    hand_step(&water->hand, world);
    stage->busy = water->pouring;
}

static bool is_in_water(const World *world, Vec2 point)
{
    return drops_count_in(&world->liquid.drops, (Disc){point, 2 * world_drop_spacing(world)}) > 0;
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Water *water = stage->state;
    World *world = &stage->world;
    water->pointer = water->hand.point = vec_clamp(mouse->point, vec(0, 0), world_size(world));
    if (mouse->kind != INPUT_MOUSE_DRAG) {
        world_remove(world, water->spoon);
        water->pouring = water->hand.holding = false;
    }
    if (mouse->kind == INPUT_MOUSE_DOWN &&
        !hand_grab(&water->hand, &stage->world, water->pointer, stage_pixel(stage))) {
        water->pouring = !mouse->other_button && !is_in_water(world, water->pointer);
        if (!water->pouring) {
            Body spoon = body_ball(water->pointer, SPOON_RADIUS);
            spoon.driven = true;
            spoon.friction = 0;
            spoon.color = 0xbcbcbc;
            water->spoon = world_add(world, &spoon);
        }
    }
    stage->busy = true;
}

static void tilt(Stage *stage, int32_t choice)
{
    Water *water = stage->state;
    WorldDef *def = &stage->world.def;
    const float strength = vec_length(world_gravity(&stage->world));
    water->tilt = choice < 2 ? clamp_float(water->tilt + choice_sign(choice) * TILT_STEP,
                                           -MOST_TILT, MOST_TILT)
                             : 0;
    def->tilt = fabsf(water->tilt) < 1e-3F ? 0 : strength * sinf(water->tilt);
    def->gravity = strength * cosf(water->tilt);
    stage_notify(stage, "tilted %.0f°", fabs((double)(water->tilt / DEGREE)));
}

static void add_duck(Stage *stage, int32_t choice)
{
    if (stage->world.bodies.alive_count < MOST_FLOATS) {
        launch(stage, TAG_DUCK, stage_point(stage, stage_random(stage, 0.1F, 0.9F), 0.95F));
    }
}

static void draw_triangle(const View *view, ViewPose pose, Vec2 a, Vec2 b, Vec2 c, Rgb color)
{
    solid_polygon(view->canvas,
                  (const Vec2[]){pose_pixel(pose, a), pose_pixel(pose, b), pose_pixel(pose, c)}, 3,
                  color);
}

static void draw(const Stage *stage, const View *view)
{
    FOR_EACH_BODY (id, &view->world->bodies) {
        const Body *body = world_body(view->world, id);
        const ViewPose pose = view_pose(view, body);
        if (body->tag == TAG_DUCK) {
            draw_triangle(view, pose, vec(1.3F, 1.6F), vec(1.3F, 0.8F), vec(2.6F, 1.1F), 0xff5f00);
            solid_disc(view->canvas, pose_pixel(pose, vec(0.85F, 1.25F)), 0.8F * pose.scale,
                       DUCK_COLOR);
            solid_disc(view->canvas, pose_pixel(pose, vec(1.05F, 1.45F)), 0.15F * pose.scale,
                       0x1c1c1c);
        } else if (body->tag == TAG_BOAT) {
            draw_triangle(view, pose, vec(0.2F, 1.3F), vec(0.2F, 6), vec(-3, 1.3F), 0xd7d7d7);
            draw_triangle(view, pose, vec(0.7F, 1.3F), vec(0.7F, 5.2F), vec(3.2F, 1.3F), 0xff5f5f);
            solid_bar(view->canvas, pose_pixel(pose, vec(0.4F, 0.7F)),
                      pose_pixel(pose, vec(0.4F, 6.2F)), 0.16F * pose.scale, 0x875f00);
        }
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT KEYS_DOWN, "tilt, level", tilt},
    {" ", "duck", add_duck},
    {0},
};

const Scene water_scene = {
    .name = "water",
    .summary = "A tank with boats and ducks, to tilt and stir",
    .keys = keys,
    .mouse = "pour from above, stir, or lift a duck",
    .state_size = sizeof(Water),
    .keeps_shape = true,
    .has_fixed_fire_grid = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw = draw,
};
