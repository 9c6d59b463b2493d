/* The separating axis test, for a pair of hulls in each lane: two convex shapes are apart exactly
 * when some line separates them, and if one does, then so does one along a face of either.
 *
 * The solver forbids the pair to cross the chosen line for a whole step. So of the lines that
 * separate them now, we choose the one that will do so for longest: then a near miss stays a miss.
 */
#ifndef KINETTY_CORE_GEOMETRY_SEPARATING_AXIS_H
#define KINETTY_CORE_GEOMETRY_SEPARATING_AXIS_H

#include "core/geometry/manifold.h"
#include "core/geometry/vec_lanes.h"

#define GRAZE 4.0F /* slops of overlap that still count as separated, for a flat side */
#define TIE 1e-3F  /* faces that score alike would take turns, so b's wins by this much */

/* These three are a Hull, a Placing and a Manifold in each lane. */
typedef struct Hulls {
    Vectors corners[HULL_CORNERS], normals[HULL_CORNERS];
    Floats radius;
    Ints count;
    int32_t most_corners, most_faces; /* of any lane */
    Floats gaps[HULL_CORNERS];        /* how far the other hull is in front of each face */
} Hulls;

typedef struct Placings {
    Vectors offset, travel;
    Floats slop;
} Placings;

typedef struct Manifolds {
    Vectors normal;
    Floats gap;
    Ints has_points, has_two;
    Vectors at[2];
    Floats gaps[2];
} Manifolds;

typedef struct Face {
    Vectors from, to, normal;
    Floats gap, score;
} Face;

LANES_INLINE Floats measure_faces(Hulls *hulls, const Hulls *other, Vectors offset)
{
    Floats widest = lanes_all(-INFINITY);
#pragma GCC unroll 4
    for (int32_t face = 0; face < hulls->most_faces; face++) {
        const Vectors normal = hulls->normals[face];
        Floats nearest = vecs_dot(normal, other->corners[0]);
#pragma GCC unroll 4
        for (int32_t i = 1; i < other->most_corners; i++) {
            nearest = lanes_min(vecs_dot(normal, other->corners[i]), nearest);
        }
        hulls->gaps[face] = nearest + vecs_dot(normal, vecs_sub(offset, hulls->corners[face])) -
                            (hulls->radius + other->radius);
        widest = lanes_max(hulls->gaps[face], widest);
    }
    return widest;
}

/* The first step. Returns the widest gap at any face. */
LANES_INLINE Floats hulls_measure_gaps(Hulls *a, Hulls *b, Vectors offset)
{
    return lanes_max(measure_faces(a, b, offset), measure_faces(b, a, vecs_negate(offset)));
}

LANES_INLINE Face face_choose(Ints condition, Face if_true, Face if_false)
{
    return (Face){vecs_choose(condition, if_true.from, if_false.from),
                  vecs_choose(condition, if_true.to, if_false.to),
                  vecs_choose(condition, if_true.normal, if_false.normal),
                  lanes_choose(condition, if_true.gap, if_false.gap),
                  lanes_choose(condition, if_true.score, if_false.score)};
}

LANES_INLINE Face face_of(const Hulls *hulls, int32_t i, Floats gap, Floats score)
{
    const Vectors next =
        i + 1 < hulls->most_corners
            ? vecs_choose(hulls->count > i + 1, hulls->corners[i + 1], hulls->corners[0])
            : hulls->corners[0];
    return (Face){hulls->corners[i], next, hulls->normals[i], gap, score};
}

LANES_INLINE Face no_face(void)
{
    const Vectors nowhere = vecs_all(vec(0, 0));
    return (Face){nowhere, nowhere, nowhere, (Floats){0}, lanes_all(-INFINITY)};
}

/* A face's score is the share of the step for which it separates the two, plus its last gap if it
 * does so throughout. In an overlap only the shallowest face counts. */
LANES_INLINE Floats score_of_face(Vectors normal, Floats gap, Placings placings, Floats widest)
{
    const Floats graze = GRAZE * placings.slop;
    const Floats per_graze = 1 / (graze + 1e-6F);
    const Floats room = gap + graze;
    const Floats closing = -vecs_dot(normal, placings.travel);
    return lanes_choose(
        room > 0, lanes_choose(room > closing, 1 + (room - closing) * per_graze, room / closing),
        lanes_choose(gap == widest, lanes_all(-1), lanes_all(-INFINITY)));
}

LANES_INLINE Face best_face(const Hulls *hulls, Placings placings, Floats widest)
{
    Face best = no_face();
#pragma GCC unroll 4
    for (int32_t i = 0; i < hulls->most_faces; i++) {
        const Floats score = score_of_face(hulls->normals[i], hulls->gaps[i], placings, widest);
        best = face_choose(score > best.score, face_of(hulls, i, hulls->gaps[i], score), best);
    }
    return best;
}

LANES_INLINE Face most_opposed_face(const Hulls *hulls, Vectors normal)
{
    Face best = no_face();
#pragma GCC unroll 4
    for (int32_t i = 0; i < hulls->most_corners; i++) {
        const Floats score = -vecs_dot(hulls->normals[i], normal);
        best = face_choose(score > best.score, face_of(hulls, i, (Floats){0}, score), best);
    }
    return best;
}

/* Cuts the incident edge down to the part that lies across the reference face, now or else after
 * the travel. The result is as if the reference face were a's. */
LANES_INLINE Manifolds clip(Face reference, Floats radius, Face incident, Floats incident_radius,
                            Placings placings)
{
    const Floats zero = {0};
    const Vectors normal = reference.normal;
    const Vectors first = vecs_add(placings.offset, incident.to);
    const Vectors last = vecs_add(placings.offset, incident.from);
    const Floats start = vecs_cross(normal, first);
    const Floats end = vecs_cross(normal, last);
    const Floats slide = vecs_cross(normal, placings.travel);
    Floats low = vecs_cross(normal, reference.from);
    Floats high = vecs_cross(normal, reference.to);
    const Ints is_beside = (start > high) | (end < low);
    low -= lanes_if(is_beside, lanes_max(slide, zero) + radius + incident_radius);
    high -= lanes_if(is_beside, lanes_min(slide, zero) - radius - incident_radius);

    Manifolds manifolds;
    manifolds.normal = normal;
    manifolds.gap = reference.gap;
    manifolds.has_points = manifolds.has_two = (start <= high) & (end >= low);
    const Floats per_length = lanes_if(end > start, 1 / (end - start));
    const Vectors edge = vecs_sub(last, first);
    const Vectors ends[] = {vecs_along(first, edge, lanes_max(low - start, zero) * per_length),
                            vecs_along(last, edge, lanes_min(high - end, zero) * per_length)};
#pragma GCC unroll 2
    for (int32_t i = 0; i < 2; i++) {
        manifolds.gaps[i] = vecs_dot(ends[i], normal) - incident_radius -
                            (vecs_dot(reference.from, normal) + radius);
        manifolds.at[i] = vecs_along(ends[i], normal, -incident_radius - manifolds.gaps[i] / 2);
    }
    return manifolds;
}

LANES_INLINE Placings placings_reversed(Placings placings)
{
    return (Placings){vecs_negate(placings.offset), vecs_negate(placings.travel), placings.slop};
}

/* The face that separates the two, and the other's that meets it. */
typedef struct Meeting {
    Ints is_on_a; /* the reference face is */
    Face reference, incident;
} Meeting;

LANES_INLINE Manifolds manifolds_of(const Meeting *meeting, Floats radius_a, Floats radius_b,
                                    Placings placings)
{
    const Ints on_a = meeting->is_on_a;
    const Placings back = placings_reversed(placings);
    const Manifolds found =
        clip(meeting->reference, lanes_choose(on_a, radius_a, radius_b), meeting->incident,
             lanes_choose(on_a, radius_b, radius_a),
             (Placings){vecs_choose(on_a, placings.offset, back.offset),
                        vecs_choose(on_a, placings.travel, back.travel), placings.slop});
    return (Manifolds){
        .normal = vecs_choose(on_a, found.normal, vecs_negate(found.normal)),
        .gap = found.gap,
        .has_points = found.has_points,
        .has_two = found.has_points,
        .at = {vecs_choose(on_a, found.at[0], vecs_add(found.at[1], placings.offset)),
               vecs_choose(on_a, found.at[1], vecs_add(found.at[0], placings.offset))},
        .gaps = {lanes_choose(on_a, found.gaps[0], found.gaps[1]),
                 lanes_choose(on_a, found.gaps[1], found.gaps[0])}};
}

/* The second step. */
LANES_INLINE Manifolds hulls_meet_at_faces(const Hulls *a, const Hulls *b, Placings placings,
                                           Floats widest)
{
    const Face of_a = best_face(a, placings, widest);
    const Face of_b = best_face(b, placings_reversed(placings), widest);
    const Ints on_a = of_a.score > of_b.score + TIE;
    const Face reference = face_choose(on_a, of_a, of_b);
    const Face incident = face_choose(on_a, most_opposed_face(b, reference.normal),
                                      most_opposed_face(a, reference.normal));
    Manifolds manifolds =
        manifolds_of(&(Meeting){on_a, reference, incident}, a->radius, b->radius, placings);
    manifolds.has_two &= (a->count > 1) & (b->count > 1);
    return manifolds;
}

/* The same manifold in every lane. */
LANES_INLINE Manifolds manifolds_all(const Manifold *one)
{
    const ManifoldPoint second = one->points[one->count / 2];
    return (Manifolds){vecs_all(one->normal),
                       lanes_all(one->gap),
                       (Ints){0} - (one->count > 0),
                       (Ints){0} - (one->count > 1),
                       {vecs_all(one->points[0].at), vecs_all(second.at)},
                       {lanes_all(one->points[0].gap), lanes_all(second.gap)}};
}

#endif
