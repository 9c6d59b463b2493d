#include "core/solver/strain.h"

#define EASED_CORRECTION 0.05F /* the share that ease_corrections leaves */
enum { MOST_ROUNDS = 3 };

static bool is_strained(const Mechanisms *mechanisms, const Link *link)
{
    const Packed packed = mechanisms->batches->packed.items[link->number];
    const AnchorBatch *anchors = joint_batches_anchors(mechanisms->batches, packed);
    const int32_t lane = packed.number % BATCH_SIZE;
    return anchors->strain[lane] > STRAIN_LIMIT * anchors->natural_speed[lane] &&
           !packed.has_snapped;
}

bool strain_is_high(const Mechanisms *mechanisms)
{
    for (int32_t number = NO_LINK + 1; number <= mechanisms->joint_links; number++) {
        if (is_strained(mechanisms, &mechanisms->links.items[number])) {
            return true;
        }
    }
    return false;
}

static bool bound_frictions(const Mechanisms *mechanisms)
{
    bool has_changed = false;
    for (int32_t i = 0; i < mechanisms->in_system.count; i++) {
        const Link *link = &mechanisms->links.items[mechanisms->in_system.items[i]];
        if (link->contacts != NULL) {
            has_changed |=
                equations_bound_friction(&mechanisms->system.equations.items[link->first_equation],
                                         link->equation_count - 1, link->contacts, link->number);
        }
    }
    return has_changed;
}

/* Replaces the equations from `first` on. Returns whether there are any. */
static bool damp_joints(Mechanisms *mechanisms, int32_t first)
{
    mechanisms->system.equations.count = first;
    for (int32_t i = 0; i < mechanisms->in_system.count; i++) {
        const Link *link = &mechanisms->links.items[mechanisms->in_system.items[i]];
        if (link->contacts == NULL && link->equation_count > 0) {
            equations_add_damping(&mechanisms->system, mechanisms->batches,
                                  mechanisms->batches->packed.items[link->number],
                                  mechanisms_impulse_of(mechanisms, link), &mechanisms->now);
        }
    }
    mechanisms_place_terms(mechanisms, first, true);
    return mechanisms->system.equations.count > first;
}

/* A mechanism that needs damping is usually stopping a blow. Its errors and curved paths are those
 * of a motion that is over, and correcting them at once would throw the load back. */
static void ease_corrections(const System *system)
{
    for (int32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        equation->goal -= (1 - EASED_CORRECTION) * equation->correction;
        equation->correction = 0;
    }
}

/* Friction and damping depend on the impulses, which are not known beforehand. So the system is
 * solved again if those call for it. */
static void solve_in_rounds(Mechanisms *mechanisms)
{
    const int32_t count = mechanisms->system.equations.count;
    bound_frictions(mechanisms);
    direct_solve(&mechanisms->system);
    for (int32_t round = 1; round < MOST_ROUNDS; round++) {
        const bool has_new_friction = bound_frictions(mechanisms);
        if (damp_joints(mechanisms, count)) {
            ease_corrections(&mechanisms->system);
        } else if (!has_new_friction) {
            return;
        }
        direct_solve(&mechanisms->system);
    }
}

/* The change counts as part of the free motion, so that warm starting does not repeat a blow. */
static void apply_solution(const Mechanisms *mechanisms, float share)
{
    const States *states = mechanisms->now.states;
    for (int32_t i = 0; i < mechanisms->system.members.count; i++) {
        const Member *member = &mechanisms->system.members.items[i];
        const Vec2 change = {(float)(member->after[0] - member->before[0]),
                             (float)(member->after[1] - member->before[1])};
        Motion *const motions[] = {&states->motions[member->index],
                                   &states->free_motions[member->index]};
        for (int32_t k = 0; k < COUNT_OF(motions); k++) {
            motions[k]->velocity = vec_along(motions[k]->velocity, change, share);
            motions[k]->spin += share * (float)(member->after[2] - member->before[2]);
        }
    }
}

/* If a joint breaks, the rest of the blow is left for the next substep. */
static void relieve(Mechanisms *mechanisms, const Link *link, int32_t substep)
{
    const System *system = &mechanisms->system;
    mechanisms_gather(mechanisms, link->ends, OCCASION_STRAIN);
    solve_in_rounds(mechanisms);
    if (mechanisms_are_within_limits(mechanisms)) {
        apply_solution(mechanisms, mechanisms_add_to_loads(mechanisms));
    }
    for (int32_t i = 0; i < system->members.count; i++) {
        mechanisms->nodes.items[system->members.items[i].index].solved_in = substep + 1;
    }
}

void strain_relieve(Mechanisms *mechanisms, int32_t substep)
{
    for (int32_t number = NO_LINK + 1; number <= mechanisms->joint_links; number++) {
        const Link *link = &mechanisms->links.items[number];
        const int32_t index =
            link->ends[mechanisms->now.states->motions[link->ends[0]].inverse_mass == 0];
        if (mechanisms->nodes.items[index].solved_in <= substep && is_strained(mechanisms, link)) {
            relieve(mechanisms, link, substep);
        }
    }
}
