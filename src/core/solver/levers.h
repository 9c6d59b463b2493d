/* From manifolds to contacts that turn their bodies, for a pair in each lane. */
#ifndef KINETTY_CORE_SOLVER_LEVERS_H
#define KINETTY_CORE_SOLVER_LEVERS_H

#include "core/geometry/separating_axis.h"
#include "core/solver/contacts.h"

/* What is known of one body of the pair. */
typedef struct Turning {
    Floats per_gyration, spin; /* as in a Form and a Motion */
    Ints is_ball;
} Turning;

typedef struct LeverLanes {
    Floats gaps[2];
    Floats normal_a[2], normal_b[2], tangent_a, tangent_b; /* as in Levers */
    Vectors arm;
    Floats closing; /* m/s, of the two surfaces at the point that will touch first */
} LeverLanes;

/* `offset` and `velocity` are b's, seen from a. */
LANES_INLINE LeverLanes levers_of(const Manifolds *manifolds, Vectors offset, Vectors velocity,
                                  Turning a, Turning b)
{
    const Vectors normal = manifolds->normal;
    const Ints second_is_nearer = manifolds->gaps[1] < manifolds->gaps[0];
    const Vectors nearest = vecs_choose(second_is_nearer, manifolds->at[1], manifolds->at[0]);
    const Floats gap = lanes_min(manifolds->gaps[0], manifolds->gaps[1]);
    const Ints both_count = manifolds->has_two & (a.per_gyration + b.per_gyration > 0);
    const Floats depth = vecs_dot(nearest, normal);
    LeverLanes levers = {
        .gaps = {lanes_choose(both_count, manifolds->gaps[0], gap),
                 lanes_choose(both_count, manifolds->gaps[1], lanes_all(FAR_APART))},
        .tangent_a = (depth - gap / 2) * a.per_gyration,
        .tangent_b = (depth + gap / 2 - vecs_dot(offset, normal)) * b.per_gyration,
        .arm = vecs_along(nearest, normal, -gap / 2)};
    for (int32_t i = 0; i < 2; i++) {
        /* A ball's is exactly 0, also where the line is drawn for a later moment. */
        const Vectors at = manifolds->at[i];
        levers.normal_a[i] = lanes_if(~a.is_ball, vecs_cross(at, normal) * a.per_gyration);
        levers.normal_b[i] =
            lanes_if(~b.is_ball, vecs_cross(vecs_sub(at, offset), normal) * b.per_gyration);
    }
    levers.closing =
        a.spin * lanes_choose(second_is_nearer, levers.normal_a[1], levers.normal_a[0]) -
        b.spin * lanes_choose(second_is_nearer, levers.normal_b[1], levers.normal_b[0]) -
        vecs_dot(velocity, normal);
    return levers;
}

/* Adds the contact, with the levers and gaps of lane `from`. */
LANES_INLINE void contacts_add_with_levers(Contacts *contacts, Contact contact,
                                           const LeverLanes *levers, int32_t from)
{
    contact.gap = levers->gaps[0][from];
    const int32_t number = contacts_add(contacts, contact, true);
    if (number < 0) {
        return;
    }
    const int32_t lane = number % BATCH_SIZE;
    const int32_t place = contacts->levers_of.items[number / BATCH_SIZE];
    LeverBatch *batch = &contacts->levers.items[place];
    for (int32_t i = 0; i < 2; i++) {
        batch->normal[i].a[lane] = levers->normal_a[i][from];
        batch->normal[i].b[lane] = levers->normal_b[i][from];
    }
    batch->second.first_gap[lane] = levers->gaps[1][from];
    batch->tangent.a[lane] = levers->tangent_a[from];
    batch->tangent.b[lane] = levers->tangent_b[from];
    contacts->arms.items[place * BATCH_SIZE + lane] = vecs_lane(&levers->arm, from);
}

#endif
