#include "core/solver/mechanisms.h"

#include "core/union_find.h"

/* An equation's stiffness, in masses of the whole system. Under strain it is finite, which bounds
 * the forces of a mechanism that is jammed. */
#define STRAINED_STIFFNESS 100.0
#define BOUNCING_STIFFNESS 1e6
#define EASED_CORRECTION 0.05F
#define LEAST_MOBILITY                                                                             \
    1e-3 /* of the inverse of that mass; far more than the stiffness gives way                     \
          */

enum {
    NO_LINK = 0,
    /* In bodies. The direct solver's time may grow with their cube, so a larger mechanism, such as
     * a wide net, is left to sequential impulses. */
    LARGEST_MECHANISM = 256,
    /* A system takes in up to this many bodies because it presses on them. */
    MOST_LOOSE_BODIES = 16,
    MOST_ROUNDS = 3,
};

static bool can_move(const Mechanisms *mechanisms, int32_t index)
{
    return mechanisms->now.states->motions[index].inverse_mass > 0;
}

static void add_link(Mechanisms *mechanisms, Link link)
{
    for (int32_t end = 0; end < 2; end++) {
        if (can_move(mechanisms, link.ends[end])) {
            Node *node = &mechanisms->nodes.items[link.ends[end]];
            link.next[end] = node->first_link;
            node->first_link = mechanisms->links.count;
        }
    }
    *ARRAY_ADD(mechanisms->links) = link;
}

static Link link_of_joint(const JointBatches *batches, int32_t number)
{
    const Packed packed = batches->packed.items[number];
    const AnchorBatch *anchors = joint_batches_anchors(batches, packed);
    const int32_t lane = packed.number % BATCH_SIZE;
    return (Link){.ends = {anchors->a.index[lane], anchors->b.index[lane]}, .number = number};
}

static bool is_spring(const JointBatches *batches, Packed packed)
{
    return !packed.is_pin &&
           joint_batches_rows(batches, packed)->spring[packed.number % BATCH_SIZE] > 0;
}

/* Returns the number of bodies in small mechanisms. */
static int32_t measure_mechanisms(Mechanisms *mechanisms)
{
    const JointBatches *batches = mechanisms->batches;
    const int32_t count = mechanisms->now.states->count;
    ARRAY_ZERO(mechanisms->nodes, count);
    ARRAY_RESIZE(mechanisms->parents, count);
    int32_t *parents = mechanisms->parents.items;
    for (int32_t index = 0; index < count; index++) {
        parents[index] = index;
    }
    for (int32_t number = 0; number < batches->packed.count; number++) {
        const Link link = link_of_joint(batches, number);
        if (!is_spring(batches, batches->packed.items[number]) &&
            can_move(mechanisms, link.ends[0]) && can_move(mechanisms, link.ends[1])) {
            unite(parents, link.ends[0], link.ends[1]);
        }
    }
    int32_t in_small = 0;
    for (int32_t index = 0; index < count; index++) {
        if (can_move(mechanisms, index)) {
            const int32_t size = ++mechanisms->nodes.items[root_of(parents, index)].size;
            in_small +=
                (size <= LARGEST_MECHANISM) - (size == LARGEST_MECHANISM + 1) * LARGEST_MECHANISM;
        }
    }
    return in_small;
}

static bool is_in_large_mechanism(const Mechanisms *mechanisms, int32_t index)
{
    return can_move(mechanisms, index) &&
           mechanisms->nodes.items[root_of(mechanisms->parents.items, index)].size >
               LARGEST_MECHANISM;
}

void mechanisms_find(Mechanisms *mechanisms, const JointBatches *batches, Situation now)
{
    mechanisms->batches = batches;
    mechanisms->now = now;
    mechanisms->joint_links = 0;
    mechanisms->has_contacts = false;
    ARRAY_RESIZE(mechanisms->links, NO_LINK + 1);
    if (batches->packed.count == 0 || measure_mechanisms(mechanisms) == 0) {
        return;
    }
    for (int32_t number = 0; number < batches->packed.count; number++) {
        const Link link = link_of_joint(batches, number);
        if (!is_spring(batches, batches->packed.items[number]) &&
            !is_in_large_mechanism(mechanisms, link.ends[0]) &&
            !is_in_large_mechanism(mechanisms, link.ends[1])) {
            add_link(mechanisms, link);
            mechanisms->joint_links++;
        }
    }
}

void mechanisms_link_contacts(Mechanisms *mechanisms, Contacts *contacts)
{
    mechanisms->has_contacts = true;
    for (int32_t number = 0; number < contacts->count * BATCH_SIZE; number++) {
        const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
        const int32_t lane = number % BATCH_SIZE;
        if (batch->a[lane] != batch->b[lane]) {
            add_link(mechanisms, (Link){.ends = {batch->a[lane], batch->b[lane]},
                                        .contacts = contacts,
                                        .number = number});
        }
    }
}

void mechanisms_free(Mechanisms *mechanisms)
{
    direct_free(&mechanisms->system);
    ARRAY_FREE(mechanisms->parents);
    ARRAY_FREE(mechanisms->nodes);
    ARRAY_FREE(mechanisms->links);
    ARRAY_FREE(mechanisms->in_system);
}

static int32_t first_link(const Mechanisms *mechanisms, int32_t index)
{
    return can_move(mechanisms, index) ? mechanisms->nodes.items[index].first_link : NO_LINK;
}

static int32_t next_link(const Mechanisms *mechanisms, int32_t number, int32_t index)
{
    const Link *link = &mechanisms->links.items[number];
    return link->next[link->ends[0] != index];
}

bool mechanisms_hold(const Mechanisms *mechanisms, int32_t index)
{
    int32_t number = mechanisms_exist(mechanisms) ? first_link(mechanisms, index) : NO_LINK;
    while (number > mechanisms->joint_links) {
        number = next_link(mechanisms, number, index);
    }
    return number != NO_LINK;
}

static int32_t member_of(const Mechanisms *mechanisms, int32_t index)
{
    if (!can_move(mechanisms, index)) {
        return NO_MEMBER;
    }
    const int32_t member = mechanisms->nodes.items[index].member;
    const System *system = &mechanisms->system;
    return member < system->members.count && system->members.items[member].index == index
               ? member
               : NO_MEMBER;
}

static void add_member(Mechanisms *mechanisms, int32_t index)
{
    if (can_move(mechanisms, index) && member_of(mechanisms, index) == NO_MEMBER) {
        const Motion *motion = &mechanisms->now.states->motions[index];
        const double x = (double)motion->velocity.x;
        const double y = (double)motion->velocity.y;
        const double spin = (double)motion->spin;
        mechanisms->nodes.items[index].member = mechanisms->system.members.count;
        *ARRAY_ADD(mechanisms->system.members) = (Member){.index = index,
                                                          .mass = 1 / (double)motion->inverse_mass,
                                                          .before = {x, y, spin},
                                                          .after = {x, y, spin}};
    }
}

static bool is_pressed(const Link *link)
{
    const int32_t batch = link->number / BATCH_SIZE;
    const int32_t lane = link->number % BATCH_SIZE;
    return link->contacts->items[batch].total_impulse[lane] > 0;
}

/* Lists the members that can be reached from these two bodies, by a breadth-first search. That is
 * also the Cuthill-McKee order, which keeps the matrix narrow. */
static void gather_members(Mechanisms *mechanisms, const int32_t from[2], int32_t most_by_contact)
{
    System *system = &mechanisms->system;
    system->members.count = 0;
    add_member(mechanisms, from[0]);
    add_member(mechanisms, from[1]);
    for (int32_t member = 0; member < system->members.count; member++) {
        const int32_t index = system->members.items[member].index;
        for (int32_t number = first_link(mechanisms, index); number != NO_LINK;
             number = next_link(mechanisms, number, index)) {
            const Link *link = &mechanisms->links.items[number];
            const int32_t count = system->members.count;
            if (link->contacts == NULL) {
                add_member(mechanisms, link->ends[link->ends[0] == index]);
            } else if (most_by_contact > 0 && count < LARGEST_MECHANISM && is_pressed(link)) {
                add_member(mechanisms, link->ends[link->ends[0] == index]);
                most_by_contact -= system->members.count - count;
            }
        }
    }
}

/* A link is taken up by the later of its two members. It is left out if it has a body that can move
 * and is no member. */
static bool belongs_to(const Mechanisms *mechanisms, const Link *link, int32_t member)
{
    const int32_t other =
        link->ends[link->ends[0] == mechanisms->system.members.items[member].index];
    const int32_t other_member = member_of(mechanisms, other);
    return other_member == NO_MEMBER ? !can_move(mechanisms, other) : other_member < member;
}

static void add_equations(Mechanisms *mechanisms, int32_t number, bool is_bounce)
{
    System *system = &mechanisms->system;
    Link *link = &mechanisms->links.items[number];
    link->first_equation = system->equations.count;
    if (link->contacts == NULL) {
        (is_bounce ? equations_add_joint_at_impact : equations_add_joint)(
            system, mechanisms->batches, mechanisms->batches->packed.items[link->number],
            &mechanisms->now);
    } else if (!is_bounce) {
        equations_add_contact(system, link->contacts, link->number, &mechanisms->now);
    }
    link->equation_count = system->equations.count - link->first_equation;
    *ARRAY_ADD(mechanisms->in_system) = number;
}

/* Every equation is made stiff enough for the whole system's mass, or for its moment of inertia.
 * Returns that mass. */
static double set_stiffness(Mechanisms *mechanisms, double stiffness)
{
    const System *system = &mechanisms->system;
    const States *states = mechanisms->now.states;
    double mass = 0;
    double inertia = 0;
    for (int32_t i = 0; i < system->members.count; i++) {
        const Member *member = &system->members.items[i];
        const double arm =
            (double)(vec_distance(states->starts[member->index].centre,
                                  states->starts[system->members.items[0].index].centre) +
                     states_geometry(states, member->index).radius);
        mass += member->mass;
        inertia += member->mass * arm * arm;
    }
    for (int32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        equation->stiffness = stiffness * (equation->is_angular ? inertia : mass);
    }
    return mass;
}

/* Finds the members in the equations from `first` on. Any other body keeps its motion, which
 * matters if it is driven. */
static void place_terms(const Mechanisms *mechanisms, int32_t first, bool others_move)
{
    for (int32_t i = first; i < mechanisms->system.equations.count; i++) {
        Equation *equation = &mechanisms->system.equations.items[i];
        for (Term *term = equation->terms; term < equation->terms + 2; term++) {
            term->member = member_of(mechanisms, term->index);
            if (term->member == NO_MEMBER && others_move) {
                equation->goal -= term_rate(term, &mechanisms->now.states->motions[term->index]);
            }
        }
    }
}

static void gather_equations(Mechanisms *mechanisms, bool is_bounce)
{
    System *system = &mechanisms->system;
    system->equations.count = mechanisms->in_system.count = 0;
    for (int32_t member = 0; member < system->members.count; member++) {
        const int32_t index = system->members.items[member].index;
        for (int32_t number = first_link(mechanisms, index); number != NO_LINK;
             number = next_link(mechanisms, number, index)) {
            if (belongs_to(mechanisms, &mechanisms->links.items[number], member)) {
                add_equations(mechanisms, number, is_bounce);
            }
        }
    }
    place_terms(mechanisms, 0, !is_bounce);
}

/* The impulse that a joint's equations have found, on its body a. */
static Vec2 impulse_of_joint(const Mechanisms *mechanisms, const Link *link)
{
    Vec2 sum = {0, 0};
    for (int32_t i = 0; i < link->equation_count; i++) {
        const Equation *equation = &mechanisms->system.equations.items[link->first_equation + i];
        const float *jacobian = equation->terms[0].jacobian;
        sum = vec_along(sum, vec(jacobian[0], jacobian[1]), (float)equation->impulse);
    }
    return sum;
}

void mechanisms_add_to_loads(const Mechanisms *mechanisms)
{
    for (int32_t i = 0; i < mechanisms->in_system.count; i++) {
        const Link *link = &mechanisms->links.items[mechanisms->in_system.items[i]];
        if (link->contacts == NULL) {
            const Packed packed = mechanisms->batches->packed.items[link->number];
            AnchorBatch *anchors = joint_batches_anchors(mechanisms->batches, packed);
            const Vec2 impulse = impulse_of_joint(mechanisms, link);
            anchors->total_x[packed.number % BATCH_SIZE] += impulse.x;
            anchors->total_y[packed.number % BATCH_SIZE] += impulse.y;
            continue;
        }
        ContactBatch *batch = &link->contacts->items[link->number / BATCH_SIZE];
        for (int32_t point = 1; point < link->equation_count; point++) { /* after the friction */
            batch->total_impulse[link->number % BATCH_SIZE] +=
                (float)mechanisms->system.equations.items[link->first_equation + point].impulse;
        }
    }
}

float mechanisms_prepare_bounce(Mechanisms *mechanisms, const Equation *at)
{
    gather_members(mechanisms, (const int32_t[]){at->terms[0].index, at->terms[1].index}, 0);
    gather_equations(mechanisms, true);
    return (float)(LEAST_MOBILITY / set_stiffness(mechanisms, BOUNCING_STIFFNESS));
}

void mechanisms_respond(Mechanisms *mechanisms, const Equation along[2], Vec2 impulses)
{
    System *system = &mechanisms->system;
    for (int32_t i = 0; i < system->members.count; i++) {
        memset(system->members.items[i].before, 0, sizeof system->members.items[i].before);
        memset(system->members.items[i].after, 0, sizeof system->members.items[i].after);
    }
    for (int32_t end = 0; end < 2; end++) {
        const int32_t number = member_of(mechanisms, along[0].terms[end].index);
        for (int32_t k = 0; k < FREEDOMS && number != NO_MEMBER; k++) {
            Member *member = &system->members.items[number];
            member->before[k] = (double)(impulses.x * along[0].terms[end].jacobian[k] +
                                         impulses.y * along[1].terms[end].jacobian[k]) /
                                member->mass;
        }
    }
    direct_solve(system);
}

float mechanisms_change_along(const Mechanisms *mechanisms, const Equation *equation)
{
    double change = 0;
    for (const Term *term = equation->terms; term < equation->terms + 2; term++) {
        const int32_t member = member_of(mechanisms, term->index);
        for (int32_t k = 0; k < FREEDOMS && member != NO_MEMBER; k++) {
            change += (double)term->jacobian[k] * mechanisms->system.members.items[member].after[k];
        }
    }
    return (float)change;
}

static bool is_strained(const Mechanisms *mechanisms, const Link *link)
{
    const Packed packed = mechanisms->batches->packed.items[link->number];
    return joint_batches_anchors(mechanisms->batches, packed)->strain[packed.number % BATCH_SIZE] >
           STRAIN_LIMIT * mechanisms->now.scale.speed;
}

bool mechanisms_are_strained(const Mechanisms *mechanisms)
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
        if (link->contacts == NULL) {
            equations_add_damping(&mechanisms->system, mechanisms->batches,
                                  mechanisms->batches->packed.items[link->number],
                                  impulse_of_joint(mechanisms, link), &mechanisms->now);
        }
    }
    place_terms(mechanisms, first, true);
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
static void apply_solution(Mechanisms *mechanisms, int32_t substep)
{
    const States *states = mechanisms->now.states;
    for (int32_t i = 0; i < mechanisms->system.members.count; i++) {
        const Member *member = &mechanisms->system.members.items[i];
        const Vec2 change = {(float)(member->after[0] - member->before[0]),
                             (float)(member->after[1] - member->before[1])};
        Motion *const motions[] = {&states->motions[member->index],
                                   &states->free_motions[member->index]};
        for (int32_t k = 0; k < COUNT_OF(motions); k++) {
            motions[k]->velocity = vec_add(motions[k]->velocity, change);
            motions[k]->spin += (float)(member->after[2] - member->before[2]);
        }
        mechanisms->nodes.items[member->index].solved_in = substep + 1;
    }
    mechanisms_add_to_loads(mechanisms);
}

void mechanisms_relieve(Mechanisms *mechanisms, int32_t substep)
{
    for (int32_t number = NO_LINK + 1; number <= mechanisms->joint_links; number++) {
        const Link *link = &mechanisms->links.items[number];
        const int32_t index = link->ends[!can_move(mechanisms, link->ends[0])];
        if (mechanisms->nodes.items[index].solved_in <= substep && is_strained(mechanisms, link)) {
            gather_members(mechanisms, link->ends, MOST_LOOSE_BODIES);
            gather_equations(mechanisms, false);
            set_stiffness(mechanisms, STRAINED_STIFFNESS);
            solve_in_rounds(mechanisms);
            apply_solution(mechanisms, substep);
        }
    }
}
