#include "core/joints/tackle.h"

/* A rope that is newly threaded covers from a quarter turn less than none of a sheave to three
 * quarters of it. Below none it has lifted off, and the sheave's block holds it. */
#define USUAL_WRAP (PI / 2)

static RopeStop *stops_of(const Joints *joints, const Joint *rope)
{
    return &joints->stops.items[rope->first_stop];
}

static Vec2 knot_of(const Body *body, Vec2 anchor)
{
    return vec_add(body->position, vec_rotate(anchor, body_rotation(body)));
}

static void list_route_stops(const Joints *joints, const Bodies *bodies, const Joint *rope,
                             Route *route)
{
    route->count = 0;
    for (int32_t place = 0; place < rope->stop_count; place++) {
        const BodyId id = joint_body_at(joints, bodies, rope, place);
        const Body *body = joint_body(bodies, id);
        const bool is_end = place == 0 || place == rope->stop_count - 1;
        const float side = body_is_round(body) ? stops_of(joints, rope)[place].side : 0;
        if (is_end || id != NO_BODY) {
            const Vec2 anchor = place == 0 ? rope->anchor_a : rope->anchor_b;
            route->items[route->count++] =
                (RouteStop){.body = id,
                            .place = place,
                            .centre = is_end && side == 0 ? knot_of(body, anchor) : body->position,
                            .radius = side * body->radius};
        }
    }
}

static RopeSpan span_after(const RouteStop *stop)
{
    return (RopeSpan){vec_sub(stop[1].centre, stop->centre), stop[1].radius - stop->radius};
}

/* The directions give a wrap only within whole turns, so it is the one nearest to the last. */
void tackle_route(const Joints *joints, const Bodies *bodies, const Joint *rope, Route *route)
{
    list_route_stops(joints, bodies, rope, route);
    route->length = 0;
    for (RouteStop *here = route->items; here < route->items + route->count - 1; here++) {
        here->onward = span_tangent(span_after(here));
        if (here > route->items) {
            const RopeStop *stop = &stops_of(joints, rope)[here->place];
            const float turn =
                vec_angle(vec_unrotate(here->onward.direction, here[-1].onward.direction));
            here->wrap =
                stop->side * turn + 2 * PI * roundf((stop->wrap - stop->side * turn) / (2 * PI));
        }
        route->length += here->onward.length + fabsf(here->radius) * here->wrap;
    }
}

/* It goes round a sheave the way that it bends there, and over the top of one in a straight line.
 * It meets a drum on the side of its knot. */
static float likely_side(const Route *route, int32_t place, Vec2 knot)
{
    const Vec2 centre = route->items[place].centre;
    const Vec2 in = vec_sub(centre, route->items[max_int(place - 1, 0)].centre);
    const Vec2 out = vec_sub(route->items[min_int(place + 1, route->count - 1)].centre, centre);
    const Vec2 way = vec_add(in, out);
    const bool is_drum = place == 0 || place == route->count - 1;
    const float bend = is_drum ? vec_cross(way, vec_sub(centre, knot)) : vec_cross(in, out);
    return (bend != 0 ? bend > 0 : way.x < 0) ? 1 : -1;
}

void tackle_thread(Joints *joints, const Bodies *bodies, Joint *rope, const RopeStop *sheaves,
                   int32_t count)
{
    const int32_t first = sheaves[0].sheave != rope->a;
    rope->first_stop = joints->stops.count;
    rope->stop_count = first + count + (sheaves[count - 1].sheave != rope->b);
    ARRAY_RESIZE(joints->stops, rope->first_stop + rope->stop_count);
    RopeStop *stops = stops_of(joints, rope);
    stops[0] = stops[rope->stop_count - 1] = (RopeStop){.sheave = NO_BODY};
    for (int32_t i = 0; i < count; i++) {
        stops[first + i] = (RopeStop){.sheave = sheaves[i].sheave, .side = 1, .wrap = USUAL_WRAP};
    }
    Route route;
    list_route_stops(joints, bodies, rope, &route);
    for (int32_t place = first; place < first + count; place++) {
        const Vec2 knot = place == 0 ? knot_of(bodies_at(bodies, rope->a), rope->anchor_a)
                                     : knot_of(joint_body(bodies, rope->b), rope->anchor_b);
        const float side = sheaves[place - first].side;
        stops[place].side = side != 0 ? side : likely_side(&route, place, knot);
    }
}

int32_t tackle_list_sheaves(const Joints *joints, const Bodies *bodies, const Joint *rope,
                            RopeStop *sheaves)
{
    Route route;
    list_route_stops(joints, bodies, rope, &route);
    int32_t count = 0;
    for (const RouteStop *here = route.items; here < route.items + route.count; here++) {
        if (here->radius != 0) {
            sheaves[count++] = (RopeStop){.sheave = here->body, .side = copysignf(1, here->radius)};
        }
    }
    return count;
}

float tackle_length_anew(const Joints *joints, const Bodies *bodies, const Joint *rope)
{
    Route route;
    tackle_route(joints, bodies, rope, &route);
    float length = rope->length;
    for (const RouteStop *here = route.items + 1; here < route.items + route.count - 1; here++) {
        length -= fabsf(here->radius) * 2 * PI * roundf((here->wrap - USUAL_WRAP) / (2 * PI));
    }
    return max_float(length, 0);
}

/* What lies on a sheave counts as being where the rope leaves that. */
Vec2 tackle_point(const Joints *joints, const Bodies *bodies, const Joint *joint, float share)
{
    if (!joint_is_threaded(joint)) {
        const JointPose pose = joint_pose(bodies, joint);
        return joint_point(bodies, joint, &pose, share);
    }
    Route route;
    tackle_route(joints, bodies, joint, &route);
    const RouteStop *here = route.items;
    float left = share * route.length;
    for (; here < route.items + route.count - 2 && left > here->onward.length; here++) {
        left -= here->onward.length + fabsf(here[1].radius) * here[1].wrap;
    }
    return vec_along(route_stop_point(here, here->onward.direction), here->onward.direction,
                     clamp_float(left, 0, here->onward.length));
}

/* Turning the way that the rope goes round it, a sheave takes rope in and pays rope out. */
static Coupling coupling_between(const Bodies *bodies, const RouteStop *from, const RouteStop *to)
{
    return (Coupling){.form = to == from + 1 ? COUPLING_SPAN : COUPLING_PEGS,
                      .bodies = {from->body, to->body},
                      .arms = {vec_sub(from->centre, joint_body(bodies, from->body)->position),
                               vec_sub(to->centre, joint_body(bodies, to->body)->position)},
                      .levers = {-from->radius, to->radius},
                      .spans = {span_after(from), span_after(to - 1)},
                      .stops = {from->place, to->place}};
}

/* Each run keeps its own stretch while the rope is taut, so that it does not creep over a sheave
 * that is held. A slack rope grips nothing, and its runs share the slack. */
int32_t tackle_couplings(const Joints *joints, const Bodies *bodies, const Joint *rope,
                         Coupling *couplings)
{
    RopeStop *stops = stops_of(joints, rope);
    Route route;
    tackle_route(joints, bodies, rope, &route);
    const bool is_taut = route.length >= rope->length;
    float unshared = route.length - rope->length;
    int32_t count = 0;
    const RouteStop *from = route.items;
    for (const RouteStop *to = from + 1; to < route.items + route.count; to++) {
        stops[to->place].wrap = to->wrap;
        if (to == route.items + route.count - 1 || !bodies_at(bodies, to->body)->fixed) {
            Coupling *coupling = &couplings[count++];
            *coupling = coupling_between(bodies, from, to);
            coupling->error = is_taut ? stops[from->place].stretch : 0;
            coupling->force = stops[from->place].force;
            unshared -= coupling->error;
            from = to;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        couplings[i].error += unshared / (float)count;
    }
    return count;
}

void tackle_keep(const Joints *joints, Joint *rope, const Coupling *coupling,
                 const CouplingPose *pose, float force)
{
    const CouplingMeasure measure = coupling_measure(coupling, pose);
    RopeStop *stop = &stops_of(joints, rope)[coupling->stops[0]];
    stop->stretch = measure.error;
    stop->force = force;
    for (int32_t end = 0; end < 2; end++) {
        if (coupling->stops[end] == (end == 0 ? 0 : rope->stop_count - 1)) {
            const float wound = coupling->levers[end] * (pose->turns[end] - measure.swings[end]);
            rope->length = max_float(rope->length - wound, 0);
        }
    }
}
