/* Contact constraints, in batches laid out as structures of arrays. They are speculative contacts:
 * each exists before its bodies touch, and then only keeps them from closing more than the gap. */
#ifndef KINETTY_CORE_SOLVER_CONTACTS_H
#define KINETTY_CORE_SOLVER_CONTACTS_H

#include "core/collision.h"
#include "core/solver/coloring.h"
#include "core/solver/states.h"

#define FAR_APART 1e9F /* m: the gap of a point that does not exist */

typedef struct ContactPoints {
    float base_gap[BATCH_SIZE], gap[BATCH_SIZE]; /* m: at the start of the step, and now */
    float impulse[BATCH_SIZE];                   /* along the normal, in one substep */
} ContactPoints;

/* This is all that a contact between balls needs, because their normal impulse exerts no torque. */
typedef struct ContactBatch {
    int32_t a[BATCH_SIZE], b[BATCH_SIZE];
    float normal_x[BATCH_SIZE], normal_y[BATCH_SIZE];
    float friction[BATCH_SIZE];
    float tangent_impulse[BATCH_SIZE]; /* one for both points, as they lie on one line */
    float total_impulse[BATCH_SIZE];   /* along the normal, in the whole step */
    ContactPoints first;
} ContactBatch;

/* The angular part of a Jacobian, for each body: (arm x direction) / radius of gyration. */
typedef struct AngularJacobians {
    float a[BATCH_SIZE], b[BATCH_SIZE];
} AngularJacobians;

/* What other shapes need in addition: a second point, and the angular terms. */
typedef struct AngularBatch {
    ContactPoints second;
    AngularJacobians normal[2], tangent;
    float conveyor[BATCH_SIZE]; /* m/s of slip that the two surfaces have by themselves */
} AngularBatch;

/* The data of a batch that the substeps do not read, kept apart to save cache. */
typedef struct ContactInfo {
    uint32_t key[BATCH_SIZE];  /* identifies the contact from step to step */
    int32_t other[BATCH_SIZE]; /* b's real index, even if the batch has the ground for it */
    float closing[BATCH_SIZE]; /* m/s at the start of the step; 0 to raise no event */
} ContactInfo;

enum { NO_ANGULAR = -1 };

typedef struct Contacts {
    ARRAY(ContactBatch);
    ARRAY(ContactInfo) info;
    ARRAY(int32_t) angular_of; /* by batch: its place in `angular`, or NO_ANGULAR */
    ARRAY(AngularBatch) angular;
    ARRAY(Vec2) arms;           /* by lane of `angular`: from a's centre to the contact */
    ARRAY(int32_t) unconverged; /* the batches that need relaxing in this substep */

    /* Used while contacts are being added. */
    Coloring colorings[2]; /* for batches without angular terms, and with */
    uint32_t *colors;
    int32_t ground;
    int32_t overflow_budget; /* how many more contacts may take a batch to themselves */
} Contacts;

/* A contact between balls, or a ball and the ground; also the first point of any other. */
typedef struct Contact {
    int32_t a, b, other;
    uint32_t key;
    Vec2 normal;
    float gap, friction, closing;
    float conveyor; /* only with angular terms */
} Contact;

/* `colors` must be zero for every body that will be added. */
void contacts_begin(Contacts *contacts, uint32_t *colors, int32_t ground, int32_t overflow_budget);
void contacts_free(Contacts *contacts);

/* Describes one lane, counted through all batches, as a Collision. */
Collision contacts_describe(const Contacts *contacts, const States *states, int32_t number);

/* For contacts_add. Returns false if there is no room. */
bool contacts_open_batches(Contacts *contacts, int32_t color, bool has_angular);

/* Returns the contact's lane, counted through all batches, or -1 if there is no room. */
static inline int32_t contacts_add(Contacts *contacts, Contact contact, bool has_angular)
{
    Coloring *coloring = &contacts->colorings[has_angular];
    const int32_t color = coloring_choose(contacts->colors, contact.a, contact.b, contacts->ground);
    if (coloring_is_full(coloring, color) && !contacts_open_batches(contacts, color, has_angular)) {
        return -1;
    }
    const uint32_t number = (uint32_t)coloring->open[color].next++;
    const uint32_t lane = number % BATCH_SIZE;
    ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    ContactInfo *info = &contacts->info.items[number / BATCH_SIZE];
    batch->a[lane] = contact.a;
    batch->b[lane] = contact.b;
    batch->normal_x[lane] = contact.normal.x;
    batch->normal_y[lane] = contact.normal.y;
    batch->friction[lane] = contact.friction;
    batch->first.base_gap[lane] = contact.gap;
    info->key[lane] = contact.key;
    info->other[lane] = contact.other;
    info->closing[lane] = contact.closing;
    return (int32_t)number;
}

static inline AngularBatch *contacts_angular(const Contacts *contacts, int32_t batch)
{
    const int32_t number = contacts->angular_of.items[batch];
    return number == NO_ANGULAR ? NULL : &contacts->angular.items[number];
}

#endif
