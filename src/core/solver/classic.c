/* The rules that beginners' tutorials teach, exactly as taught: `swap` and `axis`. */
#include "core/solver/stages.h"

static void report(World *world, BodyId a, BodyId b, Vec2 normal, Vec2 velocity_before)
{
    const Body *body = world_body(world, a);
    const float change = vec_distance(body->velocity, velocity_before);
    const Vec2 point = vec_along(body->position, normal, shapes_reach(body, normal));
    *ARRAY_ADD(world->collisions) = (Collision){
        a, b, point, normal, body->mass * change, fabsf(vec_dot(velocity_before, normal))};
}

/* Put the body back inside, and zero that axis's velocity. */
static void keep_inside(Solver *solver, BodyId id)
{
    World *world = solver->world;
    Body *body = world_body_raw(world, id);
    for (int32_t i = 0; i < BOUND_COUNT; i++) {
        const Gap gap = shapes_gap_now(body, &solver->bounds[i]);
        if (gap.distance < 0 && world_has_bound(world, -1 - i)) {
            const Vec2 before = body->velocity;
            body->position = vec_along(body->position, gap.normal, gap.distance);
            body->velocity = vec_along(before, gap.normal, -vec_dot(before, gap.normal));
            report(world, id, -1 - i, gap.normal, before);
        }
    }
}

/* velocity += acceleration dt; position += velocity dt; and the wind is a plain shift. */
void classic_move(Solver *solver)
{
    World *world = solver->world;
    for (BodyId id = 0; id < world->bodies.count; id++) {
        Body *body = world_body_raw(world, id);
        body->previous = body->position;
        if (body_is_movable(body)) {
            const Vec2 acceleration = solver_acceleration(solver, body);
            body->velocity =
                vec_limit(vec_along(body->velocity, acceleration, solver->dt), BODY_MAX_SPEED);
            body->position = vec_along(body->position, body->velocity, solver->dt);
            body->position.x += world->def.wind * solver->dt;
        }
    }
}

/* (vx, vy) becomes (vy, vx): a fair bounce only if the bodies meet at 45 degrees. */
static bool answer_by_swap(Body *a, Body *b, Vec2 *normal)
{
    const Gap gap = shapes_gap_now(a, b);
    const bool touching = a->shape != b->shape     ? gap.distance <= 0
                          : a->shape == SHAPE_BALL ? shapes_balls_touch(a, b)
                                                   : shapes_boxes_touch(a, b);
    if (touching) {
        *normal = gap.normal;
        a->velocity = vec(a->velocity.y, a->velocity.x);
        b->velocity = b->fixed ? b->velocity : vec(b->velocity.y, b->velocity.x);
    }
    return touching;
}

static void reverse_and_move(Body *body, Vec2 axis, float distance)
{
    body->velocity = vec_along(body->velocity, axis, -2 * vec_dot(body->velocity, axis));
    body->position = vec_along(body->position, axis, distance);
}

/* Bodies are boxes. Along the axis of smaller depth, reverse them and push them apart. */
static bool answer_by_axis(Body *a, Body *b, Vec2 *normal)
{
    if (!shapes_boxes_touch(a, b)) {
        return false;
    }
    const Vec2 depths = shapes_box_depth(a, b);
    const Vec2 offset = vec_sub(body_centre(b), a->position);
    const float depth = min_float(depths.x, depths.y);
    *normal = depths.x < depths.y ? vec(copysignf(1, offset.x), 0) : vec(0, copysignf(1, offset.y));
    reverse_and_move(a, *normal, b->fixed ? -depth : -depth / 2);
    if (!b->fixed) {
        reverse_and_move(b, *normal, depth / 2);
    }
    return true;
}

static void answer_pair(World *world, BodyId first, BodyId second)
{
    const BodyId a = world_body(world, first)->fixed ? second : first;
    const BodyId b = first + second - a;
    Body *body_a = world_body_raw(world, a);
    Body *body_b = world_body_raw(world, b);
    const Vec2 before = body_a->velocity;
    Vec2 normal = {0, 0};
    if (!body_a->fixed &&
        (world->def.rules == RULES_SWAP ? answer_by_swap(body_a, body_b, &normal)
                                        : answer_by_axis(body_a, body_b, &normal))) {
        report(world, a, b, normal, before);
    }
}

void classic_collide(Solver *solver)
{
    World *world = solver->world;
    bands_run(solver, world->kernels->find_pairs);
    for (int32_t i = 0; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t k = 0; k < band->pairs.count; k++) {
            const Pair pair = band->pairs.items[k];
            answer_pair(world, solver->traits[pair.a].id, solver->traits[pair.b].id);
        }
    }
    for (BodyId id = 0; id < world->bodies.count; id++) {
        if (body_is_movable(world_body(world, id))) {
            keep_inside(solver, id);
        }
    }
    world->contact_count = world->collisions.count;
}
