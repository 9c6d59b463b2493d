#include "bench/workloads.h"

#include "core/devices/burner.h"
#include "core/matter/table.h"
#include "core/structures/crowd.h"
#include "core/structures/stack.h"

#define PITCH 1.2F     /* diameters between the centres of bodies as they start */
#define JITTER 0.09F   /* diameters by which a ball may start off its lattice point */
#define SMALLEST 0.25F /* m: the range of radii in the mixed workload */
#define LARGEST 4.0F
enum { DRUM_WALLS = 4 }; /* the first bodies of a drum */

static Body ball_for(Workload workload, Vec2 position, float radius)
{
    Body ball = body_ball(position, radius);
    ball.bounce = workload == WORKLOAD_GAS ? 1 : 0;
    ball.friction = workload == WORKLOAD_GAS ? 0 : 0.3F;
    return ball;
}

static void size_box(World *world, float ball_area, float fill)
{
    world->def.height = sqrtf(ball_area / fill / 2);
    world->def.width = 2 * world->def.height;
}

static Vec2 jitter(Random *random)
{
    return random_in_box(random, vec(-JITTER, -JITTER), vec(JITTER, JITTER));
}

static void build_pile(World *world, int32_t count)
{
    size_box(world, (float)count * PI / 4, 0.35F);
    const int32_t columns = floor_int(world->def.width / PITCH);
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const Vec2 spot = vec_scale(vec((float)(i % columns) + 0.5F, (float)row + 0.5F), PITCH);
        const Body ball = ball_for(WORKLOAD_PILE, vec_add(spot, jitter(&world->random)), 0.5F);
        world_add(world, &ball);
    }
}

static void build_gas(World *world, int32_t count)
{
    size_box(world, (float)count * PI / 4, 0.2F);
    world->def.gravity = world->def.friction = 0;
    crowd_add(world, &(Crowd){ball_for(WORKLOAD_GAS, vec_scale(world_size(world), 0.5F), 0.5F),
                              count, world->def.width, world->def.height, 10});
}

static int larger_first(const void *a, const void *b)
{
    return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

/* Radii fall off as r^-3, so each doubling of size covers the same area. They start on shelves,
 * largest lowest, as that is the only lattice in which such a mixture fits. */
static void build_mixed(World *world, int32_t count)
{
    float *radii = memory_zeroed((size_t)count, sizeof *radii);
    float area = 0;
    for (int32_t i = 0; i < count; i++) {
        radii[i] =
            1 / sqrtf(random_float(&world->random, 1 / square(LARGEST), 1 / square(SMALLEST)));
        area += PI * square(radii[i]);
    }
    qsort(radii, (size_t)count, sizeof *radii, larger_first);
    size_box(world, area, 0.35F);
    Vec2 corner = {0, 0};
    float shelf = PITCH * 2 * radii[0];
    for (int32_t i = 0; i < count; i++) {
        const float pitch = PITCH * 2 * radii[i];
        if (corner.x + pitch > world->def.width) {
            corner = vec(0, corner.y + shelf);
            shelf = pitch;
        }
        const Vec2 spot = vec_add(corner, vec(pitch / 2, pitch / 2));
        const Vec2 position = vec_along(spot, jitter(&world->random), 2 * radii[i]);
        const Body ball = ball_for(WORKLOAD_MIXED, position, radii[i]);
        world_add(world, &ball);
        corner.x += pitch;
    }
    free(radii);
}

static void build_pyramid(World *world, int32_t count)
{
    const int32_t base = (int32_t)ceil((sqrt(8.0 * count + 1) - 1) / 2);
    world->def.width = 2 * (float)base;
    world->def.height = 2 * (float)base;
    Body brick = body_box(vec((float)base, 0), 1, 1);
    brick.friction = world->def.friction = 0.6F;
    stack_add(world, &(Stack){brick, base, base, STACK_PYRAMID});
}

static void build_rubble(World *world, int32_t count)
{
    enum { FEWEST_SIDES = 3, MOST_SIDES = 6 };
    const float pitch = 1.5F;
    const int32_t columns = round_int(sqrtf(2 * (float)count));
    world->def.width = world->def.height = pitch * (float)columns;
    for (int32_t sides = FEWEST_SIDES; sides <= MOST_SIDES; sides++) {
        Vec2 corners[MOST_SIDES];
        for (int32_t i = 0; i < sides; i++) {
            corners[i] = vec_polar(0.6F, 2 * PI * (float)i / (float)sides);
        }
        outlines_add(&world->bodies.outlines, corners, sides);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const Vec2 spot = vec_scale(vec((float)(i % columns) + 0.5F, (float)row + 0.5F), pitch);
        const int32_t outline = random_int(&world->random, 0, MOST_SIDES - FEWEST_SIDES);
        const Body stone = body_polygon(&world->bodies.outlines, outline, spot,
                                        random_float(&world->random, 0, 2 * PI));
        world->def.friction = stone.friction;
        world_add(world, &stone);
    }
}

static void hinge_midway(World *world, BodyId a, BodyId b)
{
    const Vec2 pin = vec_mix(world_body(world, a)->position, world_body(world, b)->position, 0.5F);
    const Joint hinge = joint_between(&world->bodies, JOINT_HINGE, a, pin, b, pin);
    world_add_joint(world, &hinge);
}

static void build_net(World *world, int32_t count)
{
    const int32_t side = (int32_t)ceil(sqrt(count));
    world->def.width = world->def.height = (float)side + 20;
    for (BodyId id = 0; id < side * side; id++) {
        const int32_t row = id / side;
        Body knot =
            ball_for(WORKLOAD_NET, vec((float)(10 + id % side), (float)(10 + side - row)), 0.4F);
        knot.fixed = row == 0 && id % 3 == 0;
        world_add(world, &knot);
        if (id % side > 0) {
            hinge_midway(world, id, id - 1);
        }
        if (row > 0) {
            hinge_midway(world, id, id - side);
        }
    }
}

static void build_dam(World *world, int32_t count)
{
    world->def.drop = 0.2F;
    const float side = world->def.drop * roundf(sqrtf((float)count));
    world->def.width = 3 * side;
    world->def.height = 2 * side;
    world_pour(world, MATERIAL_WATER, vec(side / 2, side / 2), vec(side, side));
}

/* Towers of burning crates, under a sheet of water that is still falling when they have caught. */
static void build_inferno(World *world, int32_t count)
{
    enum { STOREYS = 10 };
    const int32_t towers = count / STOREYS;
    world->def.width = PITCH * (float)towers;
    world->def.height = 4 * STOREYS;
    world->def.drop = 0.4F;
    fire_cover(&world->fire, world_size(world));
    Body crate = body_box(vec(0, 0), 1, 1);
    world_make_of(world, &crate, MATERIAL_WOOD);
    crate.heat = heat_of(700);
    for (int32_t i = 0; i < towers; i++) {
        crate.position.x = PITCH * ((float)i + 0.5F);
        stack_add(world, &(Stack){crate, STOREYS, 1, STACK_WALL});
    }
    const float depth = 3 * (float)count * square(world->def.drop) / world->def.width;
    world_pour(world, MATERIAL_WATER, vec(world->def.width / 2, 3 * STOREYS),
               vec(world->def.width, depth));
}

/* Four welded walls that a motor turns, round boxes that start on a lattice. */
static void build_drum(World *world, int32_t count)
{
    const float side = 20 * sqrtf((float)count / 2000);
    const float thickness = 1;
    world->def.width = world->def.height = 2 * (side + thickness);
    const Vec2 middle = vec_scale(world_size(world), 0.5F);
    for (BodyId id = 0; id < DRUM_WALLS; id++) {
        const float angle = (float)id * PI / 2;
        Body wall = body_box(vec_add(middle, vec_polar((side + thickness) / 2, angle)), thickness,
                             side + 2 * thickness);
        wall.angle = angle;
        wall.mass = 50 * side;
        wall.group = world_share_name(world, "drum");
        world_add(world, &wall);
        Joint joint = joint_between(&world->bodies, id == 0 ? JOINT_HINGE : JOINT_WELD, id, middle,
                                    id == 0 ? NO_BODY : 0, middle);
        joint.motor.strength = id == 0 ? MOTOR_AMPLE : 0;
        joint.motor.speed = 0.4F;
        world_add_joint(world, &joint);
    }
    const int32_t columns = (int32_t)ceil(sqrt(count));
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const Vec2 place = {(float)(i % columns) - (float)columns / 2,
                            (float)row - (float)columns / 2};
        const Body box = body_box(vec_along(middle, place, 0.4F), 0.25F, 0.25F);
        world_add(world, &box);
    }
}

int32_t count_outside_drum(const World *world)
{
    int32_t count = 0;
    for (BodyId id = DRUM_WALLS; id < world->bodies.count; id++) {
        bool is_outside = false;
        for (BodyId side = 0; side < DRUM_WALLS; side++) {
            const Body *wall = world_body(world, side);
            const Vec2 offset = vec_sub(world_body(world, id)->position, wall->position);
            is_outside |= vec_dot(offset, body_rotation(wall)) > -wall->half.x;
        }
        count += is_outside;
    }
    return count;
}

/* The piston is a quarter too heavy, so that it sinks and swings. */
static void build_boiler(World *world, int32_t count)
{
    const float width = 10;
    const float height = 10;
    const float pressure = 200;
    const Vec2 middle = {world->def.width / 2, height / 2};
    for (int32_t side = -1; side <= 1; side += 2) {
        Body wall = body_box(vec(middle.x + (float)side * (width + 1) / 2, 8), 1, 16);
        wall.fixed = true;
        world_add(world, &wall);
    }
    Body piston = body_box(vec(middle.x, height + 2), width - 0.01F, 4);
    piston.mass = 1.25F * pressure * width / world->def.gravity;
    piston.friction = 0;
    world_add(world, &piston);
    const int32_t molecules = min_int(count, MOST_MOLECULES);
    const float speed = thermal_speed(&world->def, 0);
    const Vec2 half = {0.49F * width, 0.49F * height};
    for (int32_t i = 0; i < molecules; i++) {
        *ARRAY_ADD(world->gas.molecules) = (Molecule){
            .position = random_in_box(&world->random, vec_sub(middle, half), vec_add(middle, half)),
            .velocity = random_direction(&world->random, speed),
            .mass = 2 * pressure * width * height / square(speed) / (float)molecules};
    }
}

/* A column of water collapses into a row of wooden towers, of which the far ones stand in a fire.
 */
static void build_city(World *world, int32_t count)
{
    enum { STOREYS = 25, ROOMS = 10, BLOCK = ROOMS + 2 };
    const int32_t towers = max_int(count / (STOREYS * ROOMS), 1);
    const float shore = max_float(3 * (float)towers, BLOCK);
    world->def.width = shore + (float)(BLOCK * towers);
    world->def.height = 4 * STOREYS;
    world->def.friction = world_defaults().friction;
    world->def.drop = 0.35F;
    world->def.sleep = true;
    fire_cover(&world->fire, world_size(world));
    const float widest = 398; /* m, for all the drops that a world holds */
    const Vec2 column = {min_float(2 * (float)towers, widest), 61.2F};
    world_pour(world, MATERIAL_WATER, vec_scale(column, 0.5F), column);
    Body crate = body_box(vec(0, 0), 1, 1);
    world_make_of(world, &crate, MATERIAL_WOOD);
    for (int32_t i = 0; i < towers; i++) {
        crate.position.x = shore + (float)(BLOCK * i);
        stack_add(world, &(Stack){crate, STOREYS, ROOMS, STACK_WALL});
    }
    burner_add(world, vec(world->def.width * 2 / 3, 0), world->def.width / 2, 1, 0);
}

const WorkloadDef workloads[WORKLOAD_COUNT] = {
    [WORKLOAD_PILE] = {.name = "pile", .build = build_pile, .count = 10000, .suits_peer = true},
    [WORKLOAD_GAS] = {.name = "gas", .build = build_gas, .count = 10000, .suits_peer = true},
    [WORKLOAD_MIXED] = {.name = "mixed", .build = build_mixed, .count = 10000, .suits_peer = true},
    [WORKLOAD_PYRAMID] = {.name = "pyramid",
                          .build = build_pyramid,
                          .count = 5050,
                          .suits_peer = true},
    [WORKLOAD_RUBBLE] = {.name = "rubble",
                         .build = build_rubble,
                         .count = 5000,
                         .suits_peer = true},
    [WORKLOAD_NET] = {.name = "net", .build = build_net, .count = 4900},
    [WORKLOAD_DAM] = {.name = "dam", .build = build_dam, .count = 10000},
    [WORKLOAD_INFERNO] = {.name = "inferno", .build = build_inferno, .count = 1000},
    [WORKLOAD_DRUM] = {.name = "drum", .build = build_drum, .count = 2000},
    [WORKLOAD_BOILER] = {.name = "boiler", .build = build_boiler, .count = MOST_MOLECULES},
    [WORKLOAD_CITY] = {.name = "city", .build = build_city, .count = 5000},
};

void workload_build(World *world, Workload workload, int32_t count)
{
    WorldDef def = world_defaults();
    def.gravity = 10;
    def.friction = 0.3F;
    def.sleep = false;
    world_init(world, &def, 1);
    workloads[workload].build(world, count);
}
