#include "core/joints/coupling.h"

/* The line and the offset are the hypotenuse and one side of a right triangle, and the tangent is
 * the other. A point inside a sheave has none, and counts as lying on its rim. */
Tangent span_tangent(RopeSpan span)
{
    const float length = sqrtf(max_float(vec_dot(span.line, span.line) - square(span.offset), 0));
    return (Tangent){vec_unit(vec_unrotate(span.line, vec_unit(vec(length, span.offset)))), length};
}

static float angle_from(Vec2 from, Vec2 to)
{
    return vec_angle(vec_unrotate(to, from));
}

/* As a span swings, rope passes between it and the sheaves at its ends. Returns its direction. */
static Vec2 measure_span(RopeSpan span, Vec2 change, float *error, float *swing)
{
    const Tangent before = span_tangent(span);
    const Tangent now = span_tangent((RopeSpan){vec_add(span.line, change), span.offset});
    *swing = angle_from(before.direction, now.direction);
    *error += now.length - before.length - span.offset * *swing;
    return now.direction;
}

/* The push between the axles is that of a tooth, and keeps the angular momentum. */
static void measure_mesh(const Coupling *coupling, Vec2 change, CouplingMeasure *measure)
{
    const Vec2 before = coupling->spans[0].line;
    const Vec2 line = vec_add(before, change);
    const float lever = coupling->levers[0] + coupling->levers[1];
    if (vec_dot(before, before) > 0 && vec_dot(line, line) > 0) {
        measure->error -= lever * angle_from(before, line);
        measure->linear[0] = vec_scale(vec_left(line), lever / vec_dot(line, line));
        measure->linear[1] = vec_negate(measure->linear[0]);
    }
}

static void measure_rack(const Coupling *coupling, Vec2 change, float turn,
                         CouplingMeasure *measure)
{
    const Vec2 before = coupling->spans[0].line;
    const Vec2 axis = vec_rotate(coupling->axis, vec_polar(1, turn));
    measure->error += vec_dot(axis, change) + vec_dot(vec_sub(axis, coupling->axis), before);
    measure->linear[0] = vec_negate(axis);
    measure->linear[1] = axis;
    measure->angular[1] += vec_cross(axis, vec_add(before, change));
}

CouplingMeasure coupling_measure(const Coupling *coupling, const CouplingPose *pose)
{
    CouplingMeasure measure = {.error = coupling->error};
    Vec2 arms[2];
    Vec2 moves[2]; /* of the anchors */
    for (int32_t end = 0; end < 2; end++) {
        arms[end] = vec_rotate(coupling->arms[end], vec_polar(1, pose->turns[end]));
        moves[end] = vec_add(pose->shifts[end], vec_sub(arms[end], coupling->arms[end]));
        measure.error += coupling->levers[end] * pose->turns[end];
        measure.angular[end] = coupling->levers[end];
    }
    const Vec2 change = vec_sub(moves[1], moves[0]);
    switch (coupling->form) {
    case COUPLING_MESH:
        measure_mesh(coupling, change, &measure);
        break;
    case COUPLING_RACK:
        measure_rack(coupling, change, pose->turns[1], &measure);
        break;
    case COUPLING_SPAN:
        measure.linear[1] =
            measure_span(coupling->spans[0], change, &measure.error, &measure.swings[0]);
        measure.linear[0] = vec_negate(measure.linear[1]);
        measure.swings[1] = measure.swings[0];
        break;
    case COUPLING_PEGS:
        measure.linear[0] = vec_negate(measure_span(coupling->spans[0], vec_negate(moves[0]),
                                                    &measure.error, &measure.swings[0]));
        measure.linear[1] =
            measure_span(coupling->spans[1], moves[1], &measure.error, &measure.swings[1]);
        break;
    }
    for (int32_t end = 0; end < 2; end++) {
        measure.angular[end] += vec_cross(arms[end], measure.linear[end]);
    }
    return measure;
}
