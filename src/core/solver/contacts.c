#include "core/solver/contacts.h"

#define FAR_APART 1e9F /* m: the gap of a point that does not exist */

void contacts_begin(Contacts *contacts, uint32_t *colors, int32_t ground, int32_t lone_allowance)
{
    contacts->count = contacts->notes.count = contacts->levers_of.count = 0;
    contacts->levers.count = contacts->arms.count = contacts->restless.count = 0;
    memset(contacts->colorings, 0, sizeof contacts->colorings);
    contacts->colors = colors;
    contacts->ground = ground;
    contacts->lone_allowance = lone_allowance;
}

/* Until it is filled, each lane holds the ground, far apart from itself. */
static void add_idle_batch(Contacts *contacts, bool has_levers)
{
    ContactBatch *batch = ARRAY_ADD(*contacts);
    ContactNotes *notes = ARRAY_ADD(contacts->notes);
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        batch->a[lane] = batch->b[lane] = contacts->ground;
        batch->normal_x[lane] = batch->normal_y[lane] = batch->friction[lane] = 0;
        batch->first.first_gap[lane] = FAR_APART;
        notes->key[lane] = 0;
        notes->closing[lane] = 0;
    }
    *ARRAY_ADD(contacts->levers_of) = has_levers ? contacts->levers.count : NO_LEVERS;
    if (has_levers) {
        LeverBatch *levers = ARRAY_ADD(contacts->levers);
        *levers = (LeverBatch){0};
        for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
            levers->second.first_gap[lane] = FAR_APART;
        }
        ARRAY_RESIZE(contacts->arms, contacts->levers.count * BATCH_SIZE);
    }
}

bool contacts_open_batches(Contacts *contacts, int32_t color, bool has_levers)
{
    if (color == NO_COLOR && contacts->lone_allowance-- <= 0) {
        return false;
    }
    for (int32_t left = coloring_open(&contacts->colorings[has_levers], color, contacts->count);
         left > 0; left--) {
        add_idle_batch(contacts, has_levers);
    }
    return true;
}

void contacts_add_manifold(Contacts *contacts, const States *states, Contact contact,
                           const Manifold *manifold, Vec2 offset)
{
    const float per_a = states_form(states, contact.a).per_gyration;
    const float per_b = states_form(states, contact.other).per_gyration;
    const bool a_rolls = states->starts[contact.a].radius > 0 && per_a > 0;
    const bool b_rolls = states->starts[contact.other].radius > 0 && per_b > 0;
    const bool has_levers = !a_rolls || !(b_rolls || contact.b == contacts->ground);
    const int32_t number = contacts_add(contacts, contact, has_levers);
    if (number < 0 || !has_levers) {
        return;
    }
    const int32_t lane = number % BATCH_SIZE;
    LeverBatch *levers = contacts_levers(contacts, number / BATCH_SIZE);
    const ManifoldPoint *points = manifold->points;
    const Vec2 normal = manifold->normal;
    for (int32_t i = 0; i < manifold->count; i++) {
        /* A ball's is exactly 0, also where the line is drawn for a later moment. */
        levers->normal[i].a[lane] = a_rolls ? 0 : vec_cross(points[i].at, normal) * per_a;
        levers->normal[i].b[lane] =
            b_rolls ? 0 : vec_cross(vec_sub(points[i].at, offset), normal) * per_b;
    }
    const bool second_counts = manifold->count == 2 && per_a + per_b > 0;
    levers->second.first_gap[lane] = second_counts ? points[1].gap : FAR_APART;
    const ManifoldPoint nearest = points[manifold->count == 2 && points[1].gap < points[0].gap];
    contacts->items[number / BATCH_SIZE].first.first_gap[lane] =
        second_counts ? points[0].gap : nearest.gap;
    const float depth = vec_dot(nearest.at, normal);
    levers->tangent.a[lane] = (depth - nearest.gap / 2) * per_a;
    levers->tangent.b[lane] = (depth + nearest.gap / 2 - vec_dot(offset, normal)) * per_b;
    contacts->arms.items[(levers - contacts->levers.items) * BATCH_SIZE + lane] =
        vec_along(nearest.at, normal, -nearest.gap / 2);
}

void contacts_free(Contacts *contacts)
{
    ARRAY_FREE(*contacts);
    ARRAY_FREE(contacts->notes);
    ARRAY_FREE(contacts->levers_of);
    ARRAY_FREE(contacts->levers);
    ARRAY_FREE(contacts->arms);
    ARRAY_FREE(contacts->restless);
}

Collision contacts_describe(const Contacts *contacts, const States *states, int32_t number)
{
    const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    const ContactNotes *notes = &contacts->notes.items[number / BATCH_SIZE];
    const int32_t levers = contacts->levers_of.items[number / BATCH_SIZE];
    const int32_t lane = number % BATCH_SIZE;
    const int32_t a = batch->a[lane];
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    const Vec2 arm = levers == NO_LEVERS ? vec_scale(normal, states->starts[a].radius)
                                         : contacts->arms.items[levers * BATCH_SIZE + lane];
    return (Collision){states->surfaces[a].id,
                       states->surfaces[notes->other[lane]].id,
                       vec_add(vec_add(states->starts[a].centre, states->shifts[a].offset), arm),
                       normal,
                       batch->total_impulse[lane],
                       notes->closing[lane]};
}
