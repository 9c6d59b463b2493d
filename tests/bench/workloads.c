#include "bench/workloads.h"

#include "core/structures/crowd.h"

#define PITCH 1.2F
#define JITTER 0.09F
#define SMALLEST 0.25F
#define LARGEST 4.0F

const char *workload_name(Workload workload)
{
    static const char *const names[WORKLOAD_COUNT] = {"pile", "gas", "mixed"};
    return names[workload];
}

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

void workload_build(World *world, Workload workload, int32_t count)
{
    static void (*const builders[WORKLOAD_COUNT])(World *, int32_t) = {build_pile, build_gas,
                                                                       build_mixed};
    WorldDef def = world_defaults();
    def.gravity = 10;
    def.friction = 0.3F;
    def.sleep = false;
    world_init(world, &def, 1);
    builders[workload](world, count);
}

static int leftmost_first(const void *a, const void *b)
{
    const float left_a = ((const Body *)a)->position.x - ((const Body *)a)->radius;
    const float left_b = ((const Body *)b)->position.x - ((const Body *)b)->radius;
    return (left_a > left_b) - (left_a < left_b);
}

/* By a sweep of its own, so that a pair that the engine missed is still counted. */
static void measure_overlaps(Body *balls, int32_t count, Quality *quality)
{
    qsort(balls, (size_t)count, sizeof *balls, leftmost_first);
    int32_t overlaps = 0;
    for (int32_t i = 0; i < count; i++) {
        const Body *a = &balls[i];
        for (const Body *b = a + 1;
             b < balls + count && b->position.x - b->radius < a->position.x + a->radius; b++) {
            const float depth = a->radius + b->radius - vec_distance(a->position, b->position);
            if (depth > 0) {
                const double share = (double)(depth / (2 * min_float(a->radius, b->radius)));
                quality->mean_overlap += share;
                quality->worst_overlap = fmax(quality->worst_overlap, share);
                overlaps++;
            }
        }
    }
    quality->mean_overlap /= max_int(overlaps, 1);
}

Quality workload_quality(const World *world)
{
    const int32_t count = world->bodies.count;
    Quality quality = {.kinetic_energy = world_energy(world).kinetic};
    Body *balls = memory_zeroed((size_t)count, sizeof *balls);
    for (int32_t i = 0; i < count; i++) {
        balls[i] = *world_body(world, i);
        const Vec2 at = balls[i].position;
        quality.mean_speed += (double)vec_length(balls[i].velocity) / count;
        quality.outside +=
            !(at.x >= 0 && at.x <= world->def.width && at.y >= 0 && at.y <= world->def.height);
    }
    measure_overlaps(balls, count, &quality);
    free(balls);
    return quality;
}
