#include "core/geometry/curve.h"

int32_t curve_piece_count(const Curve *curve)
{
    return clamp_int(round_int(MOST_CURVE_PIECES * curve->sweep / (2 * PI)), 1, MOST_CURVE_PIECES);
}

Vec2 curve_direction(const Curve *curve, float share)
{
    return vec_rotate(curve->start, vec_polar(1, share * curve->sweep));
}

void curve_piece(const Curve *curve, int32_t piece, Hull *capsule)
{
    const float count = (float)curve_piece_count(curve);
    const Vec2 ends[] = {
        vec_scale(curve_direction(curve, (float)piece / count), curve->radius),
        vec_scale(curve_direction(curve, (float)(piece + 1) / count), curve->radius)};
    hull_make(capsule, ends, 2, curve->half_thickness);
}

void curve_make_hull(const Curve *curve, Hull *hull)
{
    const Vec2 first = vec_scale(curve->start, curve->radius);
    const Vec2 last = vec_scale(curve_direction(curve, 1), curve->radius);
    const Vec2 middle = curve_direction(curve, 0.5F);
    *hull = (Hull){.x = {first.x, last.x},
                   .y = {first.y, last.y},
                   .normal_x = {middle.x},
                   .normal_y = {middle.y},
                   .count = 2,
                   .radius = curve->half_thickness,
                   .bend = curve->radius};
}

float curve_distance(const Curve *curve, Vec2 point)
{
    Hull hull;
    curve_make_hull(curve, &hull);
    return vec_distance(point, hull_nearest_on_bend(&hull, point)) - curve->half_thickness;
}
