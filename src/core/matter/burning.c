/* Combustion and corrosion. Fuel burns while it is above its ignition point, and heats itself
 * unless something cools it faster. flames.c gives its flame to the fire grid. */
#include "core/matter/rules.h"

#define BURNING_EXCESS 0.3F /* the heat above its ignition point that burning brings it to */
#define SELF_HEATING 0.6F   /* 1/s */
#define CONSUMED 0.85F      /* the share of its mass that has gone up in smoke by the end */
#define WEAKENED 0.5F       /* the progress at which its joints give way, and a beam breaks */
#define CRUMBLING 0.6F      /* the progress at which it falls apart */
#define ASH_SHARE 0.4F      /* of the mass that is left at the end */
#define SMALLEST_ASH 0.1F   /* of the radius that its mass would give it; a wall may have no size */
#define USUAL_SIZE 0.5F     /* m: half the thickness that `burns` is stated for */
#define ROPE_SIZE 0.02F     /* m */
#define FASTEST_BURN 10.0F  /* the most by which a thin piece burns faster than the usual size */
#define SLOWEST_BURN 3.0F   /* the most by which a thick one burns slower */
enum { EMBERS = 6 };        /* pieces that it falls into */

/* Fire creeps along a level beam by this many of its thicknesses in the time that it takes to burn.
 * A beam so thin that its slices are longer than that allows counts as thicker. */
#define CREEP 14.0F
#define THINNEST_CREEP 0.4F /* slice lengths */
#define UPWARD_CREEP 3.0F   /* times as fast straight up, and as slow straight down */
#define SHORTEST_EMBER 1.5F /* thicknesses: a burnt end falls off when it is this long */

/* The explosion of a charge. */
#define BLAST_REACH 0.12F    /* m, for each m/s of `blast` and each square root of a kg */
#define CHARGE_REACH 1.5F    /* added to that, in radii of the charge */
#define FIREBALL_SHARE 0.55F /* of the reach */
#define FIREBALL_HEAT 1.2F   /* of the material's flame */
#define SPARKS_PER_KG 60.0F
#define MOST_SPARKS 150.0F

static void keep_alight(const Material *material, float *heat, float time)
{
    const float glowing = heat_of(material->ignites) + BURNING_EXCESS;
    *heat = max_float(*heat, mix_float(*heat, glowing, min_float(SELF_HEATING * time, 1)));
}

/* The time to burn grows with the square root of the thickness. */
static float share_burnt(const Material *material, float size, float time)
{
    return time / (material->burns * sqrtf(clamp_float(size / USUAL_SIZE, 1 / square(FASTEST_BURN),
                                                       square(SLOWEST_BURN))));
}

static void detonate(const MatterStep *step, Vec2 centre, Vec2 velocity, float mass,
                     const Material *material)
{
    const float radius = sqrtf(mass / (material->density * BODY_DENSITY * PI));
    const float reach = BLAST_REACH * material->blast * sqrtf(mass) + CHARGE_REACH * radius;
    matter_explode(*step, &(Explosion){.centre = centre,
                                       .velocity = velocity,
                                       .speed = material->blast,
                                       .reach = reach,
                                       .charge = mass,
                                       .fumes = material->fumes_to,
                                       .fireball = max_float(FIREBALL_SHARE * reach, radius),
                                       .heat = FIREBALL_HEAT * material->flame,
                                       .source = radius,
                                       .sparks = min_float(SPARKS_PER_KG * mass, MOST_SPARKS)});
}

static void leave_remains(const MatterStep *step, BodyId id, const Material *material)
{
    const Body body = *bodies_at(step->bodies, id);
    const Vec2 at = body_centre(&body);
    bodies_remove(step->bodies, id);
    const Material *remains = material_in(step, material->burns_to);
    const float mass =
        material->burns_to != NO_MATERIAL && step->bodies->alive_count < MOST_FRAGMENTS
            ? ASH_SHARE * body.mass
            : 0;
    if (mass > 0) {
        /* It must fit in the room that the body leaves. */
        const float radius = sqrtf(mass / (remains->density * BODY_DENSITY * PI));
        const float room = -shape_distance(&step->bodies->outlines, &body, at);
        Body ash = body_ball(at, clamp_float(room, SMALLEST_ASH * radius, radius));
        body_make_of(&ash, NULL, &step->matter->materials, material->burns_to, step->def->air);
        ash.mass = mass;
        ash.heat = min_float(body.heat, heat_of(material->ignites) + BURNING_EXCESS);
        ash.velocity = body_actual_velocity(&body);
        bodies_add(step->bodies, &ash);
    }
    if (material->blast > 0) {
        detonate(step, at, body_actual_velocity(&body), body.mass - mass, material);
    } else {
        matter_release_gas(step, material->fumes_to, at, body.mass - mass, material->smoke);
    }
}

/* The flame on a burning slice warms the next one, so that it catches just when a front of the
 * creeping speed would have crossed it. `burnt` is the share of a slice that burns in this step. */
static void creep(const MatterStep *step, const Material *material, float burnt, Slices *slices)
{
    const float crossed =
        CREEP * burnt * max_float(slices->span.thickness / slice_length(slices), THINNEST_CREEP);
    const float gain = crossed * max_float(heat_of(material->ignites) - heat_of(step->def->air), 0);
    const float rise = -vec_dot(slices->span.axis, vec_unit(def_gravity(step->def)));
    const float haste = powf(UPWARD_CREEP, rise);
    bool is_last_alight = false;
    for (int32_t i = 0; i < slices->count; i++) {
        const bool is_alight = slice_is_alight(material, slices, i);
        const bool is_next_alight =
            i + 1 < slices->count && slice_is_alight(material, slices, i + 1);
        if (!is_alight && slices->progress[i] < 1) {
            const float warmth =
                (is_last_alight ? gain * haste : 0) + (is_next_alight ? gain / haste : 0);
            slices->heat[i] =
                min_float(slices->heat[i] + warmth, heat_of(material->ignites) + BURNING_EXCESS);
        }
        is_last_alight = is_alight;
    }
}

static void crumble(const MatterStep *step, BodyId id)
{
    const Body *body = bodies_at(step->bodies, id);
    if (!break_up(step, id, body_centre(body), 0, EMBERS) && body->fixed && !body_is_line(body)) {
        bodies_set_fixed(step->bodies, id, false);
    }
}

/* The share of its mass that is left. */
static float unburnt(float progress)
{
    return 1 - CONSUMED * progress;
}

/* A split shares the mass out by area, but the piece that has burnt less holds more of it. The
 * pieces' momentum stays as it is. */
static void share_mass_by_fuel(Bodies *bodies, const Pieces *pieces)
{
    float mass = 0;
    float fuel = 0;
    Vec2 momentum = {0, 0};
    Vec2 fuel_momentum = {0, 0};
    for (int32_t i = 0; i < pieces->count; i++) {
        const Body *piece = bodies_at(bodies, pieces->ids[i]);
        const float own_fuel = piece->mass * unburnt(piece->progress);
        mass += piece->mass;
        fuel += own_fuel;
        momentum = vec_along(momentum, piece->velocity, piece->mass);
        fuel_momentum = vec_along(fuel_momentum, piece->velocity, own_fuel);
    }
    const Vec2 lost = vec_sub(vec_scale(momentum, 1 / mass), vec_scale(fuel_momentum, 1 / fuel));
    for (int32_t i = 0; i < pieces->count; i++) {
        Body *piece = bodies_at(bodies, pieces->ids[i]);
        piece->mass =
            max_float(piece->mass * unburnt(piece->progress) * mass / fuel, BODY_LEAST_MASS);
        if (!piece->fixed) {
            piece->velocity = vec_add(piece->velocity, lost);
        }
    }
}

/* A beam breaks where it is half burnt, and its burnt ends fall off. Anything else falls apart as a
 * whole. */
static void fall_apart(const MatterStep *step, BodyId id, float progress_before)
{
    Pieces pieces;
    if (progress_before >= CRUMBLING) {
        return;
    }
    if (bodies_at(step->bodies, id)->progress >= CRUMBLING) {
        crumble(step, id);
    } else if (part_where_spent(step, id, WEAKENED, INFINITY, &pieces) ||
               part_where_spent(step, id, CRUMBLING, SHORTEST_EMBER, &pieces)) {
        share_mass_by_fuel(step->bodies, &pieces);
        for (int32_t i = 0; i < pieces.count; i++) {
            if (bodies_at(step->bodies, pieces.ids[i])->progress >= CRUMBLING) {
                crumble(step, pieces.ids[i]);
            }
        }
    }
}

int32_t pick_burning_slice(const MatterStep *step, const Material *material, const Slices *slices)
{
    int32_t burning[MOST_BODY_SLICES] = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < slices->count; i++) {
        if (slice_is_alight(material, slices, i)) {
            burning[count++] = i;
        }
    }
    return burning[count > 1 ? random_int(step->random, 0, count - 1) : 0];
}

static Vec2 place_to_smoke(const MatterStep *step, const Body *body, const Slices *slices)
{
    if (slices->count > 1) {
        return slice_centre(slices,
                            pick_burning_slice(step, material_in(step, body->material), slices));
    }
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    return rim_point(&rim, random_float(step->random, 0, 1), 0);
}

/* The slices that are alight burn by `burnt` on average, and the hotter ones faster. */
static void burn_slices(const MatterStep *step, const Material *material, float burnt,
                        Slices *slices)
{
    float paces[MOST_BODY_SLICES];
    float total = 0;
    int32_t burning = 0;
    for (int32_t i = 0; i < slices->count; i++) {
        paces[i] = 0;
        if (slice_is_alight(material, slices, i)) {
            keep_alight(material, &slices->heat[i], step->time);
            paces[i] = BURNING_EXCESS + slices->heat[i] - heat_of(material->ignites);
            total += paces[i];
            burning++;
        }
    }
    for (int32_t i = 0; i < slices->count && burning > 0; i++) {
        slices->progress[i] =
            min_float(slices->progress[i] + burnt * (paces[i] * (float)burning / total), 1);
    }
}

static float least_progress(const Slices *slices)
{
    return slices->progress[slices_lowest(slices, slices->progress)];
}

/* A body can only shrink all over, so it keeps the size of the slice that has burnt least. */
void burn_body(const MatterStep *step, BodyId id)
{
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    if (!material_is_alight(material, slices.heat[slices_highest(&slices, slices.heat)])) {
        return;
    }
    fire_kindle(step->fire);
    const float before = body->progress;
    const float area_before = unburnt(least_progress(&slices));
    const float original_size =
        shape_measures(&step->bodies->outlines, body).size / sqrtf(area_before);
    /* An explosive takes the same time at any size. */
    const float burnt =
        share_burnt(material, material->blast > 0 ? USUAL_SIZE : original_size, step->time);
    burn_slices(step, material, burnt, &slices);
    if (slices.count > 1) {
        creep(step, material, burnt, &slices);
    }
    body_write_slices(step->bodies, body, &slices);
    if (body->progress >= 1) {
        leave_remains(step, id, material);
    } else if (material->blast == 0 && body->progress > before) {
        const float mass = body->mass * CONSUMED * (body->progress - before) / unburnt(before);
        matter_release_gas(step, material->fumes_to, place_to_smoke(step, body, &slices), mass,
                           material->smoke);
        shape_shrink(&step->bodies->outlines, bodies_edit(step->bodies, id),
                     unburnt(least_progress(&slices)) / area_before);
        body->mass = max_float(body->mass - mass, BODY_LEAST_MASS);
        fall_apart(step, id, before);
    }
}

/* Fire needs air, so only the surface of a liquid burns. */
void burn_drop(const MatterStep *step, Drop *drop, bool is_exposed)
{
    const Material *material = material_in(step, drop->material);
    if (!is_exposed || !material_is_alight(material, drop->heat)) {
        return;
    }
    fire_kindle(step->fire);
    keep_alight(material, &drop->heat, step->time);
    drop->progress += share_burnt(material, step->liquid->drops.spacing / 2, step->time);
    if (drop->progress >= 1) {
        const float mass = drop->mass;
        drops_remove(&step->liquid->drops, drop);
        if (material->blast > 0) {
            detonate(step, drop->position, drop->velocity, mass, material);
        } else {
            matter_release_gas(step, material->fumes_to, drop->position, mass, material->smoke);
        }
    }
}

static bool is_weakened(const MatterStep *step, BodyId id, Vec2 anchor)
{
    const Body *body = joint_body(step->bodies, id);
    if (!material_is_fuel(material_in(step, body->material)) || body->progress == 0) {
        return false;
    }
    const Vec2 point = vec_add(body->position, vec_rotate(anchor, body_rotation(body)));
    return body_progress_at(step->bodies, body, point) > WEAKENED;
}

bool joint_gives_way(const MatterStep *step, const Joint *joint)
{
    return joint->progress > WEAKENED ||
           joint->heat >= heat_of(material_in(step, joint->material)->melts) ||
           (step->bodies->material_count > 0 && (is_weakened(step, joint->a, joint->anchor_a) ||
                                                 is_weakened(step, joint->b, joint->anchor_b)));
}

void burn_joints(const MatterStep *step)
{
    FOR_EACH_JOINT (joint, step->joints) {
        if (joint->kind == JOINT_GRAB || !joint_holds(step->bodies, joint)) {
            continue;
        }
        const Material *material = material_in(step, joint->material);
        if (material_is_alight(material, joint->heat)) {
            fire_kindle(step->fire);
            keep_alight(material, &joint->heat, step->time);
            joint->progress +=
                share_burnt(material, max_float(joint->thickness / 2, ROPE_SIZE), step->time);
        }
        joint->broken = joint_gives_way(step, joint);
    }
}

/* A drop is used up once it has dissolved its own mass. */
void corrode(const MatterStep *step)
{
    const Boundary *boundary = &step->liquid->boundary;
    Drops *drops = &step->liquid->drops;
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        Drop *drop = &drops->items[contact->drop];
        const Material *acid = material_in(step, drop->material);
        const BodyId id = boundary->solids.items[contact->solid].id;
        if (acid->eats == 0 || drop->mass == 0 || contact->distance > drops->spacing ||
            !bodies_has(step->bodies, id) ||
            !random_chance(step->random, acid->eats * step->time)) {
            continue;
        }
        const Body *body = bodies_at(step->bodies, id);
        if (body->material != NO_MATERIAL && !material_in(step, body->material)->resists) {
            const float eaten = body->mass < LAST_PORTION * drop->mass ? body->mass : drop->mass;
            matter_release_gas(step, acid->fumes_to, drop->position, eaten + drop->mass,
                               acid->smoke);
            wear_away(step, id, eaten);
            drops_remove(drops, drop);
        }
    }
}
