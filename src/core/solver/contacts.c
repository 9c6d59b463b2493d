#include "core/solver/contacts.h"

void contacts_begin(Contacts *contacts, uint32_t *colors, int32_t ground, int32_t overflow_budget)
{
    contacts->count = contacts->info.count = contacts->angular_of.count = 0;
    contacts->angular.count = contacts->arms.count = contacts->unconverged.count = 0;
    memset(contacts->colorings, 0, sizeof contacts->colorings);
    contacts->colors = colors;
    contacts->ground = ground;
    contacts->overflow_budget = overflow_budget;
}

/* An unused lane holds a contact of the ground with itself, whose gap is too wide to act. */
static void add_idle_batch(Contacts *contacts, bool has_angular)
{
    ContactBatch *batch = ARRAY_ADD(*contacts);
    ContactInfo *info = ARRAY_ADD(contacts->info);
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        batch->a[lane] = batch->b[lane] = contacts->ground;
        batch->normal_x[lane] = batch->normal_y[lane] = batch->friction[lane] = 0;
        batch->first.base_gap[lane] = FAR_APART;
        info->key[lane] = 0;
        info->closing[lane] = 0;
    }
    *ARRAY_ADD(contacts->angular_of) = has_angular ? contacts->angular.count : NO_ANGULAR;
    if (has_angular) {
        /* Its impulses and present gaps are set before they are read, so they need no clearing. */
        AngularBatch *angular = ARRAY_ADD(contacts->angular);
        for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
            angular->second.base_gap[lane] = FAR_APART;
            angular->normal[0].a[lane] = angular->normal[0].b[lane] = angular->normal[1].a[lane] =
                angular->normal[1].b[lane] = 0;
            angular->tangent.a[lane] = angular->tangent.b[lane] = angular->conveyor[lane] = 0;
        }
        ARRAY_RESIZE(contacts->arms, contacts->angular.count * BATCH_SIZE);
    }
}

bool contacts_open_batches(Contacts *contacts, int32_t color, bool has_angular)
{
    if (color == OVERFLOW_COLOR && contacts->overflow_budget-- <= 0) {
        return false;
    }
    for (int32_t left = coloring_open(&contacts->colorings[has_angular], color, contacts->count);
         left > 0; left--) {
        add_idle_batch(contacts, has_angular);
    }
    return true;
}

void contacts_free(Contacts *contacts)
{
    ARRAY_FREE(*contacts);
    ARRAY_FREE(contacts->info);
    ARRAY_FREE(contacts->angular_of);
    ARRAY_FREE(contacts->angular);
    ARRAY_FREE(contacts->arms);
    ARRAY_FREE(contacts->unconverged);
}

Collision contacts_describe(const Contacts *contacts, const States *states, int32_t number)
{
    const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    const ContactInfo *info = &contacts->info.items[number / BATCH_SIZE];
    const int32_t angular = contacts->angular_of.items[number / BATCH_SIZE];
    const int32_t lane = number % BATCH_SIZE;
    const int32_t a = batch->a[lane];
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    const Vec2 arm = angular == NO_ANGULAR ? vec_scale(normal, states->starts[a].radius)
                                           : contacts->arms.items[angular * BATCH_SIZE + lane];
    return (Collision){
        .a = states->surfaces[a].id,
        .b = states->surfaces[info->other[lane]].id,
        .point = vec_add(vec_add(states->starts[a].centre, states->deltas[a].offset), arm),
        .normal = normal,
        .impulse = batch->total_impulse[lane],
        .speed = info->closing[lane]};
}
