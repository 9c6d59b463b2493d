#include "core/solver/attraction.h"
#include "core/world.h"

/* In double precision, as a float could not hold the energy of the heaviest or fastest. */
static double dot(Vec2 a, Vec2 b)
{
    return (double)a.x * (double)b.x + (double)a.y * (double)b.y;
}

double world_kinetic_energy_of(const World *world, const Body *body)
{
    const double gyration = (double)shape_measures(&world->bodies.outlines, body).gyration;
    const double turning = body->turns ? (double)body->spin * gyration : 0;
    return (double)body->mass * (dot(body->velocity, body->velocity) + turning * turning) / 2;
}

/* Two movable bodies that attract each other each count half of their pair's. */
static double energy_round(const Bodies *bodies, const Body *attractor)
{
    const float size = shape_measures(&bodies->outlines, attractor).size;
    double energy = 0;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body_is_movable(body) && body != attractor) {
            const double share = body->pull != 0 && !attractor->fixed ? 0.5 : 1;
            energy += share * (double)body->mass *
                      (double)attraction_potential(
                          attractor->pull, size, vec_distance(body->position, attractor->position));
        }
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
        energy.potential += body->alive && body->pull != 0 ? energy_round(bodies, body) : 0;
    }
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        energy.kinetic += (double)drop->mass * dot(drop->velocity, drop->velocity) / 2;
        energy.potential -= (double)drop->mass * dot(world_gravity(world), drop->position);
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        energy.potential += joint_energy(bodies, &world->joints.items[i]);
    }
    return energy;
}
