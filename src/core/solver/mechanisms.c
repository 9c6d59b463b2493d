#include "core/solver/mechanisms.h"

#include "core/union_find.h"

enum {
    /* The direct solver's time grows with the bodies, and with the square of the forks. A mechanism
     * with more of either, such as a net, is left to sequential impulses. */
    MOST_MEMBERS = 2000,
    MOST_FORKS = 80,
    /* A system takes in up to this many bodies because it presses on them. */
    MOST_LOOSE_BODIES = 16,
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

static inline Link link_of_joint(const JointBatches *batches, int32_t number)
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

static void measure_mechanisms(Mechanisms *mechanisms)
{
    const JointBatches *batches = mechanisms->batches;
    const int32_t count = mechanisms->now.states->count;
    ARRAY_ZERO(mechanisms->nodes, count);
    ARRAY_RESIZE(mechanisms->parents, count);
    Node *nodes = mechanisms->nodes.items;
    int32_t *parents = mechanisms->parents.items;
    make_singletons(parents, count);
    for (int32_t number = 0, last_joint = -1; number < batches->packed.count; number++) {
        const Packed packed = batches->packed.items[number];
        const Link link = link_of_joint(batches, number);
        if ((packed.joint != last_joint || packed.is_coupling) && !is_spring(batches, packed) &&
            can_move(mechanisms, link.ends[0]) && can_move(mechanisms, link.ends[1])) {
            unite(parents, link.ends[0], link.ends[1]);
            nodes[link.ends[0]].neighbours++;
            nodes[link.ends[1]].neighbours++;
            last_joint = packed.joint;
        }
    }
    for (int32_t index = 0; index < count; index++) {
        parents[index] = parents[parents[index]]; /* its root, as a parent comes before its child */
        Node *root = &nodes[parents[index]];
        root->bodies++;
        root->forks += max_int(nodes[index].neighbours - 2, 0);
    }
}

static bool is_in_net(const Mechanisms *mechanisms, int32_t index)
{
    const Node *root = &mechanisms->nodes.items[mechanisms->parents.items[index]];
    return root->bodies > MOST_MEMBERS || root->forks > MOST_FORKS;
}

void mechanisms_find(Mechanisms *mechanisms, const JointBatches *batches, Situation now)
{
    mechanisms->batches = batches;
    mechanisms->now = now;
    mechanisms->joint_links = 0;
    mechanisms->has_contacts = false;
    ARRAY_RESIZE(mechanisms->links, NO_LINK + 1);
    if (batches->packed.count == 0) {
        return;
    }
    measure_mechanisms(mechanisms);
    for (int32_t number = 0; number < batches->packed.count; number++) {
        Packed *packed = &batches->packed.items[number];
        const Link link = link_of_joint(batches, number);
        if (!is_spring(batches, *packed)) {
            packed->is_in_net =
                is_in_net(mechanisms, link.ends[!can_move(mechanisms, link.ends[0])]);
            if (!packed->is_in_net) {
                add_link(mechanisms, link);
                mechanisms->joint_links++;
            }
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

int32_t mechanisms_member(const Mechanisms *mechanisms, int32_t index)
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
    if (can_move(mechanisms, index) && mechanisms_member(mechanisms, index) == NO_MEMBER) {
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
            } else if (most_by_contact > 0 && is_pressed(link)) {
                add_member(mechanisms, link->ends[link->ends[0] == index]);
                most_by_contact -= system->members.count - count;
            }
        }
    }
}

bool mechanisms_owns(const Mechanisms *mechanisms, int32_t member, int32_t other)
{
    const int32_t other_member = mechanisms_member(mechanisms, other);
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

/* Every equation is made stiff enough for the whole system's mass, or for its moment of inertia. */
static void set_stiffness(Mechanisms *mechanisms, double stiffness)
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
    mechanisms->mass = mass;
}

void mechanisms_place_terms(const Mechanisms *mechanisms, int32_t first, bool others_move)
{
    for (int32_t i = first; i < mechanisms->system.equations.count; i++) {
        Equation *equation = &mechanisms->system.equations.items[i];
        for (Term *term = equation->terms; term < equation->terms + 2; term++) {
            term->member = mechanisms_member(mechanisms, term->index);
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
            const int32_t *ends = mechanisms->links.items[number].ends;
            if (mechanisms_owns(mechanisms, member, ends[ends[0] == index])) {
                add_equations(mechanisms, number, is_bounce);
            }
        }
    }
    mechanisms_place_terms(mechanisms, 0, !is_bounce);
}

void mechanisms_gather(Mechanisms *mechanisms, const int32_t from[2], Occasion occasion)
{
    const bool is_bounce = occasion == OCCASION_BOUNCE;
    gather_members(mechanisms, from, is_bounce ? 0 : MOST_LOOSE_BODIES);
    gather_equations(mechanisms, is_bounce);
    set_stiffness(mechanisms, is_bounce ? BOUNCING_STIFFNESS : STRAINED_STIFFNESS);
}

bool mechanisms_are_within_limits(const Mechanisms *mechanisms)
{
    const System *system = &mechanisms->system;
    bool is_within = true;
    for (int32_t row = 0; row < FREEDOMS * system->members.count; row++) {
        is_within &= fabs(system->members.items[row / FREEDOMS].after[row % FREEDOMS]) <=
                     (double)BODY_MAX_SPEED;
    }
    return is_within;
}

Vec2 mechanisms_impulse_of(const Mechanisms *mechanisms, const Link *link)
{
    const Packed packed = mechanisms->batches->packed.items[link->number];
    const bool is_number = packed.is_coupling || packed.is_angular;
    Vec2 sum = {0, 0};
    for (int32_t i = 0; i < link->equation_count; i++) {
        const Equation *equation = &mechanisms->system.equations.items[link->first_equation + i];
        const float *jacobian = equation->terms[0].jacobian;
        sum = vec_along(sum, is_number ? vec(1, 0) : vec(jacobian[0], jacobian[1]),
                        (float)equation->impulse);
    }
    return sum;
}

float mechanisms_add_to_loads(const Mechanisms *mechanisms)
{
    const JointBatches *batches = mechanisms->batches;
    const Link *weakest = NULL;
    float share = 1;
    for (int32_t i = 0; i < mechanisms->in_system.count; i++) {
        const Link *link = &mechanisms->links.items[mechanisms->in_system.items[i]];
        const float borne =
            link->contacts != NULL
                ? 1
                : joint_batches_share_borne(batches, link->number,
                                            mechanisms_impulse_of(mechanisms, link));
        if (borne < share) {
            share = borne;
            weakest = link;
        }
    }
    for (int32_t i = 0; i < mechanisms->in_system.count; i++) {
        const Link *link = &mechanisms->links.items[mechanisms->in_system.items[i]];
        if (link->contacts == NULL) {
            joint_batches_add_load(batches, link->number,
                                   vec_scale(mechanisms_impulse_of(mechanisms, link), share));
            continue;
        }
        ContactBatch *batch = &link->contacts->items[link->number / BATCH_SIZE];
        for (int32_t point = 1; point < link->equation_count; point++) { /* after the friction */
            batch->total_impulse[link->number % BATCH_SIZE] +=
                share *
                (float)mechanisms->system.equations.items[link->first_equation + point].impulse;
        }
    }
    if (weakest != NULL) {
        joint_batches_snap(batches, weakest->number);
    }
    return share;
}
