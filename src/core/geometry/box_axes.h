/* The separating axis test of separating_axis.h, for two boxes. A box's faces come in opposite
 * pairs, of which only the one that looks at the other box can separate them. And how far a box
 * reaches along a direction has a closed form. So this needs no corners, and a third of the work.
 */
#ifndef KINETTY_CORE_GEOMETRY_BOX_AXES_H
#define KINETTY_CORE_GEOMETRY_BOX_AXES_H

#include "core/geometry/separating_axis.h"

/* A face that is `depth` from its box's centre. */
typedef struct BoxFace {
    Vectors normal;
    Floats depth, half_width;
    Floats gap;
} BoxFace;

typedef struct Boxes {
    Vectors rotation, half;
    BoxFace faces[2]; /* those that look at the other box */
} Boxes;

LANES_INLINE BoxFace box_face_choose(Ints condition, BoxFace if_true, BoxFace if_false)
{
    return (BoxFace){vecs_choose(condition, if_true.normal, if_false.normal),
                     lanes_choose(condition, if_true.depth, if_false.depth),
                     lanes_choose(condition, if_true.half_width, if_false.half_width),
                     lanes_choose(condition, if_true.gap, if_false.gap)};
}

/* Of the two faces on an axis, returns the one towards a point, with the gap to that point. */
LANES_INLINE BoxFace box_face_towards(Vectors point, Vectors axis, Floats depth, Floats half_width)
{
    const Floats along = vecs_dot(axis, point);
    return (BoxFace){vecs_choose(along < 0, vecs_negate(axis), axis), depth, half_width,
                     lanes_abs(along) - depth};
}

LANES_INLINE Face box_face_edge(BoxFace face)
{
    const Vectors middle = {face.normal.x * face.depth, face.normal.y * face.depth};
    const Vectors along = vecs_left(face.normal);
    return (Face){vecs_along(middle, along, -face.half_width),
                  vecs_along(middle, along, face.half_width), face.normal, face.gap, (Floats){0}};
}

LANES_INLINE Floats measure_box_faces(Boxes *box, const Boxes *other, Vectors offset)
{
    const Floats cosine = lanes_abs(vecs_dot(box->rotation, other->rotation));
    const Floats sine = lanes_abs(vecs_cross(box->rotation, other->rotation));
    box->faces[0] = box_face_towards(offset, box->rotation, box->half.x, box->half.y);
    box->faces[1] = box_face_towards(offset, vecs_left(box->rotation), box->half.y, box->half.x);
    box->faces[0].gap -= cosine * other->half.x + sine * other->half.y;
    box->faces[1].gap -= sine * other->half.x + cosine * other->half.y;
    return lanes_max(box->faces[0].gap, box->faces[1].gap);
}

/* The first step. Returns the widest gap at any face. */
LANES_INLINE Floats boxes_measure_gaps(Boxes *a, Boxes *b, Vectors offset)
{
    return lanes_max(measure_box_faces(a, b, offset), measure_box_faces(b, a, vecs_negate(offset)));
}

LANES_INLINE BoxFace best_box_face(const Boxes *box, Placings placings, Floats widest,
                                   Floats *score)
{
    const Floats first = score_of_face(box->faces[0].normal, box->faces[0].gap, placings, widest);
    const Floats second = score_of_face(box->faces[1].normal, box->faces[1].gap, placings, widest);
    *score = lanes_max(first, second);
    return box_face_choose(second > first, box->faces[1], box->faces[0]);
}

LANES_INLINE BoxFace most_opposed_box_face(Vectors rotation, Vectors half, Vectors normal)
{
    const Vectors back = vecs_negate(normal);
    return box_face_choose(lanes_abs(vecs_cross(rotation, normal)) >
                               lanes_abs(vecs_dot(rotation, normal)),
                           box_face_towards(back, vecs_left(rotation), half.y, half.x),
                           box_face_towards(back, rotation, half.x, half.y));
}

/* The second step. */
LANES_INLINE Manifolds boxes_meet_at_faces(const Boxes *a, const Boxes *b, Placings placings,
                                           Floats widest)
{
    Floats score_a;
    Floats score_b;
    const BoxFace of_a = best_box_face(a, placings, widest, &score_a);
    const BoxFace of_b = best_box_face(b, placings_reversed(placings), widest, &score_b);
    const Ints on_a = score_a > score_b + TIE;
    const BoxFace reference = box_face_choose(on_a, of_a, of_b);
    const BoxFace incident =
        most_opposed_box_face(vecs_choose(on_a, b->rotation, a->rotation),
                              vecs_choose(on_a, b->half, a->half), reference.normal);
    return manifolds_of(&(Meeting){on_a, box_face_edge(reference), box_face_edge(incident)},
                        (Floats){0}, (Floats){0}, placings);
}

#endif
