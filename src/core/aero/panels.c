#include "core/aero/panels.h"

enum { PANELS_ROUND_A_DISC = 16 }; /* they give its drag to within 0.1% */
#define LONGEST_PIECE 0.51F        /* of an edge, in radii of the body: a plate has four a side */
#define GAUSS_OFFSET 0.28867513F   /* 1 / √12 of a piece, either side of its middle */

static void add_panel(Panels *panels, Vec2 arm, Vec2 normal, float length)
{
    *ARRAY_ADD(*panels) =
        (Panel){.arm = arm, .normal = normal, .length = length, .blocker = NO_BODY};
}

/* Along an edge the pressure is a quadratic and its torque a cubic, so Gauss's two points in each
 * piece sum both exactly. More pieces only place the border of a wake or a liquid more finely. */
static void add_edge(Panels *panels, Vec2 from, Vec2 to, float radius)
{
    const float length = vec_distance(from, to);
    const int32_t pieces = 1 + floor_int(length / (LONGEST_PIECE * radius));
    const Vec2 normal = vec_left(vec_unit(vec_sub(from, to)));
    for (int32_t i = 0; i < pieces; i++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const float share = ((float)i + 0.5F + (float)side * GAUSS_OFFSET) / (float)pieces;
            add_panel(panels, vec_mix(from, to, share), normal, length / (float)(2 * pieces));
        }
    }
}

static void add_polygon(Panels *panels, const Vec2 *corners, int32_t count, float radius)
{
    for (int32_t i = 0; i < count; i++) {
        add_edge(panels, corners[i], corners[(i + 1) % count], radius);
    }
}

/* Opposite panels and mirrored ones match exactly, so that a disc falls straight. */
static void add_circle(Panels *panels, float radius)
{
    const float angle = 2 * PI / PANELS_ROUND_A_DISC;
    for (int32_t i = 0; i < PANELS_ROUND_A_DISC / 4; i++) {
        const Vec2 first = vec_polar(1, ((float)i + 0.5F) * angle);
        const Vec2 normals[] = {first, {-first.x, first.y}, vec_negate(first), {first.x, -first.y}};
        for (int32_t k = 0; k < COUNT_OF(normals); k++) {
            add_panel(panels, vec_scale(normals[k], radius), normals[k], radius * angle);
        }
    }
}

Skin panels_add(Panels *panels, const Bodies *bodies, BodyId id)
{
    const Body *body = bodies_at(bodies, id);
    const int32_t first = panels->count;
    if (body_is_round(body)) {
        add_circle(panels, body->radius);
    } else if (body->shape == SHAPE_BOX) {
        const Vec2 half = body->half;
        const Vec2 corners[] = {half, {-half.x, half.y}, vec_negate(half), {half.x, -half.y}};
        add_polygon(panels, corners, COUNT_OF(corners), vec_length(half));
    } else {
        const Outline *outline = &bodies->outlines.items[body->outline];
        add_polygon(panels, &bodies->outlines.points.items[outline->first_point],
                    outline->point_count, outline->radius);
    }
    return (Skin){.body = id, .first = first, .end = panels->count};
}
