#include "core/solver/curved_contacts.h"

static void push(const States *states, int32_t index, Vec2 impulse)
{
    Motion *motion = &states->motions[index];
    motion->velocity = vec_along(motion->velocity, impulse, motion->inverse_mass);
}

/* Both bodies are round where they touch, so the angular terms stay as they are. */
static void follow(const CurvedContact *curved, ContactBatch *batch, int32_t other,
                   const States *states, bool was_applied)
{
    const int32_t lane = curved->number % BATCH_SIZE;
    const int32_t a = batch->a[lane];
    const int32_t b = batch->b[lane];
    const Vec2 moved = vec_sub(states->deltas[b].offset, states->deltas[a].offset);
    Hull spares[2];
    const Manifold manifold =
        manifold_between(states_hull(states, a, curved->part_a, &spares[0]),
                         states_hull(states, other, curved->part_b, &spares[1]),
                         (Placing){.offset = vec_add(curved->offset, moved)});
    if (was_applied) {
        const Vec2 change =
            vec_rotate(vec(batch->first.impulse[lane], batch->tangent_impulse[lane]),
                       vec_sub(manifold.normal, vec(batch->normal_x[lane], batch->normal_y[lane])));
        push(states, a, vec_negate(change));
        push(states, b, change);
    }
    batch->normal_x[lane] = manifold.normal.x;
    batch->normal_y[lane] = manifold.normal.y;
    batch->first.base_gap[lane] = manifold.gap - vec_dot(moved, manifold.normal);
}

void curved_contacts_follow(const CurvedContacts *curved, const Contacts *contacts,
                            const States *states, bool were_applied)
{
    for (int32_t i = 0; i < curved->count; i++) {
        const int32_t batch = curved->items[i].number / BATCH_SIZE;
        const int32_t lane = curved->items[i].number % BATCH_SIZE;
        follow(&curved->items[i], &contacts->items[batch], contacts->info.items[batch].other[lane],
               states, were_applied);
    }
}
