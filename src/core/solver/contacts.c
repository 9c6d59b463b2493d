#include "core/solver/contacts.h"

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
