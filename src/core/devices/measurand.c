#include "core/devices/measurand.h"

#include "core/devices/signal.h"
#include "core/gas/gas.h"
#include "core/world.h"

static Vec2 momentum_of(const World *world, BodyId id)
{
    if (id != NO_BODY) {
        return vec_scale(world_body(world, id)->velocity, world_body(world, id)->mass);
    }
    Vec2 sum = {0, 0};
    for (const Body *body = world->bodies.items; body < world->bodies.items + world->bodies.count;
         body++) {
        sum = vec_along(sum, body->velocity, body_is_movable(body) ? body->mass : 0);
    }
    sum = vec_add(sum, gas_momentum(&world->gas));
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        sum = vec_along(sum, world->liquid.drops.items[i].velocity,
                        world->liquid.drops.items[i].mass);
    }
    return sum;
}

static Energy energy_of(const World *world, BodyId id)
{
    if (id == NO_BODY) {
        return world_energy(world);
    }
    const Body *body = world_body(world, id);
    return (Energy){world_kinetic_energy_of(world, body),
                    (double)(-body->mass * vec_dot(world_gravity(world), body->position))};
}

float measurand_value(const World *world, Measurand measurand)
{
    const Aspect aspect = measurand.aspect;
    if (aspect == OF_SIGNAL) {
        const Signal *signal = signals_find(&world->devices, measurand.signal);
        return signal != NULL ? signal->now.value : NAN;
    }
    if (aspect != OF_TIME && measurand.body != NO_BODY && !world_has(world, measurand.body)) {
        return NAN;
    }
    if (aspect == OF_MOMENTUM || aspect == OF_PX || aspect == OF_PY) {
        const Vec2 momentum = momentum_of(world, measurand.body);
        return aspect == OF_MOMENTUM ? vec_length(momentum)
                                     : (aspect == OF_PX ? momentum.x : momentum.y);
    }
    if (aspect == OF_ENERGY || aspect == OF_KINETIC || aspect == OF_POTENTIAL) {
        const Energy energy = energy_of(world, measurand.body);
        return (float)((aspect != OF_POTENTIAL ? energy.kinetic : 0) +
                       (aspect != OF_KINETIC ? energy.potential : 0));
    }
    if (aspect == OF_PRESSURE) {
        return surfaces_pressure(&world->gas.surfaces, &world->bodies, measurand.body);
    }
    if (aspect == OF_TIME) {
        return (float)world_time(world);
    }
    if (measurand.body == NO_BODY) { /* The world as a whole has none of the rest. */
        return NAN;
    }
    const Body *body = world_body(world, measurand.body);
    const float values[OF_SIGNAL] = {[OF_X] = body_centre(body).x,
                                     [OF_Y] = body_centre(body).y,
                                     [OF_VX] = body->velocity.x,
                                     [OF_VY] = body->velocity.y,
                                     [OF_SPEED] = vec_length(body->velocity),
                                     [OF_ANGLE] = degrees_of(body_angle(body)),
                                     [OF_SPIN] = body->spin,
                                     [OF_TEMPERATURE] = temperature_of(body->heat)};
    return values[aspect];
}
