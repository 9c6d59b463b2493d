/* Computes the angular Jacobian terms of contacts from their manifolds, for a pair in each lane. */
#ifndef KINETTY_CORE_SOLVER_JACOBIANS_H
#define KINETTY_CORE_SOLVER_JACOBIANS_H

#include "core/geometry/separating_axis.h"
#include "core/solver/contacts.h"

/* The rotation of one body of the pair. */
typedef struct Rotating {
    Floats inverse_gyration, spin; /* as in a Geometry and a Motion */
    Ints is_ball;
} Rotating;

typedef struct AngularLanes {
    Floats gaps[2];
    Floats normal_a[2], normal_b[2], tangent_a, tangent_b; /* as in AngularJacobians */
    Vectors arm;
    Floats closing; /* m/s, of the two surfaces at the point that will touch first */
} AngularLanes;

/* `offset` and `velocity` are b's, relative to a. */
LANES_INLINE AngularLanes angular_terms(const Manifolds *manifolds, Vectors offset,
                                        Vectors velocity, Rotating a, Rotating b)
{
    const Vectors normal = manifolds->normal;
    const Ints second_is_nearer = manifolds->gaps[1] < manifolds->gaps[0];
    const Vectors nearest = vecs_choose(second_is_nearer, manifolds->at[1], manifolds->at[0]);
    const Floats gap = lanes_min(manifolds->gaps[0], manifolds->gaps[1]);
    const Ints both_count = manifolds->has_two & (a.inverse_gyration + b.inverse_gyration > 0);
    const Floats depth = vecs_dot(nearest, normal);
    AngularLanes angular = {
        .gaps = {lanes_choose(both_count, manifolds->gaps[0], gap),
                 lanes_choose(both_count, manifolds->gaps[1], lanes_all(FAR_APART))},
        .tangent_a = (depth - gap / 2) * a.inverse_gyration,
        .tangent_b = (depth + gap / 2 - vecs_dot(offset, normal)) * b.inverse_gyration,
        .arm = vecs_along(nearest, normal, -gap / 2)};
#pragma GCC unroll 2
    for (int32_t i = 0; i < 2; i++) {
        /* A ball's term is exactly 0, even if the normal was computed for a later moment. */
        const Vectors at = manifolds->at[i];
        angular.normal_a[i] = lanes_if(~a.is_ball, vecs_cross(at, normal) * a.inverse_gyration);
        angular.normal_b[i] =
            lanes_if(~b.is_ball, vecs_cross(vecs_sub(at, offset), normal) * b.inverse_gyration);
    }
    angular.closing =
        a.spin * lanes_choose(second_is_nearer, angular.normal_a[1], angular.normal_a[0]) -
        b.spin * lanes_choose(second_is_nearer, angular.normal_b[1], angular.normal_b[0]) -
        vecs_dot(velocity, normal);
    return angular;
}

/* Adds the contact, with the angular terms and gaps of lane `from`. Returns as contacts_add. */
LANES_INLINE int32_t contacts_add_with_angular(Contacts *contacts, Contact contact,
                                               const AngularLanes *angular, int32_t from)
{
    contact.gap = angular->gaps[0][from];
    const int32_t number = contacts_add(contacts, contact, true);
    if (number < 0) {
        return number;
    }
    const int32_t lane = number % BATCH_SIZE;
    const int32_t place = contacts->angular_of.items[number / BATCH_SIZE];
    AngularBatch *batch = &contacts->angular.items[place];
    for (int32_t i = 0; i < 2; i++) {
        batch->normal[i].a[lane] = angular->normal_a[i][from];
        batch->normal[i].b[lane] = angular->normal_b[i][from];
    }
    batch->second.base_gap[lane] = angular->gaps[1][from];
    batch->tangent.a[lane] = angular->tangent_a[from];
    batch->tangent.b[lane] = angular->tangent_b[from];
    contacts->arms.items[place * BATCH_SIZE + lane] = vecs_lane(&angular->arm, from);
    batch->conveyor[lane] = contact.conveyor;
    return number;
}

#endif
