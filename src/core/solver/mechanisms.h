/* Gives mechanisms to the direct solver (direct.h) when sequential impulses are not good enough. A
 * mechanism is a set of bodies that joints other than springs connect. There are two such cases:
 *
 * - A bounce on one of its bodies, which the whole mechanism must take at that instant.
 * - A joint that is strained, by a blow or by a load far heavier than its bodies. Left alone, it
 *   would stretch like a spring, and throw the load back. */
#ifndef KINETTY_CORE_SOLVER_MECHANISMS_H
#define KINETTY_CORE_SOLVER_MECHANISMS_H

#include "core/solver/equations.h"

/* A constraint, as an edge of the graph of bodies. */
typedef struct Link {
    int32_t ends[2];
    int32_t next[2];    /* in the list of each end */
    Contacts *contacts; /* NULL for a joint */
    int32_t number;     /* in the batches' `packed`, or the contact's lane */
    int32_t first_equation, equation_count;
} Link;

/* What is known of one body. */
typedef struct Node {
    int32_t first_link; /* links are numbered from 1 */
    int32_t member;     /* its place in the system, if it is in the present one */
    int32_t solved_in;  /* the substep in which it was last solved, counted from 1 */
    int32_t size;       /* of its mechanism, in bodies, if it is the root of that */
} Node;

/* Ready when zeroed. */
typedef struct Mechanisms {
    System system;
    bool has_contacts; /* they have been linked in this slice */

    /* Private. */
    const JointBatches *batches;
    Situation now;
    ARRAY(int32_t) parents; /* a union-find forest */
    ARRAY(Node) nodes;
    ARRAY(Link) links; /* the joints' come first */
    int32_t joint_links;
    ARRAY(int32_t) in_system; /* the links that have equations */
} Mechanisms;

/* Call this once in a slice, when the joints are packed. */
void mechanisms_find(Mechanisms *mechanisms, const JointBatches *batches, Situation now);
void mechanisms_free(Mechanisms *mechanisms);

static inline bool mechanisms_exist(const Mechanisms *mechanisms)
{
    return mechanisms->joint_links > 0;
}

/* Whether the body is part of a mechanism. */
bool mechanisms_hold(const Mechanisms *mechanisms, int32_t index);

/* Makes the system of a bounce between the two bodies of this equation. Returns the least
 * inverse mass that the system can tell from a rigid wall's. */
float mechanisms_prepare_bounce(Mechanisms *mechanisms, const Equation *at);
/* Finds each member's change of motion, as its `after`, for these impulses along two equations. */
void mechanisms_respond(Mechanisms *mechanisms, const Equation along[2], Vec2 impulses);
/* How much the last response changes an equation's rate. */
float mechanisms_change_along(const Mechanisms *mechanisms, const Equation *equation);
/* Adds the last response's impulses to the loads on the joints. */
void mechanisms_add_to_loads(const Mechanisms *mechanisms);

/* Call these after the contacts have been solved. Once a joint is strained, the contacts must be
 * linked before it can be relieved; that lasts for the slice. */
bool mechanisms_are_strained(const Mechanisms *mechanisms);
void mechanisms_link_contacts(Mechanisms *mechanisms, Contacts *contacts);
void mechanisms_relieve(Mechanisms *mechanisms, int32_t substep);

#endif
