#include "core/solver/islands.h"

#include "core/union_find.h"

#define NEAR 0.25F /* in its own extents: a sleeper this near to a fixed body may rest on it */

static bool is_near_any(const Body *body, const Disturbances *disturbances)
{
    const Bounds own = bounds_round(body->position, vec_scale(shape_extent(body), 1 + NEAR));
    for (int32_t i = 0; i < disturbances->areas.count; i++) {
        if (bounds_touch(own, disturbances->areas.items[i])) {
            return true;
        }
    }
    return false;
}

/* Returns a flag for each island, indexed by the number of the body whose id names the island. */
static const bool *mark_disturbed(Islands *islands, Bodies *bodies)
{
    Disturbances *disturbances = &bodies->disturbances;
    ARRAY_ZERO(islands->marks, bodies->count);
    for (int32_t i = 0; i < disturbances->islands.count; i++) {
        islands->marks.items[body_number(disturbances->islands.items[i])] = true;
    }
    for (int32_t i = 0; i < disturbances->fixed_bodies.count; i++) {
        if (bodies_has(bodies, disturbances->fixed_bodies.items[i])) {
            *ARRAY_ADD(disturbances->areas) =
                shape_bounds(bodies_at(bodies, disturbances->fixed_bodies.items[i]));
        }
    }
    for (int32_t index = 0;
         index < bodies->count && disturbances->areas.count > 0 && !disturbances->everywhere;
         index++) {
        const Body *body = &bodies->items[index];
        if (body->alive && body->asleep && is_near_any(body, disturbances)) {
            islands->marks.items[body_number(body->island)] = true;
        }
    }
    return islands->marks.items;
}

void islands_wake_disturbed(Islands *islands, Bodies *bodies, const ContactCache *cache)
{
    Disturbances *disturbances = &bodies->disturbances;
    if (!bodies_are_disturbed(bodies)) {
        return;
    }
    const bool *disturbed = mark_disturbed(islands, bodies);
    for (int32_t index = 0; index < bodies->count; index++) {
        Body *body = &bodies->items[index];
        if (body->alive && body->asleep &&
            (disturbances->everywhere || disturbed[body_number(body->island)])) {
            body->asleep = false;
            body->stillness = 0;
            bodies->awake_count++;
            contact_cache_renew(cache, index);
        }
    }
    disturbances->islands.count = disturbances->areas.count = disturbances->fixed_bodies.count = 0;
    disturbances->everywhere = false;
}

void islands_begin(Islands *islands, int32_t count)
{
    ARRAY_RESIZE(islands->parents, count);
    make_singletons(islands->parents.items, count);
}

void islands_link(Islands *islands, const PairList *pairs)
{
    for (int32_t i = 0; i < pairs->count; i++) {
        unite(islands->parents.items, pairs->items[i].a, pairs->items[i].b);
    }
}

static bool is_awake(const Body *body)
{
    return body_is_movable(body) && !body->asleep;
}

static void link_joints(Islands *islands, const Bodies *bodies, const Joints *joints)
{
    FOR_EACH_JOINT (joint, joints) {
        BodyId last = NO_BODY;
        for (int32_t place = 0; place < joint_body_count(joint); place++) {
            const BodyId id = joint_body_at(joints, bodies, joint, place);
            if (is_awake(joint_body(bodies, id))) {
                unite(islands->parents.items, bodies_index(bodies, last != NO_BODY ? last : id),
                      bodies_index(bodies, id));
                last = id;
            }
        }
    }
}

/* Returns a flag for each island, indexed by its root. An island that gains kinetic energy is being
 * pulled out of rest, however slow it still is. */
static const bool *mark_moving(Islands *islands, const Bodies *bodies, const Joints *joints,
                               const States *states)
{
    int32_t *parents = islands->parents.items;
    ARRAY_ZERO(islands->marks, islands->parents.count);
    ARRAY_ZERO(islands->powers, islands->parents.count);
    bool *is_moving = islands->marks.items;
    for (int32_t index = 0; index < islands->parents.count; index++) {
        const Body *body = &bodies->items[index];
        if (is_awake(body)) {
            is_moving[root_of(parents, index)] |= body->stillness < 1;
            islands->powers.items[root_of(parents, index)] += body->mass * states->powers[index];
        }
    }
    for (int32_t index = 0; index < islands->parents.count; index++) {
        is_moving[index] |= islands->powers.items[index] > 0;
    }
    FOR_EACH_JOINT (joint, joints) {
        const BodyId moved = is_awake(joint_body(bodies, joint->a)) ? joint->a : joint->b;
        if (motor_is_running(&joint->motor) && is_awake(joint_body(bodies, moved))) {
            is_moving[root_of(parents, bodies_index(bodies, moved))] = true;
        }
    }
    return is_moving;
}

void islands_put_to_sleep(Islands *islands, Bodies *bodies, const Joints *joints,
                          const States *states)
{
    int32_t *parents = islands->parents.items;
    link_joints(islands, bodies, joints);
    const bool *is_moving = mark_moving(islands, bodies, joints, states);
    for (int32_t index = 0; index < islands->parents.count; index++) {
        Body *body = &bodies->items[index];
        if (is_awake(body) && !is_moving[root_of(parents, index)]) {
            body->asleep = true;
            body->island = bodies->ids.items[root_of(parents, index)];
            body->velocity = vec(0, 0);
            body->spin = 0;
            body->previous = body->position;
            bodies->awake_count--;
        }
    }
}

void islands_free(Islands *islands)
{
    ARRAY_FREE(islands->parents);
    ARRAY_FREE(islands->marks);
    ARRAY_FREE(islands->powers);
}
