/* Each quick way to an answer gives what the plain way does. */
#include "core/fire/raster.h"
#include "core/shapes.h"

#include "core/union_find.h"
#include "support/worlds.h"

static OrientedBox random_box(Random *random)
{
    return (OrientedBox){random_direction(random, 1),
                         random_in_box(random, vec(0.1F, 0.1F), vec(2, 2))};
}

static Hull hull_of(OrientedBox box)
{
    Hull hull;
    hull_make_box(&hull, box.half, box.rotation);
    return hull;
}

TEST(two_boxes_meet_as_their_hulls_do)
{
    Random random = {1};
    int32_t overlaps = 0;
    for (int32_t round = 0; round < 5000; round++) {
        const OrientedBox a = random_box(&random);
        const OrientedBox b = random_box(&random);
        const Hull hulls[] = {hull_of(a), hull_of(b)};
        const Placing placing = {.offset = random_in_disc(&random, 4),
                                 .travel = random_in_disc(&random, 1),
                                 .slop = 0.005F,
                                 .range = 1};
        const Manifold quick = manifold_between_boxes(a, b, placing);
        const Manifold plain = manifold_between(&hulls[0], &hulls[1], placing);
        require(quick.count == plain.count && fabsf(quick.gap - plain.gap) < 1e-4F);
        for (int32_t k = 0; k < plain.count; k++) {
            require(vec_distance(quick.normal, plain.normal) < 1e-5F);
            require(vec_distance(quick.points[k].at, plain.points[k].at) < 1e-3F);
            require(fabsf(quick.points[k].gap - plain.points[k].gap) < 1e-3F);
        }
        overlaps += plain.gap < 0;
    }
    ck_assert_int_gt(overlaps, 1000);
}

TEST(a_rotation_is_the_cosine_and_sine_of_any_angle)
{
    Random random = {2};
    Body body = body_box(vec(0, 0), 1, 1);
    for (int32_t round = 0; round < 2000; round++) {
        body.angle = random_float(&random, -1, 1) * powf(10, (float)(round % 6));
        body.angle_remainder = body.angle * 1e-8F;
        const Vec2 rotation = body_rotation(&body);
        require(fabs((double)rotation.x - cos(body_angle(&body))) < 2e-7);
        require(fabs((double)rotation.y - sin(body_angle(&body))) < 2e-7);
    }
}

enum { COLUMNS = 23, ROWS = 17 };

static void count_visit(void *visits, int32_t column, int32_t row, Vec2 middle)
{
    ((int32_t *)visits)[row * COLUMNS + column]++;
}

TEST_EACH(strips_together_visit_each_cell_of_a_box_once, 8)
{
    const Fire fire = {.size = {8, 6}, .def.falls = i % 2 == 1};
    const int32_t strips = 1 + 4 * i; /* at last, more than there are columns */
    Random random = {3};
    for (int32_t round = 0; round < 100; round++) {
        const Hull hull = hull_of(random_box(&random));
        const Vec2 centre = random_in_box(&random, vec(-1, -1), vec(9, 7));
        int32_t visits[COLUMNS * ROWS] = {0};
        for (int32_t strip = 0; strip < strips; strip++) {
            const Raster raster = raster_of(&fire, COLUMNS, ROWS, strip, strips);
            raster_scan(&raster, &hull, hull_bounds(&hull), centre, 0, count_visit, visits);
        }
        for (int32_t cell = 0; cell < COLUMNS * ROWS; cell++) {
            const int32_t row = fire.def.falls ? ROWS - 1 - cell / COLUMNS : cell / COLUMNS;
            const Vec2 middle = {((float)(cell % COLUMNS) + 0.5F) * 8 / COLUMNS,
                                 ((float)row + 0.5F) * 6 / ROWS};
            const float distance = hull_distance(&hull, vec_sub(middle, centre));
            require(fabsf(distance) < 1e-4F || visits[cell] == (distance < 0));
        }
    }
}

/* Two pools that splash, with no body to part any drops. */
static World *splashing_pools(int32_t threads)
{
    World *world =
        test_scene("drop=0.2 [liquid] x=6 y=9 width=8 height=6 [liquid] x=33 y=5 width=8 height=6");
    world->execution.threads = threads;
    run_seconds(world, 1.5);

    return world;
}

static bool are_near(const Sph *sph, int32_t a, int32_t b)
{
    const Vec2 offset = {sph->x[b] - sph->x[a], sph->y[b] - sph->y[a]};
    return a != b && vec_dot(offset, offset) < square(LISTED_RADIUS * sph->spacing);
}

/* Its drops span so large an area that the rows of their cells wrap round several times. */
static World *standpipe_and_far_puddle(void)
{
    World *world = test_scene("width=400 height=60 drop=0.2 [liquid] x=1 y=20 width=2 height=40 "
                              "[liquid] x=398 y=1 width=4 height=2");
    world_step(world);
    return world;
}

TEST_EACH(a_drop_lists_just_those_that_are_near_it, 2)
{
    const Sph *sph = &(i == 0 ? splashing_pools(1) : standpipe_and_far_puddle())->liquid.sph;
    ck_assert_int_eq(sph->count, i == 0 ? 2400 : 2200);
    for (int32_t drop = 0; drop < sph->count; drop++) {
        const DropBlock *block = &sph->blocks[drop / MOST_LANES];
        bool is_listed[2400 + 1] = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const int32_t other = block->neighbours[slot][drop % MOST_LANES];
            require(other == sph->padded || !is_listed[other]);
            is_listed[other] = true;
        }
        for (int32_t other = 0; other < sph->count; other++) {
            require(is_listed[other] == are_near(sph, drop, other));
        }
    }
}

TEST_EACH(a_pool_is_all_the_drops_that_neighbours_join, 2)
{
    World *world = splashing_pools(1 + i);
    Liquid *liquid = &world->liquid;
    pools_survey(&liquid->pools, &liquid->sph, &liquid->boundary, world->execution.workers);
    static int32_t parents[2400];
    make_singletons(parents, COUNT_OF(parents));
    for (int32_t drop = 0; drop < COUNT_OF(parents); drop++) {
        for (int32_t other = 0; other < drop; other++) {
            if (are_near(&liquid->sph, drop, other)) {
                unite(parents, drop, other);
            }
        }
    }
    int32_t sets = 0;
    for (int32_t drop = 0; drop < COUNT_OF(parents); drop++) {
        sets += parents[drop] == drop;
        require(liquid->pools.labels.items[drop] ==
                liquid->pools.labels.items[root_of(parents, drop)]);
    }
    ck_assert_int_eq(workers_count(world->execution.workers), 1 + i);
    ck_assert_int_gt(sets, 2);
    ck_assert_int_eq(liquid->pools.count, sets);
}
