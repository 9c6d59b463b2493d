#include "core/bodies.h"

#define GENERATION (1U << BODY_NUMBER_BITS) /* added to an id when its number is reused */
enum { MOST_DISTURBANCES = 256 };           /* past this, it is cheaper to wake every body */
enum { MOST_PROFILES = (1 << 24) - 1 };     /* what Body.profile can count */
enum { SPARE_PROFILES = 32 };               /* so few are not worth clearing out */

_Static_assert(MOST_BODIES < GENERATION, "every body has a number");

void bodies_clear(Bodies *bodies)
{
    ARRAY_FREE(*bodies);
    ARRAY_FREE(bodies->ids);
    ARRAY_FREE(bodies->indices);
    ARRAY_FREE(bodies->disturbances.islands);
    ARRAY_FREE(bodies->disturbances.areas);
    ARRAY_FREE(bodies->disturbances.fixed_bodies);
    ARRAY_FREE(bodies->removed_ids);
    ARRAY_FREE(bodies->free_ids);
    ARRAY_FREE(bodies->forces);
    ARRAY_FREE(bodies->profiles);
    outlines_free(&bodies->outlines);
    *bodies = (Bodies){0};
}

void bodies_copy(Bodies *bodies, const Bodies *from)
{
    ARRAY_COPY(*bodies, *from);
    ARRAY_COPY(bodies->ids, from->ids);
    ARRAY_COPY(bodies->indices, from->indices);
    ARRAY_COPY(bodies->disturbances.islands, from->disturbances.islands);
    ARRAY_COPY(bodies->disturbances.areas, from->disturbances.areas);
    ARRAY_COPY(bodies->disturbances.fixed_bodies, from->disturbances.fixed_bodies);
    ARRAY_COPY(bodies->removed_ids, from->removed_ids);
    ARRAY_COPY(bodies->free_ids, from->free_ids);
    ARRAY_COPY(bodies->forces, from->forces);
    ARRAY_COPY(bodies->profiles, from->profiles);
    bodies->kept_profiles = from->kept_profiles;
    outlines_copy(&bodies->outlines, &from->outlines);
    bodies->disturbances.everywhere = from->disturbances.everywhere;
    bodies->alive_count = from->alive_count;
    bodies->awake_count = from->awake_count;
    bodies->expiring_count = from->expiring_count;
    bodies->trailing_count = from->trailing_count;
    bodies->material_count = from->material_count;
    bodies->swimmer_count = from->swimmer_count;
}

/* Notes what a change to this body may wake. */
static void disturb(Bodies *bodies, BodyId id)
{
    Disturbances *noted = &bodies->disturbances;
    const Body *body = bodies_at(bodies, id);
    noted->everywhere |=
        noted->areas.count >= MOST_DISTURBANCES || noted->islands.count > bodies->count;
    if (body->asleep && !noted->everywhere) {
        *ARRAY_ADD(noted->islands) = body->island;
    } else if (body->fixed && !noted->everywhere) {
        *ARRAY_ADD(noted->areas) = shape_bounds(body);
        *ARRAY_ADD(noted->fixed_bodies) = id;
    }
    noted->everywhere |= body->pull != 0;
}

bool bodies_are_disturbed(const Bodies *bodies)
{
    const Disturbances *noted = &bodies->disturbances;
    return noted->everywhere || noted->islands.count > 0 || noted->areas.count > 0;
}

int32_t bodies_count_attractors(const Bodies *bodies)
{
    int32_t count = 0;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        count += body->alive && body->pull != 0;
    }
    return count;
}

static void adjust_counts(Bodies *bodies, const Body *body, int32_t change)
{
    bodies->alive_count += change;
    bodies->awake_count += change * (!body->fixed && !body->asleep);
    bodies->expiring_count += change * (body->life > 0);
    bodies->trailing_count += change * (body->trail > 0);
    bodies->material_count += change * (body->material != 0);
    bodies->swimmer_count += change * (body->swim > 0);
}

static BodyId claim_id(Bodies *bodies)
{
    if (bodies->free_ids.count == 0) {
        const int32_t number = bodies->count;
        ARRAY_RESIZE(*bodies, number + 1);
        return *ARRAY_ADD(bodies->indices) = *ARRAY_ADD(bodies->ids) = number;
    }
    const BodyId last = bodies->free_ids.items[--bodies->free_ids.count];
    return bodies->ids.items[bodies_index(bodies, last)] =
               (BodyId)(((uint32_t)last + GENERATION) & INT32_MAX);
}

void bodies_give_profile(Bodies *bodies, Body *body, const Slices *slices)
{
    body->profile = 0;
    if (bodies->profiles.count < MOST_PROFILES) {
        const Slices copy = *slices; /* They may lie in the array, which moves as it grows. */
        *ARRAY_ADD(bodies->profiles) = copy;
        body->profile = (unsigned)bodies->profiles.count & MOST_PROFILES;
    }
}

/* Bodies are copied by value, so nothing tells when a profile falls out of use. Instead, those in
 * use move to a new array whenever the old one has doubled. */
static void collect_profiles(Bodies *bodies)
{
    if (bodies->profiles.count <= 2 * bodies->kept_profiles + SPARE_PROFILES) {
        return;
    }
    const Bodies old = *bodies;
    memset(&bodies->profiles, 0, sizeof bodies->profiles);
    for (Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive && bodies_has_profile(&old, body)) {
            bodies_give_profile(bodies, body, bodies_profile(&old, body));
        } else {
            body->profile = 0;
        }
    }
    bodies->kept_profiles = bodies->profiles.count;
    free(old.profiles.items);
}

/* Returns the body as the world will store it: awake, with its mass and radius in range, and with
 * a profile of its own. */
static Body prepared(Bodies *bodies, const Body *body)
{
    Body added = *body;
    added.profile = 0;
    if (body->material != 0 && bodies_has_profile(bodies, body)) {
        bodies_give_profile(bodies, &added, bodies_profile(bodies, body));
    }
    added.alive = true;
    added.asleep = false;
    added.previous = added.position;
    added.stillness = 0;
    added.exhaust = 0;
    added.is_lively = added.conveyor != 0 || added.kick > 0;
    if (added.mass <= 0) {
        added.mass = BODY_DENSITY * shape_measures(&bodies->outlines, &added).area;
    }
    if (added.mass > 0) { /* a wall without thickness has none */
        added.mass = clamp_float(added.mass, BODY_LEAST_MASS, BODY_MOST_MASS);
    }
    if (added.shape == SHAPE_BALL) {
        added.radius = max_float(added.radius, BODY_LEAST_RADIUS);
    }
    return added;
}

BodyId bodies_add(Bodies *bodies, const Body *body)
{
    if (bodies->count - bodies->free_ids.count >= MOST_BODIES) {
        return NO_BODY;
    }
    const Body added = prepared(bodies, body);
    const BodyId id = claim_id(bodies);
    *bodies_at(bodies, id) = added;
    adjust_counts(bodies, &added, 1);
    disturb(bodies, id);
    return id;
}

void bodies_remove(Bodies *bodies, BodyId id)
{
    if (bodies_has(bodies, id)) {
        disturb(bodies, id);
        adjust_counts(bodies, bodies_at(bodies, id), -1);
        bodies_at(bodies, id)->alive = false;
        *ARRAY_ADD(bodies->removed_ids) = id;
    }
}

void bodies_replace(Bodies *bodies, BodyId id, const Body *body)
{
    Body *place = bodies_edit(bodies, id);
    adjust_counts(bodies, place, -1);
    *place = prepared(bodies, body);
    adjust_counts(bodies, place, 1);
    disturb(bodies, id);
}

Body *bodies_edit(Bodies *bodies, BodyId id)
{
    disturb(bodies, id);
    bodies_at(bodies, id)->stillness = 0;
    return bodies_at(bodies, id);
}

void bodies_set_fixed(Bodies *bodies, BodyId id, bool fixed)
{
    Body *body = bodies_edit(bodies, id);
    adjust_counts(bodies, body, -1);
    body->fixed = fixed;
    body->asleep = false;
    body->previous = body->position;
    adjust_counts(bodies, body, 1);
}

void bodies_age(Bodies *bodies, float dt)
{
    collect_profiles(bodies);
    while (bodies->removed_ids.count > 0) {
        *ARRAY_ADD(bodies->free_ids) = bodies->removed_ids.items[--bodies->removed_ids.count];
    }
    for (int32_t index = 0; bodies->expiring_count > 0 && index < bodies->count; index++) {
        Body *body = &bodies->items[index];
        if (body->life > dt) {
            body->life -= dt;
        } else if (body->life > 0) {
            bodies_remove(bodies, bodies->ids.items[index]);
        }
    }
}

void bodies_reorder(Bodies *bodies, const int32_t *order, int32_t count)
{
    memory_reorder(bodies->items, order, count, sizeof(Body));
    memory_reorder(bodies->ids.items, order, count, sizeof(BodyId));
    for (int32_t index = 0; index < count; index++) {
        bodies->indices.items[body_number(bodies->ids.items[index])] = index;
    }
}
