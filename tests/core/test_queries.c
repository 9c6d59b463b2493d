#include "core/queries.h"
#include "support/worlds.h"

#define ROOM_SIZE 30.0F /* m */
enum { BODIES = 24, QUERIES = 150 };

static const Vec2 star[] = {{2, 0},  {0.5F, 0.5F},   {0, 2},  {-0.5F, 0.5F},
                            {-2, 0}, {-0.5F, -0.5F}, {0, -2}, {0.5F, -0.5F}};

static Vec2 random_place(Random *random)
{
    return random_in_box(random, vec(0, 0), vec(ROOM_SIZE, ROOM_SIZE));
}

/* Balls, boxes, concave polygons and walls. Some are removed again. */
static World *scattered_shapes(Random *random)
{
    World *world = test_space();
    outlines_add(&world->bodies.outlines, star, COUNT_OF(star));
    for (int32_t k = 0; k < BODIES; k++) {
        const Vec2 at = random_place(random);
        const Vec2 size = random_in_box(random, vec(0.2F, 0.2F), vec(2, 3));
        const float angle = random_float(random, -PI, PI);
        Body shapes[] = {body_ball(at, size.x), body_box(at, size.x, size.y),
                         body_polygon(&world->bodies.outlines, 0, at, angle),
                         body_wall(at, vec_add(at, vec_polar(3 * size.y, angle)))};
        shapes[1].angle = angle;
        shapes[3].radius = size.x / 4;
        const BodyId id = add(world, shapes[k % COUNT_OF(shapes)]);
        if (k % 7 == 0) {
            world_remove(world, id);
        }
    }
    return world;
}

/* The distance from a point to a body, or 0 inside, from its edges alone: it uses no hull. */
static float gap_to(const Body *body, Vec2 point)
{
    if (body->shape == SHAPE_BALL || body->shape == SHAPE_WALL) {
        const Vec2 end = body->shape == SHAPE_WALL ? body->end : body->position;
        return max_float(
            vec_distance(point, nearest_on_line(point, body->position, end)) - body->radius, 0);
    }
    const Vec2 half = body->half;
    const Vec2 box[] = {half, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    const Vec2 *corners = body->shape == SHAPE_BOX ? box : star;
    const int32_t count = body->shape == SHAPE_BOX ? COUNT_OF(box) : COUNT_OF(star);
    const Vec2 local = vec_unrotate(vec_sub(point, body->position), vec_polar(1, body->angle));
    float gap = INFINITY;
    bool is_inside = false;
    for (int32_t k = 0; k < count; k++) {
        const Vec2 a = corners[k];
        const Vec2 b = corners[(k + 1) % count];
        gap = min_float(gap, vec_distance(local, nearest_on_line(local, a, b)));
        is_inside ^= (a.y > local.y) != (b.y > local.y) &&
                     local.x < mix_float(a.x, b.x, (local.y - a.y) / (b.y - a.y));
    }
    return is_inside ? 0 : gap;
}

static bool is_even(BodyId id, const Body *body, const void *context)
{
    return id % 2 == 0;
}

static float least_gap(const World *world, Vec2 point, bool even_only)
{
    float least = INFINITY;
    FOR_EACH_BODY (id, &world->bodies) {
        if (!even_only || id % 2 == 0) {
            least = min_float(least, gap_to(world_body(world, id), point));
        }
    }
    return least;
}

/* Nothing is touched at any point before the hit, and the body is touched at the hit. */
TEST_EACH(a_ray_stops_where_walking_along_it_first_touches, 4)
{
    const float tolerance = 1e-3F;
    const bool even_only = i >= 2;
    Random random = {(uint64_t)i};
    const World *world = scattered_shapes(&random);
    int32_t hits = 0;
    int32_t misses = 0;
    for (int32_t k = 0; k < QUERIES; k++) {
        Ray ray = {.origin = random_place(&random)};
        ray.direction = random_direction(&random, 1);
        ray.length = random_float(&random, 1, ROOM_SIZE);
        ray.radius = i % 2 == 0 ? 0 : random_float(&random, 0.1F, 1);
        if (least_gap(world, ray.origin, even_only) <= ray.radius) {
            continue;
        }
        const RayHit hit = bodies_cast_ray(&world->bodies, ray,
                                           (BodyFilter){.accepts = even_only ? is_even : NULL});
        for (int32_t step = 0; step < 500; step++) {
            const Vec2 at = vec_along(ray.origin, ray.direction, hit.distance * (float)step / 501);
            require(least_gap(world, at, even_only) > max_float(ray.radius - tolerance, 0));
        }
        if (hit.body == NO_BODY) {
            require(hit.distance == ray.length);
            misses++;
            continue;
        }
        const Body *body = world_body(world, hit.body);
        const Vec2 tip = vec_along(ray.origin, ray.direction, hit.distance);
        require(hit.distance <= ray.length && (!even_only || hit.body % 2 == 0));
        require(fabsf(gap_to(body, tip) - ray.radius) < tolerance);
        require(gap_to(body, hit.point) < tolerance);
        require(fabsf(gap_to(body, vec_along(hit.point, hit.normal, 0.01F)) - 0.01F) < tolerance);
        require(vec_dot(hit.normal, ray.direction) < 0);
        hits++;
    }
    ck_assert(hits > QUERIES / 10 && misses > QUERIES / 10);
}

TEST(a_cast_disc_meets_a_ball_when_their_centres_are_both_radii_apart)
{
    World *world = test_space();
    add(world, body_ball(vec(10, 3), 3));
    const Ray ray = {.direction = {1, 0}, .length = INFINITY, .radius = 2};
    const RayHit hit = bodies_cast_ray(&world->bodies, ray, ANY_BODY);
    /* The centres make a triangle with the sides 3, 4 and 5. */
    assert_near(hit.distance, 10 - 4, 1e-5);
    assert_near(vec_distance(hit.normal, vec(-0.8F, -0.6F)), 0, 1e-5);
    assert_near(vec_distance(hit.point, vec(10 - 3 * 0.8F, 3 - 3 * 0.6F)), 0, 1e-5);
}

TEST(a_ray_that_starts_in_contact_hits_only_if_it_points_inwards)
{
    World *world = test_space();
    const BodyId box = add(world, body_box(vec(0, 0), 2, 2));
    Ray ray = {.origin = {1.4F, 0}, .direction = {-1, 0}, .length = 5, .radius = 0.5F};
    const RayHit hit = bodies_cast_ray(&world->bodies, ray, ANY_BODY);
    ck_assert(hit.body == box && hit.distance == 0);
    ray.direction = vec(1, 0);
    ck_assert_int_eq(bodies_cast_ray(&world->bodies, ray, ANY_BODY).body, NO_BODY);
}

TEST(a_ray_through_a_corner_does_not_slip_between_its_faces)
{
    World *world = test_space();
    add(world, body_box(vec(0, 0), 2, 2));
    const Ray ray = {.origin = {4, 4}, .direction = vec_unit(vec(-1, -1)), .length = 9};
    assert_near(bodies_cast_ray(&world->bodies, ray, ANY_BODY).distance, 3 * sqrt(2), 1e-5);
}

TEST_EACH(an_area_holds_just_the_bodies_that_overlap_it, 2)
{
    Random random = {(uint64_t)i};
    const World *world = scattered_shapes(&random);
    int32_t total = 0;
    for (int32_t k = 0; k < QUERIES; k++) {
        const Vec2 centre = random_place(&random);
        const Disc area = {centre, random_float(&random, 0.1F, 6)};
        bool is_found[BODIES] = {false};
        FOR_EACH_BODY_IN (id, &world->bodies, area) {
            is_found[id] = true;
            total++;
        }
        for (BodyId id = 0; id < BODIES; id++) {
            require(is_found[id] ==
                    (world_has(world, id) && gap_to(world_body(world, id), centre) < area.radius));
        }
        const float least = least_gap(world, centre, true);
        const BodyId nearest =
            bodies_nearest(&world->bodies, area, (BodyFilter){.accepts = is_even});
        require((nearest != NO_BODY) == (least < area.radius));
        require(nearest == NO_BODY || gap_to(world_body(world, nearest), centre) == least);
    }
    ck_assert_int_gt(total, QUERIES);
}

TEST(an_area_holds_just_the_drops_in_it_that_have_not_been_removed)
{
    World *world = test_scene("drop=0.5 [liquid] x=15 y=10 width=20 height=16");
    Drops *drops = &world->liquid.drops;
    for (int32_t k = 0; k < drops->count; k += 3) {
        drops_remove(drops, &drops->items[k]);
    }
    Random random = {1};
    for (int32_t k = 0; k < QUERIES; k++) {
        const Disc area = {random_place(&random), 4};
        int32_t expected = 0;
        for (int32_t n = 0; n < drops->count; n++) {
            const Vec2 offset = vec_sub(drops->items[n].position, area.centre);
            expected += n % 3 != 0 && hypot((double)offset.x, (double)offset.y) < 4;
        }
        require(drops_count_in(drops, area) == expected);
    }
}
