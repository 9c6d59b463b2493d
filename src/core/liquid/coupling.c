#include "core/liquid/coupling.h"

#define BIAS 0.3F        /* the share of an overlap that a substep pushes out (Baumgarte) */
#define PUSH_SPEED 0.02F /* of the speed of sound: the fastest that it does so */
#define HARD_CORE 0.15F  /* spacings: a drop's centre never gets nearer to a solid */
#define NUDGE 1e-3F      /* spacings beyond HARD_CORE, to which a drop is put back */
/* A solid can take the push of its drops as it comes if it outweighs them this many times. */
#define STEADY_MASS 3.0F
enum { PROJECTION_ROUNDS = 3 };

static Vec2 in_frame_of(const Solid *solid, Vec2 point)
{
    return vec_unrotate(vec_sub(point, solid->position), solid->rotation);
}

static bool is_awake(const Sph *sph, const DropContact *contact)
{
    return sph->drops[contact->drop].island == 0;
}

/* A grain fills less of a drop's surroundings than a wall does. */
static float coverage_of(const Solid *solid, float spacing)
{
    return min_float(solid->radius / (SOLID_RADIUS * spacing), 1);
}

void coupling_add_densities(const Boundary *boundary, const Sph *sph, Share drops)
{
    DropContact *nearest = NULL;
    const int32_t end = boundary_first_contact(boundary, drops.end);
    for (int32_t i = boundary_first_contact(boundary, drops.first); i < end; i++) {
        DropContact *contact = &boundary->contacts.items[i];
        if (!is_awake(sph, contact)) {
            continue;
        }
        const Solid *solid = &boundary->solids.items[contact->solid];
        if (!sph->is_first) {
            contact->anchor = in_frame_of(solid, sph->states[contact->drop].position);
            contact->distance = hull_distance_and_normal(&boundary->parts.items[contact->part].hull,
                                                         contact->anchor, &contact->normal);
        }
        float *sum =
            &sph->blocks[contact->drop / MOST_LANES].solid_density[contact->drop % MOST_LANES];
        contact->density = contact->slope = 0;
        if (nearest == NULL || nearest->drop != contact->drop) {
            *sum = 0;
        } else if (nearest->solid == contact->solid) {
            /* Only a solid's nearest part counts, or its seams would be bumps. */
            if (nearest->distance <= contact->distance) {
                continue;
            }
            *sum -= nearest->density;
            nearest->density = nearest->slope = 0;
        }
        nearest = contact;
        const float distance = contact->distance / sph->spacing;
        if (distance < SOLID_RADIUS) {
            const float coverage = coverage_of(solid, sph->spacing);
            const float closeness = 1 - max_float(distance, HARD_CORE) / SOLID_RADIUS;
            contact->density = coverage * SOLID_DENSITY(closeness);
            contact->slope = distance > HARD_CORE ? coverage * SOLID_SLOPE(closeness) : 0;
            *sum += contact->density;
        }
    }
}

/* A contact in the world's frame. */
typedef struct Pair {
    Solid *solid;
    Diffused *drop;
    Vec2 arm, normal;
} Pair;

static inline Pair pair_of(const Boundary *boundary, const Sph *sph, const DropContact *contact)
{
    Solid *solid = &boundary->solids.items[contact->solid];
    return (Pair){.solid = solid,
                  .drop = &sph->motions[contact->drop],
                  .arm = vec_sub(sph->start_states[contact->drop].position, solid->position),
                  .normal = vec_rotate(contact->normal, solid->rotation)};
}

static inline Vec2 relative_velocity(const Pair *pair)
{
    const Solid *solid = pair->solid;
    return vec_sub(pair->drop->value,
                   vec_along(vec_add(solid->velocity, solid->velocity_change), vec_left(pair->arm),
                             solid->spin + solid->spin_change));
}

/* The change of the pair's relative speed along `direction` for each unit of impulse. */
static inline float mobility(const Pair *pair, Vec2 direction)
{
    return 1 / pair->drop->mass + pair->solid->inverse_mass +
           square(vec_cross(pair->arm, direction)) * pair->solid->inverse_inertia;
}

static inline void apply_impulse(const Pair *pair, Vec2 direction, float impulse)
{
    Solid *solid = pair->solid;
    pair->drop->value = vec_along(pair->drop->value, direction, impulse / pair->drop->mass);
    solid->velocity_change =
        vec_along(solid->velocity_change, direction, -impulse * solid->inverse_mass);
    solid->spin_change -= impulse * vec_cross(pair->arm, direction) * solid->inverse_inertia;
    solid->is_pushed = true;
}

static float pressure_impulse(const Sph *sph, const DropContact *contact)
{
    return sph->blocks[contact->drop / MOST_LANES].solid_pressure[contact->drop % MOST_LANES] *
           contact->slope;
}

/* The pressure is a stiff spring, on which a light solid would overshoot. So for such a solid it is
 * integrated implicitly: this returns how much the impulse changes because the pair is closing or
 * parting at this speed. */
static float implicit_correction(const Sph *sph, const DropContact *contact, const Pair *pair,
                                 float parting)
{
    const float lightness = STEADY_MASS * (float)pair->solid->touching * sph->tally.lightest *
                            pair->solid->inverse_mass;
    const float pushed = pressure_impulse(sph, contact);
    if (lightness <= 1 || pushed == 0) {
        return 0;
    }
    const float stiffness = (1 - 1 / lightness) * sph->tally.lightest *
                            square(contact->slope * sph->sound_speed * sph->h / sph->spacing);
    return max_float(-parting * stiffness / (1 + stiffness * mobility(pair, pair->normal)),
                     -pushed);
}

/* A speculative contact, in which the drop may close its gap and no more, and the viscous drag
 * along the solid. Returns whether the drop's velocity may have changed. */
static bool collide(const Boundary *boundary, const Sph *sph, DropContact *contact)
{
    const Pair pair = pair_of(boundary, sph, contact);
    const Vec2 relative = relative_velocity(&pair);
    const float parting = vec_dot(relative, pair.normal);
    const float gap = contact->distance - CONTACT_DISTANCE * sph->spacing;
    const float least_parting =
        gap > 0 ? -gap / sph->h : min_float(-BIAS * gap / sph->h, PUSH_SPEED * sph->sound_speed);
    if (contact->density == 0 && parting >= least_parting) {
        return false;
    }
    const float impulse = max_float(implicit_correction(sph, contact, &pair, parting),
                                    (least_parting - parting) / mobility(&pair, pair.normal));
    apply_impulse(&pair, pair.normal, impulse);
    contact->impulse += impulse;
    const Vec2 along = vec_left(pair.normal);
    const float slip_lost = min_float(sph->grip * pair.drop->share * contact->density, 1);
    apply_impulse(&pair, along, -slip_lost * vec_dot(relative, along) / mobility(&pair, along));
    return true;
}

/* How far the drop has crossed a separating line, which has the whole part behind it and had the
 * drop in front of it when the substep began. */
static float penetration(const Boundary *boundary, const Sph *sph, const DropContact *contact,
                         Vec2 place)
{
    const Vec2 moved =
        vec_sub(in_frame_of(&boundary->solids.items[contact->solid], place), contact->anchor);
    const float room = max_float(contact->distance - HARD_CORE * sph->spacing, 0);
    return contact->distance > 0 ? -vec_dot(moved, contact->normal) - room : 0;
}

/* Projects a squeezed drop out of its solids, so that it cannot tunnel. If there is no way out, it
 * keeps its place relative to the heaviest solid, and so enters a lighter one. */
static void project_out(const Boundary *boundary, const Sph *sph, const DropContact *first,
                        const DropContact *end)
{
    Vec2 *place = &sph->states[first->drop].position;
    const DropContact *heaviest = NULL;
    for (int32_t round = 0; round < PROJECTION_ROUNDS; round++) {
        bool is_clear = true;
        for (const DropContact *contact = first; contact < end; contact++) {
            const Solid *solid = &boundary->solids.items[contact->solid];
            const float depth = penetration(boundary, sph, contact, *place);
            if (depth > 0) {
                *place = vec_along(*place, vec_rotate(contact->normal, solid->rotation),
                                   depth + NUDGE * sph->spacing);
                if (heaviest == NULL ||
                    solid->inverse_mass < boundary->solids.items[heaviest->solid].inverse_mass) {
                    heaviest = contact;
                }
                is_clear = false;
            }
        }
        if (is_clear) {
            return;
        }
    }
    const Solid *solid = &boundary->solids.items[heaviest->solid];
    *place = vec_add(solid->position, vec_rotate(heaviest->anchor, solid->rotation));
    sph->motions[first->drop].value = vec_add(solid->velocity, solid->velocity_change);
}

static void keep_in_room(const Sph *sph, int32_t drop)
{
    Vec2 *place = &sph->states[drop].position;
    Vec2 *velocity = &sph->motions[drop].value;
    const Vec2 allowed = vec_clamp(*place, sph->room.low, sph->room.high);
    *velocity =
        vec(allowed.x == place->x ? velocity->x : 0, allowed.y == place->y ? velocity->y : 0);
    *place = allowed;
}

void coupling_push(Boundary *boundary, const Sph *sph, bool backwards)
{
    Solid *const solids_end = boundary->solids.items + boundary->solids.count;
    /* The solver's path already includes the steady load, so it is subtracted here. */
    for (Solid *solid = boundary->solids.items; solid < solids_end; solid++) {
        const float time = solid->island == 0 ? sph->h / (1 + solid->extra_mass) : 0;
        solid->velocity_change = vec_along(solid->velocity_change, solid->load.acceleration, -time);
        solid->spin_change -= solid->load.spin_acceleration * time;
    }
    DropContact *contacts = boundary->contacts.items;
    const int32_t count = boundary->contacts.count;
    for (int32_t i = 0; i < count; i++) {
        const float impulse = pressure_impulse(sph, &contacts[i]);
        if (impulse > 0) {
            const Pair pair = pair_of(boundary, sph, &contacts[i]);
            apply_impulse(&pair, pair.normal, impulse);
            contacts[i].impulse += impulse;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        DropContact *contact = &contacts[backwards ? count - 1 - i : i];
        if (is_awake(sph, contact) && collide(boundary, sph, contact)) {
            sph->states[contact->drop].position =
                vec_along(sph->start_states[contact->drop].position,
                          sph->motions[contact->drop].value, sph->h);
        }
    }
    for (Solid *solid = boundary->solids.items; solid < solids_end; solid++) {
        solid_move(solid, sph->h);
    }
}

void coupling_project(const Boundary *boundary, const Sph *sph, Share drops)
{
    const DropContact *contacts = boundary->contacts.items;
    const int32_t last = boundary_first_contact(boundary, drops.end);
    for (int32_t first = boundary_first_contact(boundary, drops.first), end = 0; first < last;
         first = end) {
        end = boundary_first_contact(boundary, contacts[first].drop + 1);
        if (is_awake(sph, &contacts[first])) {
            project_out(boundary, sph, contacts + first, contacts + end);
            keep_in_room(sph, contacts[first].drop);
        }
    }
}

void coupling_bend_beams(const Boundary *boundary, const Bodies *bodies, Bending *bending)
{
    for (int32_t i = 0; bending->count > 0 && i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        const Solid *solid = &boundary->solids.items[contact->solid];
        if (contact->impulse != 0 && bending_gauge(bending, solid->id) != NULL) {
            const Vec2 arm = vec_rotate(contact->anchor, solid->rotation);
            const Vec2 normal = vec_rotate(contact->normal, solid->rotation);
            bending_add_impulse(bending, bodies, solid->id, vec_scale(normal, -contact->impulse),
                                vec_add(bodies_at(bodies, solid->id)->position, arm));
        }
    }
}
