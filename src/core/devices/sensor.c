#include "core/devices/sensor.h"

#include "core/queries.h"

#define TOUCHING_GAP 0.02F /* in sizes of the body that touches */

static void count_visit(SignalState *count, Visit visit)
{
    count->value += visit != VISIT_NONE;
    count->rises += visit == VISIT_BEGINS;
}

static bool counts_drops(const World *world, const Sensor *sensor)
{
    return sensor->what.text != 0 &&
           world_material(world, sensor->what.material)->state == STATE_LIQUID;
}

/* No drop has come further than `drop_travel` in the step. */
static SignalState count_in_area(const World *world, const Passages *passages, const Sensor *sensor,
                                 float drop_travel)
{
    const Device *device = &sensor->signal.device;
    const Bounds area = device_area(device);
    const Vec2 shift = device_shift(world, device);
    const Bounds swept =
        bounds_union(area, (Bounds){vec_sub(area.low, shift), vec_sub(area.high, shift)});
    SignalState count = {0};
    FOR_EACH_PASSAGE (passage, passages, swept) {
        if (filter_takes(&sensor->what, world, passage->body) &&
            world_body(world, passage->body) != device_carrier(device, &world->bodies)) {
            count_visit(&count, passage_visits(passages, passage, world, area, shift));
        }
    }
    if (counts_drops(world, sensor)) {
        const Disc near = {device->position,
                           vec_length(device->size) / 2 + vec_length(shift) + drop_travel};
        FOR_EACH_DROP_IN (drop, &world->liquid.drops, near) {
            const Vec2 from =
                vec_add(vec_along(drop->position, drop->velocity, -world_dt(world)), shift);
            const Visit visit = line_visits(from, drop->position, area);
            const bool has_left = visit == VISIT_GOES_ON && !bounds_hold(area, drop->position);
            count_visit(&count,
                        drop->material == sensor->what.material && !has_left ? visit : VISIT_NONE);
        }
    }
    return count;
}

static bool pass_through_each_other(const World *world, BodyId a, BodyId b)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (!joint->collide &&
            ((joint->a == a && joint->b == b) || (joint->a == b && joint->b == a))) {
            return true;
        }
    }
    return world_body(world, a)->group != 0 &&
           world_body(world, a)->group == world_body(world, b)->group;
}

static bool rests_on(const World *world, BodyId id, BodyId other_id)
{
    const Body *body = world_body(world, id);
    const Body *other = world_body(world, other_id);
    const Outlines *outlines = &world->bodies.outlines;
    const Measures measures = shape_measures(outlines, body);
    const float gap = body->shape == SHAPE_BALL
                          ? shape_distance(outlines, other, body->position) - body->radius
                          : shapes_manifold(outlines, body, other).gap;
    return gap <= TOUCHING_GAP * measures.size && !pass_through_each_other(world, id, other_id);
}

static SignalState count_touching(const World *world, const Passages *passages,
                                  const Sensor *sensor)
{
    SignalState count = {0};
    if (!bodies_has(&world->bodies, sensor->touch)) {
        return count;
    }
    const Body *touched = world_body(world, sensor->touch);
    const Vec2 extent = shape_extent(touched);
    const float travel = touched->fixed ? 0 : vec_length(touched->velocity) * world_dt(world);
    const float margin = TOUCHING_GAP * vec_length(extent) + travel;
    const Bounds near = bounds_round(body_centre(touched), vec_add(extent, vec(margin, margin)));
    FOR_EACH_PASSAGE (passage, passages, near) {
        count.value += passage->body != sensor->touch &&
                       filter_takes(&sensor->what, world, passage->body) &&
                       (passage_hits(passages, passage, sensor->touch) ||
                        rests_on(world, passage->body, sensor->touch));
    }
    if (counts_drops(world, sensor)) {
        const float spacing = world->liquid.drops.spacing;
        FOR_EACH_DROP_IN (drop, &world->liquid.drops,
                          ((Disc){body_centre(touched), vec_length(extent) + spacing})) {
            count.value +=
                drop->material == sensor->what.material &&
                shape_distance(&world->bodies.outlines, touched, drop->position) < spacing;
        }
    }
    return count;
}

/* A thing may also appear inside, with no way in. */
static void evaluate_all(World *world)
{
    Passages passages = passages_list(world, devices_count(&world->devices, &sensor_type));
    float drop_travel = 0;
    FOR_EACH_DROP (drop, &world->liquid.drops) {
        drop_travel = max_float(drop_travel, vec_length(drop->velocity) * world_dt(world));
    }
    FOR_EACH_DEVICE (Sensor, sensor, &world->devices, &sensor_type) {
        Signal *signal = &sensor->signal;
        signal->next = sensor->is_by_touch ? count_touching(world, &passages, sensor)
                                           : count_in_area(world, &passages, sensor, drop_travel);
        signal->next.rises =
            max_int(signal->next.rises, round_int(signal->next.value - signal->now.value));
    }
    passages_free(&passages);
}

ASSERT_DEVICE_FITS(Sensor);

const DeviceType sensor_type = {.size = sizeof(Sensor),
                                .is_restless = signal_is_restless,
                                .evaluate_all = evaluate_all,
                                .source = FROM_MOTION};
