/* Combustion and corrosion. Fuel burns while it is above its ignition point, and heats itself
 * unless something cools it faster. flames.c gives its flame to the fire grid. */
#include "core/matter/rules.h"

#define BURNING_EXCESS 0.3F /* the heat above its ignition point that burning brings it to */
#define SELF_HEATING 0.6F   /* 1/s */
#define CONSUMED 0.85F      /* the share of its mass that has gone up in smoke by the end */
#define WEAKENED 0.5F       /* the progress at which its joints give way */
#define CRUMBLING 0.6F      /* the progress at which it falls apart */
#define ASH_SHARE 0.4F      /* of the mass that is left at the end */
#define SMALLEST_ASH 0.1F   /* of the radius that its mass would give it; a wall may have no size */
#define USUAL_SIZE 0.5F     /* m: half the thickness that `burns` is stated for */
#define ROPE_SIZE 0.02F     /* m */
#define FASTEST_BURN 10.0F  /* the most by which a thin piece burns faster than the usual size */
#define SLOWEST_BURN 3.0F   /* the most by which a thick one burns slower */
enum { EMBERS = 6 };        /* pieces that it falls into */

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

static void detonate(const MatterStep *step, Vec2 centre, float mass, const Material *material)
{
    const float radius = sqrtf(mass / (material->density * BODY_DENSITY * PI));
    const float reach = BLAST_REACH * material->blast * sqrtf(mass) + CHARGE_REACH * radius;
    matter_explode(*step, &(Explosion){.centre = centre,
                                       .speed = material->blast * min_float(sqrtf(mass), 1),
                                       .reach = reach,
                                       .charge = mass,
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
        ash.velocity = body.fixed ? vec(0, 0) : body.velocity;
        bodies_add(step->bodies, &ash);
    }
    matter_release_gas(step, material->fumes_to, at, body.mass - mass, material->smoke);
    if (material->blast > 0) {
        detonate(step, at, body.mass, material);
    }
}

void burn_body(const MatterStep *step, BodyId id)
{
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    if (!material_is_alight(material, body->heat)) {
        return;
    }
    fire_kindle(step->fire);
    keep_alight(material, &body->heat, step->time);
    const float before = body->progress;
    const float original_size =
        shape_measures(&step->bodies->outlines, body).size / sqrtf(1 - CONSUMED * before);
    /* An explosive takes the same time at any size. */
    body->progress +=
        share_burnt(material, material->blast > 0 ? USUAL_SIZE : original_size, step->time);
    if (body->progress >= 1) {
        leave_remains(step, id, material);
    } else if (material->blast == 0) {
        Rim rim;
        shape_rim(&step->bodies->outlines, body, &rim);
        const float mass =
            body->mass * CONSUMED * (body->progress - before) / (1 - CONSUMED * before);
        matter_release_gas(step, material->fumes_to,
                           rim_point(&rim, random_float(step->random, 0, 1), 0), mass,
                           material->smoke);
        wear_away(step, id, mass);
        if (before < CRUMBLING && body->progress >= CRUMBLING &&
            !break_up(step, id, rim.centre, 0, EMBERS) && body->fixed && !body_is_line(body)) {
            bodies_set_fixed(step->bodies, id, false);
        }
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
        matter_release_gas(step, material->fumes_to, drop->position, mass, material->smoke);
        if (material->blast > 0) {
            detonate(step, drop->position, mass, material);
        }
    }
}

static bool is_weakened(const MatterStep *step, BodyId id)
{
    const Body *body = joint_body(step->bodies, id);
    return body->progress > WEAKENED && material_is_fuel(material_in(step, body->material));
}

bool joint_gives_way(const MatterStep *step, const Joint *joint)
{
    return joint->progress > WEAKENED ||
           joint->heat >= heat_of(material_in(step, joint->material)->melts) ||
           (step->bodies->material_count > 0 &&
            (is_weakened(step, joint->a) || is_weakened(step, joint->b)));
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
