#include "core/liquid/field.h"
#include "core/rolling.h"
#include "core/world.h"

/* Energies are doubles, because that of the heaviest or fastest body would overflow a float. */
static double dot(Vec2 a, Vec2 b)
{
    return (double)a.x * (double)b.x + (double)a.y * (double)b.y;
}

double world_kinetic_energy_of(const World *world, const Body *body)
{
    const double gyration = (double)shape_measures(&world->bodies.outlines, body).gyration;
    const double turning = body->turns ? (double)body->spin * gyration : 0;
    const double rolling =
        body_can_roll(body, &world->def) ? (double)SPHERE_INERTIA * dot(body->roll, body->roll) : 0;
    return (double)body->mass *
           (dot(body->velocity, body->velocity) + turning * turning + rolling) / 2;
}

/* Returns the potential energy of all bodies and drops in one attractor's field. A pair of movable
 * attractors is visited from both sides, so each visit counts half. */
static double attraction_energy(const World *world, int32_t index)
{
    const Bodies *bodies = &world->bodies;
    const Body *source = &bodies->items[index];
    const Attractor attractor = attractor_of(bodies, index);
    double energy = 0;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body_is_movable(body) && body != source) {
            const double share = body->pull != 0 && !source->fixed ? 0.5 : 1;
            energy += share * (double)body->mass *
                      (double)attractor_potential(&attractor, body->position);
        }
    }
    const Drops *drops = &world->liquid.drops;
    const Attractor felt = attractor_for_drops(bodies, index, drops->spacing);
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        energy += (double)drop->mass * (double)attractor_potential(&felt, drop->position);
    }
    return energy;
}

Energy world_energy(const World *world)
{
    const Bodies *bodies = &world->bodies;
    Energy energy = {0, 0};
    for (int32_t index = 0; index < bodies->count; index++) {
        const Body *body = &bodies->items[index];
        if (body_is_movable(body)) {
            energy.kinetic += world_kinetic_energy_of(world, body);
            energy.potential -= (double)body->mass * dot(world_gravity(world), body->position);
        }
        if (body->alive && body->pull != 0) {
            energy.potential += attraction_energy(world, index);
        }
    }
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        energy.kinetic += (double)drop->mass * dot(drop->velocity, drop->velocity) / 2;
        energy.potential -= (double)drop->mass * dot(world_gravity(world), drop->position);
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        energy.potential += joint_energy(bodies, joint);
    }
    return energy;
}
