#include "core/liquid/shore.h"

#define SOFTNESS 0.3F    /* the share of an overlap that a substep undoes */
#define PUSH_SPEED 0.03F /* spacings a substep, at most, at which it does */
#define CORE 0.15F       /* spacings: nothing brings a drop's centre nearer to a solid */
#define MILESTONE 0.5F   /* spacings */
#define FIRMNESS 4.0F
#define LEARNING 0.3F      /* the share of a step's surprise that goes into the steady load */
#define LONGEST_SHIFT 0.4F /* of its size, that drops may move a body in a step */
#define LONGEST_SHOVE 3.0F /* spacings a step, that a solid is expected to push a drop on */
/* The least radius of gyration, in drop spacings. On a smaller body a drop's lever is so long, by
 * comparison, that rounding errors would spin the body up. */
#define LEAST_GYRATION 1e-3F
enum { ROUNDS = 3, WETTINGS_PER_DROP = 12, SPARE_WETTINGS = 20000 };

/* A paper cup on a table gives way no more than the table does. Whatever the solver did to a body's
 * velocity, beyond free fall and the load, tells how firmly it is held. */
static float bracing_of(const Body *body, const Solid *earlier, Vec2 gravity, float dt)
{
    const Vec2 free =
        vec_along(earlier->last_velocity, vec_add(gravity, earlier->load.acceleration), dt);
    const float held =
        vec_distance(body->velocity, free) / (max_float(vec_length(gravity), 1) * dt);
    const float loaded = vec_length(earlier->load.acceleration) / max_float(vec_length(gravity), 1);
    return mix_float(earlier->bracing, FIRMNESS * min_float(held, loaded), LEARNING);
}

static Solid solid_of(const Bodies *bodies, BodyId id, const Solid *earlier, const Flow *flow,
                      float dt)
{
    const Body *body = bodies_at(bodies, id);
    const Measures measures = shape_measures(&bodies->outlines, body);
    const float gyration = max_float(measures.gyration, LEAST_GYRATION * flow->spacing);
    const bool yields = !body->fixed && !body->driven;
    Solid solid = {.id = id,
                   .load = earlier != NULL && yields ? earlier->load : (Load){.body = id},
                   .position = body_centre(body),
                   .lowest = earlier != NULL ? earlier->lowest : INFINITY,
                   .highest = earlier != NULL ? earlier->highest : -INFINITY,
                   .angle = body->angle,
                   .inverse_mass = yields ? 1 / body->mass : 0,
                   .inverse_inertia =
                       yields && body->turns ? 1 / (body->mass * square(gyration)) : 0,
                   .size = measures.size,
                   .radius = measures.radius};
    if (earlier != NULL && earlier->is_held && dt == 0) {
        return *earlier;
    }
    solid.is_held = dt == 0;
    if (earlier != NULL && yields) {
        solid.bracing = body->asleep || dt == 0 ? earlier->bracing
                                                : bracing_of(body, earlier, flow->gravity, dt);
        solid.inverse_mass /= 1 + solid.bracing;
        solid.inverse_inertia /= 1 + solid.bracing;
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

static float top_speed_of_drop(const Flow *flow, int32_t drop)
{
    return flow->blocks[drop / MOST_LANES].top_speed[drop % MOST_LANES];
}

typedef struct Margins {
    float dt;
    float any_drop; /* m that the fastest can go */
    float solid;    /* m: the drop's radius, and how far the solid and others can close in */
} Margins;

static void find_wettings(Shore *shore, const Flow *flow, Solid *solid, const Hull *part,
                          Margins margins)
{
    Hull turned;
    hull_rotate(&turned, part, solid->rotation);
    const Bounds own = hull_bounds(&turned);
    const Vec2 margin = {margins.solid + margins.any_drop, margins.solid + margins.any_drop};
    CellSearch search =
        cells_search(flow->cells, (Bounds){vec_sub(vec_add(solid->position, own.low), margin),
                                           vec_add(vec_add(solid->position, own.high), margin)});
    const int32_t before = shore->unsorted.count;
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        const Vec2 arm = vec_sub(flow->spots[drop].position, solid->position);
        const float reach = margins.solid + top_speed_of_drop(flow, drop) * margins.dt;
        if (bounds_touch(own, bounds_round(arm, vec(reach, reach)))) {
            const float distance = hull_distance(&turned, arm);
            solid->touching += distance < flow->spacing;
            if (distance < reach) {
                *ARRAY_ADD(shore->unsorted) = (Wetting){.drop = drop,
                                                        .solid = shore->solids.count,
                                                        .part = shore->parts.count,
                                                        .distance = distance};
            }
        }
    }
    if (shore->unsorted.count > before) {
        *ARRAY_ADD(shore->parts) = *part;
    }
}

static void sort_by_drop(Shore *shore, int32_t drop_count)
{
    ARRAY_RESIZE(shore->wettings, shore->unsorted.count);
    if (shore->unsorted.count == 0) {
        return;
    }
    ARRAY_ZERO(shore->starts, drop_count + 1);
    int32_t *starts = shore->starts.items;
    for (int32_t i = 0; i < shore->unsorted.count; i++) {
        starts[shore->unsorted.items[i].drop + 1]++;
    }
    for (int32_t drop = 1; drop < drop_count; drop++) {
        starts[drop] += starts[drop - 1];
    }
    for (int32_t i = 0; i < shore->unsorted.count; i++) {
        shore->wettings.items[starts[shore->unsorted.items[i].drop]++] = shore->unsorted.items[i];
    }
}

/* Both lists are in the order of the bodies' numbers, so `*next` only ever moves on. */
static const Solid *find_solid(const Solids *solids, BodyId id, int32_t *next)
{
    while (*next < solids->count && body_number(solids->items[*next].id) < body_number(id)) {
        ++*next;
    }
    return *next < solids->count && solids->items[*next].id == id ? &solids->items[*next] : NULL;
}

static bool is_engulfed(const Outlines *outlines, const Body *body, int32_t touching, float spacing)
{
    Rim rim;
    shape_rim(outlines, body, &rim);
    return (float)touching * spacing >= 0.9F * (rim.length + 2 * PI * DROP_RADIUS * spacing);
}

void shore_survey(Shore *shore, const Flow *flow, const Bodies *bodies, float dt,
                  const Interrupt *interrupt)
{
    Margins margins = {.dt = dt};
    for (int32_t drop = 0; drop < flow->count && bodies->alive_count > 0; drop++) {
        margins.any_drop = max_float(margins.any_drop, top_speed_of_drop(flow, drop) * dt);
    }
    float shove = 0;
    for (int32_t i = 0; i < shore->solids.count; i++) {
        shove = max_float(shove, vec_length(shore->solids.items[i].velocity) * dt);
    }
    ARRAY_COPY(shore->earlier, shore->solids);
    shore->solids.count = shore->parts.count = shore->unsorted.count = 0;
    int32_t next = 0;
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        Solid solid = solid_of(bodies, id, find_solid(&shore->earlier, id, &next), flow, dt);
        margins.solid = (dt > 0 ? DROP_RADIUS : 1) * flow->spacing +
                        top_speed_of(&solid, body) * dt +
                        (body->fixed ? min_float(shove, LONGEST_SHOVE * flow->spacing) : 0);
        const float reach = solid.radius + margins.solid + margins.any_drop;
        if (!bounds_touch(bounds_round(solid.position, vec(reach, reach)), flow->cells->bounds)) {
            continue;
        }
        if (interrupt_ends_loop(interrupt, id) ||
            shore->unsorted.count > WETTINGS_PER_DROP * flow->count + SPARE_WETTINGS) {
            break;
        }
        solid.rotation = body->shape == SHAPE_BALL ? vec(1, 0) : vec_polar(1, solid.angle);
        const int32_t before = shore->unsorted.count;
        for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
            Hull part;
            shape_part(&bodies->outlines, body, i, vec(1, 0), &part);
            find_wettings(shore, flow, &solid, &part, margins);
        }
        if (shore->unsorted.count > before) {
            solid.is_engulfed = solid.inverse_mass > 0 &&
                                is_engulfed(&bodies->outlines, body, solid.touching, flow->spacing);
            *ARRAY_ADD(shore->solids) = solid;
        }
    }
    sort_by_drop(shore, flow->count);
}

/* The impulse that changes the drop's speed from the solid, along `direction`, by `change`. */
static void exchange(Solid *solid, Shared *drop, Vec2 arm, Vec2 direction, float change)
{
    const float lever = vec_cross(arm, direction);
    const float impulse =
        change / (1 / drop->mass + solid->inverse_mass + square(lever) * solid->inverse_inertia);
    drop->value = vec_along(drop->value, direction, impulse / drop->mass);
    solid->kick = vec_along(solid->kick, direction, -impulse * solid->inverse_mass);
    solid->spin_kick -= impulse * lever * solid->inverse_inertia;
    solid->is_pushed = true;
}

/* As between bodies, the drop may close its gap and no more. Returns whether it tried to. */
static bool collide(Shore *shore, const Flow *flow, Wetting *wetting)
{
    Solid *solid = &shore->solids.items[wetting->solid];
    Shared *drop = &flow->motions[wetting->drop];
    const Vec2 arm = vec_sub(flow->pressed[wetting->drop].position, solid->position);
    wetting->anchor = vec_unrotate(arm, solid->rotation);
    wetting->distance = hull_distance_and_normal(&shore->parts.items[wetting->part],
                                                 wetting->anchor, &wetting->normal);
    const Vec2 normal = vec_rotate(wetting->normal, solid->rotation);
    const float gap = wetting->distance - DROP_RADIUS * flow->spacing;
    const Vec2 relative =
        vec_sub(drop->value, vec_along(vec_add(solid->velocity, solid->kick), vec_left(arm),
                                       solid->spin + solid->spin_kick));
    const float least = gap > 0 ? -gap : min_float(-SOFTNESS * gap, PUSH_SPEED * flow->spacing);
    const float lack = least / flow->h - vec_dot(relative, normal);
    if (lack <= 0) {
        return false;
    }
    exchange(solid, drop, arm, normal, lack);
    exchange(solid, drop, arm, vec_left(normal),
             -WALL_GRIP(drop->share) * vec_dot(relative, vec_left(normal)));
    return true;
}

static void move_solid(Solid *solid, float h)
{
    const float longest = LONGEST_SHIFT * solid->size;
    const Vec2 shift = vec_limit(vec_along(solid->shift, solid->kick, h), longest);
    const float most_turn = longest / max_float(solid->radius, 1e-9F);
    const float turn = clamp_float(solid->turn + solid->spin_kick * h, -most_turn, most_turn);
    const float turning = solid->spin * h + turn - solid->turn;
    solid->position =
        vec_add(vec_along(solid->position, solid->velocity, h), vec_sub(shift, solid->shift));
    solid->shift = shift;
    solid->turn = turn;
    solid->angle += turning;
    if (turning != 0) {
        solid->rotation =
            fabsf(turning) < 0.05F
                ? vec_unit(vec_along(solid->rotation, vec_left(solid->rotation), turning))
                : vec_rotate(solid->rotation, vec_polar(1, turning));
    }
}

/* How far the drop is beyond a line that has all of the part behind it, and had the drop in front.
 */
static float trespass(const Shore *shore, const Flow *flow, const Wetting *wetting, Vec2 place)
{
    const Vec2 moved =
        vec_sub(in_frame_of(&shore->solids.items[wetting->solid], place), wetting->anchor);
    const float room = max_float(wetting->distance - CORE * flow->spacing, 0);
    return wetting->distance > 0 ? -vec_dot(moved, wetting->normal) - room : 0;
}

/* The safety net, for a drop that is squeezed. If there is no way out, it stays where it was on the
 * heaviest solid, and so goes into the lighter one. */
static void keep_out(const Shore *shore, const Flow *flow, const Wetting *first, const Wetting *end)
{
    Vec2 *place = &flow->spots[first->drop].position;
    const Wetting *firmest = NULL;
    for (int32_t round = 0; round < ROUNDS; round++) {
        bool is_clear = true;
        for (const Wetting *wetting = first; wetting < end; wetting++) {
            const Solid *solid = &shore->solids.items[wetting->solid];
            const float depth = trespass(shore, flow, wetting, *place);
            if (depth > 0) {
                *place = vec_along(*place, vec_rotate(wetting->normal, solid->rotation),
                                   depth + 1e-3F * flow->spacing);
                const bool is_firmer =
                    firmest == NULL ||
                    solid->inverse_mass < shore->solids.items[firmest->solid].inverse_mass;
                firmest = is_firmer ? wetting : firmest;
                is_clear = false;
            }
        }
        if (is_clear) {
            return;
        }
    }
    const Solid *solid = &shore->solids.items[firmest->solid];
    *place = vec_add(solid->position, vec_rotate(firmest->anchor, solid->rotation));
}

void shore_substep(Shore *shore, const Flow *flow, bool backwards)
{
    /* The path has the steady load in it already, so only what differs from that is a kick. */
    for (Solid *solid = shore->solids.items; solid < shore->solids.items + shore->solids.count;
         solid++) {
        solid->kick =
            vec_along(solid->kick, solid->load.acceleration, -flow->h / (1 + solid->bracing));
        solid->spin_kick -= solid->load.spin_acceleration * flow->h / (1 + solid->bracing);
    }
    const int32_t count = shore->wettings.count;
    for (int32_t i = 0; i < count; i++) {
        Wetting *wetting = &shore->wettings.items[backwards ? count - 1 - i : i];
        if (collide(shore, flow, wetting)) {
            flow->spots[wetting->drop].position = vec_along(
                flow->pressed[wetting->drop].position, flow->motions[wetting->drop].value, flow->h);
        }
    }
    for (int32_t i = 0; i < shore->solids.count; i++) {
        move_solid(&shore->solids.items[i], flow->h);
    }
    const Wetting *wettings = shore->wettings.items;
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && wettings[end].drop == wettings[first].drop) {
            end++;
        }
        keep_out(shore, flow, wettings + first, wettings + end);
        Vec2 *place = &flow->spots[wettings[first].drop].position;
        *place = vec_clamp(*place, flow->limits.low, flow->limits.high);
    }
}

/* Bobbing or trembling between the same heights does not count. */
static bool gets_somewhere(Solid *solid, const Flow *flow)
{
    const float height = -vec_dot(solid->position, vec_unit(flow->gravity));
    const float milestone = MILESTONE * flow->spacing;
    const bool is_fast =
        vec_dot(solid->velocity, solid->velocity) > vec_length(flow->gravity) * flow->spacing;
    if (!is_fast && height > solid->lowest - milestone && height < solid->highest + milestone) {
        return false;
    }
    solid->lowest = is_fast ? height : min_float(solid->lowest, height);
    solid->highest = is_fast ? height : max_float(solid->highest, height);
    return true;
}

bool shore_finish(Shore *shore, const Flow *flow, Bodies *bodies, float dt)
{
    bool rises_or_sinks = false;
    for (Solid *solid = shore->solids.items; solid < shore->solids.items + shore->solids.count;
         solid++) {
        Load *load = &solid->load;
        if (solid->inverse_mass > 0 && (solid->is_pushed || vec_length(solid->kick) > 0)) {
            const float most_spin = BODY_MAX_SPEED / solid->radius;
            solid->kick = vec_limit(solid->kick, BODY_MAX_SPEED);
            solid->spin_kick = clamp_float(solid->spin_kick, -most_spin, most_spin);
            Body *body = bodies_edit(bodies, solid->id);
            body->position = vec_add(body->position, solid->shift);
            body->velocity = vec_limit(vec_add(body->velocity, solid->kick), BODY_MAX_SPEED);
            body->angle += solid->turn;
            body->spin += solid->spin_kick;
            const float rate = LEARNING * sqrtf(1 + solid->bracing) / dt;
            load->acceleration = vec_along(load->acceleration, solid->kick, rate);
            load->spin_acceleration += solid->spin_kick * rate;
        }
        *load = solid->is_pushed ? *load : (Load){.body = solid->id};
        solid->angle = bodies_at(bodies, solid->id)->angle;
        solid->last_velocity = bodies_at(bodies, solid->id)->velocity;
        rises_or_sinks |= solid->is_engulfed && gets_somewhere(solid, flow);
    }
    return rises_or_sinks;
}

static bool touches_a_drop(const Flow *flow, const Bodies *bodies, const Body *body)
{
    const float reach = DROP_RADIUS * flow->spacing;
    CellSearch search = cells_search(
        flow->cells, bounds_round(body->position, vec_add(shape_extent(body), vec(reach, reach))));
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        if (shape_distance(&bodies->outlines, body, flow->spots[drop].position) < reach) {
            return true;
        }
    }
    return false;
}

bool shore_hold(const Shore *shore, const Flow *flow, Bodies *bodies, float slow)
{
    for (const Solid *solid = shore->solids.items;
         solid < shore->solids.items + shore->solids.count; solid++) {
        if (!bodies_has(bodies, solid->id)) {
            return false;
        }
        Body *body = bodies_at(bodies, solid->id);
        const float strayed = vec_distance(body_centre(body), solid->position) +
                              fabsf(body->angle - solid->angle) * solid->radius;
        const float speed = vec_length(body->velocity) + fabsf(body->spin) * solid->radius;
        if (strayed > CORE * flow->spacing || (!body->fixed && speed > (body->driven ? 0 : slow))) {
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
        if (!body->fixed && !body->asleep && find_solid(&shore->solids, id, &next) == NULL &&
            touches_a_drop(flow, bodies, body)) {
            return false;
        }
    }
    return true;
}

void shore_free(Shore *shore)
{
    ARRAY_FREE(shore->solids);
    ARRAY_FREE(shore->earlier);
    ARRAY_FREE(shore->parts);
    ARRAY_FREE(shore->wettings);
    ARRAY_FREE(shore->unsorted);
    ARRAY_FREE(shore->starts);
}
