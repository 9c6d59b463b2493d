/* A sun, its planets and a comet, held together by nothing but `pull`. */
#include "draw/figures.h"
#include "scenes/stage/stage.h"

/* Lengths are in half heights of the world. */
#define SUN_RADIUS 0.13F
#define YEAR 9.0F             /* s, for an orbit of radius 1 */
#define ESCAPE_DISTANCE 12.0F /* a body this far from the sun is removed */
#define THROW_RATE 1.2F       /* m/s for each metre of a drag */
#define DUST_COLOR 0xaf875fU
enum { USUAL_ASTEROIDS = 70, MOST_ASTEROIDS = 20000, SUN = 0 };

typedef struct Orbits {
    bool aiming;
    Vec2 from, to;
} Orbits;

typedef struct Planet {
    float distance, radius;
    float speed; /* of that of a circular orbit */
    Rgb color;
} Planet;

static const Planet planets[] = {
    {0.27F, 0.03F, 1, 0xd7af87},  {0.44F, 0.05F, 1, 0x0087ff},    {0.61F, 0.04F, 1, 0xff5f3f},
    {0.92F, 0.075F, 1, 0xffaf5f}, {1.6F, 0.02F, 0.47F, 0x5fffff},
};

static float unit_of(const Stage *stage)
{
    return min_float(stage->world.def.width, stage->world.def.height) / 2;
}

/* A circular orbit has the speed sqrt(pull / r). They all pass through each other. */
static BodyId launch(Stage *stage, Planet planet, float angle, float trail)
{
    const Body *sun = world_body(&stage->world, SUN);
    const Vec2 arm = vec_polar(planet.distance * unit_of(stage), angle);
    Body body = body_ball(vec_add(sun->position, arm), planet.radius * unit_of(stage));
    body.velocity =
        vec_scale(vec_left(vec_unit(arm)), planet.speed * sqrtf(sun->pull / vec_length(arm)));
    body.color = planet.color;
    body.trail = trail;
    body.friction = 0;
    body.group = sun->name;
    return world_add(&stage->world, &body);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 0;
    def->walls = WALLS_NONE;
}

static void start(Stage *stage)
{
    Body sun = body_ball(stage_point(stage, 0.5F, 0.5F), SUN_RADIUS * unit_of(stage));
    sun.fixed = true;
    sun.pull = square(2 * PI / YEAR) * powf(unit_of(stage), 3); /* Kepler's third law */
    sun.color = 0xffd700;
    sun.name = world_store_name(&stage->world, "sun");
    world_add(&stage->world, &sun);
    for (int32_t i = 0; i < COUNT_OF(planets); i++) {
        const bool is_comet = planets[i].speed < 1;
        launch(stage, planets[i], is_comet ? PI : stage_random(stage, 0, 2 * PI),
               0.55F * YEAR * powf(min_float(planets[i].distance, 1), 1.5F));
    }
    for (int32_t left = min_int(stage_count(stage, USUAL_ASTEROIDS), MOST_ASTEROIDS); left > 0;
         left--) {
        const Planet asteroid = {stage_random(stage, 0.71F, 0.8F), 0.004F,
                                 stage_random(stage, 0.985F, 1.015F), DUST_COLOR};
        launch(stage, asteroid, stage_random(stage, 0, 2 * PI), 0);
    }
}

static void step(Stage *stage)
{
    World *world = &stage->world;
    FOR_EACH_BODY (id, &world->bodies) {
        if (vec_distance(world_body(world, id)->position, world_body(world, SUN)->position) >
            ESCAPE_DISTANCE * unit_of(stage)) {
            world_remove(world, id);
        }
    }
}

static void burn_up(Stage *stage, const Collision *hit)
{
    if (hit->b == SUN) {
        world_throw_sparks(&stage->world, hit->point, 0.5F * unit_of(stage), 25);
        world_remove(&stage->world, hit->a);
    }
}

static void add_comet(Stage *stage, int32_t choice)
{
    const Planet comet = {stage_random(stage, 0.8F, 1.5F), 0.03F, stage_random(stage, 0.5F, 0.8F),
                          rgb_rainbow(stage_random(stage, 0, 1))};
    launch(stage, comet,
           stage_random(stage, -0.5F, 0.5F) + (random_chance(&stage->world.random, 0.5F) ? PI : 0),
           YEAR / 2);
}

static void add_rogue(Stage *stage, int32_t choice)
{
    const Body *sun = world_body(&stage->world, SUN);
    const float unit = unit_of(stage);
    const float side = random_chance(&stage->world.random, 0.5F) ? 1 : -1;
    Body star = body_ball(vec(0, sun->position.y + side * 1.1F * unit), 0.7F * SUN_RADIUS * unit);
    star.velocity = vec(5 * unit / YEAR, 0);
    star.driven = true;
    star.friction = 0;
    star.pull = 0.25F * sun->pull;
    star.color = 0xafd7ff;
    star.group = sun->name;
    if (!stage->key_may_be_held &&
        bodies_count_attractors(&stage->world.bodies) < MOST_ATTRACTORS) {
        world_add(&stage->world, &star);
    }
}

/* A click puts a planet on a circle, and a drag throws it. */
static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Orbits *orbits = stage->state;
    World *world = &stage->world;
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        orbits->from = mouse->point;
    }
    orbits->to = mouse->point;
    const Vec2 arm = vec_sub(orbits->from, world_body(world, SUN)->position);
    const Vec2 drag = vec_sub(orbits->to, orbits->from);
    if (orbits->aiming && mouse->kind == INPUT_MOUSE_UP &&
        vec_length(arm) > SUN_RADIUS * unit_of(stage)) {
        const Planet planet = {vec_length(arm) / unit_of(stage), 0.045F, 1,
                               rgb_rainbow(stage_random(stage, 0, 1))};
        const BodyId id = launch(stage, planet, vec_angle(arm), YEAR / 2);
        if (vec_length(drag) > 0 && id != NO_BODY) {
            world_edit(world, id)->velocity = vec_scale(drag, THROW_RATE);
        }
    }
    orbits->aiming = mouse->kind != INPUT_MOUSE_UP;
}

static void draw(const Stage *stage, const View *view)
{
    const Orbits *orbits = stage->state;
    if (orbits->aiming) {
        view_figure(view, figure_arrow, orbits->from, orbits->to, RGB_ACCENT);
    }
}

static const KeyBinding keys[] = {
    {" ", "comet", add_comet},
    {"\n", "passing star", add_rogue},
    {0},
};

const Scene orbits_scene = {
    .name = "orbits",
    .summary = "Planets, asteroids and comets round a sun",
    .keys = keys,
    .mouse = "add a planet; drag to throw it",
    .state_size = sizeof(Orbits),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_collision = burn_up,
    .on_mouse = use_mouse,
    .draw = draw,
};
