/* By Gauss's principle of least constraint, the bodies take the motion v that is nearest to their
 * motion before, among those that the constraints allow. With stiff constraints for rigid ones,
 * that is where this gradient of a convex function is zero:
 *
 *     M (v - before) - the sum of J^T impulse(v)
 *
 * Newton's method finds it, as in MuJoCo. The function is quadratic for as long as the same
 * impulses stay clamped, so one step is exact unless a contact opens, closes or slips on the way.
 */
#include "core/solver/direct.h"

#define LINE_TOLERANCE 1e-6 /* of the slope at the start of a line */
enum { MOST_NEWTON_STEPS = 16, MOST_LINE_STEPS = 40 };

static double clamped(const Equation *equation, double impulse)
{
    const double at_least = impulse > (double)equation->low ? impulse : (double)equation->low;
    return at_least < (double)equation->high ? at_least : (double)equation->high;
}

/* The impulse, before it is clamped, after this share of Newton's step. */
static double wanted_impulse(const Equation *equation, double share)
{
    return (equation->shortfall - share * equation->slope) * equation->stiffness;
}

/* -1 or 1 if the impulse is clamped at its low or high end, and else 0. */
static int32_t clamping(const Equation *equation, double share)
{
    const double wanted = wanted_impulse(equation, share);
    return (wanted > (double)equation->high) - (wanted < (double)equation->low);
}

static double dot(const float *jacobian, const double *motion)
{
    return (double)jacobian[0] * motion[0] + (double)jacobian[1] * motion[1] +
           (double)jacobian[2] * motion[2];
}

static double *direction_of(const System *system, int32_t member)
{
    return system->direction.items + (ptrdiff_t)FREEDOMS * member;
}

double direct_rate(const System *system, const Equation *equation)
{
    double rate = 0;
    for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
        if (term->member != NO_MEMBER) {
            rate += dot(term->jacobian, system->members.items[term->member].after);
        }
    }
    return rate;
}

static void find_impulses(const System *system)
{
    for (int32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        equation->shortfall = (double)equation->goal - direct_rate(system, equation);
        equation->slope = 0;
        equation->impulse = clamped(equation, wanted_impulse(equation, 0));
        equation->clamped = clamping(equation, 0);
    }
}

/* What presses or sticks now most likely goes on doing so. If it does, the first step is exact. */
static void guess_clamping(const System *system)
{
    for (int32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        if (equation->low < 0 && equation->high > 0) {
            equation->impulse = wanted_impulse(equation, 0);
            equation->clamped = 0;
        }
    }
}

static void shape_hessian(System *system)
{
    skyline_begin(&system->hessian, FREEDOMS * system->members.count);
    for (int32_t row = 0; row < system->hessian.rows.count; row++) {
        skyline_include(&system->hessian, row, row - row % FREEDOMS);
    }
    for (int32_t i = 0; i < system->equations.count; i++) {
        const Term *terms = system->equations.items[i].terms;
        const int32_t earlier = min_int(terms[0].member, terms[1].member);
        const int32_t later = max_int(terms[0].member, terms[1].member);
        for (int32_t k = 0; k < FREEDOMS && earlier != NO_MEMBER; k++) {
            skyline_include(&system->hessian, FREEDOMS * later + k, FREEDOMS * earlier);
        }
    }
}

/* Adds the part of stiffness * J^T J that two terms make, if it lies below the diagonal. */
static void add_block(const Skyline *hessian, const Term *down, const Term *across,
                      double stiffness)
{
    if (across->member == NO_MEMBER || across->member > down->member) {
        return;
    }
    for (int32_t i = 0; i < FREEDOMS; i++) {
        double *row = skyline_at(hessian, FREEDOMS * down->member + i, FREEDOMS * across->member);
        for (int32_t k = 0; k <= (down == across ? i : FREEDOMS - 1); k++) {
            row[k] += stiffness * (double)down->jacobian[i] * (double)across->jacobian[k];
        }
    }
}

static void add_equation(const System *system, const Equation *equation)
{
    for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
        if (term->member == NO_MEMBER) {
            continue;
        }
        for (int32_t k = 0; k < FREEDOMS; k++) {
            direction_of(system, term->member)[k] += (double)term->jacobian[k] * equation->impulse;
        }
        if (equation->clamped == 0) {
            add_block(&system->hessian, term, &equation->terms[0], equation->stiffness);
            add_block(&system->hessian, term, &equation->terms[1], equation->stiffness);
        }
    }
}

/* Solves Hessian * direction = -gradient, and notes how each equation's rate changes along it. */
static void find_direction(System *system)
{
    skyline_clear(&system->hessian);
    ARRAY_RESIZE(system->direction, system->hessian.rows.count);
    for (int32_t row = 0; row < system->direction.count; row++) {
        const Member *member = &system->members.items[row / FREEDOMS];
        *skyline_at(&system->hessian, row, row) = member->mass;
        system->direction.items[row] =
            member->mass * (member->before[row % FREEDOMS] - member->after[row % FREEDOMS]);
    }
    for (int32_t i = 0; i < system->equations.count; i++) {
        add_equation(system, &system->equations.items[i]);
    }
    system->work += system->hessian.entries.count;
    skyline_solve(&system->hessian, system->direction.items);
    for (int32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
            if (term->member != NO_MEMBER) {
                equation->slope += dot(term->jacobian, direction_of(system, term->member));
            }
        }
    }
}

static bool is_step_exact(const System *system)
{
    for (int32_t i = 0; i < system->equations.count; i++) {
        if (system->equations.items[i].clamped != clamping(&system->equations.items[i], 1)) {
            return false;
        }
    }
    return true;
}

/* The function's first and second derivatives along the direction. */
typedef struct Derivatives {
    double slope, curvature;
} Derivatives;

static Derivatives derivatives_at(const System *system, Derivatives of_masses, double share)
{
    Derivatives sum = {of_masses.slope + share * of_masses.curvature, of_masses.curvature};
    for (int32_t i = 0; i < system->equations.count; i++) {
        const Equation *equation = &system->equations.items[i];
        sum.slope -= equation->slope * clamped(equation, wanted_impulse(equation, share));
        if (clamping(equation, share) == 0) {
            sum.curvature += equation->stiffness * equation->slope * equation->slope;
        }
    }
    return sum;
}

/* Returns the share of the step at which the function is least, by Newton's method again, with
 * bisection as a safeguard. */
static double search_line(const System *system)
{
    Derivatives of_masses = {0};
    for (int32_t row = 0; row < system->direction.count; row++) {
        const Member *member = &system->members.items[row / FREEDOMS];
        const double momentum = member->mass * system->direction.items[row];
        of_masses.slope +=
            momentum * (member->after[row % FREEDOMS] - member->before[row % FREEDOMS]);
        of_masses.curvature += momentum * system->direction.items[row];
    }
    const double tolerance = LINE_TOLERANCE * of_masses.curvature;
    double low = 0;
    double high = 1;
    double share = 1;
    for (int32_t step = 0; step < MOST_LINE_STEPS; step++) {
        const Derivatives here = derivatives_at(system, of_masses, share);
        if (fabs(here.slope) <= tolerance || (here.slope < 0 && step == 0)) {
            return share;
        }
        *(here.slope < 0 ? &low : &high) = share;
        const double next = share - here.slope / here.curvature;
        share = next > low && next < high ? next : (low + high) / 2;
    }
    return low;
}

void direct_solve(System *system)
{
    shape_hessian(system);
    find_impulses(system);
    guess_clamping(system);
    bool is_exact = false;
    for (int32_t step = 0; step < MOST_NEWTON_STEPS && !is_exact; step++) {
        find_direction(system);
        is_exact = is_step_exact(system);
        const double share = is_exact ? 1 : search_line(system);
        for (int32_t row = 0; row < system->direction.count; row++) {
            system->members.items[row / FREEDOMS].after[row % FREEDOMS] +=
                share * system->direction.items[row];
        }
        find_impulses(system);
    }
}

void direct_free(System *system)
{
    ARRAY_FREE(system->members);
    ARRAY_FREE(system->equations);
    skyline_free(&system->hessian);
    ARRAY_FREE(system->direction);
}
