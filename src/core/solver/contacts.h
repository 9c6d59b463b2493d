/* Contacts, in batches. A contact is a line that a pair may not cross in this step. It exists
 * before they touch (it is speculative), and then only limits their closing speed to the gap. */
#ifndef KINETTY_CORE_SOLVER_CONTACTS_H
#define KINETTY_CORE_SOLVER_CONTACTS_H

#include "core/collision.h"
#include "core/solver/coloring.h"
#include "core/solver/states.h"

#define FAR_APART 1e9F /* m: the gap of a point that does not exist */

typedef struct ContactPoints {
    float first_gap[BATCH_SIZE], gap[BATCH_SIZE];
    float impulse[BATCH_SIZE]; /* along the normal, in one substep */
} ContactPoints;

/* All that balls need: a push at a ball's rim goes through its centre. */
typedef struct ContactBatch {
    int32_t a[BATCH_SIZE], b[BATCH_SIZE];
    float normal_x[BATCH_SIZE], normal_y[BATCH_SIZE];
    float friction[BATCH_SIZE];
    float tangent_impulse[BATCH_SIZE]; /* one for both points, as they lie on one line */
    float total_impulse[BATCH_SIZE];   /* along the normal, in the whole step */
    ContactPoints first;
} ContactBatch;

/* How much an impulse turns each body: arm x direction, over the radius of gyration. */
typedef struct Levers {
    float a[BATCH_SIZE], b[BATCH_SIZE];
} Levers;

/* What other shapes add to their batch. */
typedef struct LeverBatch {
    ContactPoints second;
    Levers normal[2], tangent;
} LeverBatch;

/* What the substeps need not know about a batch. */
typedef struct ContactNotes {
    uint32_t key[BATCH_SIZE];  /* names the pair from step to step */
    int32_t other[BATCH_SIZE]; /* b's own index, where the batch has the ground */
    float closing[BATCH_SIZE]; /* m/s at the start of the step; 0 if it is no new collision */
} ContactNotes;

enum { NO_LEVERS = -1 };

typedef struct Contacts {
    ARRAY(ContactBatch);
    ARRAY(ContactNotes) notes;
    ARRAY(int32_t) levers_of; /* each batch's, or NO_LEVERS */
    ARRAY(LeverBatch) levers;
    ARRAY(Vec2) arms;        /* for each lane of the levers: from a's centre to the contact */
    ARRAY(int32_t) restless; /* the batches that need relaxing in this substep */

    /* While they are added. */
    Coloring colorings[2]; /* without levers, and with */
    uint32_t *colors;
    int32_t ground;
    int32_t lone_allowance; /* each of these takes a whole batch; only a heap has too many */
} Contacts;

/* A contact between balls, or a ball and the ground; also the first point of any other. */
typedef struct Contact {
    int32_t a, b, other;
    uint32_t key;
    Vec2 normal;
    float gap, friction, closing;
} Contact;

/* `colors` must be zero for every body that it will meet. */
void contacts_begin(Contacts *contacts, uint32_t *colors, int32_t ground, int32_t lone_allowance);
void contacts_free(Contacts *contacts);

/* One lane, counted through all batches, as an event. */
Collision contacts_describe(const Contacts *contacts, const States *states, int32_t number);

/* For contacts_add. Returns false if there is no room. */
bool contacts_open_batches(Contacts *contacts, int32_t color, bool has_levers);

/* Returns its lane, counted through all batches, or -1. */
static inline int32_t contacts_add(Contacts *contacts, Contact contact, bool has_levers)
{
    Coloring *coloring = &contacts->colorings[has_levers];
    const int32_t color = coloring_choose(contacts->colors, contact.a, contact.b, contacts->ground);
    if (coloring_is_full(coloring, color) && !contacts_open_batches(contacts, color, has_levers)) {
        return -1;
    }
    const uint32_t number = (uint32_t)coloring->open[color].next++;
    const uint32_t lane = number % BATCH_SIZE;
    ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
    ContactNotes *notes = &contacts->notes.items[number / BATCH_SIZE];
    batch->a[lane] = contact.a;
    batch->b[lane] = contact.b;
    batch->normal_x[lane] = contact.normal.x;
    batch->normal_y[lane] = contact.normal.y;
    batch->friction[lane] = contact.friction;
    batch->first.first_gap[lane] = contact.gap;
    notes->key[lane] = contact.key;
    notes->other[lane] = contact.other;
    notes->closing[lane] = contact.closing;
    return (int32_t)number;
}

static inline LeverBatch *contacts_levers(const Contacts *contacts, int32_t batch)
{
    const int32_t number = contacts->levers_of.items[batch];
    return number == NO_LEVERS ? NULL : &contacts->levers.items[number];
}

#endif
