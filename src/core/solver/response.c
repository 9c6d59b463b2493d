/* The system's motions are changes of motion here, so they start at zero. It is solved twice: for
 * the normal impulses, and then for friction on the slip that they leave, which can only remove
 * energy. */
#include "core/solver/response.h"

/* An impulse above this many times the mechanism's momentum means that it is locked. */
#define MOST_LEVERAGE 1e3
enum { MOST_POINTS = 16 };

typedef struct Hit {
    const BouncePair *pair;
    Impact impact;
} Hit;

typedef struct Hits {
    Hit items[MOST_POINTS];
    int32_t count;
} Hits;

/* `is_due` for the pair whose prediction has come true. */
static void add_hit(Hits *hits, Hit hit, bool is_due)
{
    if (hits->count < MOST_POINTS && (is_due || hit.impact.closing > hit.pair->threshold)) {
        hits->items[hits->count++] = hit;
    }
}

static void add_hits_of_pair(Hits *hits, const States *states, const BouncePair *pair,
                             Prediction when, Span span, bool is_due)
{
    const Path path = relative_path(states, pair, span.h);
    Hull spares[2];
    const Sweep sweep = path_sweep(states, pair, path, when.time, span.dt, spares);
    if (pair->radius_sum > 0) {
        if (is_due || vec_length(sweep.offset) - pair->radius_sum < FLUSH * sweep.slop) {
            const ImpactPoint point = point_of_balls(states, pair, path, when.time);
            add_hit(hits, (Hit){pair, impact_at(states, pair, point, path, when, span)}, is_due);
        }
        return;
    }
    const Manifold manifold = sweep_manifold(&sweep, 0);
    for (int32_t i = 0; i < manifold.count; i++) {
        const float gap = manifold.points[i].gap;
        const bool is_nearest = is_due && gap <= manifold.points[manifold.count - 1 - i].gap;
        if (is_nearest || gap < FLUSH * sweep.slop) {
            const ImpactPoint point =
                point_at(states, pair, manifold.points[i].at, manifold.normal, sweep.offset);
            add_hit(hits, (Hit){pair, impact_at(states, pair, point, path, when, span)},
                    is_nearest);
        }
    }
}

/* Adds the hits that members have with each other, or with what cannot move. */
static void add_other_hits(Hits *hits, const Mechanisms *mechanisms,
                           const BouncePairs *bounce_pairs, Prediction when, Span span)
{
    const States *states = mechanisms->now.states;
    for (int32_t member = 0; member < mechanisms->system.members.count; member++) {
        const int32_t index = mechanisms->system.members.items[member].index;
        int32_t number =
            bounce_pairs_has(bounce_pairs, index) ? bounce_pairs->first_of[index] : NO_BOUNCE_PAIR;
        while (number != NO_BOUNCE_PAIR) {
            const BouncePair *pair = &bounce_pairs->items[number];
            if (number != when.pair &&
                mechanisms_owns(mechanisms, member, pair->a == index ? pair->b : pair->a)) {
                add_hits_of_pair(hits, states, pair, when, span, false);
            }
            number = pair->next[pair->a != index];
        }
    }
}

static Equation equation_of(const Mechanisms *mechanisms, const Hit *hit, Angular angular,
                            Vec2 direction)
{
    Equation equation =
        equation_between(hit->pair->b, angular.b, hit->pair->a, angular.a, direction);
    equation.stiffness = BOUNCING_STIFFNESS * mechanisms->mass;
    return equation;
}

/* Makes the change that has been solved for. Returns the share of it that was made before a joint
 * broke. */
static float respond(Mechanisms *mechanisms, float time, Span span)
{
    const float share = mechanisms_add_to_loads(mechanisms);
    for (int32_t i = 0; i < mechanisms->system.members.count; i++) {
        const Member *member = &mechanisms->system.members.items[i];
        change_motion(mechanisms->now.states, member->index,
                      vec(share * (float)member->after[0], share * (float)member->after[1]),
                      share * (float)member->after[2], time, span);
    }
    return share;
}

/* The equations from `first` on are those of the hits. */
static void solve_from_rest(Mechanisms *mechanisms, int32_t first)
{
    System *system = &mechanisms->system;
    for (int32_t i = 0; i < system->members.count; i++) {
        Member *member = &system->members.items[i];
        *member = (Member){.index = member->index, .mass = member->mass};
    }
    mechanisms_place_terms(mechanisms, first, false);
    direct_solve(system);
}

/* Puts each hit's friction in the place of its normal equation. Returns whether any has some. */
static bool turn_to_friction(const Mechanisms *mechanisms, const Hits *hits, int32_t first)
{
    bool has_friction = false;
    for (int32_t i = 0; i < hits->count; i++) {
        const Impact *impact = &hits->items[i].impact;
        Equation *equation = &mechanisms->system.equations.items[first + i];
        const float most = impact->friction * (float)equation->impulse;
        *equation = equation_of(mechanisms, &hits->items[i], impact->point.along_tangent,
                                vec_left(impact->point.normal));
        mechanisms_place_terms(mechanisms, first + i, false);
        equation->goal = -(impact->slip + (float)direct_rate(&mechanisms->system, equation));
        equation->low = -most;
        equation->high = most;
        has_friction |= most > 0;
    }
    return has_friction;
}

float bounce_mechanism(Mechanisms *mechanisms, const BouncePairs *bounce_pairs, Prediction when,
                       Span span)
{
    const BouncePair *pair = &bounce_pairs->items[when.pair];
    System *system = &mechanisms->system;
    mechanisms_gather(mechanisms, (const int32_t[]){pair->a, pair->b}, OCCASION_BOUNCE);
    Hits hits;
    hits.count = 0;
    add_hits_of_pair(&hits, mechanisms->now.states, pair, when, span, true);
    add_other_hits(&hits, mechanisms, bounce_pairs, when, span);

    const int32_t first = system->equations.count;
    float most_change = 0;
    for (const Hit *hit = hits.items; hit < hits.items + hits.count; hit++) {
        Equation equation =
            equation_of(mechanisms, hit, hit->impact.point.along_normal, hit->impact.point.normal);
        equation.goal = hit->impact.change;
        equation.low = 0;
        *ARRAY_ADD(system->equations) = equation;
        most_change = max_float(most_change, hit->impact.change);
    }
    solve_from_rest(mechanisms, first);
    double impulse = 0;
    for (int32_t i = first; i < system->equations.count; i++) {
        impulse += system->equations.items[i].impulse;
    }
    if (!(impulse > 0 && impulse < MOST_LEVERAGE * mechanisms->mass * (double)most_change) ||
        !mechanisms_are_within_limits(mechanisms)) {
        return 0;
    }
    const float share = respond(mechanisms, when.time, span);
    if (share == 1 && turn_to_friction(mechanisms, &hits, first)) {
        solve_from_rest(mechanisms, first);
        if (mechanisms_are_within_limits(mechanisms)) {
            respond(mechanisms, when.time, span);
        }
    }
    return max_float(share * (float)impulse, FLT_MIN);
}
