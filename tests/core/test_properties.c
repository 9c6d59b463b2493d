/* Seeded random shapes and machines. */
#include "core/shapes.h"
#include "support/worlds.h"

/* A ball, a wall, or a polygon whose corners lie on an ellipse. */
static Hull random_hull(Random *random)
{
    const int32_t count = random_int(random, 1, HULL_CORNERS);
    const Vec2 half = random_in_box(random, vec(0.2F, 0.2F), vec(2, 2));
    const Vec2 rotation = random_direction(random, 1);
    Vec2 corners[HULL_CORNERS] = {{0, 0}};
    for (int32_t i = 0; i < count && count > 1; i++) {
        const Vec2 round =
            vec_polar(1, 2 * PI * ((float)i + random_float(random, 0, 0.45F)) / (float)count);
        corners[i] = vec_rotate(vec(round.x * half.x, round.y * half.y), rotation);
    }
    Hull hull;
    hull_make(&hull, corners, count, count < 3 ? half.x / 2 : 0);
    return hull;
}

static double reach_of(const Hull *hull, double x, double y)
{
    double reach = -HUGE_VAL;
    for (int32_t i = 0; i < hull->count; i++) {
        reach = fmax(reach, (double)hull->x[i] * x + (double)hull->y[i] * y);
    }
    return reach + (double)hull->radius;
}

static double gap_along(const Hull *a, const Hull *b, Vec2 offset, double angle)
{
    const double x = cos(angle);
    const double y = sin(angle);
    return (double)offset.x * x + (double)offset.y * y - reach_of(a, x, y) - reach_of(b, -x, -y);
}

/* The distance, or minus the depth: the widest gap along any of very many directions. */
static double widest_gap(const Hull *a, const Hull *b, Vec2 offset)
{
    double widest = -HUGE_VAL;
    for (int32_t i = 0; i < 4000; i++) {
        widest = fmax(widest, gap_along(a, b, offset, 2 * M_PI * i / 4000));
    }
    return widest;
}

static void assert_points_on_both(const Manifold *manifold, const Hull *a, const Hull *b,
                                  Vec2 offset)
{
    for (int32_t i = 0; i < manifold->count; i++) {
        const ManifoldPoint point = manifold->points[i];
        const Vec2 on_a = vec_along(point.at, manifold->normal, -point.gap / 2);
        const Vec2 on_b = vec_sub(vec_along(point.at, manifold->normal, point.gap / 2), offset);
        require(point.gap > manifold->gap - 1e-4F);
        require(point.gap > 0 ||
                (hull_distance(a, on_a) < 0.03F && hull_distance(b, on_b) < 0.03F));
    }
}

TEST_EACH(manifolds_agree_with_brute_force, 4)
{
    Random random = {(uint64_t)i};
    for (int32_t trial = 0; trial < 400; trial++) {
        const Hull a = random_hull(&random);
        const Hull b = random_hull(&random);
        /* Slides b to where they overlap a little, or nearly touch. */
        Vec2 offset = random_direction(&random, 5);
        const double wanted = (double)random_float(&random, -0.1F, 0.05F);
        for (int32_t round = 0; round < 3; round++) {
            offset =
                vec_along(offset, vec_unit(offset), (float)(wanted - widest_gap(&a, &b, offset)));
        }
        const double gap = widest_gap(&a, &b, offset);
        const Manifold manifold =
            manifold_between(&a, &b, (Placing){.offset = offset, .range = 10});
        require(fabs(gap_along(&a, &b, offset, (double)vec_angle(manifold.normal)) -
                     (double)manifold.gap) < 1e-4);
        require(gap < 0.005 ? (double)manifold.gap > gap - 0.005 : manifold.gap > 0);
        require((double)manifold.gap < gap + 0.005);
        require(gap > -0.005 || manifold.count > 0);
        assert_points_on_both(&manifold, &a, &b, offset);
    }
}

/* A star with points at random distances, so mostly concave. */
static Body random_star(World *world, Random *random, Vec2 centre)
{
    Vec2 points[12];
    const int32_t count = random_int(random, 4, COUNT_OF(points));
    for (int32_t i = 0; i < count; i++) {
        points[i] = vec_polar(random_float(random, 0.5F, 1.5F), 2 * PI * (float)i / (float)count);
    }
    require(outlines_add(&world->bodies.outlines, points, count) == OUTLINE_SOUND);
    return body_polygon(&world->bodies.outlines, world->bodies.outlines.count - 1, centre, 0);
}

static bool outline_holds(const Outlines *outlines, const Body *body, Vec2 point)
{
    const Outline *outline = &outlines->items[body->outline];
    const Vec2 *points = outlines->points.items + outline->first_point;
    bool inside = false;
    for (int32_t i = 0; i < outline->point_count; i++) {
        const Vec2 a = vec_sub(vec_add(body->position, points[i]), point);
        const Vec2 b =
            vec_sub(vec_add(body->position, points[(i + 1) % outline->point_count]), point);
        inside ^= (a.y > 0) != (b.y > 0) && (vec_cross(a, b) > 0) == (b.y > 0);
    }
    return inside;
}

TEST(convex_parts_cover_exactly_their_outline)
{
    World *world = test_space();
    for (int32_t trial = 0; trial < 200; trial++) {
        const Body star = random_star(world, &world->random, vec(0, 0));
        for (int32_t probe = 0; probe < 200; probe++) {
            const Vec2 point = random_in_disc(&world->random, 1.6F);
            const float distance = shape_distance(&world->bodies.outlines, &star, point);
            require(fabsf(distance) < 1e-4F ||
                    (distance < 0) == outline_holds(&world->bodies.outlines, &star, point));
        }
    }
}

/* A spiky star, a saw, a spiral band or a circle, with up to the most corners that there may be. */
static void lay_out_outline(Vec2 *points, int32_t count, int32_t kind, Random *random)
{
    for (int32_t i = 0; i < count; i++) {
        const float turn = 2 * PI * (float)i / (float)count;
        const int32_t along = min_int(i, count - 1 - i);
        const Vec2 choices[] = {
            vec_polar(random_float(random, 0.2F, 0.7F) + (float)(i % 2), turn),
            i < 2 ? vec((float)(i * count), -1)
                  : vec((float)(count - i), (float)(i % 2 * (1 + i % 3))),
            vec_polar(1 + 0.15F * (float)along + (2 * i < count ? 0.4F : 0), 0.5F * (float)along),
            vec_polar(3, turn)};
        points[i] = choices[kind];
    }
}

static double turn_of(Vec2 a, Vec2 b, Vec2 c)
{
    return (double)(b.x - a.x) * (double)(c.y - a.y) - (double)(b.y - a.y) * (double)(c.x - a.x);
}

/* Fails if one of them is not convex. */
static double area_of_convex_parts(const Hull *parts, int32_t count)
{
    double sum = 0;
    for (const Hull *part = parts; part < parts + count; part++) {
        for (int32_t k = 0; k < part->count; k++) {
            const Vec2 from = hull_corner(part, k);
            const Vec2 to = hull_corner(part, hull_next(part, k));
            sum += turn_of(hull_corner(part, 0), from, to);
            for (int32_t other = 0; other < part->count; other++) {
                require(turn_of(from, to, hull_corner(part, other)) > -1e-5);
            }
        }
    }
    return sum / 2;
}

TEST_EACH(the_parts_of_any_outline_are_convex_and_add_up_to_it, 4)
{
    Random random = {(uint64_t)i};
    for (int32_t count = 6; count <= OUTLINE_MOST_POINTS; count += 2) {
        Vec2 points[OUTLINE_MOST_POINTS];
        Hull parts[OUTLINE_MOST_POINTS];
        lay_out_outline(points, count, i, &random);
        double whole = 0;
        for (int32_t k = 2; k < count; k++) {
            whole += turn_of(points[0], points[k - 1], points[k]) / 2;
        }
        assert_near(area_of_convex_parts(parts, convex_parts(points, count, parts)), whole,
                    1e-5 * whole);
    }
}

/* Several of its corners lie on lines between others. By the shoelace formula its area is 29. */
TEST(corners_that_lie_on_a_cut_make_no_parts_overlap)
{
    const World *world =
        test_scene("[polygon] points='1 7, 4 5, 4 4, 2 3, 1 6, 1 3, 0 7, 0 0, 3 2, "
                   "4 2, 6 1, 4 3, 8 0, 6 3, 8 1, 6 6, 8 5, 7 6, 2 8, 7 3, 2 7, 0 8'");
    const Outlines *outlines = &world->bodies.outlines;
    assert_near(area_of_convex_parts(outlines->parts.items, outlines->parts.count), 29, 1e-3);
}

static void add_random_part(World *world, Random *random, Vec2 centre)
{
    const int32_t shape = random_int(random, 0, 2);
    const Vec2 size = random_in_box(random, vec(0.3F, 0.3F), vec(2.2F, 2.2F));
    Body body = shape == 0 ? body_ball(centre, size.x / 2)
                           : (shape == 1 ? body_box(centre, size.x, size.y)
                                         : random_star(world, random, centre));
    body.angle = random_float(random, -PI, PI);
    body.velocity = random_in_disc(random, 8);
    body.spin = random_float(random, -4, 4);
    body.mass = expf(random_float(random, -1.5F, 1.5F));
    body.bounce = random_chance(random, 0.5F) ? 0 : random_float(random, 0, 0.9F);
    body.friction = random_float(random, 0, 1);
    add(world, body);
}

static void add_random_joint(World *world, Random *random, BodyId a, BodyId b)
{
    static const JointKind kinds[] = {JOINT_HINGE,  JOINT_SLIDER, JOINT_WELD, JOINT_WHEEL,
                                      JOINT_SPRING, JOINT_ROD,    JOINT_ROPE};
    const JointKind kind = kinds[random_int(random, 0, COUNT_OF(kinds) - 1)];
    const Vec2 on_a = vec_add(world_body(world, a)->position, random_in_disc(random, 1));
    const Vec2 on_b = !joint_type(kind)->has_length
                          ? on_a
                          : vec_add(world_body(world, b == NO_BODY ? a : b)->position,
                                    random_direction(random, 1.5F));
    Joint joint = joint_between(&world->bodies, kind, a, on_a, b, on_b);
    joint_aim(&world->bodies, &joint, random_direction(random, 1));
    if (kind == JOINT_SPRING || kind == JOINT_WHEEL) {
        joint.stiffness = expf(random_float(random, 1, 14));
    }
    if (kind == JOINT_SLIDER || kind == JOINT_WHEEL || random_chance(random, 0.3F)) {
        joint.low = random_float(random, -1, 0);
        joint.high = random_float(random, 0, 1);
    }
    joint.breaks = random_chance(random, 0.2F) ? 300 : 0;
    world_add_joint(world, &joint);
}

/* Neighbours on a lattice are joined at random, closed loops included. */
TEST_PARTLY_LONG(a_random_machine_never_gains_energy, 40, i >= 10)
{
    Random random = {(uint64_t)i};
    World *world = test_room(10);
    for (BodyId id = 0; id < 12; id++) {
        const int32_t row = id / 4;
        add_random_part(world, &random, vec(14 + 4 * (float)(id % 4), 4 + 4 * (float)row));
        const BodyId others[] = {id % 4 > 0 ? id - 1 : NO_BODY, row > 0 ? id - 4 : NO_BODY};
        for (int32_t k = 0; k < 2; k++) {
            if (random_chance(&random, others[k] == NO_BODY ? 0.1F : 0.5F)) {
                add_random_joint(world, &random, id, others[k]);
            }
        }
    }
    const double start = total_energy(world);
    double lowest = start;
    for (int32_t step = 0; step < 300; step++) {
        world_step(world);
        require(total_energy(world) < 1.001 * start); /* NaN fails too */
        /* In a hard hit, contacts and joints hold a little for a step, where it is not counted. */
        require(total_energy(world) < lowest + 0.005 * start);
        lowest = fmin(lowest, total_energy(world));
    }
    assert_all_inside(world);
}
