#include "core/liquid/boundary.h"

#define BIAS 0.3F            /* the share of an overlap that a substep pushes out (Baumgarte) */
#define PUSH_SPEED 0.03F     /* spacings a substep: the fastest that it does so */
#define HARD_CORE 0.15F      /* spacings: a drop's centre never gets nearer to a solid */
#define NUDGE 1e-3F          /* spacings beyond that, to which a drop is put back */
#define NOTABLE_HEIGHT 0.5F  /* spacings that count as rising or sinking */
#define EXTRA_MASS_GAIN 4.0F /* tuned; see extra_mass_of */
#define SMOOTHING 0.3F /* the weight of one step in the moving averages of load and extra mass */
#define SUBMERGED_SHARE 0.9F /* of a body's outline that drops must cover */
#define SMALL_ANGLE 0.05F    /* rad: below this, a rotation needs no sine and cosine */
#define LONGEST_SHIFT 0.4F   /* body sizes that drops may move a body in a step */
#define LONGEST_SHOVE 3.0F   /* spacings that a solid is assumed to push a drop in a step */
/* The least radius of gyration, in spacings. On a smaller body a drop's lever arm is so long by
 * comparison that rounding errors would spin the body up. */
#define LEAST_GYRATION 1e-3F
enum { PROJECTION_ROUNDS = 3, CONTACTS_PER_DROP = 12, SPARE_CONTACTS = 20000 };

/* A light cup on a table yields to its water no more than the table does, so drops must see it as
 * heavier than it is. Any change of its velocity beyond gravity and the load came from its contacts
 * and joints. The part of the load that those carry, in its own weights, sets its extra mass. */
static float extra_mass_of(const Body *body, const Solid *earlier, Vec2 gravity, float dt)
{
    const Vec2 free =
        vec_along(earlier->last_velocity, vec_add(gravity, earlier->load.acceleration), dt);
    const float held =
        vec_distance(body->velocity, free) / (max_float(vec_length(gravity), 1) * dt);
    const float loaded = vec_length(earlier->load.acceleration) / max_float(vec_length(gravity), 1);
    return mix_float(earlier->extra_mass, EXTRA_MASS_GAIN * min_float(held, loaded), SMOOTHING);
}

static Solid solid_of(const Bodies *bodies, BodyId id, const Solid *earlier, const Sph *sph,
                      float dt)
{
    const Body *body = bodies_at(bodies, id);
    const Measures measures = shape_measures(&bodies->outlines, body);
    const float gyration = max_float(measures.gyration, LEAST_GYRATION * sph->spacing);
    const bool is_dynamic = !body->fixed && !body->driven;
    Solid solid = {.id = id,
                   .load = earlier != NULL && is_dynamic ? earlier->load : (Load){.body = id},
                   .position = body_centre(body),
                   .lowest = earlier != NULL ? earlier->lowest : INFINITY,
                   .highest = earlier != NULL ? earlier->highest : -INFINITY,
                   .angle = body->angle,
                   .inverse_mass = is_dynamic ? 1 / body->mass : 0,
                   .inverse_inertia =
                       is_dynamic && body->turns ? 1 / (body->mass * square(gyration)) : 0,
                   .size = measures.size,
                   .radius = measures.radius};
    if (earlier != NULL && earlier->is_held && dt == 0) {
        return *earlier;
    }
    solid.is_held = dt == 0;
    if (earlier != NULL && is_dynamic) {
        solid.extra_mass = body->asleep || dt == 0 ? earlier->extra_mass
                                                   : extra_mass_of(body, earlier, sph->gravity, dt);
        solid.inverse_mass /= 1 + solid.extra_mass;
        solid.inverse_inertia /= 1 + solid.extra_mass;
    }
    if (!body->fixed && !body->asleep && dt > 0) {
        solid.position = body->previous;
        solid.velocity = vec_scale(vec_sub(body->position, body->previous), 1 / dt);
        solid.angle = earlier != NULL ? earlier->angle : body->angle - body->spin * dt;
        solid.spin = (body->angle - solid.angle) / dt;
    }
    return solid;
}

static float top_speed_of(const Solid *solid, const Body *body)
{
    return vec_length(solid->velocity) +
           (body->shape == SHAPE_BALL ? 0 : fabsf(solid->spin) * solid->radius);
}

static Vec2 in_frame_of(const Solid *solid, Vec2 point)
{
    return vec_unrotate(vec_sub(point, solid->position), solid->rotation);
}

static float top_speed_of_drop(const Sph *sph, int32_t drop)
{
    return sph->blocks[drop / MOST_LANES].top_speed[drop % MOST_LANES];
}

typedef struct Margins {
    float dt;
    float any_drop; /* m that the fastest drop can move */
    float solid;    /* m: a drop's radius, plus how far solids can close in on it */
} Margins;

static void find_contacts(Boundary *boundary, const Sph *sph, Solid *solid, const Hull *part,
                          Margins margins)
{
    Hull turned;
    hull_rotate(&turned, part, solid->rotation);
    const Bounds own = hull_bounds(&turned);
    const Vec2 margin = {margins.solid + margins.any_drop, margins.solid + margins.any_drop};
    CellSearch search =
        cells_search(sph->cells, (Bounds){vec_sub(vec_add(solid->position, own.low), margin),
                                          vec_add(vec_add(solid->position, own.high), margin)});
    const int32_t before = boundary->unsorted.count;
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        const Vec2 arm = vec_sub(sph->states[drop].position, solid->position);
        const float reach = margins.solid + top_speed_of_drop(sph, drop) * margins.dt;
        if (bounds_touch(own, bounds_round(arm, vec(reach, reach)))) {
            const float distance = hull_distance(&turned, arm);
            solid->touching += distance < sph->spacing;
            if (distance < reach) {
                *ARRAY_ADD(boundary->unsorted) = (DropContact){.drop = drop,
                                                               .solid = boundary->solids.count,
                                                               .part = boundary->parts.count,
                                                               .distance = distance};
            }
        }
    }
    if (boundary->unsorted.count > before) {
        *ARRAY_ADD(boundary->parts) = *part;
    }
}

static void sort_by_drop(Boundary *boundary, int32_t drop_count)
{
    ARRAY_RESIZE(boundary->contacts, boundary->unsorted.count);
    if (boundary->unsorted.count == 0) {
        return;
    }
    ARRAY_ZERO(boundary->starts, drop_count + 1);
    int32_t *starts = boundary->starts.items;
    for (int32_t i = 0; i < boundary->unsorted.count; i++) {
        starts[boundary->unsorted.items[i].drop + 1]++;
    }
    for (int32_t drop = 1; drop < drop_count; drop++) {
        starts[drop] += starts[drop - 1];
    }
    for (int32_t i = 0; i < boundary->unsorted.count; i++) {
        boundary->contacts.items[starts[boundary->unsorted.items[i].drop]++] =
            boundary->unsorted.items[i];
    }
}

/* Callers ask in the list's order, which is by body number, so `*next` only advances. */
static const Solid *find_solid(const Solids *solids, BodyId id, int32_t *next)
{
    while (*next < solids->count && body_number(solids->items[*next].id) < body_number(id)) {
        ++*next;
    }
    return *next < solids->count && solids->items[*next].id == id ? &solids->items[*next] : NULL;
}

static bool is_submerged(const Outlines *outlines, const Body *body, int32_t touching,
                         float spacing)
{
    Rim rim;
    shape_rim(outlines, body, &rim);
    return (float)touching * spacing >=
           SUBMERGED_SHARE * (rim.length + 2 * PI * DROP_RADIUS * spacing);
}

void boundary_find_contacts(Boundary *boundary, const Sph *sph, const Bodies *bodies, float dt,
                            const Interrupt *interrupt)
{
    Margins margins = {.dt = dt};
    for (int32_t drop = 0; drop < sph->count && bodies->alive_count > 0; drop++) {
        margins.any_drop = max_float(margins.any_drop, top_speed_of_drop(sph, drop) * dt);
    }
    float shove = 0;
    for (int32_t i = 0; i < boundary->solids.count; i++) {
        shove = max_float(shove, vec_length(boundary->solids.items[i].velocity) * dt);
    }
    ARRAY_COPY(boundary->earlier, boundary->solids);
    boundary->solids.count = boundary->parts.count = boundary->unsorted.count = 0;
    int32_t next = 0;
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        Solid solid = solid_of(bodies, id, find_solid(&boundary->earlier, id, &next), sph, dt);
        margins.solid = (dt > 0 ? DROP_RADIUS : 1) * sph->spacing +
                        top_speed_of(&solid, body) * dt +
                        (body->fixed ? min_float(shove, LONGEST_SHOVE * sph->spacing) : 0);
        const float reach = solid.radius + margins.solid + margins.any_drop;
        if (!bounds_touch(bounds_round(solid.position, vec(reach, reach)), sph->cells->bounds)) {
            continue;
        }
        if (interrupt_ends_loop(interrupt, id) ||
            boundary->unsorted.count > CONTACTS_PER_DROP * sph->count + SPARE_CONTACTS) {
            break;
        }
        solid.rotation = body->shape == SHAPE_BALL ? vec(1, 0) : vec_polar(1, solid.angle);
        const int32_t before = boundary->unsorted.count;
        for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
            Hull part;
            shape_part(&bodies->outlines, body, i, vec(1, 0), &part);
            find_contacts(boundary, sph, &solid, &part, margins);
        }
        if (boundary->unsorted.count > before) {
            solid.is_submerged =
                solid.inverse_mass > 0 &&
                is_submerged(&bodies->outlines, body, solid.touching, sph->spacing);
            *ARRAY_ADD(boundary->solids) = solid;
        }
    }
    sort_by_drop(boundary, sph->count);
}

/* Applies the impulse that changes the pair's relative speed along `direction` by `change`. */
static void apply_impulse(Solid *solid, Diffused *drop, Vec2 arm, Vec2 direction, float change)
{
    const float lever = vec_cross(arm, direction);
    const float impulse =
        change / (1 / drop->mass + solid->inverse_mass + square(lever) * solid->inverse_inertia);
    drop->value = vec_along(drop->value, direction, impulse / drop->mass);
    solid->velocity_change =
        vec_along(solid->velocity_change, direction, -impulse * solid->inverse_mass);
    solid->spin_change -= impulse * lever * solid->inverse_inertia;
    solid->is_pushed = true;
}

/* A speculative contact: the drop may close its gap and no more. Returns whether it was stopped. */
static bool collide(Boundary *boundary, const Sph *sph, DropContact *contact)
{
    Solid *solid = &boundary->solids.items[contact->solid];
    Diffused *drop = &sph->motions[contact->drop];
    const Vec2 arm = vec_sub(sph->start_states[contact->drop].position, solid->position);
    contact->anchor = vec_unrotate(arm, solid->rotation);
    contact->distance = hull_distance_and_normal(&boundary->parts.items[contact->part],
                                                 contact->anchor, &contact->normal);
    const Vec2 normal = vec_rotate(contact->normal, solid->rotation);
    const float gap = contact->distance - DROP_RADIUS * sph->spacing;
    const Vec2 relative =
        vec_sub(drop->value, vec_along(vec_add(solid->velocity, solid->velocity_change),
                                       vec_left(arm), solid->spin + solid->spin_change));
    const float least_travel = gap > 0 ? -gap : min_float(-BIAS * gap, PUSH_SPEED * sph->spacing);
    const float speed_deficit = least_travel / sph->h - vec_dot(relative, normal);
    if (speed_deficit <= 0) {
        return false;
    }
    apply_impulse(solid, drop, arm, normal, speed_deficit);
    apply_impulse(solid, drop, arm, vec_left(normal),
                  -WALL_GRIP(drop->share) * vec_dot(relative, vec_left(normal)));
    return true;
}

static void move_solid(Solid *solid, float h)
{
    const float longest = LONGEST_SHIFT * solid->size;
    const Vec2 position_change =
        vec_limit(vec_along(solid->position_change, solid->velocity_change, h), longest);
    const float most_turn = longest / max_float(solid->radius, 1e-9F);
    const float angle_change =
        clamp_float(solid->angle_change + solid->spin_change * h, -most_turn, most_turn);
    const float turning = solid->spin * h + angle_change - solid->angle_change;
    solid->position = vec_add(vec_along(solid->position, solid->velocity, h),
                              vec_sub(position_change, solid->position_change));
    solid->position_change = position_change;
    solid->angle_change = angle_change;
    solid->angle += turning;
    if (turning != 0) {
        solid->rotation =
            fabsf(turning) < SMALL_ANGLE
                ? vec_unit(vec_along(solid->rotation, vec_left(solid->rotation), turning))
                : vec_rotate(solid->rotation, vec_polar(1, turning));
    }
}

/* How far the drop has crossed a separating line, which has the whole part behind it and had the
 * drop in front of it when the substep began. */
static float penetration(const Boundary *boundary, const Sph *sph, const DropContact *contact,
                         Vec2 place)
{
    const Vec2 moved =
        vec_sub(in_frame_of(&boundary->solids.items[contact->solid], place), contact->anchor);
    const float room = max_float(contact->distance - HARD_CORE * sph->spacing, 0);
    return contact->distance > 0 ? -vec_dot(moved, contact->normal) - room : 0;
}

/* Projects a squeezed drop out of its solids, so that it cannot tunnel. If there is no way out, it
 * keeps its place relative to the heaviest solid, and so enters a lighter one. */
static void project_out(const Boundary *boundary, const Sph *sph, const DropContact *first,
                        const DropContact *end)
{
    Vec2 *place = &sph->states[first->drop].position;
    const DropContact *heaviest = NULL;
    for (int32_t round = 0; round < PROJECTION_ROUNDS; round++) {
        bool is_clear = true;
        for (const DropContact *contact = first; contact < end; contact++) {
            const Solid *solid = &boundary->solids.items[contact->solid];
            const float depth = penetration(boundary, sph, contact, *place);
            if (depth > 0) {
                *place = vec_along(*place, vec_rotate(contact->normal, solid->rotation),
                                   depth + NUDGE * sph->spacing);
                if (heaviest == NULL ||
                    solid->inverse_mass < boundary->solids.items[heaviest->solid].inverse_mass) {
                    heaviest = contact;
                }
                is_clear = false;
            }
        }
        if (is_clear) {
            return;
        }
    }
    const Solid *solid = &boundary->solids.items[heaviest->solid];
    *place = vec_add(solid->position, vec_rotate(heaviest->anchor, solid->rotation));
}

void boundary_substep(Boundary *boundary, const Sph *sph, bool backwards)
{
    /* The solver's path already includes the steady load, so it is subtracted here. */
    for (Solid *solid = boundary->solids.items;
         solid < boundary->solids.items + boundary->solids.count; solid++) {
        solid->velocity_change = vec_along(solid->velocity_change, solid->load.acceleration,
                                           -sph->h / (1 + solid->extra_mass));
        solid->spin_change -= solid->load.spin_acceleration * sph->h / (1 + solid->extra_mass);
    }
    const int32_t count = boundary->contacts.count;
    for (int32_t i = 0; i < count; i++) {
        DropContact *contact = &boundary->contacts.items[backwards ? count - 1 - i : i];
        if (collide(boundary, sph, contact)) {
            sph->states[contact->drop].position =
                vec_along(sph->start_states[contact->drop].position,
                          sph->motions[contact->drop].value, sph->h);
        }
    }
    for (int32_t i = 0; i < boundary->solids.count; i++) {
        move_solid(&boundary->solids.items[i], sph->h);
    }
    const DropContact *contacts = boundary->contacts.items;
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && contacts[end].drop == contacts[first].drop) {
            end++;
        }
        project_out(boundary, sph, contacts + first, contacts + end);
        Vec2 *place = &sph->states[contacts[first].drop].position;
        *place = vec_clamp(*place, sph->limits.low, sph->limits.high);
    }
}

/* Whether the solid is fast, or has left its recent range of heights. Bobbing does not count. */
static bool changes_height(Solid *solid, const Sph *sph)
{
    const float height = -vec_dot(solid->position, vec_unit(sph->gravity));
    const float notable = NOTABLE_HEIGHT * sph->spacing;
    const bool is_fast =
        vec_dot(solid->velocity, solid->velocity) > vec_length(sph->gravity) * sph->spacing;
    if (!is_fast && height > solid->lowest - notable && height < solid->highest + notable) {
        return false;
    }
    solid->lowest = is_fast ? height : min_float(solid->lowest, height);
    solid->highest = is_fast ? height : max_float(solid->highest, height);
    return true;
}

bool boundary_finish(Boundary *boundary, const Sph *sph, Bodies *bodies, float dt)
{
    bool rises_or_sinks = false;
    for (Solid *solid = boundary->solids.items;
         solid < boundary->solids.items + boundary->solids.count; solid++) {
        Load *load = &solid->load;
        if (solid->inverse_mass > 0 &&
            (solid->is_pushed || vec_length(solid->velocity_change) > 0)) {
            const float most_spin = BODY_MAX_SPEED / solid->radius;
            solid->velocity_change = vec_limit(solid->velocity_change, BODY_MAX_SPEED);
            solid->spin_change = clamp_float(solid->spin_change, -most_spin, most_spin);
            Body *body = bodies_edit(bodies, solid->id);
            body->position = vec_add(body->position, solid->position_change);
            body->velocity =
                vec_limit(vec_add(body->velocity, solid->velocity_change), BODY_MAX_SPEED);
            body->angle += solid->angle_change;
            body->spin += solid->spin_change;
            const float rate = SMOOTHING * sqrtf(1 + solid->extra_mass) / dt;
            load->acceleration = vec_along(load->acceleration, solid->velocity_change, rate);
            load->spin_acceleration += solid->spin_change * rate;
        }
        if (!solid->is_pushed) {
            *load = (Load){.body = solid->id};
        }
        solid->angle = bodies_at(bodies, solid->id)->angle;
        solid->last_velocity = bodies_at(bodies, solid->id)->velocity;
        rises_or_sinks |= solid->is_submerged && changes_height(solid, sph);
    }
    return rises_or_sinks;
}

static bool touches_a_drop(const Sph *sph, const Bodies *bodies, const Body *body)
{
    const float reach = DROP_RADIUS * sph->spacing;
    CellSearch search = cells_search(
        sph->cells, bounds_round(body->position, vec_add(shape_extent(body), vec(reach, reach))));
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        if (shape_distance(&bodies->outlines, body, sph->states[drop].position) < reach) {
            return true;
        }
    }
    return false;
}

bool boundary_hold(const Boundary *boundary, const Sph *sph, Bodies *bodies, float slow)
{
    for (const Solid *solid = boundary->solids.items;
         solid < boundary->solids.items + boundary->solids.count; solid++) {
        if (!bodies_has(bodies, solid->id)) {
            return false;
        }
        Body *body = bodies_at(bodies, solid->id);
        const float moved = vec_distance(body_centre(body), solid->position) +
                            fabsf(body->angle - solid->angle) * solid->radius;
        const float speed = vec_length(body->velocity) + fabsf(body->spin) * solid->radius;
        if (moved > HARD_CORE * sph->spacing ||
            (!body->fixed && speed > (body->driven ? 0 : slow))) {
            return false;
        }
        if (!body->fixed && vec_length(solid->load.acceleration) > 0) {
            body->velocity = vec(0, 0);
            body->spin = 0;
        }
    }
    int32_t next = 0;
    for (BodyId id = bodies->awake_count > 0 ? bodies_from(bodies, 0) : NO_BODY; id != NO_BODY;
         id = bodies_from(bodies, body_number(id) + 1)) {
        const Body *body = bodies_at(bodies, id);
        if (!body->fixed && !body->asleep && find_solid(&boundary->solids, id, &next) == NULL &&
            touches_a_drop(sph, bodies, body)) {
            return false;
        }
    }
    return true;
}

void boundary_free(Boundary *boundary)
{
    ARRAY_FREE(boundary->solids);
    ARRAY_FREE(boundary->earlier);
    ARRAY_FREE(boundary->parts);
    ARRAY_FREE(boundary->contacts);
    ARRAY_FREE(boundary->unsorted);
    ARRAY_FREE(boundary->starts);
}
