#include "core/bending.h"

#include "core/profile.h"
#include "core/world_def.h"

/* The time constant of the moving average, in units of sqrt(length / g). A rigid body takes a blow
 * in one instant, where a real one flexes for about this long. */
#define FLEXING_TIME 0.5F
/* That of the shorter average, in sqrt(thickness / g): a tenth of what it takes to fall asleep. */
#define JITTER_TIME 0.15F
#define CHARRED_THROUGH 0.6F /* the progress of its burning at which no sound core is left */
#define LEAST_SOUND 1e-3F    /* of the thickness: it keeps the stress in a charred beam finite */
#define SAME_LENGTH 0.01F    /* a beam whose length changes by more in a step has been parted */

void bending_copy(Bending *bending, const Bending *from)
{
    ARRAY_COPY(*bending, *from);
    ARRAY_COPY(bending->places, from->places);
    ARRAY_COPY(bending->pushes, from->pushes);
    bending->gauges_all = from->gauges_all;
}

void bending_free(Bending *bending)
{
    ARRAY_FREE(*bending);
    ARRAY_FREE(bending->places);
    ARRAY_FREE(bending->pushes);
}

void bending_add_push(Bending *bending, const Bodies *bodies, BodyId id, Push push)
{
    Gauge *gauge = bending_gauge(bending, id);
    Beam beam;
    if (gauge == NULL || gauge->excused > 0 || !bodies_has(bodies, id) ||
        !beam_of(&bodies->outlines, bodies_at(bodies, id), &beam)) {
        return;
    }
    push.impulse = vec_unrotate(push.impulse, beam.axis);
    push.point = vec_unrotate(vec_sub(push.point, beam.centre), beam.axis);
    for (int32_t end = 0; end < COUNT_OF(push.reach); end++) {
        push.reach[end] = vec_unrotate(push.reach[end], beam.axis);
    }
    push.next = gauge->pushes;
    gauge->pushes = bending->pushes.count;
    *ARRAY_ADD(bending->pushes) = push;
}

void bending_add_impulse(Bending *bending, const Bodies *bodies, BodyId id, Vec2 impulse,
                         Vec2 point)
{
    bending_add_push(bending, bodies, id, (Push){.point = point, .impulse = impulse});
}

void bending_pass_time(Bending *bending, const Bodies *bodies, float dt)
{
    for (int32_t i = 0; i < bending->count; i++) {
        Gauge *gauge = &bending->items[i];
        if (!bodies_has(bodies, gauge->body) || bodies_at(bodies, gauge->body)->asleep) {
            continue;
        }
        gauge->excused = max_float(gauge->excused - dt, 0);
        if (gauge->excused == 0) {
            gauge->awake_time += dt;
        }
    }
}

static float stress_in(const Diagram *diagram, int32_t station, float thickness)
{
    return fabsf(diagram->moments[station]) * (6 / square(thickness)) +
           fabsf(diagram->tensions[station]) * (1 / thickness);
}

float gauge_stress(const Gauge *gauge, int32_t station)
{
    return stress_in(&gauge->recent, station, gauge->beam.thickness);
}

/* Char carries nothing, so it counts as thickness that is gone. */
float gauge_utilisation(const Gauge *gauge, const Bodies *bodies, const Materials *materials,
                        int32_t station)
{
    const Body *body = bodies_at(bodies, gauge->body);
    const Material *material = &materials->items[body->material];
    const Vec2 point = beam_point(&gauge->beam, station_share(station));
    const float charred = material_is_fuel(material) ? body_progress_at(bodies, body, point) : 0;
    const float thickness =
        gauge->beam.thickness * max_float(1 - charred / CHARRED_THROUGH, LEAST_SOUND);
    return stress_in(&gauge->recent, station, thickness) / material->toughness;
}

/* Moves an average towards the load of these impulses, which took `time`. */
static void blend_in(Diagram *mean, const Diagram *impulses, float time, float time_constant)
{
    const float weight = -expm1f(-time / time_constant);
    const float gain = weight / time;
    for (int32_t i = 0; i < STATIONS; i++) {
        mean->moments[i] = (1 - weight) * mean->moments[i] + gain * impulses->moments[i];
        mean->tensions[i] = (1 - weight) * mean->tensions[i] + gain * impulses->tensions[i];
    }
}

/* A beam that has just fallen asleep will bear its latest load from now on. */
static void average(Gauge *gauge, const Body *body, const Pushes *pushes, float gravity)
{
    const Beam *beam = &gauge->beam;
    const Diagram impulses = diagram_of(pushes, gauge->pushes, beam->length);
    blend_in(&gauge->recent, &impulses, gauge->awake_time,
             FLEXING_TIME * sqrtf(beam->length / gravity));
    blend_in(&gauge->latest, &impulses, gauge->awake_time,
             JITTER_TIME * sqrtf(beam->thickness / gravity));
    if (body->asleep && body->stillness >= 1) {
        gauge->recent = gauge->latest;
    }
    float peak = 0;
    for (int32_t i = 0; i < STATIONS; i++) {
        peak = max_float(peak, gauge_stress(gauge, i));
    }
    gauge->peak = peak;
}

/* A shard is debris, and snaps no further. */
static bool can_snap(const Bodies *bodies, const Materials *materials, const Body *body)
{
    return materials->items[body->material].toughness > 0 &&
           !shape_is_shard(&bodies->outlines, body);
}

/* What is fixed or driven is held everywhere, so nothing bends it. */
static bool is_to_gauge(const Bending *bending, const Bodies *bodies, const Materials *materials,
                        const Body *body, Beam *beam)
{
    return body_is_movable(body) && !body->driven &&
           (bending->gauges_all || can_snap(bodies, materials, body)) &&
           beam_of(&bodies->outlines, body, beam);
}

/* Returns false if the body is no longer that beam, or needs no gauge. */
static bool renew_gauge(const Bending *bending, Gauge *gauge, const Bodies *bodies,
                        const Materials *materials)
{
    if (!bodies_has(bodies, gauge->body)) {
        return false;
    }
    const Body *body = bodies_at(bodies, gauge->body);
    const float length = gauge->beam.length;
    gauge->can_snap = can_snap(bodies, materials, body);
    return is_to_gauge(bending, bodies, materials, body, &gauge->beam) &&
           fabsf(gauge->beam.length - length) <= SAME_LENGTH * length;
}

static void add_new_gauges(Bending *bending, Bodies *bodies, const Materials *materials)
{
    for (int32_t index = 0; index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        const BodyId id = bodies->ids.items[index];
        Beam beam;
        if (body_is_round(body) || bending_gauge(bending, id) != NULL ||
            !is_to_gauge(bending, bodies, materials, body, &beam)) {
            continue;
        }
        while (bending->places.count <= body_number(id)) {
            *ARRAY_ADD(bending->places) = 0;
        }
        bending->places.items[body_number(id)] = bending->count;
        *ARRAY_ADD(*bending) = (Gauge){.body = id,
                                       .beam = beam,
                                       .can_snap = can_snap(bodies, materials, body),
                                       .is_new = true,
                                       .pushes = NO_PUSH};
        if (body->asleep) {
            bodies_edit(bodies, id);
        }
    }
}

void bending_begin_step(Bending *bending, Bodies *bodies, const Materials *materials)
{
    for (int32_t i = 0; i < bending->count;) {
        Gauge *gauge = &bending->items[i];
        if (renew_gauge(bending, gauge, bodies, materials)) {
            bending->places.items[body_number(gauge->body)] = i++;
        } else {
            *gauge = bending->items[--bending->count];
        }
    }
    if (bodies->material_count > 0 || bending->gauges_all) {
        add_new_gauges(bending, bodies, materials);
    }
}

void bending_end_step(Bending *bending, const Bodies *bodies, float gravity)
{
    for (int32_t i = 0; i < bending->count; i++) {
        Gauge *gauge = &bending->items[i];
        if (gauge->awake_time > 0 && bodies_has(bodies, gauge->body)) {
            const Body *body = bodies_at(bodies, gauge->body);
            beam_of(&bodies->outlines, body, &gauge->beam);
            average(gauge, body, &bending->pushes, max_float(gravity, EARTH_GRAVITY));
        }
        gauge->awake_time = 0;
        gauge->pushes = NO_PUSH;
    }
    bending->pushes.count = 0;
}
