/* The direct solver: finds the impulses of a few hundred constraints all at once.
 *
 * Sequential impulses pass a blow on by one body in each iteration, and hardly at all from a light
 * body to a heavy one. This is exact at any ratio of masses, but costs far more. */
#ifndef KINETTY_CORE_SOLVER_DIRECT_H
#define KINETTY_CORE_SOLVER_DIRECT_H

#include "core/solver/skyline.h"
#include "core/solver/states.h"

enum { FREEDOMS = 3 }; /* of a body: x, y and spin, as in a Motion */
enum { NO_MEMBER = -1 };

/* A body whose motion is to be found. */
typedef struct Member {
    int32_t index; /* in the states */
    double mass;
    double before[FREEDOMS], after[FREEDOMS];
} Member;

/* One side of an equation. */
typedef struct Term {
    int32_t index;  /* of the body, in the states */
    int32_t member; /* or NO_MEMBER, which leaves the term out */
    float jacobian[FREEDOMS];
} Term;

/* A scalar constraint. Its rate is the sum of both Jacobians times their bodies' motions, and
 *
 *     impulse = (goal - rate) * stiffness,   clamped between low and high */
typedef struct Equation {
    Term terms[2];
    float goal;
    float correction; /* the part of the goal that keeps a joint's error from growing */
    float low, high;
    bool is_angular; /* its rate is in rad/s */
    double stiffness;
    double impulse; /* the result */

    /* Private. */
    double shortfall, slope;
    int32_t clamped; /* what Newton's step assumes: -1 at low, 1 at high, and else 0 */
} Equation;

/* Ready when zeroed. Members that share an equation should be near each other in the list. */
typedef struct System {
    ARRAY(Member) members;
    ARRAY(Equation) equations;
    int64_t work; /* counts the matrix entries that have been solved for */

    /* Private. */
    Skyline hessian;
    ARRAY(double) direction;
} System;

/* Finds each member's motion `after`. It starts from the one that is there. */
void direct_solve(System *system);
/* An equation's rate for the motions `after`. */
double direct_rate(const System *system, const Equation *equation);
void direct_free(System *system);

/* The equation of a push along `direction` on body a, and against it on b. The angular terms are as
 * in AngularJacobians. */
static inline Equation equation_between(int32_t a, float angular_a, int32_t b, float angular_b,
                                        Vec2 direction)
{
    return (Equation){.terms = {{a, NO_MEMBER, {direction.x, direction.y, angular_a}},
                                {b, NO_MEMBER, {-direction.x, -direction.y, -angular_b}}},
                      .low = -INFINITY,
                      .high = INFINITY};
}

static inline float term_rate(const Term *term, const Motion *motion)
{
    return term->jacobian[0] * motion->velocity.x + term->jacobian[1] * motion->velocity.y +
           term->jacobian[2] * motion->spin;
}

/* These two count both terms, whether or not their bodies are members. */
static inline float equation_rate(const Equation *equation, const Motion *motions)
{
    const Term *terms = equation->terms;
    return term_rate(&terms[0], &motions[terms[0].index]) +
           term_rate(&terms[1], &motions[terms[1].index]);
}

static inline float equation_inverse_mass(const Equation *equation, const Motion *motions)
{
    float sum = 0;
    for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
        sum += motions[term->index].inverse_mass *
               (square(term->jacobian[0]) + square(term->jacobian[1]) + square(term->jacobian[2]));
    }
    return sum;
}

#endif
