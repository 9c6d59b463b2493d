/* Finds mechanisms, and sets one up for the direct solver (direct.h). A mechanism is a set of
 * bodies that joints other than springs connect. */
#ifndef KINETTY_CORE_SOLVER_MECHANISMS_H
#define KINETTY_CORE_SOLVER_MECHANISMS_H

#include "core/solver/equations.h"

/* When sequential impulses are not good enough; see response.h and strain.h. */
typedef enum Occasion { OCCASION_BOUNCE, OCCASION_STRAIN } Occasion;

/* An equation's stiffness, in masses of the whole system. Under strain it is lower, which bounds
 * the forces of a mechanism that is jammed. */
#define STRAINED_STIFFNESS 100.0
#define BOUNCING_STIFFNESS 1e6

enum { NO_LINK = 0 };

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
    int32_t neighbours; /* its joints to other movable bodies */
    /* If it is the root of a mechanism: the counts of all its bodies, and of their neighbours
     * beyond the two of a link in a chain. */
    int32_t bodies, forks;
} Node;

/* Ready when zeroed. */
typedef struct Mechanisms {
    const JointBatches *batches;
    Situation now;
    ARRAY(int32_t) parents; /* a union-find forest */
    ARRAY(Node) nodes;
    ARRAY(Link) links; /* the joints' come first */
    int32_t joint_links;
    bool has_contacts; /* they have been linked in this slice */

    /* The mechanism that was last gathered. */
    System system;
    ARRAY(int32_t) in_system; /* its links */
    double mass;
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

/* Adds contacts to the graph, for the rest of the slice. */
void mechanisms_link_contacts(Mechanisms *mechanisms, Contacts *contacts);

/* Fills the system with these two bodies and their mechanisms. Under strain, it also takes in their
 * contacts, and some of the bodies that those press on. */
void mechanisms_gather(Mechanisms *mechanisms, const int32_t from[2], Occasion occasion);
/* The body's place in the system, or NO_MEMBER. */
int32_t mechanisms_member(const Mechanisms *mechanisms, int32_t index);
/* Whether a constraint between this member and another body is this member's to add. It is the
 * later member's, and no one's if the other body can move and is no member. */
bool mechanisms_owns(const Mechanisms *mechanisms, int32_t member, int32_t other);
/* Finds the members in the equations from `first` on. With `others_move`, their goals allow for the
 * motion of any other body, which may be driven. */
void mechanisms_place_terms(const Mechanisms *mechanisms, int32_t first, bool others_move);

/* Whether the system's solution may be used. Only a mechanism that is tearing itself apart fails
 * this, and its speeds would soon overflow. */
bool mechanisms_are_within_limits(const Mechanisms *mechanisms);
/* The impulse that the solved system has found for a joint, as in joint_batches_total. */
Vec2 mechanisms_impulse_of(const Mechanisms *mechanisms, const Link *link);
/* Adds its impulses to the loads on the joints and contacts, until one of the joints breaks.
 * Returns the share of the solution that comes before that, which is all that the bodies may be
 * given. */
float mechanisms_add_to_loads(const Mechanisms *mechanisms);

#endif
